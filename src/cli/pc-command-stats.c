#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "cli/pc-stats.h"
#include "cli/pc-time-options.h"
#include "export/pc-export.h"
#include "model/pc-comparison.h"

static const PcCommandHelp help = {
  "stats",
  N_ ("FILE"),
  N_ ("Sums up each track: a counter’s total and rate, a level’s mean, minimum and maximum, the\nresidency of states, the count of marks and a metric’s value. With --interval, counters and\nmetrics also get the mean, minimum and maximum of their buckets."),
  "perfchart-cli stats after.data --baseline before.data --comm make",
  PC_TAKES_FILTERS | PC_TAKES_INTERVAL,
};

typedef struct
{
  PcSession *session; /* NULL without --baseline */
  PcRange range;
} Baseline;

static double
summarize (PcTrack *track, PcRange range, gint64 interval_ns, PcTrackStats *item)
{
  PcTrackKind kind = pc_track_get_kind (track);

  item->track = track;
  pc_track_summarize (track, PC_ALL_LANES, range, &item->summary);
  if (interval_ns > 0 && pc_range_length (range) > 0 && !pc_track_get_info (track)->untimed
      && (kind == PC_TRACK_COUNTER || kind == PC_TRACK_METRIC))
    {
      PcGrid grid = pc_grid_new (range, interval_ns);

      pc_track_summarize_buckets (track, PC_ALL_LANES, &grid, &item->summary);
    }
  return pc_summary_get_headline (&item->summary, track);
}

static gboolean
print_stats (PcRequest *request, const Baseline *baseline, gboolean json, GError **error)
{
  g_autoptr (GPtrArray) tracks = pc_export_expand_stacks (request->tracks);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autoptr (GArray) rows = g_array_new (FALSE, TRUE, sizeof (PcStatsRow));
  g_autoptr (GString) text = g_string_new (NULL);
  PcStats stats = {
    .rows = rows,
    .has_time =
        pc_session_get_dataset (request->session)->has_time && pc_range_length (request->range) > 0,
    .range = request->range,
    .has_buckets = request->interval_ns > 0,
    .has_baseline = baseline->session != NULL,
  };

  g_array_set_size (rows, tracks->len);
  for (guint i = 0; i < tracks->len; i++)
    {
      PcStatsRow *row = &g_array_index (rows, PcStatsRow, i);
      PcTrack *track = g_ptr_array_index (tracks, i);
      PcTrack *other = stats.has_baseline
                           ? pc_session_find_track (baseline->session, pc_track_get_id (track))
                           : NULL;
      double value = summarize (track, request->range, request->interval_ns, &row->own);

      row->change_percent = NAN;
      if (other == NULL || pc_range_length (baseline->range) == 0)
        continue;
      row->change_percent = pc_change_percent (
          value, summarize (other, baseline->range, request->interval_ns, &row->baseline));
      g_ptr_array_add (others, other);
    }

  if (stats.has_baseline)
    pc_request_note_ignored_filters (request, baseline->session, others);
  if (tracks->len == 0)
    pc_cli_say (_("%s: The recording has no tracks."), request->path);
  else if (stats.has_baseline && others->len == 0)
    pc_cli_say (_("The baseline has none of these tracks at this time, so nothing is compared."));

  (json ? pc_stats_append_json : pc_stats_append_text) (&stats, text);
  return pc_cli_print (text, error);
}

static gboolean
run (PcRequest *request, const char *baseline_path, const char *offset, gboolean json,
     GError **error)
{
  g_autoptr (PcSession) other = NULL;
  Baseline baseline = { NULL };
  gint64 offset_ns = 0;

  if (offset != NULL && baseline_path == NULL)
    return pc_cli_refuse (error, _("--baseline-offset needs --baseline."));
  if (offset != NULL && !pc_parse_duration ("--baseline-offset", offset, &offset_ns, error))
    return FALSE;
  if (g_strcmp0 (baseline_path, "-") == 0 && g_str_equal (request->path, "-"))
    return pc_cli_refuse (error,
                          _("Only one of the two recordings can come from standard input."));

  if (!pc_request_load (request, error)
      || !pc_request_choose_tracks (request, PC_CHOOSE_ALL, error))
    return FALSE;

  if (baseline_path != NULL)
    {
      other = pc_request_load_baseline (request, baseline_path, error);
      if (other == NULL)
        return FALSE;
      baseline.session = other;
      baseline.range = pc_baseline_range (request->session, other, request->range, offset_ns);
      if (!pc_export_check_buckets (baseline.range, request->interval_ns, error))
        return FALSE;
    }
  return print_stats (request, &baseline, json, error);
}

int
pc_command_stats (int argc, char **argv)
{
  gboolean json = FALSE;
  g_autofree char *baseline = NULL;
  g_autofree char *offset = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
      N_ ("Compare with this recording, from a common start"), N_ ("FILE") },
    { "baseline-offset", 0, 0, G_OPTION_ARG_FILENAME, &offset,
      N_ ("Move the baseline later by this much, such as 10ms or -1s"), N_ ("DURATION") },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error))
    run (&request, baseline, offset, json, &error);
  return pc_request_finish (&request, error);
}
