/* States keep running totals of time and entries at checkpoints. A bucket is the difference of the
 * totals at its edges, each a short walk from a checkpoint. */

#include "config.h"

#include "series/pc-series-private.h"

#include <string.h>

/* Of the first `n_points` points, each with its whole stay. */
typedef struct
{
  gsize n_points;
  PcStateStats states[PC_MAX_STATES];
} Totals;

/* Checkpoints lie 2^this points apart, which holds them to 4 bytes a point. */
static guint
get_stride_bits (const PcSeries *self)
{
  return g_bit_storage (MAX (self->n_states, 4) * 4 - 1);
}

static inline void
walk_to (const PcSeries *self, Totals *totals, gsize n_points)
{
  const gint64 *time_ns = self->timeline->time_ns;
  gsize last = self->timeline->length - 1;

  for (gsize i = totals->n_points; i < n_points; i++)
    {
      guint64 value = self->value[i];

      if (value != PC_VALUE_NONE)
        {
          PcStateStats *state = &totals->states[PC_STATE_INDEX (value)];

          state->time_ns += time_ns[MIN (i + 1, last)] - time_ns[i];
          state->entries += (value & PC_STATE_CONTINUED) == 0;
        }
    }
  totals->n_points = n_points;
}

void
pc_series_index_states (PcSeries *self)
{
  gsize length = self->timeline->length;
  Totals totals = { 0 };
  gsize n_checkpoints;
  guint n_states = 0;
  guint bits;

  for (gsize i = 0; i < length; i++)
    if (self->value[i] != PC_VALUE_NONE)
      n_states = MAX (n_states, PC_STATE_INDEX (self->value[i]) + 1);
  g_assert (n_states <= PC_MAX_STATES);
  self->n_states = n_states;
  if (n_states == 0)
    return;

  bits = get_stride_bits (self);
  n_checkpoints = length >> bits;
  self->checkpoints = g_new (PcStateStats, n_checkpoints * n_states);
  for (gsize i = 0; i < n_checkpoints; i++)
    {
      walk_to (self, &totals, (i + 1) << bits);
      memcpy (self->checkpoints + i * n_states, totals.states, n_states * sizeof (PcStateStats));
    }
}

static inline void
prefetch_edge (const PcSeries *self, gsize index, guint bits)
{
  gsize checkpoint = index >> bits;

  pc_series_prefetch (self, checkpoint << bits, index + 8);
  for (guint state = 0; checkpoint > 0 && state < self->n_states; state += 4)
    __builtin_prefetch (self->checkpoints + (checkpoint - 1) * self->n_states + state);
}

/* Moves `totals` to the next edge, and gives what lies before that edge. */
static inline void
measure_next_edge (const PcSeries *self, PcEdgeWalk *walk, Totals *totals, PcStateStats *before)
{
  gint64 edge_ns = pc_grid_edge (walk->grid, walk->next_edge);
  gsize n_points = pc_edge_walk_next (walk);
  gsize size = self->n_states * sizeof (PcStateStats);
  guint bits = get_stride_bits (self);
  gsize checkpoint = n_points >> bits;

  if (checkpoint << bits > totals->n_points)
    {
      prefetch_edge (self, pc_edge_walk_peek (walk), bits);
      memcpy (totals->states, self->checkpoints + (checkpoint - 1) * self->n_states, size);
      totals->n_points = checkpoint << bits;
    }
  walk_to (self, totals, n_points);
  memcpy (before, totals->states, size);

  if (n_points > 0 && n_points < self->timeline->length
      && self->value[n_points - 1] != PC_VALUE_NONE)
    before[PC_STATE_INDEX (self->value[n_points - 1])].time_ns -=
        self->timeline->time_ns[n_points] - edge_ns;
}

void
pc_series_measure_states (const PcSeries *self, const PcGrid *grid, guint n_states,
                          PcStateStats *stats)
{
  PcStateStats at_edge[2][PC_MAX_STATES];
  Totals totals = { 0 };
  PcEdgeWalk walk;

  g_assert (self->kind == PC_SERIES_STATE && self->n_states <= n_states);
  if (self->n_states == 0)
    return;

  pc_edge_walk_init (&walk, self->timeline->time_ns, self->timeline->length, grid);
  measure_next_edge (self, &walk, &totals, at_edge[0]);
  for (guint bucket = 0; bucket < grid->n_buckets; bucket++, stats += n_states)
    {
      const PcStateStats *start = at_edge[bucket % 2];
      PcStateStats *end = at_edge[(bucket + 1) % 2];

      measure_next_edge (self, &walk, &totals, end);
      for (guint state = 0; state < self->n_states; state++)
        {
          stats[state].time_ns =
              pc_add_saturating (stats[state].time_ns, end[state].time_ns - start[state].time_ns);
          stats[state].entries += end[state].entries - start[state].entries;
        }
    }
}
