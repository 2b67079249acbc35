#include "config.h"

#include "app/timeline/pc-lane-labels.h"

#include "chart/pc-readout.h"

#define INDENT 36
#define GAP 6
#define LEAST_HEIGHT 19

static gboolean
is_picked (PcRowView *view, int lane)
{
  PcViewport *viewport = pc_document_get_viewport (pc_row_view_get_document (view));
  gint32 cpu;

  return pc_viewport_get_pick (viewport, &cpu) != PC_TIME_NONE && cpu >= 0
         && cpu == pc_chart_get_lane_cpu (pc_row_view_get_chart (view), lane);
}

static void
snapshot_label (PcRowView *view, GtkSnapshot *snapshot, int lane, PcRange range)
{
  GtkWidget *widget = GTK_WIDGET (view);
  const PcPalette *palette = pc_style_get_palette ();
  const PcChart *chart = pc_row_view_get_chart (view);
  PcBox box = pc_row_view_get_lane_box (view, lane);
  gboolean has_axis = pc_chart_has_y_axis (chart->track) && chart->message == NULL;
  gboolean picked = is_picked (view, lane);
  int right = has_axis ? pc_scene_get_header_width (view) : pc_scene_get_plot_left (view) - GAP;
  g_autofree char *title_text = pc_chart_get_lane_title (chart, lane);
  g_autofree char *value_text = pc_readout_get_value (chart, lane, range);
  g_autoptr (PangoLayout) title = pc_scene_create_layout (widget, title_text, picked);
  g_autoptr (PangoLayout) value = pc_scene_create_layout (widget, value_text, FALSE);
  PcColor title_color = picked ? palette->accent : palette->text;
  int width, height, y;

  /* A thin lane's label reaches over its neighbours. */
  if (box.height < LEAST_HEIGHT)
    box = (PcBox){ box.x, box.y - (LEAST_HEIGHT - box.height) / 2, box.width, LEAST_HEIGHT };
  if (lane == pc_row_view_get_focus_lane (view) && gtk_widget_has_focus (widget))
    pc_snapshot_fill_rounded (
        snapshot, (PcBox){ INDENT - GAP, box.y + 1, right - INDENT + GAP + 3, box.height - 1 }, 5,
        pc_color_with_alpha (palette->accent, 0.25));

  pango_layout_get_pixel_size (value, &width, &height);
  y = box.y + (box.height - height) / 2 + 1;

  /* A thread's name needs a line to itself. */
  if (!pc_chart_has_cpu_lanes (chart->track) && box.height >= 2 * height - 6)
    {
      pango_layout_set_width (title, (right - INDENT) * PANGO_SCALE);
      pc_snapshot_text (snapshot, title, INDENT, y - height / 2 + 1, title_color);
      pc_snapshot_text (snapshot, value, INDENT, y + height / 2, palette->dim_text);
      return;
    }
  pango_layout_set_width (title, MAX (right - INDENT - width - GAP, 1) * PANGO_SCALE);
  pc_snapshot_text (snapshot, title, INDENT, y, title_color);
  pc_snapshot_text (snapshot, value, right - width, y, palette->dim_text);
}

/* Of thin lanes, the one that has the focus or is picked; otherwise PC_ALL_LANES. */
static int
find_marked_lane (PcRowView *view, int first, int last)
{
  if (gtk_widget_has_focus (GTK_WIDGET (view)))
    return pc_row_view_get_focus_lane (view);
  for (int lane = first; lane <= last; lane++)
    if (is_picked (view, lane))
      return lane;
  return PC_ALL_LANES;
}

static gboolean
has_room (int lane, int marked)
{
  if (marked != PC_ALL_LANES && ABS (lane - marked) < PC_THIN_LANES_PER_TITLE - 1)
    return lane == marked;
  return lane % PC_THIN_LANES_PER_TITLE == 0;
}

void
pc_lane_labels_snapshot (PcRowView *view, GtkSnapshot *snapshot, int first, int last, PcRange range)
{
  gboolean are_thin = pc_chart_has_thin_lanes (pc_row_view_get_chart (view));
  int marked = find_marked_lane (view, first, last);

  for (int lane = first; lane <= last; lane++)
    if (!are_thin || has_room (lane, marked))
      snapshot_label (view, snapshot, lane, range);
}
