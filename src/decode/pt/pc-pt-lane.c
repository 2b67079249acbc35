#include "config.h"

#include "decode/pt/pc-pt-lane.h"

#include "series/pc-search.h"

#define TIME_SLACK_NS (10 * PC_NS_PER_SECOND)

PcPtLane *
pc_pt_lane_new (PcPtJob *job, gint32 cpu, guint32 thread)
{
  PcPtLane *self = g_new0 (PcPtLane, 1);

  self->job = job;
  self->stream = pc_pt_stream_new (cpu, thread);
  self->table = pc_event_table_new (PC_PT_TABLE_ID, PC_PT_TABLE_NUMBERS);
  pc_pt_power_init (&self->power);
  return self;
}

void
pc_pt_lane_free (PcPtLane *self)
{
  pc_pt_stream_free (self->stream);
  pc_series_builder_clear (&self->switches);
  pc_event_table_unref (self->table);
  pc_pt_power_clear (&self->power);
  for (guint i = 0; i < PC_PT_N_MARKS; i++)
    pc_series_builder_clear (&self->marks[i]);
  g_clear_error (&self->error);
  g_free (self);
}

/* Events come nearly in order, so the answer is mostly the last one. */
static guint32
find_thread (PcPtLane *self, gint64 time_ns)
{
  const PcSeriesBuilder *switches = &self->switches;
  gsize n_passed = self->n_switches_passed;

  if (time_ns == PC_TIME_NONE)
    return self->stream->thread;

  if ((n_passed < switches->length && switches->time_ns[n_passed] <= time_ns)
      || (n_passed > 0 && switches->time_ns[n_passed - 1] > time_ns))
    n_passed = pc_search_time (switches->time_ns, switches->length, time_ns + 1);
  self->n_switches_passed = n_passed;
  return n_passed > 0 ? switches->task[n_passed - 1] : self->stream->thread;
}

static void
add_mark (PcPtLane *self, PcPtMarks marks, const PcPtEvent *event, guint32 thread)
{
  gint64 time_ns = event->time_ns;

  if (!self->job->settings->has_time)
    time_ns = pc_decoding_get_record_range (self->job->decoding).start_ns;
  if (time_ns != PC_TIME_NONE)
    pc_series_builder_add (&self->marks[marks], time_ns, event->number, thread);
}

static void
add_row (PcPtLane *self, const PcPtEvent *event, guint32 thread)
{
  /* Without a time, a thread goes by its last name. */
  gint64 naming_ns = event->time_ns != PC_TIME_NONE ? event->time_ns : PC_TIME_MAX;
  guint32 task = pc_decoding_find_task (self->job->decoding, thread, naming_ns);
  PcEventRow row = pc_pt_event_to_row (event, self->stream->cpu, task);

  pc_event_table_add (self->table, &row);
}

static void
on_event (const PcPtEvent *event, gpointer user_data)
{
  PcPtLane *self = user_data;
  guint32 thread = find_thread (self, event->time_ns);

  self->n_uncounted_events += !(event->flags & PC_PT_REPEATED);
  if (event->time_ns != PC_TIME_NONE)
    pc_pt_power_add (&self->power, event, thread);
  if (event->kind >= PC_PT_N_KINDS || (event->flags & PC_PT_REPEATED))
    return;

  add_row (self, event, thread);
  if (event->kind == PC_PT_PSB)
    self->has_psb = TRUE;
  else if (event->kind == PC_PT_PTWRITE)
    add_mark (self, PC_PT_MARKS_PTWRITE, event, thread);
  else if (event->kind == PC_PT_TRANSACTION)
    add_mark (self, PC_PT_MARKS_TRANSACTIONS, event, thread);
  else if (event->kind == PC_PT_ERROR)
    {
      add_mark (self, PC_PT_MARKS_ERRORS, event, thread);
      self->n_errors[event->number]++;
    }
}

static gboolean
is_plausible (gint64 time_ns, gpointer user_data)
{
  PcPtLane *self = user_data;

  return time_ns >= self->possible.start_ns && time_ns < self->possible.end_ns
         && pc_decoding_is_time_plausible (self->job->decoding, time_ns);
}

/* Nothing in a trace can be older than the start of tracing, or newer than its saving. */
static PcRange
find_possible_range (const PcPtLane *self, PcRange recorded)
{
  const GArray *payloads = self->stream->payloads;
  PcRange possible = { 0, PC_TIME_MAX };
  guint64 saved_ns = 0;

  if (pc_range_length (recorded) == 0)
    return possible;

  for (guint i = 0; i < payloads->len; i++)
    {
      guint64 time_ns = pc_pt_settings_tsc_to_ns (
          self->job->settings, g_array_index (payloads, PcPtPayload, i).reference);

      if (time_ns <= PC_TIME_MAX)
        saved_ns = MAX (saved_ns, time_ns);
    }
  if (self->job->has_start)
    possible.start_ns = recorded.start_ns - TIME_SLACK_NS;
  if ((gint64) saved_ns >= recorded.start_ns)
    possible.end_ns = MAX ((gint64) saved_ns, recorded.end_ns) + TIME_SLACK_NS;
  return possible;
}

static gboolean
on_progress (guint64 n_bytes, gpointer user_data)
{
  PcPtLane *self = user_data;
  int n_new = (int) self->n_uncounted_events;

  self->n_uncounted_events = 0;
  pc_decoding_report_work (self->job->decoding, n_bytes);
  return g_atomic_int_add (&self->job->n_events, n_new) + n_new <= PC_PT_MAX_EVENTS;
}

/* The kernel says that holes lie somewhere in these stretches, but not where. */
static void
add_partial_gaps (PcPtLane *self, PcRange recorded)
{
  for (guint i = 0; i < self->stream->losses->len; i++)
    {
      const PcPtLoss *loss = &g_array_index (self->stream->losses, PcPtLoss, i);
      PcRange range = pc_range_intersect (loss->range, recorded);

      if (loss->partial && pc_range_length (range) > 0)
        {
          pc_gaps_add (self->power.gaps, range, PC_GAP_DOUBTFUL);
          pc_gaps_add (self->power.frequency_gaps, range, PC_GAP_DOUBTFUL);
        }
    }
}

void
pc_pt_lane_decode (PcPtLane *self)
{
  PcDecoding *decoding = self->job->decoding;
  PcRange recorded = pc_decoding_get_record_range (decoding);

  if (g_atomic_int_get (&self->job->n_events) > PC_PT_MAX_EVENTS)
    return;

  self->possible = find_possible_range (self, recorded);
  pc_series_builder_sort (&self->switches);
  pc_pt_stream_scan (self->stream, pc_decoding_get_dataset (decoding)->source, self->job->settings,
                     (PcPtSink){ on_event, is_plausible, self }, on_progress,
                     pc_decoding_get_cancellable (decoding), &self->error);
  pc_series_builder_clear (&self->switches);
  pc_pt_power_finish (&self->power, recorded.end_ns);
  add_partial_gaps (self, recorded);
}
