#include "config.h"

#include "series/pc-series-private.h"

/* Small, since a file may have a hundred thousand series of a few points each. */
#define FIRST_CAPACITY 4

void
pc_series_builder_clear (PcSeriesBuilder *self)
{
  g_free (self->time_ns);
  g_free (self->start_ns);
  g_free (self->value);
  g_free (self->task);
  *self = (PcSeriesBuilder){ 0 };
}

static void
resize (PcSeriesBuilder *self, gsize capacity)
{
  self->capacity = capacity;
  self->time_ns = g_renew (gint64, self->time_ns, capacity);
  self->value = g_renew (guint64, self->value, capacity);
  self->task = g_renew (guint32, self->task, capacity);
  if (self->start_ns != NULL)
    self->start_ns = g_renew (gint64, self->start_ns, capacity);
}

void
pc_series_builder_grow (PcSeriesBuilder *self)
{
  resize (self, MAX (self->capacity * 2, FIRST_CAPACITY));
}

void
pc_series_builder_add_spread (PcSeriesBuilder *self, PcRange interval, guint64 amount, guint32 task)
{
  pc_series_builder_add (self, interval.end_ns, amount, task);
  if (interval.start_ns >= interval.end_ns)
    return;

  if (self->start_ns == NULL)
    {
      self->start_ns = g_new (gint64, self->capacity);
      memcpy (self->start_ns, self->time_ns, self->length * sizeof (gint64));
    }
  self->start_ns[self->length - 1] = interval.start_ns;
}

static void
permute_64 (guint64 *column, const guint32 *order, gsize length, guint64 *spare)
{
  for (gsize i = 0; i < length; i++)
    spare[i] = column[order[i]];
  memcpy (column, spare, length * sizeof *column);
}

void
pc_series_builder_sort (PcSeriesBuilder *self)
{
  g_autofree guint32 *order = pc_sort_order (self->time_ns, self->length);
  g_autofree guint64 *spare = NULL;

  if (order == NULL)
    return;

  spare = g_new (guint64, self->length);
  permute_64 ((guint64 *) self->time_ns, order, self->length, spare);
  permute_64 (self->value, order, self->length, spare);
  if (self->start_ns != NULL)
    permute_64 ((guint64 *) self->start_ns, order, self->length, spare);

  for (gsize i = 0; i < self->length; i++)
    order[i] = self->task[order[i]];
  memcpy (self->task, order, self->length * sizeof *order);
}

static gboolean
has_several_tasks (const PcSeriesBuilder *self)
{
  for (gsize i = 1; i < self->length; i++)
    if (self->task[i] != self->task[0])
      return TRUE;
  return FALSE;
}

static PcTimeline *
steal_timeline (PcSeriesBuilder *self)
{
  PcTimeline *timeline = g_atomic_rc_box_new0 (PcTimeline);

  if (self->length == 0)
    return timeline;

  timeline->length = self->length;
  timeline->first_ns = self->time_ns[0];
  timeline->only_task = self->task[0];
  if (has_several_tasks (self))
    timeline->task = g_steal_pointer (&self->task);
  timeline->time_ns = g_steal_pointer (&self->time_ns);
  timeline->start_ns = g_steal_pointer (&self->start_ns);
  if (timeline->start_ns != NULL)
    pc_timeline_index_starts (timeline);
  return timeline;
}

/* Takes over `timeline` and `values`. */
static PcSeries *
new_series (PcSeriesKind kind, gint32 cpu, PcGaps *gaps, PcTimeline *timeline, guint64 *values)
{
  PcSeries *series = g_atomic_rc_box_new0 (PcSeries);

  series->kind = kind;
  series->cpu = cpu;
  series->gaps = gaps != NULL ? pc_gaps_ref (gaps) : NULL;
  series->timeline = timeline;
  series->value = values;

  if (kind == PC_SERIES_COUNTER)
    pc_series_index_counter (series);
  else if (kind == PC_SERIES_LEVEL)
    pc_series_index_level (series);
  else if (kind == PC_SERIES_STATE)
    pc_series_index_states (series);
  return series;
}

PcSeries *
pc_series_builder_finish (PcSeriesBuilder *self, PcSeriesKind kind, gint32 cpu, PcGaps *gaps)
{
  PcTimeline *timeline;
  guint64 *values;

  pc_series_builder_sort (self);
  resize (self, self->length);
  timeline = steal_timeline (self);
  values = g_steal_pointer (&self->value);
  pc_series_builder_clear (self);
  return new_series (kind, cpu, gaps, timeline, values);
}

PcSeries *
pc_series_new_sibling (PcSeries *model, guint64 *amounts)
{
  return new_series (PC_SERIES_COUNTER, model->cpu, model->gaps,
                     g_atomic_rc_box_acquire (model->timeline), amounts);
}
