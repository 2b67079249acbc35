#include "config.h"

#include "chart/pc-plot.h"

#include <math.h>

#include "chart/pc-brush.h"
#include "chart/pc-ruler.h"

#define LABEL_GAP 7
#define LANE_GAP 3

/* Below this height there is room for one label and a thin line. */
#define TALL 38

struct _PcPlot
{
  const PcChart *chart;
  PcFrame frame;
  PcTrackKind kind;
  gboolean is_lane;
  gboolean shows_ticks;
  gboolean is_stacked;
  GArray *traces;   /* PcTrace; a part's values include those of the parts below it */
  float *gap_share; /* by the first trace's buckets */
};

static void
clear_trace (gpointer data)
{
  pc_buckets_free (((PcTrace *) data)->buckets);
}

static PcTrace *
get_trace (const PcPlot *self, guint index)
{
  return &g_array_index (self->traces, PcTrace, index);
}

/* Gives a short last bucket and the one before it the value that they have together. */
static void
join_last_bucket (const PcChart *chart, PcTrace *trace)
{
  const PcGrid *grid = &trace->buckets->grid;
  PcRange last = pc_frame_get_bucket (&trace->frame, grid->width_ns, grid->range.end_ns - 1);
  double value;

  if (pc_range_length (last) <= grid->width_ns)
    return;
  value = pc_chart_measure (chart, &trace->curve, last);
  for (guint i = grid->n_buckets; i-- > 0 && pc_grid_edge (grid, i) >= last.start_ns;)
    trace->buckets->value[i] = value;
}

static void
stack_parts (PcPlot *self)
{
  guint n_buckets = get_trace (self, 0)->buckets->grid.n_buckets;
  g_autofree double *below = g_new0 (double, n_buckets + 1);

  for (guint t = 0; t < self->traces->len && get_trace (self, t)->curve.role == PC_CURVE_PART; t++)
    for (guint i = 0; i < n_buckets; i++)
      {
        double *value = &get_trace (self, t)->buckets->value[i];

        if (!isnan (*value))
          *value = below[i] += MAX (*value, 0);
      }
}

static void
collect_gaps (PcPlot *self)
{
  guint n_buckets = get_trace (self, 0)->buckets->grid.n_buckets;

  self->gap_share = g_new0 (float, n_buckets + 1);
  for (guint t = 0; t < self->traces->len; t++)
    if (get_trace (self, t)->curve.role != PC_CURVE_BASELINE)
      for (guint i = 0; i < n_buckets; i++)
        self->gap_share[i] = MAX (self->gap_share[i], get_trace (self, t)->buckets->gap_share[i]);
}

/* What all lanes of a chart have in common, and is worked out once. */
typedef struct
{
  gint64 bucket_ns;
  gboolean shows_ticks;
  gboolean shows_rates;
} Resolution;

static Resolution
get_resolution (const PcChart *chart, const PcFrame *frame)
{
  return (Resolution){ pc_chart_get_bucket_ns (chart, frame), pc_chart_shows_ticks (chart, frame),
                       pc_chart_shows_rates (chart, frame) };
}

static PcPlot *
query (const PcChart *chart, const PcFrame *frame, int lane, Resolution resolution)
{
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, lane);
  PcPlot *self = g_new0 (PcPlot, 1);

  self->chart = chart;
  self->frame = *frame;
  self->kind = pc_track_get_kind (chart->track);
  self->is_lane = lane != PC_ALL_LANES;
  self->shows_ticks = resolution.shows_ticks;
  self->is_stacked = curves->len > 1 && g_array_index (curves, PcCurve, 1).role == PC_CURVE_PART;
  self->traces = g_array_new (FALSE, FALSE, sizeof (PcTrace));
  g_array_set_clear_func (self->traces, clear_trace);
  for (guint i = self->is_stacked ? 1 : 0; i < curves->len; i++)
    {
      PcTrace trace = { g_array_index (curves, PcCurve, i) };
      PcGrid grid;

      trace.frame = pc_curve_get_frame (&trace.curve, frame);
      grid = pc_frame_get_grid (&trace.frame, resolution.bucket_ns);
      trace.buckets = pc_chart_query (chart, &trace.curve, &grid);
      if (resolution.shows_rates)
        join_last_bucket (chart, &trace);
      g_array_append_val (self->traces, trace);
    }
  stack_parts (self);
  collect_gaps (self);
  return self;
}

PcPlot *
pc_plot_new (const PcChart *chart, const PcFrame *frame, int lane)
{
  return query (chart, frame, lane, get_resolution (chart, frame));
}

void
pc_plot_free (PcPlot *self)
{
  g_array_unref (self->traces);
  g_free (self->gap_share);
  g_free (self);
}

static gboolean
has_reference (const PcPlot *self)
{
  return self->kind == PC_TRACK_LEVEL && pc_track_get_info (self->chart->track)->reference > 0;
}

void
pc_plot_widen_limits (const PcPlot *self, PcLimits *limits)
{
  if (self->kind == PC_TRACK_STATE || self->shows_ticks)
    return;
  for (guint t = 0; t < self->traces->len; t++)
    {
      const PcBuckets *buckets = get_trace (self, t)->buckets;
      const double *lows = buckets->min != NULL ? buckets->min : buckets->value;

      for (guint i = 0; i < buckets->grid.n_buckets; i++)
        {
          pc_limits_add (limits, lows[i]);
          if (buckets->max != NULL)
            pc_limits_add (limits, buckets->max[i]);
        }
    }
  if (has_reference (self))
    pc_limits_add (limits, pc_track_get_info (self->chart->track)->reference);
}

static gboolean
has_gaps (const PcPlot *self)
{
  for (guint i = 0; i < get_trace (self, 0)->buckets->grid.n_buckets; i++)
    if (self->gap_share[i] > 0)
      return TRUE;
  return FALSE;
}

/* States and ticks cannot lie over each other, so a baseline gets a strip below. */
static PcBox
get_strip (const PcPlot *self, const PcTrace *trace, PcBox box)
{
  int strip = box.height / 3;

  if ((self->kind != PC_TRACK_STATE && !self->shows_ticks)
      || get_trace (self, self->traces->len - 1)->curve.role != PC_CURVE_BASELINE)
    return box;
  if (trace->curve.role == PC_CURVE_BASELINE)
    return (PcBox){ box.x, box.y + box.height - strip, box.width, strip };
  box.height -= strip + 2;
  return box;
}

static void
paint_fill (const PcPlot *self, PcBrush *brush)
{
  const PcPalette *palette = brush->canvas->palette;
  const PcTrace *trace = brush->trace;
  PcColor color = pc_curve_get_color (&trace->curve, palette);
  double strength = palette->fill_strength;

  if (self->kind == PC_TRACK_STATE)
    pc_brush_paint_states (brush, self->chart);
  else if (self->shows_ticks)
    pc_brush_paint_ticks (brush, color);
  else if (trace->curve.role == PC_CURVE_PART)
    pc_brush_paint_area (brush, NULL, trace->buckets->value, color);
  else if (trace->curve.role != PC_CURVE_MAIN)
    return;
  else if (self->kind == PC_TRACK_LEVEL)
    pc_brush_paint_band (brush, pc_color_mix (palette->background, color, strength * 1.2));
  else
    pc_brush_paint_area (brush, NULL, trace->buckets->value,
                         pc_color_mix (palette->background, color,
                                       self->kind == PC_TRACK_METRIC ? strength / 3 : strength));
}

static void
paint_line (const PcPlot *self, PcBrush *brush)
{
  PcCurveRole role = brush->trace->curve.role;
  gboolean is_bold = brush->box.height >= TALL && role != PC_CURVE_BASELINE
                     && (role == PC_CURVE_OVERLAY || self->kind == PC_TRACK_METRIC
                         || self->kind == PC_TRACK_LEVEL || self->chart->settings.running_total);

  if (self->kind != PC_TRACK_STATE && !self->shows_ticks && role != PC_CURVE_PART)
    pc_brush_paint_line (brush, is_bold ? 1.5 : 1,
                         pc_curve_get_color (&brush->trace->curve, brush->canvas->palette));
}

static gboolean
has_axis (const PcPlot *self)
{
  return self->kind != PC_TRACK_STATE && !self->shows_ticks;
}

static int
get_y (const PcAxis *axis, PcBox box, double value)
{
  int y = (int) lround ((1 - pc_axis_get_share (axis, value)) * box.height);

  return box.y + MIN (y, box.height - 1);
}

static void
paint_grid (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  if (self->kind == PC_TRACK_STATE)
    return;
  if (!self->is_lane)
    pc_ruler_paint_grid (&self->frame, canvas, box);
  for (guint i = 0; has_axis (self) && !self->is_lane && i < axis->n_ticks; i++)
    pc_canvas_fill_box (canvas, (PcBox){ box.x, get_y (axis, box, axis->ticks[i]), box.width, 1 },
                        canvas->palette->grid);
  pc_canvas_fill_box (canvas, (PcBox){ box.x, box.y + box.height - 1, box.width, 1 },
                      canvas->palette->grid);
}

static void
paint_layers (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis,
              gboolean with_grid)
{
  guint n_traces = self->traces->len;
  g_autofree PcBrush *brushes = g_new0 (PcBrush, n_traces + 1);

  for (guint i = 0; i < n_traces; i++)
    pc_brush_init (&brushes[i], get_trace (self, i), canvas,
                   get_strip (self, get_trace (self, i), box), axis);

  /* Last first: each part of a stack covers the foot of the one above it. */
  for (guint i = n_traces; i-- > 0;)
    paint_fill (self, &brushes[i]);
  if (with_grid)
    paint_grid (self, canvas, box, axis);
  pc_brush_paint_gaps (&brushes[0], self->gap_share);
  for (guint i = 0; i < n_traces; i++)
    {
      /* A stack has no line, but its zeros must not look unknown. */
      if (get_trace (self, i)->curve.role == PC_CURVE_PART
          && (i + 1 == n_traces || get_trace (self, i + 1)->curve.role != PC_CURVE_PART))
        pc_brush_paint_zeros (&brushes[i], canvas->palette->rest);
      paint_line (self, &brushes[i]);
      pc_brush_clear (&brushes[i]);
    }
}

void
pc_plot_paint_data (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  paint_layers (self, canvas, box, axis, FALSE);
}

static void
paint_reference (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  double reference = pc_track_get_info (self->chart->track)->reference;
  g_autoptr (GArray) dashes = g_array_new (FALSE, FALSE, sizeof (PcBar));
  int scale = canvas->scale;

  if (reference < axis->min || reference > axis->max)
    return;
  for (int x = 0; x < box.width; x += 8)
    {
      PcBar dash = { x * scale, (x + 4) * scale, 0, scale };

      g_array_append_val (dashes, dash);
    }
  pc_canvas_fill_bars (canvas, (PcBox){ box.x, get_y (axis, box, reference), box.width, 1 },
                       (PcBar *) (gpointer) dashes->data, dashes->len,
                       pc_color_with_alpha (canvas->palette->text, self->is_lane ? 0.3 : 0.7));
}

static void
paint_label (PcCanvas *canvas, PcBox box, const char *text, double y)
{
  /* A label with a long unit must lose its end, and not its first digits. */
  PcTextStyle style = { PC_TEXT_SMALL, canvas->palette->dim_text, 1, box.x - LABEL_GAP };

  pc_canvas_draw_text (canvas, text, box.x - LABEL_GAP, y, style);
}

static void
paint_labels (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  double taken = -G_MAXDOUBLE;

  for (guint i = axis->n_ticks; i-- > 0;)
    {
      double value = axis->ticks[i];
      g_autofree char *text = pc_chart_format_tick (self->chart, value);
      double y = get_y (axis, box, value);

      /* Lanes lie close together, so theirs keep inside. */
      if (self->is_lane)
        y = CLAMP (y, box.y + 6, box.y + box.height - 6);
      if (y - taken >= 13)
        paint_label (canvas, box, text, taken = y);
      if (self->is_lane && box.height < TALL)
        return;
    }
}

/* With grid and reference line, and with the y axis's labels to the left of the box. */
static void
paint_plot (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  const PcTrace *first = get_trace (self, 0);

  paint_layers (self, canvas, box, axis, TRUE);
  if (has_reference (self))
    paint_reference (self, canvas, box, axis);
  if (has_axis (self))
    paint_labels (self, canvas, box, axis);
  else if (self->kind == PC_TRACK_STATE && !self->is_lane)
    {
      PcBox strip = get_strip (self, first, box);

      paint_label (canvas, box, "100 %", strip.y);
      paint_label (canvas, box, "0", strip.y + strip.height - 1);
    }
}

gboolean
pc_plot_paint_whole (const PcChart *chart, const PcFrame *frame, PcCanvas *canvas, PcBox box)
{
  g_autoptr (PcPlot) plot = NULL;
  PcLimits limits = { 0 };
  PcAxis axis;

  if (chart->message != NULL)
    {
      pc_canvas_draw_text (
          canvas, chart->message, box.x, box.y + box.height / 2.0,
          (PcTextStyle){ .color = canvas->palette->dim_text, .max_width = box.width });
      return FALSE;
    }
  plot = pc_plot_new (chart, frame, PC_ALL_LANES);
  pc_plot_widen_limits (plot, &limits);
  axis = pc_axis_new (&limits, &chart->settings, box.height);
  paint_plot (plot, canvas, box, &axis);
  return has_gaps (plot);
}

void
pc_plot_paint_lanes (const PcChart *chart, const PcFrame *frame, guint first, guint n_lanes,
                     PcCanvas *canvas, PcBox box)
{
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_plot_free);
  gboolean shares_axis = pc_chart_has_y_axis (chart->track);
  int gap = pc_chart_has_thin_lanes (chart) ? 1 : LANE_GAP;
  PcBox inner = { box.x, box.y + gap, box.width, box.height - gap };
  PcLimits limits = { 0 };
  Resolution resolution;
  PcAxis axis = { 0, 1 };

  if (chart->message != NULL)
    return;
  resolution = get_resolution (chart, frame);
  for (guint i = 0; shares_axis && i < n_lanes; i++)
    {
      g_ptr_array_add (plots, query (chart, frame, (int) (first + i), resolution));
      pc_plot_widen_limits (g_ptr_array_index (plots, i), &limits);
    }
  if (shares_axis)
    axis = pc_axis_new (&limits, &chart->settings, inner.height);

  /* States take far more memory, and need not wait for each other. */
  for (guint i = 0; i < n_lanes; i++, inner.y += box.height)
    {
      g_autoptr (PcPlot) own =
          shares_axis ? NULL : query (chart, frame, (int) (first + i), resolution);

      paint_plot (shares_axis ? g_ptr_array_index (plots, i) : own, canvas, inner, &axis);
    }
}
