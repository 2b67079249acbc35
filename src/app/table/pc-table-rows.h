/* What PcDataTable shows, and in which order. */

#pragma once

#include "app/table/pc-data-table.h"

G_BEGIN_DECLS

/* Reference-counted and immutable. */
typedef struct
{
  const PcTableSource *source;
  gpointer data;
  guint n_rows;
} PcTableRows;

typedef struct
{
  int column; /* -1: as in the data */
  gboolean is_number;
  gboolean descending;
} PcTableSort;

PcTableRows *pc_table_rows_new (const PcTableSource *source, gpointer data, guint n_rows);
PcTableRows *pc_table_rows_ref (PcTableRows *self);
void pc_table_rows_unref (PcTableRows *self);

/* The row at each position. Stable. */
guint *pc_table_rows_sort (const PcTableRows *self, PcTableSort sort);

G_END_DECLS
