/* A sortable table of plain text. Only cells in view are ever formatted, new contents change them
 * in place, and long tables are sorted on another thread.
 *
 * The signal "row-activated" (guint row) is emitted if the table is activatable. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_TABLE (pc_table_get_type ())
G_DECLARE_FINAL_TYPE (PcTable, pc_table, PC, TABLE, AdwBin)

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
GtkColumnViewColumn *pc_table_add_column (PcTable *self, const char *title, guint n_chars,
                                          gboolean is_number);
void pc_table_sort_by (PcTable *self, guint column, GtkSortType direction);
void pc_table_set_activatable (PcTable *self, gboolean activatable);

/* For screen readers, and for when there are no rows. */
void pc_table_set_label (PcTable *self, const char *label);
void pc_table_set_empty_text (PcTable *self, const char *text);

/* Takes over `data`. `source` is static. */
void pc_table_set_rows (PcTable *self, const PcTableSource *source, gpointer data, guint n_rows);

/* Of the rows on show, which lag behind while others are sorted. NULL at first. */
gconstpointer pc_table_get_data (PcTable *self);

/* The visible columns as tab-separated text, in the order shown. */
char *pc_table_to_text (PcTable *self);

G_END_DECLS
