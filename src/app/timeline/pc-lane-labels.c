#include "config.h"

#include "app/timeline/pc-lane-labels.h"

#include "chart/pc-readout.h"

#define INDENT 36
#define GAP 6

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
  const PcPalette *palette = pc_scene_get_palette ();
  const PcChart *chart = pc_row_view_get_chart (view);
  PcBox box = pc_row_view_get_lane_box (view, lane);
  gboolean has_axis = pc_chart_has_y_axis (chart->track) && chart->message == NULL;
  gboolean picked = is_picked (view, lane);
  int right = has_axis ? PC_HEADER_WIDTH : PC_PLOT_LEFT - GAP;
  g_autofree char *title_text = pc_chart_get_lane_title (chart, lane);
  g_autofree char *value_text = pc_readout_get_value (chart, lane, range);
  g_autoptr (PangoLayout) title = pc_scene_create_layout (widget, title_text, picked);
  g_autoptr (PangoLayout) value = pc_scene_create_layout (widget, value_text, FALSE);
  PcColor title_color = picked ? palette->accent : palette->text;
  int width, height, y;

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

void
pc_lane_labels_snapshot (PcRowView *view, GtkSnapshot *snapshot, int first, int last, PcRange range)
{
  for (int lane = first; lane <= last; lane++)
    snapshot_label (view, snapshot, lane, range);
}
