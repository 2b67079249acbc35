#include "config.h"

#include "chart/pc-readout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/pc-axis.h"
#include "chart/pc-ruler.h"
#include "model/pc-units.h"

/* How far from a tick the pointer may be, in pixels. */
#define TICK_REACH 4

PcRange
pc_readout_get_range (const PcChart *chart, const PcFrame *frame, gint64 time_ns)
{
  gint64 reach_ns = pc_frame_get_span_ns (frame, TICK_REACH);

  if (chart->message != NULL)
    return frame->extent;
  if (pc_chart_shows_ticks (chart, frame))
    return pc_range_intersect ((PcRange){ time_ns - reach_ns, time_ns + reach_ns }, frame->extent);
  return pc_frame_get_bucket (frame, pc_chart_get_bucket_ns (chart, frame), time_ns);
}

/* Every digit of a count; other amounts are rounded. */
static char *
format_amount (PcTrack *track, const PcSummary *summary)
{
  const PcTrackInfo *info = pc_track_get_info (track);

  if (summary->known && info->scale == 1 && *info->unit == '\0' && info->kind != PC_TRACK_STACK)
    return pc_format_count (summary->sum);
  return pc_format_value (summary->total, info->unit);
}

static gint64
sum_known_ns (const PcSummary *summary)
{
  gint64 known_ns = 0;

  for (guint i = 0; i < summary->n_states; i++)
    known_ns += summary->states[i].time_ns;
  return known_ns;
}

/* The name of the only state in the range, or else the share of sleep. */
static char *
format_states (PcTrack *track, const PcSummary *summary)
{
  GArray *states = pc_track_get_info (track)->states;
  gint64 known_ns = sum_known_ns (summary), asleep_ns = 0;
  g_autofree char *share = NULL;

  if (known_ns == 0)
    return pc_format_value (NAN, "");
  for (guint i = 0; i < MIN (summary->n_states, states->len); i++)
    {
      const PcStateInfo *state = &g_array_index (states, PcStateInfo, i);

      if (summary->states[i].time_ns == known_ns)
        return g_strdup (state->name);
      if (state->depth > 0)
        asleep_ns += summary->states[i].time_ns;
    }
  share = pc_format_value (100.0 * (double) asleep_ns / (double) known_ns, "%");
  /* Translators: %s is a share of time, such as "62 %". */
  return g_strdup_printf (_("%s asleep"), share);
}

static char *
format_curve (const PcChart *chart, const PcCurve *curve, PcRange range)
{
  PcTrackKind kind = pc_track_get_kind (curve->track);
  PcSummary summary;

  if (pc_range_length (range) == 0)
    return pc_format_value (NAN, "");
  if (chart->message == NULL && kind != PC_TRACK_STATE && kind != PC_TRACK_MARK)
    return pc_chart_format (chart, pc_chart_measure (chart, curve, range));

  pc_track_summarize (curve->track, curve->lane, range, &summary);
  if (kind == PC_TRACK_STATE)
    return format_states (curve->track, &summary);
  if (kind == PC_TRACK_MARK && summary.known)
    return pc_format_count (summary.sum);
  if (kind == PC_TRACK_LEVEL)
    return pc_chart_format (chart, summary.mean);
  if (pc_chart_can_accumulate (curve->track))
    return format_amount (curve->track, &summary);
  return pc_chart_format (chart, summary.value);
}

/* The main curve. But shares always add up to 100 %, so their largest stands for them. */
static PcCurve
choose_headline (const PcChart *chart, PcRange range)
{
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, PC_ALL_LANES);
  PcCurve chosen = g_array_index (curves, PcCurve, 0);
  double largest = 0;

  if (!g_str_equal (pc_track_get_info (chart->track)->unit, "%"))
    return chosen;
  for (guint i = 1; i < curves->len && g_array_index (curves, PcCurve, i).role == PC_CURVE_PART;
       i++)
    {
      double value = pc_chart_measure (chart, &g_array_index (curves, PcCurve, i), range);

      if (value > largest)
        {
          largest = value;
          chosen = g_array_index (curves, PcCurve, i);
        }
    }
  return chosen;
}

char *
pc_readout_get_value (const PcChart *chart, int lane, PcRange range)
{
  PcCurve curve = choose_headline (chart, range);
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, lane);

  /* Lanes give the part that the header names. */
  for (guint i = 0; i < curves->len; i++)
    if (curve.role == PC_CURVE_MAIN || g_array_index (curves, PcCurve, i).track == curve.track)
      return format_curve (chart, &g_array_index (curves, PcCurve, i), range);
  return pc_format_value (NAN, "");
}

static char *
format_extremes (const PcChart *chart, const PcSummary *summary)
{
  g_autofree char *min = pc_trim_zeros (pc_chart_format (chart, summary->min));
  g_autofree char *max = pc_trim_zeros (pc_chart_format (chart, summary->max));

  if (!(summary->min < summary->max))
    return NULL;
  /* Translators: the lowest and the highest value. */
  return g_strdup_printf (_("%s to %s"), min, max);
}

/* The share asleep leaves out unknown time, which the shares of the single states include. */
static char *
format_known_share (const PcSummary *summary)
{
  double known_ns = (double) sum_known_ns (summary);
  double percent = 100 * known_ns / (known_ns + (double) summary->unknown_ns);
  g_autofree char *share = pc_format_value (percent, "%");

  if (!(percent > 0 && percent < 99.95))
    return NULL;
  /* Translators: follows "62 % asleep" or a state's name; %s is a share of the time. */
  return g_strdup_printf (_("in the %s known"), share);
}

char *
pc_readout_get_detail (const PcChart *chart, PcRange range)
{
  PcCurve headline = choose_headline (chart, range);
  g_autofree char *total = NULL;
  PcSummary summary;

  if (headline.role == PC_CURVE_PART)
    return pc_curve_get_title (&headline);
  if (chart->message != NULL)
    return NULL;
  pc_track_summarize (chart->track, PC_ALL_LANES, range, &summary);
  if (pc_track_get_kind (chart->track) == PC_TRACK_LEVEL)
    return format_extremes (chart, &summary);
  if (pc_track_get_kind (chart->track) == PC_TRACK_STATE)
    return format_known_share (&summary);
  if (pc_track_get_kind (chart->track) == PC_TRACK_MARK)
    {
      g_autofree char *length = pc_trim_zeros (pc_format_duration (pc_range_length (range)));

      /* Translators: follows a number of events; %s is a length of time. */
      return g_strdup_printf (_("in %s"), length);
    }
  if (!pc_chart_can_accumulate (chart->track) || isnan (summary.total)
      || chart->settings.running_total)
    return NULL;
  total = pc_format_value (summary.total, pc_track_get_info (chart->track)->unit);
  /* Translators: %s is a counter's sum, such as "2.21 M". */
  return g_strdup_printf (_("total %s"), total);
}

typedef struct
{
  const PcChart *chart;
  const PcFrame *frame;
  const PcPalette *palette;
  gint64 time_ns;
  PcRange range;
  GArray *lines;
} Tooltip;

static void
clear_line (gpointer data)
{
  PcReadoutLine *line = data;

  g_free (line->label);
  g_free (line->value);
}

/* Takes `value`. */
static void
add_line (Tooltip *self, PcColor color, const char *label, char *value)
{
  PcReadoutLine line = { color, g_strdup (label), value };

  g_array_append_val (self->lines, line);
}

static void
add_description (Tooltip *self, PcTrack *track, guint64 value)
{
  const PcTrackInfo *info = pc_track_get_info (track);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;

  if (info->describe != NULL)
    info->describe (value, text);
  else if (info->label != NULL)
    info->label (value, text);
  lines = g_strsplit (text->str, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (*lines[i] != '\0')
      add_line (self, 0, lines[i], NULL);
}

/* The curve's one series, or NULL if it sums several. */
static PcSeries *
get_only_series (const PcCurve *curve)
{
  if (curve->lane != PC_ALL_LANES)
    return pc_track_get_series (curve->track, curve->lane);
  return pc_track_get_n_lanes (curve->track) == 1 ? pc_track_get_series (curve->track, 0) : NULL;
}

static gboolean
continues (PcSeries *series, gsize index)
{
  guint64 value = pc_series_get_point (series, index).value;
  guint64 before = pc_series_get_point (series, index - 1).value;

  return value != PC_VALUE_NONE && before != PC_VALUE_NONE && (value & PC_STATE_CONTINUED)
         && PC_STATE_INDEX (value) == PC_STATE_INDEX (before);
}

/* The stay in one state under the pointer, however many points it is made of. */
static void
add_span (Tooltip *self, const PcCurve *curve)
{
  GArray *states = pc_track_get_info (curve->track)->states;
  PcSeries *series = get_only_series (curve);
  gsize length = series != NULL ? pc_series_get_length (series) : 0;
  gsize end = series != NULL ? pc_series_find (series, self->time_ns + 1) : 0;
  gsize first = end - 1;
  g_autofree char *label = NULL;
  gint64 start_ns;
  guint64 value;

  if (end == 0 || end == length)
    return;
  value = pc_series_get_point (series, first).value;
  if (value == PC_VALUE_NONE || PC_STATE_INDEX (value) >= states->len)
    return;
  while (first > 0 && continues (series, first))
    first--;
  while (end + 1 < length && continues (series, end))
    end++;
  start_ns = pc_series_get_point (series, first).time_ns;

  /* Translators: %s is a state such as C6; its length follows. */
  label = g_strdup_printf (_("This stay in %s"),
                              g_array_index (states, PcStateInfo, PC_STATE_INDEX (value)).name);
  add_line (self, 0, label,
            pc_format_duration (pc_series_get_point (series, end).time_ns - start_ns));
  add_description (self, curve->track, value);
}

static void
add_shares (Tooltip *self, const PcCurve *curve, const PcSummary *summary)
{
  GArray *states = pc_track_get_info (curve->track)->states;
  double whole_ns = (double) (sum_known_ns (summary) + summary->unknown_ns);

  for (guint place = self->chart->states->len; place-- > 0;)
    for (guint i = 0; i < MIN (summary->n_states, states->len); i++)
      {
        const PcStateInfo *state = &g_array_index (states, PcStateInfo, i);

        if (summary->states[i].time_ns > 0
            && pc_chart_find_state (self->chart, state) == (int) place)
          add_line (self, pc_chart_get_state_color (self->chart, place, self->palette), state->name,
                    pc_format_value (100 * (double) summary->states[i].time_ns / whole_ns, "%"));
      }
  if (summary->unknown_ns > 0)
    add_line (self, 0,
              _("Unknown"), pc_format_value (100 * (double) summary->unknown_ns / whole_ns, "%"));
}

/* The mark within the range that is nearest to the time; FALSE if there is none. */
static gboolean
find_mark (const PcCurve *curve, PcRange range, gint64 time_ns, PcPoint *mark)
{
  guint first = curve->lane == PC_ALL_LANES ? 0 : curve->lane;
  guint end = curve->lane == PC_ALL_LANES ? pc_track_get_n_lanes (curve->track) : first + 1;
  gint64 distance_ns = G_MAXINT64;

  for (guint lane = first; lane < end; lane++)
    {
      PcSeries *series = pc_track_get_series (curve->track, lane);
      gsize next = pc_series_find (series, time_ns);

      for (gsize i = MAX (next, 1) - 1; i <= next && i < pc_series_get_length (series); i++)
        {
          PcPoint point = pc_series_get_point (series, i);

          if (point.time_ns >= range.start_ns && point.time_ns < range.end_ns
              && ABS (point.time_ns - time_ns) < distance_ns)
            {
              distance_ns = ABS (point.time_ns - time_ns);
              *mark = point;
            }
        }
    }
  return distance_ns != G_MAXINT64;
}

static void
add_mark (Tooltip *self, const PcCurve *curve)
{
  PcPoint mark;

  if (!find_mark (curve, self->range, self->time_ns, &mark))
    return;
  add_line (self, 0, _("Nearest at"), pc_ruler_format_time (self->frame, mark.time_ns, 1));
  add_description (self, curve->track, mark.value);
}

static void
add_details (Tooltip *self, const PcCurve *curve, const PcSummary *summary)
{
  PcTrackKind kind = pc_track_get_kind (curve->track);
  const char *unit = pc_track_get_info (curve->track)->unit;

  if (kind == PC_TRACK_STATE)
    add_span (self, curve);
  else if (kind == PC_TRACK_MARK && pc_chart_shows_ticks (self->chart, self->frame))
    add_mark (self, curve);
  else if (kind == PC_TRACK_MARK)
    add_line (self, 0,
              _("Rate"),
                 pc_chart_format (self->chart, pc_chart_measure (self->chart, curve, self->range)));
  else if (kind == PC_TRACK_LEVEL && summary->min < summary->max)
    add_line (self, 0, _("Lowest to highest"), format_extremes (self->chart, summary));
  else if (kind == PC_TRACK_COUNTER && summary->known && g_str_equal (unit, "ns")
           && pc_track_get_info (curve->track)->scale == 1)
    {
      g_autofree char *count = pc_format_count (summary->sum);

      add_line (self, 0, _("Amount"), g_strdup_printf ("%s ns", count));
    }
  else if (kind == PC_TRACK_COUNTER && summary->known)
    add_line (self, 0, _("Amount"), format_amount (curve->track, summary));

  /* What a ratio is made of tells whether it rests on much or on little. */
  for (guint i = 0; kind == PC_TRACK_METRIC && curve->lane == PC_ALL_LANES
                    && i < MIN (pc_track_get_n_parts (curve->track), 4);
       i++)
    {
      PcTrack *input = pc_track_get_part (curve->track, i);
      PcSummary own;

      pc_track_summarize (input, PC_ALL_LANES, self->range, &own);
      if (pc_track_get_kind (input) == PC_TRACK_COUNTER && pc_track_get_n_parts (curve->track) <= 4)
        add_line (self, 0, pc_track_get_info (input)->title, format_amount (input, &own));
    }
}

static void
add_gap (Tooltip *self, const PcSummary *summary)
{
  g_autofree char *causes = NULL;
  g_autofree char *share = NULL;
  g_autofree char *text = NULL;

  if (summary->gap_causes == 0)
    return;
  causes = pc_gap_causes_describe (summary->gap_causes);
  share = pc_format_value (100 * summary->gap_share, "%");
  /* Translators: a share such as "40 %", then causes such as "samples lost". */
  text = g_strdup_printf (_("Gap in %s of this time: %s"), pc_trim_zeros (share), causes);
  add_line (self, 0, text, NULL);
}

static void
add_curve (Tooltip *self, const PcCurve *curve, gboolean has_color)
{
  g_autofree char *title = pc_curve_get_title (curve);
  PcFrame own = pc_curve_get_frame (curve, self->frame);
  PcRange range = pc_readout_get_range (self->chart, &own, self->time_ns + curve->shift_ns);

  if (curve->role == PC_CURVE_PART && pc_chart_measure (self->chart, curve, range) == 0)
    return;
  add_line (self, has_color ? pc_curve_get_color (curve, self->palette) : 0, title,
            format_curve (self->chart, curve, range));
}

static void
add_heading (Tooltip *self, int lane)
{
  gint64 length_ns = pc_range_length (self->range);
  gint64 digit_ns = MAX (length_ns / 2, 1);
  g_autofree char *start = pc_ruler_format_time (self->frame, self->range.start_ns, digit_ns);
  g_autofree char *length = pc_trim_zeros (pc_format_duration (length_ns));
  /* Translators: a bucket's length and its start, as in "5 ms from 2.345 s". */
  g_autofree char *bucket = g_strdup_printf (_("%s from %s"), length, start);

  add_line (self, 0, bucket,
            lane == PC_ALL_LANES ? NULL : pc_chart_get_lane_title (self->chart, lane));
}

GArray *
pc_readout_describe (const PcChart *chart, const PcFrame *frame, int lane, gint64 time_ns,
                     const PcPalette *palette)
{
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, lane);
  const PcCurve *own = &g_array_index (curves, PcCurve, 0);
  gboolean is_state = pc_track_get_kind (own->track) == PC_TRACK_STATE;
  gboolean is_stacked = curves->len > 1 && own[1].role == PC_CURVE_PART;
  Tooltip self = { chart,
                   frame,
                   palette,
                   time_ns,
                   pc_readout_get_range (chart, frame, time_ns),
                   g_array_new (FALSE, FALSE, sizeof (PcReadoutLine)) };
  PcSummary summary;

  g_array_set_clear_func (self.lines, clear_line);
  if (chart->message != NULL || pc_range_length (self.range) == 0)
    return self.lines;

  pc_track_summarize (own->track, own->lane, self.range, &summary);
  add_heading (&self, lane);
  if (is_state)
    add_shares (&self, own, &summary);
  else
    add_curve (&self, own, !is_stacked);
  add_details (&self, own, &summary);
  for (guint i = 1; i < curves->len; i++)
    add_curve (&self, &own[i], !is_state);
  add_gap (&self, &summary);
  return self.lines;
}

gint64
pc_readout_snap (const PcChart *chart, const PcFrame *frame, int lane, gint64 time_ns)
{
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, lane);
  PcPoint mark;

  if (pc_chart_shows_ticks (chart, frame)
      && find_mark (&g_array_index (curves, PcCurve, 0),
                    pc_readout_get_range (chart, frame, time_ns), time_ns, &mark))
    return mark.time_ns;
  return time_ns;
}
