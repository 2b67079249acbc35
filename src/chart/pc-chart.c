#include "config.h"

#include "chart/pc-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/pc-axis.h"
#include "model/pc-units.h"

#define MAX_PROCESSES 7
#define MAX_THREADS 16
#define MAX_LANES_SHOWN_AT_FIRST 64
#define MAX_TALL_STATE_LANES 16
#define REST_COLOR G_MAXUINT
#define TROUBLE_COLOR (G_MAXUINT - 1)

/* The narrowest step of a rate, in pixels. */
#define STEP_WIDTH 2.5

/* Buckets × series that one curve may ask for. Past it, buckets widen and the window stays quick.
 */
#define QUERY_BUDGET 150000.0

/* A stack reads as its parts do. */
static PcTrack *
get_leaf (PcTrack *track)
{
  while (pc_track_get_kind (track) == PC_TRACK_STACK && pc_track_get_n_parts (track) > 0)
    track = pc_track_get_part (track, 0);
  return track;
}

static gboolean
is_kind (PcTrack *track, PcTrackKind kind)
{
  return pc_track_get_kind (track) == kind;
}

gboolean
pc_chart_can_accumulate (PcTrack *track)
{
  return is_kind (get_leaf (track), PC_TRACK_COUNTER);
}

gboolean
pc_chart_can_stack (PcTrack *track)
{
  return (is_kind (track, PC_TRACK_COUNTER) || is_kind (track, PC_TRACK_MARK))
         && pc_track_knows_tasks (track);
}

gboolean
pc_chart_has_y_axis (PcTrack *track)
{
  return !is_kind (track, PC_TRACK_STATE);
}

gboolean
pc_chart_can_overlay (PcTrack *track, PcTrack *other)
{
  if (track == other || !pc_chart_has_y_axis (track) || !pc_chart_has_y_axis (other)
      || is_kind (other, PC_TRACK_STACK) || pc_track_get_info (other)->untimed)
    return FALSE;

  /* Cycles per second and IPC both have no unit, and yet do not share one. */
  return g_str_equal (pc_track_get_info (track)->unit, pc_track_get_info (other)->unit)
         && pc_chart_can_accumulate (track) == pc_chart_can_accumulate (other)
         && is_kind (track, PC_TRACK_MARK) == is_kind (other, PC_TRACK_MARK);
}

gboolean
pc_chart_has_cpu_lanes (PcTrack *track)
{
  guint n_lanes = pc_track_get_n_lanes (track);

  return n_lanes > 1 || (n_lanes == 1 && pc_track_get_lane_cpu (track, 0) >= 0);
}

gboolean
pc_chart_has_thread_lanes (PcTrack *track)
{
  return !pc_chart_has_cpu_lanes (track)
         && (pc_chart_can_stack (track)
             || (is_kind (track, PC_TRACK_METRIC) && pc_track_knows_tasks (track)));
}

static void
clear_curve (gpointer data)
{
  g_object_unref (((PcCurve *) data)->track);
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  const PcStateInfo *first = *(const PcStateInfo *const *) a;
  const PcStateInfo *second = *(const PcStateInfo *const *) b;

  return (first->depth > second->depth) - (first->depth < second->depth);
}

static void
add_states (PcChart *self, PcTrack *track, PcRange extent)
{
  GArray *states = pc_track_get_info (track)->states;
  PcSummary summary;

  pc_track_summarize (track, PC_ALL_LANES, extent, &summary);
  for (guint i = 0; i < MIN (states->len, summary.n_states); i++)
    {
      PcStateInfo *state = &g_array_index (states, PcStateInfo, i);

      if (summary.states[i].time_ns > 0 && pc_chart_find_state (self, state) < 0)
        g_ptr_array_add (self->states, state);
    }
  g_ptr_array_sort (self->states, compare_depths);
}

/* Each kind has a colour of its own; overlays take the others in turn. */
static guint
choose_color (const PcChart *self)
{
  static const guint by_kind[] = {
    [PC_TRACK_COUNTER] = 0, [PC_TRACK_METRIC] = 2, [PC_TRACK_LEVEL] = 6,
    [PC_TRACK_MARK] = 2,    [PC_TRACK_STACK] = 0,
  };
  guint own = by_kind[pc_track_get_kind (self->track)];
  guint turn = self->curves->len;

  if (turn == 0)
    return pc_track_get_info (self->track)->is_trouble ? TROUBLE_COLOR : own;
  if (is_kind (self->track, PC_TRACK_STACK))
    return pc_track_get_n_parts (self->track) + turn - 1;
  if (self->settings.by_process)
    return MAX_PROCESSES + turn - 1;
  return turn == own ? 0 : turn;
}

static void
add_curve (PcChart *self, PcCurveRole role, PcSession *session, PcTrack *track, gint64 shift_ns)
{
  PcCurve curve = {
    role,
    g_object_ref (track),
    PC_ALL_LANES,
    choose_color (self),
    pc_session_get_range (session),
    shift_ns,
  };

  g_array_append_val (self->curves, curve);
  if (is_kind (track, PC_TRACK_STATE))
    add_states (self, track, curve.extent);
}

static const char *
explain_blank (PcSession *session, PcTrack *track)
{
  PcSummary summary;

  if (!pc_filter_is_empty (pc_session_get_filter (session)))
    return _("Nothing in this track passes the filter.");
  pc_track_summarize (track, PC_ALL_LANES, pc_session_get_range (session), &summary);
  if (is_kind (track, PC_TRACK_MARK))
    return _("None of these were recorded.");
  if (!is_kind (track, PC_TRACK_COUNTER))
    return _("The recording has no values for this track.");
  if (!summary.known)
    return _("This event was never counted.");
  for (guint i = 0; i < pc_track_get_n_lanes (track); i++)
    if (pc_series_get_length (pc_track_get_series (track, i)) > 0)
      return _("This counter stayed at zero.");
  return _("The recording has no samples of this event.");
}

static const char *
explain (const PcChart *self, PcSession *session)
{
  if (pc_track_is_blank (self->track) && self->curves->len == 1)
    return explain_blank (session, self->track);
  if (pc_track_get_info (self->track)->untimed || !pc_session_get_dataset (session)->has_time)
    return _("The recording has no times for this track, only totals.");
  if (pc_range_length (pc_session_get_range (session)) <= 1)
    return _("The recording is of a single moment, so there is no curve.");
  return NULL;
}

static PcChart *
start_chart (PcSession *session, PcTrack *track, const PcRowSettings *settings)
{
  PcChart *self = g_new0 (PcChart, 1);
  guint n_lanes = pc_track_get_n_lanes (track);
  PcSummary whole;

  pc_track_summarize (track, PC_ALL_LANES, pc_session_get_range (session), &whole);
  self->has_gaps = whole.gap_causes != 0;
  self->track = track;
  self->settings = *settings;
  self->settings.running_total = settings->running_total && pc_chart_can_accumulate (track);
  self->settings.by_process = settings->by_process && pc_chart_can_stack (track);
  if (settings->lanes == PC_LANES_DEFAULT)
    self->settings.lanes =
        is_kind (track, PC_TRACK_STATE) && n_lanes > 1 && n_lanes <= MAX_LANES_SHOWN_AT_FIRST
            ? PC_LANES_SHOWN
            : PC_LANES_HIDDEN;
  self->tasks = g_array_ref (pc_session_get_dataset (session)->tasks);
  self->states = g_ptr_array_new ();
  self->curves = g_array_new (FALSE, FALSE, sizeof (PcCurve));
  g_array_set_clear_func (self->curves, clear_curve);
  add_curve (self, PC_CURVE_MAIN, session, track, 0);
  return self;
}

PcChart *
pc_chart_new (PcSession *session, PcTrack *track, const PcRowSettings *settings)
{
  PcChart *self = start_chart (session, track, settings);

  self->message = g_strdup (explain (self, session));
  return self;
}

PcChart *
pc_chart_new_for_row (PcDocument *document, PcRow *row)
{
  PcSession *session = pc_document_get_session (document);
  PcSession *baseline = pc_document_get_baseline (document);
  const char *const *ids = pc_row_get_track_ids (row);
  PcTrack *track = pc_session_find_track (session, ids[0]);
  PcRowSettings settings = pc_row_get_settings (row);
  PcChart *self;

  if (track == NULL)
    return NULL;
  self = start_chart (session, track, &settings);
  for (guint i = 1; ids[i] != NULL; i++)
    {
      PcTrack *other = pc_session_find_track (session, ids[i]);

      if (other != NULL && pc_chart_can_overlay (track, other))
        add_curve (self, PC_CURVE_OVERLAY, session, other, 0);
    }

  for (guint i = 0, n_own = self->curves->len; baseline != NULL && i < n_own; i++)
    {
      PcCurve own = g_array_index (self->curves, PcCurve, i);
      PcTrack *other = pc_session_find_track (baseline, pc_track_get_id (own.track));

      if (other == NULL || !is_kind (other, pc_track_get_kind (own.track))
          || pc_track_get_info (other)->untimed
          || !g_str_equal (pc_track_get_info (other)->unit, pc_track_get_info (own.track)->unit))
        continue;
      add_curve (self, PC_CURVE_BASELINE, baseline, other,
                 pc_document_get_baseline_shift_ns (document));
      g_array_index (self->curves, PcCurve, self->curves->len - 1).color =
          n_own > 1 ? own.color : REST_COLOR;
    }
  self->message = g_strdup (explain (self, session));
  return self;
}

void
pc_chart_free (PcChart *self)
{
  g_clear_object (&self->processes);
  g_clear_object (&self->threads);
  g_ptr_array_unref (self->states);
  g_array_unref (self->curves);
  g_array_unref (self->tasks);
  g_free (self->message);
  g_free (self);
}

gboolean
pc_chart_needs_split (const PcChart *self, PcGrouping grouping)
{
  if (grouping == PC_BY_PROCESS)
    return self->settings.by_process && self->message == NULL;
  return self->settings.lanes == PC_LANES_SHOWN && pc_chart_has_thread_lanes (self->track);
}

PcTrack *
pc_chart_split (PcSession *session, PcTrack *track, PcGrouping grouping, GCancellable *cancellable)
{
  return pc_track_split (track, pc_session_get_dataset (session)->tasks, grouping,
                         grouping == PC_BY_PROCESS ? MAX_PROCESSES : MAX_THREADS, cancellable);
}

guint
pc_chart_get_n_lanes (const PcChart *self)
{
  if (self->settings.lanes != PC_LANES_SHOWN)
    return 0;
  if (pc_chart_has_cpu_lanes (self->track))
    return pc_track_get_n_lanes (self->track);
  return self->threads != NULL ? pc_track_get_n_parts (self->threads) : 0;
}

gboolean
pc_chart_has_thin_lanes (const PcChart *self)
{
  return is_kind (self->track, PC_TRACK_STATE) && self->message == NULL
         && pc_chart_get_n_lanes (self) > MAX_TALL_STATE_LANES;
}

gint32
pc_chart_get_lane_cpu (const PcChart *self, int lane)
{
  if (lane == PC_ALL_LANES || !pc_chart_has_cpu_lanes (self->track))
    return -1;
  return pc_track_get_lane_cpu (self->track, lane);
}

char *
pc_chart_get_lane_title (const PcChart *self, int lane)
{
  gint32 cpu = pc_chart_get_lane_cpu (self, lane);
  PcSeries *series;

  if (!pc_chart_has_cpu_lanes (self->track))
    return g_strdup (pc_track_get_info (pc_track_get_part (self->threads, lane))->title);
  if (cpu >= 0)
    return g_strdup_printf (_("CPU %d"), cpu);

  /* Traces that follow threads have a lane for each. */
  series = pc_track_get_series (self->track, lane);
  if (pc_track_get_lane_cpu (self->track, pc_track_get_n_lanes (self->track) - 1) < 0
      && series != NULL && pc_series_get_length (series) > 0)
    return pc_format_task (
        &g_array_index (self->tasks, PcTask, pc_series_get_point (series, 0).task), PC_BY_THREAD);
  return g_strdup (_("Unknown CPU"));
}

/* Adds the curve, narrowed to the CPU of the chart's lane, if its track has that CPU. */
static void
append_in_lane (const PcChart *self, GArray *curves, PcCurve curve, int lane)
{
  guint own;

  if (lane != PC_ALL_LANES)
    {
      if (!pc_track_find_lane (curve.track, pc_chart_get_lane_cpu (self, lane), &own))
        return;
      curve.lane = (int) own;
    }
  g_array_append_val (curves, curve);
}

GArray *
pc_chart_list_curves (const PcChart *self, int lane)
{
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (PcCurve));
  PcCurve own = g_array_index (self->curves, PcCurve, 0);
  PcTrack *stack = is_kind (self->track, PC_TRACK_STACK) ? self->track : NULL;

  if (lane != PC_ALL_LANES && !pc_chart_has_cpu_lanes (self->track))
    {
      own.track = pc_track_get_part (self->threads, lane);
      return g_array_append_val (curves, own);
    }

  if (self->settings.by_process)
    stack = self->processes;
  own.lane = lane;
  g_array_append_val (curves, own);
  for (guint i = 0; stack != NULL && i < pc_track_get_n_parts (stack); i++)
    {
      PcCurve part = { PC_CURVE_PART, pc_track_get_part (stack, i), PC_ALL_LANES, i, own.extent };

      if (stack == self->processes && i == MAX_PROCESSES)
        part.color = REST_COLOR;
      append_in_lane (self, curves, part, lane);
    }
  for (guint i = 1; i < self->curves->len; i++)
    append_in_lane (self, curves, g_array_index (self->curves, PcCurve, i), lane);
  return curves;
}

gboolean
pc_chart_shows_ticks (const PcChart *self, const PcFrame *frame)
{
  PcSummary summary;

  if (!is_kind (self->track, PC_TRACK_MARK) || self->settings.by_process)
    return FALSE;
  pc_track_summarize (self->track, PC_ALL_LANES, frame->visible, &summary);
  return summary.sum <= (guint) frame->width / 4;
}

gboolean
pc_chart_shows_rates (const PcChart *self, const PcFrame *frame)
{
  return !is_kind (self->track, PC_TRACK_LEVEL) && !is_kind (self->track, PC_TRACK_STATE)
         && !self->settings.running_total && !pc_chart_shows_ticks (self, frame);
}

static double
count_series (PcTrack *track)
{
  double n_series = pc_track_get_n_parts (track) == 0 ? pc_track_get_n_lanes (track) : 0;

  for (guint i = 0; i < pc_track_get_n_parts (track); i++)
    n_series += count_series (pc_track_get_part (track, i));
  return n_series;
}

/* Rounds of "100 ms" really take 100.2, and buckets of 200 would throw half of them away. */
gint64
pc_chart_widen_bucket_ns (PcTrack *track, gint64 bucket_ns)
{
  gint64 spacing_ns = pc_track_get_spacing_ns (track);

  return MAX (bucket_ns, pc_round_up_ns (spacing_ns - spacing_ns / 10));
}

gint64
pc_chart_get_bucket_ns (const PcChart *self, const PcFrame *frame)
{
  double pixels = MAX (1, count_series (self->track) * frame->width / QUERY_BUDGET);
  gint64 pixel_ns = pc_frame_get_span_ns (frame, pixels);
  gint64 fixed_ns = frame->fixed_bucket_ns;
  gint64 bucket_ns;

  if (!pc_chart_shows_rates (self, frame))
    return is_kind (self->track, PC_TRACK_MARK) ? pixel_ns : MAX (pixel_ns, fixed_ns);
  if (fixed_ns >= pixel_ns)
    return fixed_ns;
  if (fixed_ns > 0) /* too narrow to see: as many as fill a pixel are drawn as one */
    return fixed_ns * pc_round_up_ns ((pixel_ns + fixed_ns - 1) / fixed_ns);

  bucket_ns = frame->zoom_bucket_ns >= pixel_ns
                  ? frame->zoom_bucket_ns
                  : pc_round_up_ns (pc_frame_get_span_ns (frame, MAX (pixels, STEP_WIDTH)));
  for (guint i = 0; i < self->curves->len; i++)
    bucket_ns =
        pc_chart_widen_bucket_ns (g_array_index (self->curves, PcCurve, i).track, bucket_ns);
  return MIN (bucket_ns, MAX (pc_range_length (frame->extent), 1));
}

char *
pc_chart_format (const PcChart *self, double value)
{
  PcTrack *leaf = get_leaf (self->track);

  if (self->settings.running_total)
    return pc_format_value (value, pc_track_get_info (leaf)->unit);
  if (is_kind (leaf, PC_TRACK_MARK))
    return pc_format_rate (value, "");
  return pc_format_track_value (leaf, value);
}

char *
pc_chart_format_tick (const PcChart *self, double value)
{
  if (value == 0)
    return g_strdup ("0");
  if (fabs (value - PC_NS_PER_SECOND) < 1 && pc_chart_can_accumulate (self->track)
      && !self->settings.running_total && g_str_equal (pc_track_get_info (self->track)->unit, "ns"))
    return g_strdup (_("1 CPU"));
  return pc_trim_zeros (pc_chart_format (self, value));
}

int
pc_chart_find_state (const PcChart *self, const PcStateInfo *state)
{
  for (guint i = 0; i < self->states->len; i++)
    if (g_str_equal (((const PcStateInfo *) g_ptr_array_index (self->states, i))->name,
                     state->name))
      return (int) i;
  return -1;
}

PcColor
pc_chart_get_state_color (const PcChart *self, guint place, const PcPalette *palette)
{
  const PcStateInfo *const *states = (const PcStateInfo *const *) self->states->pdata;
  guint n_running = 0;

  while (n_running < self->states->len && states[n_running]->depth == 0)
    n_running++;
  if (place < n_running)
    return pc_color_mix (palette->running, 0xffffffff, 0.8 * place / n_running);
  return pc_palette_get_sleep (palette, place - n_running, self->states->len - n_running);
}

PcColor
pc_curve_get_color (const PcCurve *self, const PcPalette *palette)
{
  PcColor color;

  if (self->color == REST_COLOR)
    return self->role == PC_CURVE_BASELINE ? palette->baseline : palette->rest;
  color = self->color == TROUBLE_COLOR ? palette->trouble
                                       : pc_palette_get_series (palette, self->color);
  return self->role == PC_CURVE_BASELINE ? pc_color_mix (color, palette->baseline, 0.6) : color;
}

char *
pc_curve_get_title (const PcCurve *self)
{
  const char *title = pc_track_get_info (self->track)->title;

  if (self->role != PC_CURVE_BASELINE)
    return g_strdup (title);
  if (self->color == REST_COLOR)
    return g_strdup (_("Baseline"));
  return g_strdup_printf (_("%s in the baseline"), title);
}

PcFrame
pc_curve_get_frame (const PcCurve *self, const PcFrame *frame)
{
  PcFrame own = *frame;

  own.visible.start_ns += self->shift_ns;
  own.visible.end_ns += self->shift_ns;
  own.extent = self->extent;
  return own;
}

/* What a counter, or a stack of counters, adds in each bucket. */
static void
add_amounts (PcTrack *track, const PcBuckets *buckets, double *totals)
{
  for (guint i = 0; i < buckets->grid.n_buckets; i++)
    if (buckets->sum != NULL && is_kind (track, PC_TRACK_COUNTER))
      totals[i] = (double) buckets->sum[i] * pc_track_get_info (track)->scale;
    else
      totals[i] = buckets->value[i] * (double) pc_range_length (pc_grid_bucket (&buckets->grid, i))
                  / PC_NS_PER_SECOND;
}

static void
accumulate (const PcCurve *curve, PcBuckets *buckets)
{
  PcGrid earlier =
      pc_grid_whole ((PcRange){ curve->extent.start_ns, buckets->grid.range.start_ns });
  g_autoptr (PcBuckets) before = pc_track_query (curve->track, curve->lane, &earlier);
  double total = 0;

  add_amounts (curve->track, before, &total);
  total = isnan (total) ? 0 : total;
  add_amounts (curve->track, buckets, buckets->value);
  for (guint i = 0; i < buckets->grid.n_buckets; i++)
    {
      total += isnan (buckets->value[i]) ? 0 : buckets->value[i];
      buckets->value[i] = total;
    }
}

PcBuckets *
pc_chart_query (const PcChart *self, const PcCurve *curve, const PcGrid *grid)
{
  PcBuckets *buckets = pc_track_query (curve->track, curve->lane, grid);

  if (self->settings.running_total)
    accumulate (curve, buckets);
  else if (is_kind (get_leaf (curve->track), PC_TRACK_MARK))
    for (guint i = 0; i < grid->n_buckets; i++)
      buckets->value[i] *= (double) PC_NS_PER_SECOND / pc_range_length (pc_grid_bucket (grid, i));
  return buckets;
}

double
pc_chart_measure (const PcChart *self, const PcCurve *curve, PcRange range)
{
  PcGrid grid = pc_grid_whole (range);
  g_autoptr (PcBuckets) buckets = NULL;

  if (pc_range_length (range) == 0)
    return NAN;
  buckets = pc_chart_query (self, curve, &grid);
  return buckets->value[0];
}
