#include "config.h"

#include "chart/pc-sheet.h"

#include <glib/gi18n.h>

#include "chart/pc-legend.h"
#include "chart/pc-plot.h"
#include "chart/pc-readout.h"
#include "chart/pc-ruler.h"
#include "format/pc-text.h"
#include "model/pc-units.h"

#define MARGIN 24
#define AXIS_WIDTH 72
#define LANE_TITLE_WIDTH 56
#define THREAD_TITLE_WIDTH 140
#define TOP_HEIGHT 68
#define HEADING_HEIGHT 24
#define PLOT_GAP 10
#define CHART_GAP 18
#define LANE_HEIGHT 24
#define RULER_HEIGHT 26
#define FOOT_HEIGHT 36
#define SEPARATOR " · "

void
pc_sheet_init (PcSheet *self, PcSession *session, PcRange range, PcClock clock, int width)
{
  PcRange visible = pc_range_intersect (range, pc_session_get_range (session));

  *self = (PcSheet){
    .session = g_object_ref (session),
    .charts = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_chart_free),
    .width = width,
    .frame = pc_frame_new (session, visible, width, clock),
  };
}

void
pc_sheet_clear (PcSheet *self)
{
  g_ptr_array_unref (self->charts);
  g_clear_object (&self->baseline);
  g_object_unref (self->session);
  g_free (self->title);
}

/* Where the plots begin, right of the lanes' titles and the y axes. */
static int
get_left (const PcSheet *self)
{
  int left = 0;

  for (guint i = 0; i < self->charts->len; i++)
    {
      const PcChart *chart = g_ptr_array_index (self->charts, i);

      if (pc_chart_get_n_lanes (chart) > 0 && !pc_chart_has_cpu_lanes (chart->track))
        left = MAX (left, MIN (THREAD_TITLE_WIDTH, self->width / 5));
      else if (pc_chart_get_n_lanes (chart) > 0 && pc_chart_has_y_axis (chart->track))
        left = MAX (left, LANE_TITLE_WIDTH);
    }
  return MARGIN + left + AXIS_WIDTH;
}

static PcFrame
get_frame (const PcSheet *self)
{
  PcFrame frame = self->frame;

  frame.width = self->width - get_left (self) - MARGIN;
  return frame;
}

static int
get_plot_height (const PcSheet *self, const PcChart *chart)
{
  PcTrackKind kind = pc_track_get_kind (chart->track);

  if (chart->message != NULL)
    return 14;
  if (chart->settings.height > 0)
    return chart->settings.height;
  if (kind == PC_TRACK_MARK && !chart->settings.by_process)
    return 44;
  if (pc_chart_get_n_lanes (chart) > 0)
    return 84;
  return self->charts->len <= 2 ? 220 : 110;
}

static int
get_lane_height (const PcChart *chart)
{
  return pc_chart_has_thin_lanes (chart) ? PC_THIN_LANE_HEIGHT : LANE_HEIGHT;
}

static int
get_lanes_height (const PcChart *chart)
{
  int n_lanes = (int) pc_chart_get_n_lanes (chart);

  return n_lanes > 0 ? PLOT_GAP + n_lanes * get_lane_height (chart) : 0;
}

int
pc_sheet_measure (const PcSheet *self, PcCanvas *canvas)
{
  PcFrame frame = get_frame (self);
  int height = TOP_HEIGHT + RULER_HEIGHT + FOOT_HEIGHT;

  for (guint i = 0; i < self->charts->len; i++)
    {
      const PcChart *chart = g_ptr_array_index (self->charts, i);

      height += (i > 0 ? CHART_GAP : 0) + HEADING_HEIGHT
                + pc_legend_measure (chart, canvas, frame.width) + PLOT_GAP
                + get_plot_height (self, chart) + get_lanes_height (chart);
    }
  return height;
}

/* Takes `part`, which may be NULL. */
static void
append_part (GString *text, char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? SEPARATOR : "", part);
  g_free (part);
}

static char *
get_file_name (PcSession *session)
{
  const PcSource *source = pc_session_get_dataset (session)->source;

  return source != NULL ? g_filename_display_basename (pc_source_get_path (source)) : g_strdup ("");
}

static void
append_filter (GString *text, PcFilter *filter)
{
  static const char *const formats[PC_FILTER_N_PARTS] = {
    [PC_FILTER_CPU] = N_ ("only CPU %s"),
    [PC_FILTER_PID] = N_ ("only process %s"),
    [PC_FILTER_TID] = N_ ("only thread %s"),
    [PC_FILTER_COMM] = N_ ("only command %s"),
  };

  for (int part = 0; part < PC_FILTER_N_PARTS; part++)
    if (pc_filter_get (filter, part) != NULL)
      append_part (text, g_strdup_printf (_(formats[part]), pc_filter_get (filter, part)));
}

static char *
describe_baseline (const PcSheet *self)
{
  g_autofree char *name = get_file_name (self->baseline);
  g_autofree char *offset = pc_format_duration (ABS (self->baseline_offset_ns));

  if (self->baseline_offset_ns > 0)
    return g_strdup_printf (_("baseline %s, moved %s later"), name, offset);
  if (self->baseline_offset_ns < 0)
    return g_strdup_printf (_("baseline %s, moved %s earlier"), name, offset);
  return g_strdup_printf (_("baseline %s"), name);
}

/* Titles come from file names and command lines, which may hold any bytes. */
static int
draw_words (PcCanvas *canvas, const char *text, int x, int y, PcTextStyle style)
{
  g_autofree char *printable = pc_text_from_bytes (text, -1);

  return pc_canvas_draw_text (canvas, printable, x, y, style);
}

static void
paint_top (const PcSheet *self, PcCanvas *canvas)
{
  const PcDataset *dataset = pc_session_get_dataset (self->session);
  const PcHeader *header = dataset->header;
  g_autoptr (GString) title = g_string_new (self->title);
  g_autoptr (GString) facts = g_string_new (NULL);
  int width = self->width - 2 * MARGIN;
  guint n_problems = dataset->problems->len;

  append_part (self->title == NULL ? title : facts, get_file_name (self->session));
  append_part (self->title == NULL ? title : facts, g_strdup (header->hostname));
  append_filter (facts, pc_session_get_filter (self->session));
  if (self->baseline != NULL)
    append_part (facts, describe_baseline (self));
  if (n_problems > 0)
    append_part (facts, g_strdup_printf (ngettext ("%u problem in the recording",
                                                   "%u problems in the recording", n_problems),
                                         n_problems));
  if (pc_frame_has_duration (&self->frame))
    append_part (facts, pc_format_duration (pc_range_length (self->frame.visible)));
  if (header->n_cpus > 0)
    append_part (facts,
                 g_strdup_printf (ngettext ("%u CPU", "%u CPUs", header->n_cpus), header->n_cpus));
  append_part (facts,
               g_strdup (header->cpu_description != NULL ? header->cpu_description : header->arch));

  draw_words (canvas, title->str, MARGIN, 28,
              (PcTextStyle){ PC_TEXT_TITLE, canvas->palette->text, .max_width = width });
  draw_words (canvas, facts->str, MARGIN, 50,
              (PcTextStyle){ PC_TEXT_SMALL, canvas->palette->dim_text, .max_width = width });
}

static void
paint_heading (const PcChart *chart, const PcFrame *frame, PcCanvas *canvas, int x, int y)
{
  g_autoptr (GString) facts = g_string_new (NULL);
  PcRange range = chart->message != NULL ? frame->extent : frame->visible;
  g_autofree char *detail = pc_readout_get_detail (chart, range);
  PcTrackKind kind = pc_track_get_kind (chart->track);
  gboolean continues_value = kind == PC_TRACK_MARK || kind == PC_TRACK_STATE;
  int used;

  append_part (facts, pc_readout_get_value (chart, PC_ALL_LANES, range));
  if (detail != NULL && continues_value)
    g_string_append_printf (facts, " %s", detail);
  else
    append_part (facts, g_steal_pointer (&detail));
  if (chart->message == NULL && chart->settings.running_total)
    append_part (facts, g_strdup (_("running total")));
  else if (chart->message == NULL
           && (pc_chart_shows_rates (chart, frame) || frame->fixed_bucket_ns > 0))
    {
      g_autofree char *width = pc_format_duration (pc_chart_get_bucket_ns (chart, frame));

      append_part (facts, g_strdup_printf (_("buckets of %s"), pc_trim_zeros (width)));
    }

  y += HEADING_HEIGHT / 2;
  used = pc_canvas_draw_text (
      canvas, pc_track_get_info (chart->track)->title, x, y,
      (PcTextStyle){ PC_TEXT_HEADING, canvas->palette->text, .max_width = frame->width * 2 / 3 });
  pc_canvas_draw_text (canvas, facts->str, x + used + 12, y + 1,
                       (PcTextStyle){ PC_TEXT_SMALL, canvas->palette->dim_text,
                                      .max_width = frame->width - used - 12 });
}

static void
paint_lanes (const PcChart *chart, const PcFrame *frame, PcCanvas *canvas, PcBox box)
{
  gboolean has_labels = pc_chart_has_y_axis (chart->track) && chart->message == NULL;
  int right = box.x - (has_labels ? AXIS_WIDTH : 7);
  PcTextStyle style = { PC_TEXT_SMALL, canvas->palette->text, 1, right - MARGIN / 2 };

  pc_plot_paint_lanes (chart, frame, 0, pc_chart_get_n_lanes (chart), canvas, box);
  for (int lane = 0; lane < (int) pc_chart_get_n_lanes (chart); lane++, box.y += box.height)
    {
      g_autofree char *title = pc_chart_get_lane_title (chart, lane);
      g_autofree char *total = NULL;
      int middle = box.y + box.height / 2 + 1;

      if (!pc_chart_has_thin_lanes (chart) || lane % PC_THIN_LANES_PER_TITLE == 0)
        pc_canvas_draw_text (canvas, title, right, middle, style);
      if (chart->message == NULL)
        continue;
      total = pc_readout_get_value (chart, lane, frame->extent);
      pc_canvas_draw_text (canvas, total, box.x, middle, (PcTextStyle){ .color = style.color });
    }
}

void
pc_sheet_paint (const PcSheet *self, PcCanvas *canvas, GCancellable *cancellable)
{
  PcFrame frame = get_frame (self);
  g_autofree char *clock = pc_ruler_describe_clock (&frame);
  int x = get_left (self), y = TOP_HEIGHT;
  gboolean has_curves = FALSE, has_gaps = FALSE;

  paint_top (self, canvas);
  for (guint i = 0; i < self->charts->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const PcChart *chart = g_ptr_array_index (self->charts, i);
      int height = get_plot_height (self, chart);

      y += i > 0 ? CHART_GAP : 0;
      paint_heading (chart, &frame, canvas, x, y);
      y += HEADING_HEIGHT;
      pc_legend_paint (chart, canvas, x, y, frame.width);
      y += pc_legend_measure (chart, canvas, frame.width) + PLOT_GAP;
      has_gaps |= pc_plot_paint_whole (chart, &frame, canvas, (PcBox){ x, y, frame.width, height });
      has_curves |= chart->message == NULL;
      y += height;
      paint_lanes (chart, &frame, canvas,
                   (PcBox){ x, y + PLOT_GAP, frame.width, get_lane_height (chart) });
      y += get_lanes_height (chart);
    }

  if (!has_curves)
    return;
  pc_ruler_paint (&frame, canvas, (PcBox){ x, y, frame.width, RULER_HEIGHT }, FALSE);
  y += RULER_HEIGHT + 2;
  pc_canvas_draw_text (canvas, clock, x + frame.width, y + PC_LEGEND_LINE_HEIGHT / 2.0,
                       (PcTextStyle){ .color = canvas->palette->dim_text, .x_align = 1 });
  if (has_gaps)
    pc_legend_paint_gap (canvas, x, y);
}
