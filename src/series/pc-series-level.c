/* Step i of a level runs from point i to point i + 1. A binary tree sums up whole leaves of steps:
 * leaf i is node n_leaves + i, and node n holds nodes 2n and 2n + 1. */

#include "config.h"

#include "series/pc-series-private.h"

#define NO_STEPS ((PcLevelStats){ .min = G_MAXUINT64 })

static inline void
merge (PcLevelStats *stats, const PcLevelStats *other)
{
  stats->integral += other->integral;
  stats->known_ns = pc_add_saturating (stats->known_ns, other->known_ns);
  stats->min = MIN (stats->min, other->min);
  stats->max = MAX (stats->max, other->max);
}

static inline void
add_step (PcLevelStats *stats, guint64 value, gint64 length_ns)
{
  if (value != PC_VALUE_NONE && length_ns > 0)
    merge (stats, &(PcLevelStats){ (double) value * length_ns, length_ns, value, value });
}

static inline void
scan_steps (const PcSeries *self, gsize from, gsize to, PcLevelStats *stats)
{
  const gint64 *time_ns = self->timeline->time_ns;

  for (gsize i = from; i < to; i++)
    add_step (stats, self->value[i], time_ns[i + 1] - time_ns[i]);
}

static gsize
count_leaves (const PcSeries *self)
{
  return (MAX (self->timeline->length, 1) - 1) / PC_POINTS_PER_LEAF;
}

void
pc_series_index_level (PcSeries *self)
{
  gsize n_leaves = count_leaves (self);
  PcLevelStats *tree;

  if (n_leaves == 0)
    return;

  tree = self->level_tree = g_new (PcLevelStats, 2 * n_leaves);
  for (gsize leaf = 0; leaf < n_leaves; leaf++)
    {
      PcLevelStats stats = NO_STEPS;

      scan_steps (self, leaf * PC_POINTS_PER_LEAF, (leaf + 1) * PC_POINTS_PER_LEAF, &stats);
      tree[n_leaves + leaf] = stats;
    }
  for (gsize node = n_leaves - 1; node > 0; node--)
    {
      tree[node] = tree[2 * node];
      merge (&tree[node], &tree[2 * node + 1]);
    }
}

static inline void
add_whole_steps (const PcSeries *self, gsize from, gsize to, PcLevelStats *stats)
{
  gsize low = (from + PC_POINTS_PER_LEAF - 1) / PC_POINTS_PER_LEAF;
  gsize high = to / PC_POINTS_PER_LEAF;
  gsize n_leaves = count_leaves (self);

  if (low >= high)
    {
      scan_steps (self, from, to, stats);
      return;
    }

  scan_steps (self, from, low * PC_POINTS_PER_LEAF, stats);
  scan_steps (self, high * PC_POINTS_PER_LEAF, to, stats);
  for (low += n_leaves, high += n_leaves; low < high; low /= 2, high /= 2)
    {
      if (low % 2 == 1)
        merge (stats, &self->level_tree[low++]);
      if (high % 2 == 1)
        merge (stats, &self->level_tree[--high]);
    }
}

/* The points [from, to) lie in the bucket. */
static inline void
measure_bucket (const PcSeries *self, PcRange bucket, gsize from, gsize to, PcLevelStats *stats)
{
  const gint64 *time_ns = self->timeline->time_ns;
  gsize length = self->timeline->length;

  if (from > 0 && from < length)
    add_step (stats, self->value[from - 1], MIN (time_ns[from], bucket.end_ns) - bucket.start_ns);
  if (from == to)
    return;

  add_whole_steps (self, from, to - 1, stats);
  if (to < length)
    add_step (stats, self->value[to - 1], bucket.end_ns - time_ns[to - 1]);
}

static inline void
prefetch_edge (const PcSeries *self, gsize index, gsize points_per_bucket)
{
  gsize leaf = index / PC_POINTS_PER_LEAF;
  gsize n_leaves = count_leaves (self);

  if (leaf >= n_leaves || points_per_bucket < PC_POINTS_PER_LEAF)
    return;
  pc_series_prefetch (self, leaf * PC_POINTS_PER_LEAF, (leaf + 1) * PC_POINTS_PER_LEAF + 1);
  for (gsize node = n_leaves + leaf, span = points_per_bucket / PC_POINTS_PER_LEAF;
       span > 0 && node > 1; node /= 2, span /= 2)
    {
      __builtin_prefetch (&self->level_tree[node - 1]);
      __builtin_prefetch (&self->level_tree[node + 1]);
    }
}

void
pc_series_measure_level (const PcSeries *self, const PcGrid *grid, PcLevelStats *stats)
{
  PcEdgeWalk walk;
  gsize from;

  g_assert (self->kind == PC_SERIES_LEVEL);
  pc_edge_walk_init (&walk, self->timeline->time_ns, self->timeline->length, grid);
  from = pc_edge_walk_next (&walk);
  for (guint bucket = 0; bucket < grid->n_buckets; bucket++)
    {
      gsize to = pc_edge_walk_next (&walk);
      PcLevelStats found = NO_STEPS;

      prefetch_edge (self, pc_edge_walk_peek (&walk), to - from);
      measure_bucket (self, pc_grid_bucket (grid, bucket), from, to, &found);
      if (found.known_ns > 0 && stats[bucket].known_ns == 0)
        stats[bucket] = found;
      else if (found.known_ns > 0)
        merge (&stats[bucket], &found);
      from = to;
    }
}
