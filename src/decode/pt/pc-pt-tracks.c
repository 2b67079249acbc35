#include "config.h"

#include "decode/pt/pc-pt-results.h"

#include <glib/gi18n.h>

#define RECORD_COMMAND "perf record -a -e intel_pt/pwr_evt,ptw,fup_on_ptw,cyc,branch=0/ -- sleep 1"
#define RECORD_POWER_COMMAND "perf record -a -e intel_pt/pwr_evt,cyc,branch=0/ -- sleep 1"

enum
{
  RANK_FREQUENCY = 10,
  RANK_CSTATE = 11,
  RANK_ERRORS = 80,
  RANK_PTWRITE = 81,
  RANK_TRANSACTIONS = 82,
};

typedef struct
{
  const char *id;
  const char *title;
  const char *description;
  guint rank;
  void (*describe) (guint64 value, GString *text);
  void (*label) (guint64 value, GString *text);
} MarkTrack;

static void
label_payload (guint64 value, GString *text)
{
  g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", value);
}

static void
label_transaction (guint64 value, GString *text)
{
  g_string_append (text, pc_pt_transaction_to_string (value));
}

static void
describe_transaction (guint64 value, GString *text)
{
  g_string_append (text, pc_pt_transaction_describe (value));
}

static void
label_error (guint64 value, GString *text)
{
  g_string_append (text, pc_pt_error_to_string (value));
}

static void
describe_error (guint64 value, GString *text)
{
  g_string_append (text, pc_pt_error_describe (value));
}

static const MarkTrack mark_tracks[PC_PT_N_MARKS] = {
  [PC_PT_MARKS_PTWRITE] = { PC_PT_PTWRITE_TRACK, N_ ("PTWRITE"),
                            N_ ("Values that the program put into the trace with the PTWRITE instruction."),
                            RANK_PTWRITE, pc_pt_payload_describe, label_payload },
  [PC_PT_MARKS_TRANSACTIONS] = { PC_PT_TRANSACTIONS_TRACK, N_ ("Transactions"),
                                 N_ ("Where TSX transactions began, were committed or were aborted."),
                                 RANK_TRANSACTIONS, describe_transaction, label_transaction },
  [PC_PT_MARKS_ERRORS] = { PC_PT_ERRORS_TRACK, N_ ("Trace errors"),
                           N_ ("Overflows, lost data and bad packets. Events are missing after each of them."),
                           RANK_ERRORS, describe_error, label_error },
};

static PcPtLane *
get_lane (GPtrArray *lanes, guint index)
{
  return g_ptr_array_index (lanes, index);
}

static PcTrackInfo *
new_info (PcTrackKind kind, const char *id, const char *title, const char *description, guint rank)
{
  PcTrackInfo *info =
      pc_track_info_new (kind, id, title, kind == PC_TRACK_MARK ? _("Trace") : _("Power"));

  info->description = g_strdup (description);
  info->keywords = g_strdup ("Intel PT Processor Trace");
  info->rank = rank;
  return info;
}

/* Each traced thread has a series of its own, although none knows its CPU: levels and states of
 * threads that run at once cannot share one. */
static GPtrArray *
new_series_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);
}

static void
add_series (GPtrArray *series, PcPtLane *lane, PcSeriesBuilder *builder, PcSeriesKind kind,
            PcGaps *gaps)
{
  PcDecoding *decoding = lane->job->decoding;

  if (!g_cancellable_is_cancelled (pc_decoding_get_cancellable (decoding)))
    g_ptr_array_add (series,
                     pc_decoding_finish_series (decoding, builder, kind, lane->stream->cpu, gaps));
}

static void
add_frequency_track (const PcPtJob *job, GPtrArray *lanes)
{
  const PcPtSettings *settings = job->settings;
  GPtrArray *series = new_series_array ();
  PcTrackInfo *info = new_info (
      PC_TRACK_LEVEL, PC_PT_FREQUENCY_TRACK,
      _("Frequency"), settings->has_power_events
         ? _("The core’s clock, from Intel PT’s CBR packets. Time asleep is left out.")
         : _("The core’s clock, from Intel PT’s CBR packets. The trace has no C-states, so only sleeps that stop its clock are left out."),
             RANK_FREQUENCY);

  pc_track_info_set_unit (info, "MHz", 1);
  info->reference = pc_pt_settings_ratio_to_mhz (settings, settings->max_non_turbo_ratio);
  info->reference_label = g_strdup (_("Maximum non-turbo"));
  for (guint i = 0; i < lanes->len; i++)
    {
      PcPtLane *lane = get_lane (lanes, i);

      add_series (series, lane, &lane->power.frequency, PC_SERIES_LEVEL,
                  lane->power.frequency_gaps);
    }
  pc_decoding_add_track (job->decoding, info, series);
}

static void
renumber_states (PcSeriesBuilder *points, const guint8 *indices)
{
  for (gsize i = 0; i < points->length; i++)
    if (points->value[i] != PC_VALUE_NONE)
      {
        guint cstate = PC_STATE_INDEX (points->value[i]);

        points->value[i] = points->value[i] - cstate + indices[cstate];
      }
}

/* The legend lists only the states that occur. */
static void
add_cstate_track (const PcPtJob *job, GPtrArray *lanes, guint32 seen_cstates)
{
  GPtrArray *series = new_series_array ();
  guint8 indices[PC_N_CSTATES] = { 0 };
  PcTrackInfo *info = new_info (
      PC_TRACK_STATE, PC_PT_CSTATE_TRACK,
      _("C-states"),
         _("The sleep state that each logical CPU was granted, from Intel PT’s power events. C0 is running."),
            RANK_CSTATE);

  info->legend_note = g_strdup (_("marketed names"));
  info->describe = pc_sleep_describe;
  for (guint cstate = 0; cstate < PC_N_CSTATES; cstate++)
    if ((seen_cstates | 1) >> cstate & 1)
      {
        indices[cstate] = info->states->len;
        pc_track_info_add_state (info, pc_cstate_get_name (cstate), cstate);
      }

  for (guint i = 0; i < lanes->len; i++)
    {
      PcPtLane *lane = get_lane (lanes, i);

      renumber_states (&lane->power.states, indices);
      add_series (series, lane, &lane->power.states, PC_SERIES_STATE, lane->power.gaps);
    }
  pc_decoding_add_track (job->decoding, info, series);
}

static gboolean
has_marks (GPtrArray *lanes, PcPtMarks marks)
{
  for (guint i = 0; i < lanes->len; i++)
    if (get_lane (lanes, i)->marks[marks].length > 0)
      return TRUE;
  return FALSE;
}

static void
add_mark_track (const PcPtJob *job, GPtrArray *lanes, PcPtMarks marks)
{
  const MarkTrack *track = &mark_tracks[marks];
  GPtrArray *series = new_series_array ();
  PcTrackInfo *info = new_info (PC_TRACK_MARK, track->id,
                                _(track->title), _(track->description),
                                                     has_marks (lanes, marks) ? track->rank : 0);

  info->untimed = !job->settings->has_time;
  info->is_trouble = marks == PC_PT_MARKS_ERRORS;
  info->describe = track->describe;
  info->label = track->label;
  for (guint i = 0; i < lanes->len; i++)
    {
      PcPtLane *lane = get_lane (lanes, i);

      /* The errors are what is known about the gaps. */
      add_series (series, lane, &lane->marks[marks], PC_SERIES_MARK,
                  marks == PC_PT_MARKS_ERRORS ? NULL : lane->power.gaps);
    }
  pc_decoding_add_track (job->decoding, info, series);
}

static void
add_power_tracks (const PcPtJob *job, GPtrArray *lanes)
{
  guint32 seen_cstates = 0;

  if (!job->settings->has_time)
    {
      pc_decoding_add_hint (
          job->decoding, PC_PT_FREQUENCY_TRACK,
          _("The trace has no timestamps, so its events are listed in order but cannot be drawn."),
             RECORD_POWER_COMMAND);
      return;
    }

  for (guint i = 0; i < lanes->len; i++)
    seen_cstates |= get_lane (lanes, i)->power.seen_cstates;
  add_frequency_track (job, lanes);
  if (job->settings->has_power_events || seen_cstates > 1)
    add_cstate_track (job, lanes, seen_cstates);

  if (job->settings->has_power_events && seen_cstates <= 1)
    pc_decoding_add_hint (
        job->decoding, PC_PT_CSTATE_TRACK,
        _("The trace holds no sleep. A trace of one program is off while the CPU idles; trace whole CPUs to see their C-states."),
           RECORD_POWER_COMMAND);
  else if (seen_cstates <= 1)
    pc_decoding_add_hint (job->decoding, PC_PT_CSTATE_TRACK,
                          _("The trace has no C-states because it was recorded without pwr_evt."),
                             RECORD_POWER_COMMAND);
}

gboolean
pc_pt_add_tracks (const PcPtJob *job, GPtrArray *lanes, GError **error)
{
  GCancellable *cancellable = pc_decoding_get_cancellable (job->decoding);
  g_autoptr (PcEventTable) table = pc_event_table_new (PC_PT_TABLE_ID, PC_PT_TABLE_NUMBERS);

  add_power_tracks (job, lanes);
  if (job->settings->has_ptwrite || has_marks (lanes, PC_PT_MARKS_PTWRITE))
    add_mark_track (job, lanes, PC_PT_MARKS_PTWRITE);
  else
    pc_decoding_add_hint (
        job->decoding, PC_PT_PTWRITE_TRACK,
        _("The trace has no PTWRITE payloads because it was recorded without ptw."),
           RECORD_COMMAND);
  for (PcPtMarks marks = PC_PT_MARKS_TRANSACTIONS; marks < PC_PT_N_MARKS; marks++)
    if (has_marks (lanes, marks))
      add_mark_track (job, lanes, marks);

  for (guint i = 0; i < lanes->len && !g_cancellable_is_cancelled (cancellable); i++)
    pc_event_table_take_all (table, get_lane (lanes, i)->table);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  pc_decoding_add_table (job->decoding, g_steal_pointer (&table));
  return TRUE;
}
