#include "config.h"

#include "app/analysis/pc-selection-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/pc-chart.h"
#include "model/pc-comparison.h"
#include "model/pc-units.h"

/* For the extremes of a rate. A chart has fewer, unless it shows only a part of the selection. */
#define MAX_BUCKETS 4096

typedef struct
{
  PcTrack *track; /* of the session */
  PcSummary summary;
  gint64 bucket_ns;        /* 0 if the extremes come from no buckets */
  PcTrack *baseline_track; /* NULL if the baseline lacks the track or the time */
  PcSummary baseline;
  char *note;
} Line;

static void
clear_line (gpointer data)
{
  g_free (((Line *) data)->note);
}

/* A stack is listed as its parts. */
static void
add_lines (PcSelectionReport *self, PcTrack *track, GHashTable *listed)
{
  Line line = { track };

  if (pc_track_get_kind (track) == PC_TRACK_STACK)
    for (guint i = 0; i < pc_track_get_n_parts (track); i++)
      add_lines (self, pc_track_get_part (track, i), listed);
  else if (g_hash_table_add (listed, (gpointer) pc_track_get_id (track)))
    g_array_append_val (self->lines, line);
}

PcSelectionReport *
pc_selection_report_new (PcDocument *document, const char *counter_id, PcGrouping grouping)
{
  PcSelectionReport *self = g_atomic_rc_box_new0 (PcSelectionReport);
  PcViewport *viewport = pc_document_get_viewport (document);
  g_auto (GStrv) ids = pc_rows_list_ids (pc_document_get_rows (document));
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  gint64 fixed_ns = pc_viewport_get_fixed_bucket_ns (viewport);

  self->session = g_object_ref (pc_document_get_session (document));
  self->range = pc_viewport_get_selection (viewport);
  self->is_bucket_fixed = fixed_ns > 0;
  self->bucket_ns = fixed_ns > 0 ? fixed_ns : pc_viewport_get_bucket_ns (viewport);
  if (g_set_object (&self->baseline, pc_document_get_baseline (document)))
    self->baseline_range = pc_baseline_range (self->session, self->baseline, self->range,
                                              pc_document_get_baseline_offset_ns (document));

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_array_set_clear_func (self->lines, clear_line);
  for (guint i = 0; ids[i] != NULL; i++)
    if (pc_session_find_track (self->session, ids[i]) != NULL)
      add_lines (self, pc_session_find_track (self->session, ids[i]), listed);

  self->grouping = grouping;
  self->counter = counter_id != NULL ? pc_session_find_track (self->session, counter_id) : NULL;
  self->ipc = self->counter != NULL ? pc_session_find_ipc (self->session, self->counter) : NULL;
  return self;
}

PcSelectionReport *
pc_selection_report_ref (PcSelectionReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_report (gpointer data)
{
  PcSelectionReport *self = data;

  g_array_unref (self->lines);
  g_clear_pointer (&self->shares, g_array_unref);
  g_clear_object (&self->baseline);
  g_object_unref (self->session);
}

void
pc_selection_report_unref (PcSelectionReport *self)
{
  g_atomic_rc_box_release_full (self, clear_report);
}

static char *
write_note (const PcSelectionReport *self, const Line *line)
{
  PcIgnoredFilters ignored = pc_track_get_ignored_filters (line->track);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (4, g_free, TRUE);

  if (ignored & PC_IGNORES_TASKS)
    g_ptr_array_add (notes, g_strdup (_("Not filtered by process or thread.")));
  if (ignored & PC_IGNORES_CPUS)
    g_ptr_array_add (notes, g_strdup (_("Not filtered by CPU.")));
  if (line->summary.gap_share > 0)
    {
      g_autofree char *share = pc_format_value (100 * line->summary.gap_share, "%");
      g_autofree char *causes = pc_gap_causes_describe (line->summary.gap_causes);

      /* Translators: a percentage, then causes such as "samples lost, throttled". */
      g_ptr_array_add (notes, g_strdup_printf (_("%s in gaps: %s."), share, causes));
    }
  if (self->baseline != NULL && line->baseline_track == NULL)
    g_ptr_array_add (notes, g_strdup (_("Not in the baseline.")));
  else if (self->baseline != NULL && line->baseline.gap_share > 0)
    g_ptr_array_add (notes, g_strdup (_("The baseline has gaps.")));
  return notes->len > 0 ? g_strjoinv (" ", (GStrv) notes->pdata) : NULL;
}

static void
compute_line (const PcSelectionReport *self, Line *line)
{
  PcTrackKind kind = pc_track_get_kind (line->track);

  pc_track_summarize (line->track, PC_ALL_LANES, self->range, &line->summary);
  if (kind == PC_TRACK_COUNTER || kind == PC_TRACK_METRIC)
    {
      gint64 drawn_ns = self->is_bucket_fixed
                            ? self->bucket_ns
                            : pc_chart_widen_bucket_ns (line->track, self->bucket_ns);
      gint64 least_ns = pc_range_length (self->range) / MAX_BUCKETS + 1;
      PcGrid grid =
          pc_grid_new (self->range, least_ns <= drawn_ns ? drawn_ns : pc_round_up_ns (least_ns));

      line->bucket_ns = MIN (grid.width_ns, pc_range_length (self->range));
      pc_track_summarize_buckets (line->track, PC_ALL_LANES, &grid, &line->summary);
    }

  if (self->baseline != NULL && pc_range_length (self->baseline_range) > 0)
    line->baseline_track = pc_session_find_track (self->baseline, pc_track_get_id (line->track));
  if (line->baseline_track != NULL)
    pc_track_summarize (line->baseline_track, PC_ALL_LANES, self->baseline_range, &line->baseline);
  line->note = write_note (self, line);
}

static gboolean
can_break_down (const PcSelectionReport *self)
{
  return self->counter != NULL
         && (self->grouping == PC_BY_CPU ? pc_track_knows_cpus (self->counter)
                                         : pc_track_knows_tasks (self->counter));
}

void
pc_selection_report_compute (PcSelectionReport *self, GCancellable *cancellable)
{
  for (guint i = 0; i < self->lines->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Line *line = &g_array_index (self->lines, Line, i);
      PcTrackKind kind = pc_track_get_kind (line->track);

      compute_line (self, line);
      self->has_notes |= line->note != NULL;
      self->has_ratios |= kind == PC_TRACK_METRIC || kind == PC_TRACK_STATE;
    }

  if (can_break_down (self))
    self->shares =
        pc_track_break_down (self->counter, pc_session_get_dataset (self->session)->tasks,
                             self->grouping, self->range, self->ipc, cancellable);
  if (self->shares == NULL)
    self->shares = g_array_new (FALSE, FALSE, sizeof (PcShare));
  for (guint i = 0; i < self->shares->len; i++)
    self->sum += g_array_index (self->shares, PcShare, i).sum;
}

const char *
pc_selection_report_explain_no_shares (const PcSelectionReport *self)
{
  if (self->counter == NULL)
    return _("This recording has no counts to break down.");
  if (can_break_down (self))
    return _("Nothing was counted here. Select another time, choose another counter or remove a filter.");
  if (self->grouping == PC_BY_CPU)
    return _("The recording does not say on which CPU this was counted. For that, use perf record with -a or --sample-cpu.");
  return _("The recording does not say which process this was counted for. Samples from perf record do.");
}

static char *
format_sum (PcTrack *track, guint64 sum, gboolean exact)
{
  const PcTrackInfo *info = pc_track_get_info (track);
  g_autofree char *count = NULL;

  if (!exact || info->scale != 1)
    return pc_format_value (sum * info->scale, info->unit);
  count = pc_format_count (sum);
  return g_strchomp (g_strconcat (count, " ", info->unit, NULL));
}

static char *
format_headline (PcTrack *track, const PcSummary *summary, gboolean exact)
{
  g_autofree char *text = NULL;

  if (track == NULL || !summary->known)
    return pc_format_value (NAN, "");
  if (!isnan (summary->total))
    return format_sum (track, summary->sum, exact);

  text = pc_format_track_value (track, pc_summary_get_headline (summary, track));
  if (pc_track_get_kind (track) == PC_TRACK_STATE)
    return g_strdup_printf (_("%s asleep"), text);
  return g_steal_pointer (&text);
}

static char *
format_change (double percent)
{
  g_autofree char *text = pc_format_value (percent, "%");

  return g_strconcat (percent > 0 ? "+" : "", text, NULL);
}

static double
get_track_number (gconstpointer data, guint row, guint column)
{
  const Line *line = &g_array_index (((const PcSelectionReport *) data)->lines, Line, row);
  double own = pc_summary_get_headline (&line->summary, line->track);
  double baseline = line->baseline_track != NULL
                        ? pc_summary_get_headline (&line->baseline, line->baseline_track)
                        : NAN;

  switch (column)
    {
    case PC_TRACKS_BASELINE:
      return baseline;
    case PC_TRACKS_CHANGE:
      return pc_change_percent (own, baseline);
    case PC_TRACKS_RATE:
      return line->summary.rate;
    case PC_TRACKS_MEAN:
      return line->summary.mean;
    case PC_TRACKS_MIN:
      return line->summary.min;
    case PC_TRACKS_MAX:
      return line->summary.max;
    default:
      return own;
    }
}

static char *
format_statistic (const Line *line, double value, gboolean with_width)
{
  g_autofree char *text = pc_format_track_value (line->track, value);
  g_autofree char *width = pc_format_duration (line->bucket_ns);

  if (!with_width || line->bucket_ns == 0 || isnan (value))
    return g_steal_pointer (&text);
  /* Translators: the least or greatest rate, and the width of its bucket: "2.21 M/s over 10 ms". */
  return g_strdup_printf (_("%s over %s"), text, width);
}

/* A cell is empty where its kind of track has no such number, and a dash where that is unknown. */
static char *
get_track_text (gconstpointer data, guint row, guint column, gboolean exact)
{
  const Line *line = &g_array_index (((const PcSelectionReport *) data)->lines, Line, row);
  const PcTrackInfo *info = pc_track_get_info (line->track);
  double number = get_track_number (data, row, column);

  switch (column)
    {
    case PC_TRACKS_NAME:
      return g_strdup (info->title);
    case PC_TRACKS_TOTAL:
    case PC_TRACKS_THIS_RUN:
      if (column == PC_TRACKS_TOTAL && info->kind == PC_TRACK_LEVEL)
        return NULL;
      return format_headline (line->track, &line->summary, exact);
    case PC_TRACKS_BASELINE:
      return format_headline (line->baseline_track, &line->baseline, exact);
    case PC_TRACKS_CHANGE:
      return format_change (number);
    case PC_TRACKS_RATE:
      if (info->kind != PC_TRACK_COUNTER && info->kind != PC_TRACK_MARK)
        return NULL;
      return pc_format_rate (number, info->unit);
    case PC_TRACKS_NOTE:
      return g_strdup (line->note);
    default:
      if (info->kind == PC_TRACK_STATE || info->kind == PC_TRACK_MARK)
        return NULL;
      return format_statistic (line, number, exact && column != PC_TRACKS_MEAN);
    }
}

static double
get_share_number (gconstpointer data, guint row, guint column)
{
  const PcSelectionReport *self = data;
  const PcShare *share = &g_array_index (self->shares, PcShare, row);

  return column == PC_SHARES_IPC ? share->metric : 100.0 * share->sum / self->sum;
}

static char *
get_share_text (gconstpointer data, guint row, guint column, gboolean exact)
{
  const PcSelectionReport *self = data;
  const PcShare *share = &g_array_index (self->shares, PcShare, row);
  GArray *tasks = pc_session_get_dataset (self->session)->tasks;

  if (column == PC_SHARES_TOTAL)
    return format_sum (self->counter, share->sum, exact);
  if (column != PC_SHARES_NAME)
    return pc_format_value (get_share_number (data, row, column),
                            column == PC_SHARES_PERCENT ? "%" : "");
  if (self->grouping != PC_BY_CPU)
    return pc_format_task (&g_array_index (tasks, PcTask, share->task), self->grouping);
  return share->id >= 0 ? g_strdup_printf (_("CPU %d"), share->id) : g_strdup (_("Unknown CPU"));
}

const PcTableSource pc_tracks_source = { get_track_text, get_track_number,
                                         (GDestroyNotify) pc_selection_report_unref };
const PcTableSource pc_shares_source = { get_share_text, get_share_number,
                                         (GDestroyNotify) pc_selection_report_unref };
