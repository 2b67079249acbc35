#include "config.h"

#include "series/pc-series-private.h"

static void
clear_timeline (gpointer data)
{
  PcTimeline *self = data;

  g_free (self->time_ns);
  g_free (self->start_ns);
  g_free (self->task);
  g_free (self->earliest_ns);
}

static void
clear_series (gpointer data)
{
  PcSeries *self = data;

  g_atomic_rc_box_release_full (self->timeline, clear_timeline);
  g_clear_pointer (&self->gaps, pc_gaps_unref);
  g_free (self->value);
  g_free (self->index);
}

PcSeries *
pc_series_ref (PcSeries *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
pc_series_unref (PcSeries *self)
{
  g_atomic_rc_box_release_full (self, clear_series);
}

PcSeriesKind
pc_series_get_kind (const PcSeries *self)
{
  return self->kind;
}

gint32
pc_series_get_cpu (const PcSeries *self)
{
  return self->cpu;
}

const PcGaps *
pc_series_get_gaps (const PcSeries *self)
{
  return self->gaps;
}

gsize
pc_series_get_length (const PcSeries *self)
{
  return self->timeline->length;
}

PcPoint
pc_series_get_point (const PcSeries *self, gsize index)
{
  const PcTimeline *timeline = self->timeline;

  g_assert (index < timeline->length);
  return (PcPoint){
    .start_ns = (timeline->start_ns != NULL ? timeline->start_ns : timeline->time_ns)[index],
    .time_ns = timeline->time_ns[index],
    .value = self->kind == PC_SERIES_COUNTER ? pc_series_amount (self, index) : self->value[index],
    .task = pc_timeline_get_task (timeline, index),
  };
}

gsize
pc_series_find (const PcSeries *self, gint64 time_ns)
{
  return pc_search_time (self->timeline->time_ns, self->timeline->length, time_ns);
}

PcRange
pc_series_get_range (const PcSeries *self)
{
  const PcTimeline *timeline = self->timeline;

  if (timeline->length == 0)
    return (PcRange){ 0, 0 };
  return (PcRange){ timeline->first_ns, timeline->time_ns[timeline->length - 1] + 1 };
}

void
pc_series_count (const PcSeries *self, const PcGrid *grid, guint64 *counts)
{
  PcEdgeWalk walk;
  gsize from;

  pc_edge_walk_init (&walk, self->timeline->time_ns, self->timeline->length, grid);
  from = pc_edge_walk_next (&walk);
  for (guint bucket = 0; bucket < grid->n_buckets; bucket++)
    {
      gsize to = pc_edge_walk_next (&walk);

      counts[bucket] += to - from;
      from = to;
    }
}

gboolean
pc_series_has_tasks (const PcSeries *self)
{
  return self->timeline->task != NULL || self->timeline->only_task != PC_TASK_UNKNOWN;
}

static gsize
count_passing (const PcTimeline *timeline, const guint8 *passes)
{
  gsize count = 0;

  if (timeline->task == NULL)
    return passes[timeline->only_task] ? timeline->length : 0;
  for (gsize i = 0; i < timeline->length; i++)
    count += passes[timeline->task[i]] != 0;
  return count;
}

PcSeries *
pc_series_select_tasks (PcSeries *self, const guint8 *passes)
{
  gsize n_passing = count_passing (self->timeline, passes);
  PcSeriesBuilder builder = { 0 };

  g_assert (self->kind == PC_SERIES_COUNTER || self->kind == PC_SERIES_MARK);
  if (n_passing == self->timeline->length)
    return pc_series_ref (self);

  for (gsize i = 0; builder.length < n_passing; i++)
    if (passes[pc_timeline_get_task (self->timeline, i)])
      {
        PcPoint point = pc_series_get_point (self, i);

        pc_series_builder_add_spread (&builder, (PcRange){ point.start_ns, point.time_ns },
                                      point.value, point.task);
      }
  return pc_series_builder_finish (&builder, self->kind, self->cpu, self->gaps);
}
