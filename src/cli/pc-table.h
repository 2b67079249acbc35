/* Text in aligned columns, for people. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _PcTable PcTable;

/* One letter for each column: 'l' aligns it left and 'r' right. It is borrowed. */
PcTable *pc_table_new (const char *alignment);
void pc_table_free (PcTable *self);

/* Cells fill rows from left to right. The second takes over its text. */
void pc_table_add (PcTable *self, const char *text);
void pc_table_take (PcTable *self, char *text);

guint pc_table_get_n_rows (PcTable *self);

/* Appends the table, after an empty line if `text` is not empty. A column that has nothing below
 * its first row is left out. */
void pc_table_append_to (PcTable *self, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcTable, pc_table_free)

G_END_DECLS
