#include "config.h"

#include "chart/pc-legend.h"

#include <glib/gi18n.h>

#define SWATCH_WIDTH 10
#define SWATCH_GAP 5
#define ENTRY_GAP 14
#define FEW_SAMPLES 30

typedef enum
{
  SWATCH_NONE,
  SWATCH_AREA,
  SWATCH_LINE,
  SWATCH_DASHES,
  SWATCH_HATCH,
} Swatch;

/* Sets entries like words in a paragraph. */
typedef struct
{
  PcCanvas *canvas;
  gboolean paints;
  PcBox box; /* its height grows */
  int used_width;
} Flow;

static void
paint_swatch (PcCanvas *canvas, Swatch swatch, int x, int middle, PcColor color)
{
  PcBox square = { x, middle - SWATCH_WIDTH / 2, SWATCH_WIDTH, SWATCH_WIDTH };
  PcBar all = { 0, SWATCH_WIDTH * canvas->scale, 0, SWATCH_WIDTH * canvas->scale };

  if (swatch == SWATCH_AREA)
    pc_canvas_fill_box (canvas, square, color);
  else if (swatch == SWATCH_HATCH)
    pc_canvas_hatch_bars (canvas, square, &all, 1);
  else if (swatch == SWATCH_LINE)
    pc_canvas_fill_box (canvas, (PcBox){ x, middle - 1, SWATCH_WIDTH, 2 }, color);
  else if (swatch == SWATCH_DASHES)
    for (int dash = 0; dash < SWATCH_WIDTH; dash += 6)
      pc_canvas_fill_box (canvas, (PcBox){ x + dash, middle, 4, 1 }, color);
}

static void
add_entry (Flow *flow, Swatch swatch, PcColor color, const char *text)
{
  const PcPalette *palette = flow->canvas->palette;
  int indent = swatch == SWATCH_NONE ? 0 : SWATCH_WIDTH + SWATCH_GAP;
  int width = indent + pc_canvas_measure_text (flow->canvas, text, PC_TEXT_SMALL);

  if (flow->box.height == 0 || flow->used_width + width > flow->box.width)
    {
      flow->box.height += PC_LEGEND_LINE_HEIGHT;
      flow->used_width = 0;
    }
  if (flow->paints)
    {
      int x = flow->box.x + flow->used_width;
      int middle = flow->box.y + flow->box.height - PC_LEGEND_LINE_HEIGHT / 2 - 1;
      PcTextStyle style = { .color = swatch == SWATCH_NONE ? palette->dim_text : palette->text,
                            .max_width = MAX (flow->box.width - indent, 1) };

      paint_swatch (flow->canvas, swatch, x, middle, color);
      pc_canvas_draw_text (flow->canvas, text, x + indent, middle, style);
    }
  flow->used_width += width + ENTRY_GAP;
}

static void
add_states (Flow *flow, const PcChart *chart, GArray *curves)
{
  for (guint i = 0; i < chart->states->len; i++)
    add_entry (flow, SWATCH_AREA, pc_chart_get_state_color (chart, i, flow->canvas->palette),
               ((const PcStateInfo *) g_ptr_array_index (chart->states, i))->name);
  if (curves->len > 1)
    add_entry (flow, SWATCH_NONE, 0, _("The lower strip is the baseline."));
}

static void
add_curves (Flow *flow, GArray *curves)
{
  gboolean is_stacked = g_array_index (curves, PcCurve, 1).role == PC_CURVE_PART;

  for (guint i = is_stacked ? 1 : 0; i < curves->len; i++)
    {
      const PcCurve *curve = &g_array_index (curves, PcCurve, i);
      g_autofree char *title = pc_curve_get_title (curve);

      add_entry (flow, curve->role == PC_CURVE_PART ? SWATCH_AREA : SWATCH_LINE,
                 pc_curve_get_color (curve, flow->canvas->palette), title);
    }
}

static void
add_level (Flow *flow, const PcChart *chart, GArray *curves)
{
  const PcTrackInfo *info = pc_track_get_info (chart->track);
  const PcPalette *palette = flow->canvas->palette;
  PcColor color = pc_curve_get_color (&g_array_index (curves, PcCurve, 0), palette);

  if (curves->len == 1)
    add_entry (flow, SWATCH_LINE, color, _("Mean"));
  add_entry (flow, SWATCH_AREA,
             pc_color_mix (palette->background, color, palette->fill_strength * 1.2),
             _("Lowest to highest"));
  if (info->reference > 0 && info->reference_label != NULL)
    {
      g_autofree char *value = pc_chart_format_tick (chart, info->reference);
      g_autofree char *text = g_strdup_printf ("%s (%s)", info->reference_label, value);

      add_entry (flow, SWATCH_DASHES, palette->text, text);
    }
}

/* A rate from a handful of samples can be far beyond what the hardware does, and a single reading
 * looks like a steady load. */
static void
add_caution (Flow *flow, PcTrack *track)
{
  gsize n_points = 0, most_in_lane = 0;
  gboolean is_spread = FALSE;

  for (guint lane = 0; lane < pc_track_get_n_lanes (track); lane++)
    {
      PcSeries *series = pc_track_get_series (track, lane);
      gsize length = pc_series_get_length (series);
      PcPoint last = length > 0 ? pc_series_get_point (series, length - 1) : (PcPoint){ 0 };

      n_points += length;
      most_in_lane = MAX (most_in_lane, length);
      is_spread |= last.start_ns < last.time_ns;
    }
  if (is_spread && most_in_lane == 1)
    add_entry (flow, SWATCH_NONE, 0, _("Read only once, so this is the mean of the whole run."));
  else if (!is_spread && n_points > 0 && n_points < FEW_SAMPLES)
    {
      g_autofree char *text =
          g_strdup_printf (ngettext ("Only %zu sample, so the rate is rough.",
                                     "Only %zu samples, so the rate is rough.", n_points),
                           n_points);

      add_entry (flow, SWATCH_NONE, 0, text);
    }
}

static void
add_notes (Flow *flow, const PcChart *chart)
{
  const PcTrackInfo *info = pc_track_get_info (chart->track);
  PcIgnoredFilters ignored = pc_track_get_ignored_filters (chart->track);

  if (chart->message == NULL && info->legend_note != NULL)
    add_entry (flow, SWATCH_NONE, 0, info->legend_note);
  if (chart->message == NULL && chart->settings.y_range == PC_Y_LOGARITHMIC
      && pc_chart_has_y_axis (chart->track))
    add_entry (flow, SWATCH_NONE, 0, _("The scale is logarithmic."));
  if (chart->message == NULL && info->kind == PC_TRACK_COUNTER && !chart->settings.running_total)
    add_caution (flow, chart->track);
  if (info->counts_samples)
    add_entry (flow, SWATCH_NONE, 0, _("Counts samples, as the file has no periods."));
  if (ignored & PC_IGNORES_CPUS)
    add_entry (flow, SWATCH_NONE, 0, _("Ignores the CPU filter: this track knows no CPUs."));
  if (ignored & PC_IGNORES_TASKS)
    add_entry (flow, SWATCH_NONE, 0,
               _("Ignores the process filter: this track knows no threads."));
}

static void
add_all (Flow *flow, const PcChart *chart)
{
  g_autoptr (GArray) curves = pc_chart_list_curves (chart, PC_ALL_LANES);
  PcTrackKind kind = pc_track_get_kind (chart->track);

  if (chart->message == NULL && kind == PC_TRACK_STATE)
    add_states (flow, chart, curves);
  else if (chart->message == NULL && curves->len > 1)
    add_curves (flow, curves);
  if (chart->message == NULL && kind == PC_TRACK_LEVEL)
    add_level (flow, chart, curves);
  add_notes (flow, chart);
}

int
pc_legend_measure (const PcChart *chart, PcCanvas *canvas, int width)
{
  Flow flow = { canvas, FALSE, { .width = width } };

  add_all (&flow, chart);
  return flow.box.height;
}

void
pc_legend_paint (const PcChart *chart, PcCanvas *canvas, int x, int y, int width)
{
  Flow flow = { canvas, TRUE, { x, y, width, 0 } };

  add_all (&flow, chart);
}

int
pc_legend_paint_gap (PcCanvas *canvas, int x, int y)
{
  Flow flow = { canvas, TRUE, { x, y, 600, 0 } };

  add_entry (&flow, SWATCH_HATCH, 0, _("Data missing or in doubt"));
  return flow.used_width;
}
