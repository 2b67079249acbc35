/* How a series is stored: at most 20 bytes a point, 8 more where amounts are spread, and up to 4
 * for the index of a level or state. */

#pragma once

#include "series/pc-search.h"
#include "series/pc-series-builder.h"

G_BEGIN_DECLS

#define PC_POINTS_PER_LEAF 16

/* When and who. Reference-counted, because siblings share it. */
typedef struct
{
  gsize length;
  gint64 *time_ns;
  gint64 *start_ns; /* NULL if no amount is spread */
  guint32 *task;    /* NULL if every point has `only_task` */
  guint32 only_task;
  gint64 first_ns;

  /* Only where intervals overlap: a binary tree of the earliest start under each node. Node 1 is
   * the root, and node n_leaves + i stands for the i-th PC_POINTS_PER_LEAF points. */
  gint64 *earliest_ns;
  gsize n_leaves;
} PcTimeline;

struct _PcSeries
{
  PcSeriesKind kind;
  gint32 cpu;
  PcTimeline *timeline;
  PcGaps *gaps;

  /* A counter's are running totals modulo 2^64, or NULL if they are all zero. */
  guint64 *value;
  gboolean overflows;

  guint n_states; /* one more than the highest that occurs */
  union
  {
    PcLevelStats *level_tree;
    PcStateStats *checkpoints;
    gpointer index; /* NULL if the series is too short to need one */
  };
};

void pc_timeline_index_starts (PcTimeline *self);
void pc_series_index_counter (PcSeries *self);
void pc_series_index_level (PcSeries *self);
void pc_series_index_states (PcSeries *self);

static inline guint32
pc_timeline_get_task (const PcTimeline *self, gsize index)
{
  return self->task != NULL ? self->task[index] : self->only_task;
}

/* Asks the cache for the points [from, to). Zoomed out, queries wait mostly for memory. */
static inline void
pc_series_prefetch (const PcSeries *self, gsize from, gsize to)
{
  for (gsize i = from; i < MIN (to, self->timeline->length); i += 64 / sizeof (guint64))
    {
      __builtin_prefetch (self->timeline->time_ns + i);
      __builtin_prefetch (self->value + i);
    }
}

/* The sum of a counter's first `n_points` amounts. */
static inline guint64
pc_series_total_before (const PcSeries *self, gsize n_points)
{
  return n_points > 0 && self->value != NULL ? self->value[n_points - 1] : 0;
}

static inline guint64
pc_series_amount (const PcSeries *self, gsize index)
{
  return pc_series_total_before (self, index + 1) - pc_series_total_before (self, index);
}

G_END_DECLS
