/* What PcTable shows, and a list model that has nothing but a length. */

#pragma once

#include "app/analysis/pc-table.h"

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

#define PC_TYPE_POSITIONS (pc_positions_get_type ())
G_DECLARE_FINAL_TYPE (PcPositions, pc_positions, PC, POSITIONS, GObject)

void pc_positions_set_length (PcPositions *self, guint length);

G_END_DECLS
