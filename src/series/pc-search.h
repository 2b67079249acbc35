/* Searches in sorted times. Each finds the first time that is at least the one given. */

#pragma once

#include "series/pc-range.h"

G_BEGIN_DECLS

#define PC_EDGE_BATCH 64

/* Finds a grid's edges in turn. It searches for a batch at once, so that their cache misses
 * overlap instead of waiting for each other. */
typedef struct
{
  const gint64 *time_ns;
  gsize length;
  const PcGrid *grid;
  guint next_edge;
  gsize floor; /* no later edge lies before this index */
  gsize found[PC_EDGE_BATCH];
} PcEdgeWalk;

gsize pc_search_time (const gint64 *time_ns, gsize length, gint64 wanted_ns);

void pc_edge_walk_init (PcEdgeWalk *self, const gint64 *time_ns, gsize length, const PcGrid *grid);
void pc_edge_walk_refill (PcEdgeWalk *self);

/* Call it at most n_buckets + 1 times. */
static inline gsize
pc_edge_walk_next (PcEdgeWalk *self)
{
  if (self->next_edge % PC_EDGE_BATCH == 0)
    pc_edge_walk_refill (self);
  return self->found[self->next_edge++ % PC_EDGE_BATCH];
}

/* Where an edge a little further on lies, or at least some index up to the length: for fetching its
 * memory in good time. */
static inline gsize
pc_edge_walk_peek (const PcEdgeWalk *self)
{
  return self->found[MIN (self->next_edge % PC_EDGE_BATCH + 4, PC_EDGE_BATCH - 1)];
}

G_END_DECLS
