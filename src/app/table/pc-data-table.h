/* A sortable table of plain text. Only cells in view are ever formatted, new contents change them
 * in place, and long tables are sorted on another thread.
 *
 * The signal "row-activated" (guint row) is emitted if the table is activatable. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_DATA_TABLE (pc_data_table_get_type ())
G_DECLARE_FINAL_TYPE (PcDataTable, pc_data_table, PC, DATA_TABLE, AdwBin)

/* Rows count as in `data`, however they are sorted. `data` does not change while the table has it,
 * and any thread may call these. */
typedef struct
{
  /* NULL is an empty cell. `exact` asks for every digit, for tooltips and copies. */
  char *(*get_text) (gconstpointer data, guint row, guint column, gboolean exact);

  /* What a column of numbers is sorted by. NAN comes last in either direction. */
  double (*get_number) (gconstpointer data, guint row, guint column);

  GDestroyNotify free;
} PcTableSource;

/* Columns count in the order of these calls. The result is borrowed. */
GtkColumnViewColumn *pc_data_table_add_column (PcDataTable *self, const char *title, guint n_chars,
                                               gboolean is_number);
void pc_data_table_sort_by (PcDataTable *self, guint column, GtkSortType direction);
void pc_data_table_set_activatable (PcDataTable *self, gboolean activatable);

/* For a table inside a page that scrolls: it asks for room for its rows, up to this height. */
void pc_data_table_set_max_height (PcDataTable *self, int height);

/* For screen readers, and for when there are no rows. */
void pc_data_table_set_label (PcDataTable *self, const char *label);
void pc_data_table_set_empty_text (PcDataTable *self, const char *text);

/* Takes over `data`. `source` is static. */
void pc_data_table_set_rows (PcDataTable *self, const PcTableSource *source, gpointer data,
                             guint n_rows);

/* Lets go of the data, and shows neither rows nor the text for an empty table. */
void pc_data_table_clear (PcDataTable *self);

/* Of the rows on show, which lag behind while others are sorted. NULL at first. */
gconstpointer pc_data_table_get_data (PcDataTable *self);

/* The visible columns as tab-separated text, in the order shown. */
char *pc_data_table_to_text (PcDataTable *self);

G_END_DECLS
