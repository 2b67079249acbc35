#include "config.h"

#include "series/pc-search.h"

gsize
pc_search_time (const gint64 *time_ns, gsize length, gint64 wanted_ns)
{
  gsize low = 0;
  gsize high = length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (time_ns[middle] < wanted_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
pc_edge_walk_init (PcEdgeWalk *self, const gint64 *time_ns, gsize length, const PcGrid *grid)
{
  *self = (PcEdgeWalk){ time_ns, length, grid };
  self->floor = pc_search_time (time_ns, length, grid->range.start_ns);
}

/* How many times from the floor on lie before `wanted_ns`. */
static gsize
gallop (const PcEdgeWalk *self, gint64 wanted_ns)
{
  gsize rest = self->length - self->floor;
  gsize span = 1;

  if (rest == 0)
    return 0;
  while (span < rest && self->time_ns[self->floor + span] < wanted_ns)
    span *= 4;
  return pc_search_time (self->time_ns + self->floor, MIN (span, rest), wanted_ns);
}

void
pc_edge_walk_refill (PcEdgeWalk *self)
{
  const gint64 *time_ns = self->time_ns;
  guint n_edges = MIN (self->grid->n_buckets - self->next_edge, PC_EDGE_BATCH - 1) + 1;
  gsize span = gallop (self, pc_grid_edge (self->grid, self->next_edge + n_edges - 1));
  gint64 wanted_ns[PC_EDGE_BATCH];
  gsize *found = self->found;

  for (guint i = 0; i < n_edges; i++)
    {
      wanted_ns[i] = pc_grid_edge (self->grid, self->next_edge + i);
      found[i] = self->floor;
    }
  self->floor += span;

  /* Each answer lies in [found, found + span]. No branch depends on a time. */
  while (span > 0)
    {
      gsize half = (span + 1) / 2;

      for (guint i = 0; i < n_edges; i++)
        found[i] += half * (time_ns[found[i] + half - 1] < wanted_ns[i]);
      span -= half;
    }
}
