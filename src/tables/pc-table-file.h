/* Reads the tab-separated files of resources/tables, which are compiled into the program. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PC_TABLE_MAX_COLUMNS 8

/* Appends one item to `rows`. Cells are static, and NULL where the line ends early. */
typedef void (*PcTableRowFunc) (const char *const *cells, GArray *rows);

/* Calls `add_row` for each line but the comments and the heading. */
GArray *pc_table_file_read (const char *name, gsize row_size, PcTableRowFunc add_row);

G_END_DECLS
