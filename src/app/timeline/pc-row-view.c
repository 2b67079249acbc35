#include "config.h"

#include "app/timeline/pc-row-view.h"

#include <glib/gi18n.h>

#include "app/timeline/pc-lane-labels.h"
#include "app/timeline/pc-live-chart.h"
#include "app/timeline/pc-row-actions.h"
#include "app/timeline/pc-row-header.h"
#include "chart/pc-legend.h"
#include "chart/pc-plot.h"
#include "chart/pc-readout.h"
#include "chart/pc-ruler.h"

#define PLOT_PADDING 10
#define MIN_PLOT_HEIGHT 24
#define MAX_PLOT_HEIGHT 1200
#define FOOT_HEIGHT 8

struct _PcRowView
{
  GtkWidget parent_instance;
  PcDocument *document;
  PcRow *row;
  PcLiveChart *live;
  GtkAdjustment *scroll;
  GtkWidget *header;

  PcCachedImage whole_image;
  PcCachedImage lanes_image; /* of the lanes in view */
  int legend_height;
  int focus_lane;
  int ticks_until_reveal;

  gboolean value_is_stale; /* because the row was out of view */
  guint value_source;
};

G_DEFINE_FINAL_TYPE (PcRowView, pc_row_view, GTK_TYPE_WIDGET)

PcDocument *
pc_row_view_get_document (PcRowView *self)
{
  return self->document;
}

PcRow *
pc_row_view_get_row (PcRowView *self)
{
  return self->row;
}

const PcChart *
pc_row_view_get_chart (PcRowView *self)
{
  return self->live != NULL ? pc_live_chart_get (self->live) : NULL;
}

static int
get_n_lanes (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);

  return chart != NULL ? (int) pc_chart_get_n_lanes (chart) : 0;
}

static int
get_lane_height (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);

  if (chart != NULL && pc_chart_has_thin_lanes (chart))
    return PC_THIN_LANE_HEIGHT;
  if (chart == NULL || chart->message != NULL || !pc_chart_has_y_axis (chart->track))
    return 22;
  return pc_track_get_kind (chart->track) == PC_TRACK_MARK ? 24 : 32;
}

/* Of the lanes, and of the line that stands in for missing ones. */
static int
get_lower_height (PcRowView *self)
{
  int height = get_n_lanes (self) * get_lane_height (self);

  if (self->live != NULL && pc_live_chart_get_status (self->live) != NULL)
    height += PC_LEGEND_LINE_HEIGHT;
  return height > 0 ? height + FOOT_HEIGHT : 0;
}

PcBox
pc_row_view_get_lane_box (PcRowView *self, int lane)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int top = gtk_widget_get_height (GTK_WIDGET (self)) - get_lower_height (self);

  if (lane == PC_ALL_LANES)
    return (PcBox){ 0, 0, width, top };
  return (PcBox){ 0, top + lane * get_lane_height (self), width, get_lane_height (self) };
}

int
pc_row_view_get_lane_at (PcRowView *self, double y)
{
  PcBox first = pc_row_view_get_lane_box (self, 0);

  if (y < first.y || get_n_lanes (self) == 0)
    return PC_ALL_LANES;
  return MIN (((int) y - first.y) / first.height, get_n_lanes (self) - 1);
}

static PcBox
get_plot_box (PcRowView *self)
{
  PcBox whole = pc_row_view_get_lane_box (self, PC_ALL_LANES);
  int left = pc_scene_get_plot_left (self);
  int top = PLOT_PADDING + self->legend_height + (self->legend_height > 0 ? 2 : 0);

  return (PcBox){ left, top, whole.width - left - PC_PLOT_MARGIN,
                  whole.height - top - PLOT_PADDING };
}

static double
get_top (PcRowView *self)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));
  double x, y = 0;

  if (parent != NULL)
    gtk_widget_translate_coordinates (GTK_WIDGET (self), parent, 0, 0, &x, &y);
  return y;
}

/* The part of the row that is scrolled into view; its height may be negative. */
static PcBox
get_exposed_box (PcRowView *self)
{
  int top = (int) (gtk_adjustment_get_value (self->scroll) - get_top (self));
  int bottom = MIN (top + (int) gtk_adjustment_get_page_size (self->scroll) + 1,
                    gtk_widget_get_height (GTK_WIDGET (self)));

  return (PcBox){ .y = MAX (top, 0), .height = bottom - MAX (top, 0) };
}

void
pc_row_view_reveal (PcRowView *self, int lane)
{
  PcBox box = pc_row_view_get_lane_box (self, lane);
  double top = get_top (self) + box.y;

  gtk_adjustment_clamp_page (self->scroll, top, top + box.height);
}

static gboolean
reveal_now (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  /* A frame ticks before its layout. */
  if (--PC_ROW_VIEW (widget)->ticks_until_reveal > 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_mapped (widget))
    pc_row_view_reveal (PC_ROW_VIEW (widget), PC_ALL_LANES);
  return G_SOURCE_REMOVE;
}

void
pc_row_view_reveal_soon (PcRowView *self)
{
  if (self->ticks_until_reveal == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_now, NULL, NULL);
  self->ticks_until_reveal = 2;
}

void
pc_row_view_grow (PcRowView *self, int pixels)
{
  PcRowSettings settings = pc_row_get_settings (self->row);

  settings.height = CLAMP (get_plot_box (self).height + pixels, MIN_PLOT_HEIGHT, MAX_PLOT_HEIGHT);
  pc_row_set_settings (self->row, &settings);
}

static PcRange
get_read_range (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  gint64 cursor_ns = pc_viewport_get_cursor_ns (pc_document_get_viewport (self->document));

  if (chart->message != NULL)
    return frame.extent;
  return cursor_ns != PC_TIME_NONE ? pc_readout_get_range (chart, &frame, cursor_ns)
                                   : pc_scene_get_scope (self->document);
}

/* What a screen reader is told: the value at the crosshair, or over the selection or the view. */
static char *
describe (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);
  PcViewport *viewport = pc_document_get_viewport (self->document);
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  gint64 cursor_ns = pc_viewport_get_cursor_ns (viewport);
  g_autofree char *value = pc_readout_get_value (chart, self->focus_lane, get_read_range (self));
  g_autofree char *time = NULL;

  if (self->focus_lane != PC_ALL_LANES)
    {
      g_autofree char *lane = pc_chart_get_lane_title (chart, self->focus_lane);
      g_autofree char *bare = g_steal_pointer (&value);

      value = g_strdup_printf ("%s: %s", lane, bare);
    }
  if (chart->message != NULL)
    return g_strdup_printf ("%s. %s", value, chart->message);
  if (cursor_ns == PC_TIME_NONE)
    return pc_viewport_has_selection (viewport)
        ? g_strdup_printf (_("%s over the selection"), value)
        : g_strdup_printf (_("%s over the view"), value);
  time = pc_ruler_format_time (&frame, cursor_ns, pc_frame_get_span_ns (&frame, 1));
  /* Translators: a value and a time. */
  return g_strdup_printf (_("%s at %s"), value, time);
}

static void
update_value (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);
  g_autofree char *value = NULL;
  g_autofree char *detail = NULL;
  g_autofree char *description = NULL;
  PcRange range;

  g_clear_handle_id (&self->value_source, g_source_remove);
  self->value_is_stale = FALSE;
  if (chart == NULL)
    return;
  range = get_read_range (self);
  value = pc_readout_get_value (chart, PC_ALL_LANES, range);
  detail = chart->settings.running_total ? g_strdup (_("running total"))
                                         : pc_readout_get_detail (chart, range);
  description = describe (self);
  pc_row_header_set_value (PC_ROW_HEADER (self->header), value, detail);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static void
update_value_later (gpointer data)
{
  PcRowView *self = data;

  self->value_source = 0;
  update_value (self);
}

static void
on_pointing_changed (PcRowView *self)
{
  self->value_is_stale = TRUE;
  if (get_exposed_box (self).height <= 0 && !gtk_widget_is_focus (GTK_WIDGET (self)))
    return;
  update_value (self);
  if (get_n_lanes (self) > 0)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_visible_changed (PcRowView *self)
{
  pc_cached_image_clear (&self->whole_image);
  pc_cached_image_clear (&self->lanes_image);
  on_pointing_changed (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_chart_changed (PcRowView *self)
{
  const PcChart *chart = pc_row_view_get_chart (self);

  gtk_widget_set_visible (GTK_WIDGET (self), chart != NULL);
  if (self->focus_lane >= get_n_lanes (self))
    self->focus_lane = PC_ALL_LANES;
  if (chart == NULL)
    return;
  pc_row_header_set_chart (PC_ROW_HEADER (self->header), chart);
  pc_row_actions_update (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  pc_track_get_info (chart->track)->title, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED,
                               get_n_lanes (self) > 0, -1);
  on_visible_changed (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
paint_whole (GtkWidget *widget, PcCanvas *canvas)
{
  PcRowView *self = PC_ROW_VIEW (widget);
  const PcChart *chart = pc_row_view_get_chart (self);
  PcFrame frame = pc_scene_get_frame (self->document, widget);
  PcBox plot = get_plot_box (self);

  plot.x = PC_AXIS_WIDTH;
  pc_legend_paint (chart, canvas, plot.x, PLOT_PADDING - 3, plot.width);
  pc_plot_paint_whole (chart, &frame, canvas, plot);
}

static void
paint_lanes (GtkWidget *widget, PcCanvas *canvas)
{
  PcRowView *self = PC_ROW_VIEW (widget);
  PcFrame frame = pc_scene_get_frame (self->document, widget);
  PcBox box = self->lanes_image.box;
  int height = get_lane_height (self);

  pc_plot_paint_lanes (pc_row_view_get_chart (self), &frame, pc_row_view_get_lane_at (self, box.y),
                       box.height / height, canvas,
                       (PcBox){ PC_AXIS_WIDTH, 0, frame.width, height });
}

static void
snapshot_lanes (PcRowView *self, GtkSnapshot *snapshot, PcBox exposed)
{
  int first = MAX (pc_row_view_get_lane_at (self, exposed.y), 0);
  int last = pc_row_view_get_lane_at (self, exposed.y + exposed.height - 1);
  PcBox box = pc_row_view_get_lane_box (self, first);
  int left = pc_scene_get_header_width (self);

  if (last == PC_ALL_LANES)
    return;
  pc_cached_image_snapshot (
      &self->lanes_image, GTK_WIDGET (self), snapshot,
      (PcBox){ left, box.y, box.width - left, (last - first + 1) * box.height }, paint_lanes);
  pc_lane_labels_snapshot (self, snapshot, first, last, get_read_range (self));
}

static void
pc_row_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PcRowView *self = PC_ROW_VIEW (widget);
  const PcPalette *palette = pc_style_get_palette ();
  const char *status = pc_live_chart_get_status (self->live);
  PcBox exposed = get_exposed_box (self);
  PcBox whole = pc_row_view_get_lane_box (self, PC_ALL_LANES);
  int height = gtk_widget_get_height (widget);
  int left = pc_scene_get_header_width (self);

  if (exposed.height <= 0 || pc_row_view_get_chart (self) == NULL)
    {
      pc_cached_image_clear (&self->whole_image);
      pc_cached_image_clear (&self->lanes_image);
      return;
    }
  if (self->value_is_stale && self->value_source == 0)
    self->value_source = g_idle_add_once (update_value_later, self);

  if (exposed.y < whole.height)
    pc_cached_image_snapshot (&self->whole_image, widget, snapshot,
                              (PcBox){ left, 0, whole.width - left, whole.height }, paint_whole);
  snapshot_lanes (self, snapshot, exposed);
  if (status != NULL)
    {
      g_autoptr (PangoLayout) layout = pc_scene_create_layout (widget, status, FALSE);

      pango_layout_set_width (layout, get_plot_box (self).width * PANGO_SCALE);
      pc_snapshot_text (snapshot, layout, pc_scene_get_plot_left (self),
                        height - FOOT_HEIGHT - PC_LEGEND_LINE_HEIGHT, palette->dim_text);
    }
  gtk_widget_snapshot_child (widget, self->header, snapshot);
  pc_snapshot_fill (snapshot, (PcBox){ 0, height - 1, whole.width, 1 }, palette->border);
}

static int
measure_legend (PcRowView *self, int width)
{
  const PcChart *chart = pc_row_view_get_chart (self);
  int plot_width = width - pc_scene_fit_header (width) - PC_AXIS_WIDTH - PC_PLOT_MARGIN;
  g_autoptr (PcCanvas) canvas = pc_canvas_new (NULL, 1, pc_style_get_palette (),
                                               gtk_widget_get_pango_context (GTK_WIDGET (self)));

  return chart != NULL ? pc_legend_measure (chart, canvas, plot_width) : 0;
}

/* Rows that the user has not sized share out the room that there is. */
static void
measure_plot (PcRowView *self, int *minimum, int *natural)
{
  const PcChart *chart = pc_row_view_get_chart (self);

  *minimum = *natural = MIN_PLOT_HEIGHT;
  if (chart == NULL || chart->message != NULL)
    return;
  if (chart->settings.height > 0)
    *minimum = *natural = chart->settings.height;
  else if (pc_track_get_kind (chart->track) == PC_TRACK_MARK && !chart->settings.by_process)
    *natural = 44;
  else if (!pc_chart_has_y_axis (chart->track) && get_n_lanes (self) > 0)
    {
      *minimum = 36;
      *natural = 80;
    }
  else
    {
      *minimum = pc_track_get_kind (chart->track) == PC_TRACK_LEVEL ? 68 : 48;
      *natural = 260;
    }
}

static void
pc_row_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  PcRowView *self = PC_ROW_VIEW (widget);
  int header_height, legend_height, around;

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = *natural = PC_MIN_HEADER_WIDTH + PC_AXIS_WIDTH + PC_PLOT_MARGIN + 120;
      return;
    }
  if (for_size < 0)
    for_size = G_MAXINT / 2;
  gtk_widget_measure (self->header, orientation, pc_scene_fit_header (for_size), NULL,
                      &header_height, NULL, NULL);
  legend_height = measure_legend (self, for_size);
  around = 2 * PLOT_PADDING + legend_height + (legend_height > 0 ? 2 : 0);
  measure_plot (self, minimum, natural);
  *minimum = MAX (*minimum + around, header_height) + get_lower_height (self);
  *natural = MAX (*natural + around, header_height) + get_lower_height (self);
}

static GtkSizeRequestMode
pc_row_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
pc_row_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PcRowView *self = PC_ROW_VIEW (widget);

  self->legend_height = measure_legend (self, width);
  self->value_is_stale = TRUE;
  gtk_widget_allocate (self->header, pc_scene_fit_header (width), height - get_lower_height (self),
                       -1, NULL);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

int
pc_row_view_get_focus_lane (PcRowView *self)
{
  return self->focus_lane;
}

void
pc_row_view_focus_lane (PcRowView *self, int lane)
{
  self->focus_lane = lane;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  on_pointing_changed (self);
}

/* Up and Down walk through the lanes, and Tab from row to row. */
static gboolean
pc_row_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  PcRowView *self = PC_ROW_VIEW (widget);
  int lane = direction == GTK_DIR_UP ? get_n_lanes (self) - 1 : PC_ALL_LANES;

  if (gtk_widget_get_focus_child (widget) != NULL) /* a popover */
    return gtk_widget_child_focus (gtk_widget_get_focus_child (widget), direction);
  if (gtk_widget_is_focus (widget))
    {
      lane = self->focus_lane + (direction == GTK_DIR_DOWN ? 1 : -1);
      if ((direction != GTK_DIR_UP && direction != GTK_DIR_DOWN) || lane < PC_ALL_LANES
          || lane >= get_n_lanes (self))
        return FALSE;
    }
  pc_row_view_focus_lane (self, lane);
  pc_row_view_reveal (self, lane);
  return TRUE;
}

static void
pc_row_view_dispose (GObject *object)
{
  PcRowView *self = PC_ROW_VIEW (object);
  GtkWidget *child;

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (pc_document_get_viewport (self->document), self);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  g_clear_handle_id (&self->value_source, g_source_remove);
  pc_cached_image_clear (&self->whole_image);
  pc_cached_image_clear (&self->lanes_image);
  g_clear_object (&self->live);
  g_clear_object (&self->scroll);
  g_clear_object (&self->row);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_row_view_parent_class)->dispose (object);
}

static void
pc_row_view_class_init (PcRowViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_row_view_dispose;
  widget_class->snapshot = pc_row_view_snapshot;
  widget_class->measure = pc_row_view_measure;
  widget_class->get_request_mode = pc_row_view_get_request_mode;
  widget_class->size_allocate = pc_row_view_size_allocate;
  widget_class->focus = pc_row_view_focus;
  gtk_widget_class_set_css_name (widget_class, "chartrow");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  pc_row_actions_add_keys (widget_class);
}

static void
pc_row_view_init (PcRowView *self)
{
  self->focus_lane = PC_ALL_LANES;
  self->header = g_object_new (PC_TYPE_ROW_HEADER, NULL);
  gtk_widget_set_parent (self->header, GTK_WIDGET (self));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  pc_style_follow (GTK_WIDGET (self));
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
}

GtkWidget *
pc_row_view_new (PcDocument *document, PcRow *row, GtkAdjustment *scroll)
{
  PcRowView *self = g_object_new (PC_TYPE_ROW_VIEW, NULL);
  PcViewport *viewport = pc_document_get_viewport (document);

  self->document = g_object_ref (document);
  self->row = g_object_ref (row);
  self->scroll = g_object_ref (scroll);
  self->live = pc_live_chart_new (document, row);
  pc_scene_watch (self, self->live, "changed", G_CALLBACK (on_chart_changed));
  pc_scene_watch (self, viewport, "visible-changed", G_CALLBACK (on_visible_changed));
  pc_scene_watch (self, viewport, "selection-changed", G_CALLBACK (on_pointing_changed));
  pc_scene_watch (self, viewport, "cursor-changed", G_CALLBACK (on_pointing_changed));
  pc_scene_watch (self, viewport, "picked", G_CALLBACK (gtk_widget_queue_draw));
  pc_scene_watch (self, scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw));
  pc_scene_watch (self, scroll, "changed", G_CALLBACK (gtk_widget_queue_draw));
  pc_scene_watch (self, pc_document_get_rows (document), "changed",
                  G_CALLBACK (gtk_widget_queue_draw));
  on_chart_changed (self);
  return GTK_WIDGET (self);
}
