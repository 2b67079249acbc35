#include "config.h"

#include "app/timeline/pc-overview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/pc-plot.h"

#define PADDING 4
#define MIN_HANDLE_WIDTH 6
#define EDGE_REACH 5
#define DRAG_THRESHOLD 3

typedef enum
{
  PART_NONE,
  PART_OUTSIDE, /* a drag here draws a new view */
  PART_HANDLE,
  PART_START,
  PART_END,
} Part;

struct _PcOverview
{
  GtkWidget parent_instance;
  PcDocument *document;
  PcChart *chart; /* of the first row that has a curve, or NULL */
  PcCachedImage image;
  Part dragged;
  double drag_x;
  PcRange drag_visible;
};

G_DEFINE_FINAL_TYPE (PcOverview, pc_overview, GTK_TYPE_WIDGET)

static PcViewport *
get_viewport (PcOverview *self)
{
  return pc_document_get_viewport (self->document);
}

static PcFrame
get_frame (PcOverview *self)
{
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));

  frame.visible = frame.extent;
  frame.fixed_bucket_ns = 0;
  return frame;
}

static PcBox
get_range_box (PcOverview *self, PcRange range, int min_width)
{
  PcFrame frame = get_frame (self);
  int left = (int) lround (pc_frame_get_x (&frame, range.start_ns));
  int width = (int) lround (pc_frame_get_x (&frame, range.end_ns)) - left;

  if (width < min_width)
    {
      left = CLAMP (left - (min_width - width) / 2, 0, MAX (frame.width - min_width, 0));
      width = min_width;
    }
  return (PcBox){ pc_scene_get_plot_left (self) + left, PADDING, width,
                  gtk_widget_get_height (GTK_WIDGET (self)) - 2 * PADDING };
}

static PcBox
get_handle (PcOverview *self)
{
  return get_range_box (self, pc_viewport_get_visible (get_viewport (self)), MIN_HANDLE_WIDTH);
}

static void
paint (GtkWidget *widget, PcCanvas *canvas)
{
  PcOverview *self = PC_OVERVIEW (widget);
  PcFrame frame = get_frame (self);
  PcBox box = { 0, 2, self->image.box.width, self->image.box.height - 2 };
  g_autoptr (PcPlot) plot = NULL;
  PcLimits limits = { 0 };

  if (self->chart == NULL)
    return;
  plot = pc_plot_new (self->chart, &frame, PC_ALL_LANES);
  pc_plot_widen_limits (plot, &limits);
  pc_plot_paint_data (plot, canvas, box,
                      &(PcAxis){ limits.min, limits.max > limits.min ? limits.max : 1 });
}

static void
snapshot_outline (GtkSnapshot *snapshot, PcBox box, int side_width, PcColor color)
{
  pc_snapshot_fill (snapshot, (PcBox){ box.x, box.y - 1, box.width, 1 }, color);
  pc_snapshot_fill (snapshot, (PcBox){ box.x, box.y + box.height, box.width, 1 }, color);
  pc_snapshot_fill (snapshot, (PcBox){ box.x - side_width, box.y - 1, side_width, box.height + 2 },
                    color);
  pc_snapshot_fill (snapshot, (PcBox){ box.x + box.width, box.y - 1, side_width, box.height + 2 },
                    color);
}

static void
snapshot_title (PcOverview *self, GtkSnapshot *snapshot)
{
  g_autofree char *text = self->chart != NULL
      ? g_strdup_printf (_("Overview of %s"), pc_track_get_info (self->chart->track)->title)
      : g_strdup (_("Overview"));
  g_autoptr (PangoLayout) layout = pc_scene_create_layout (GTK_WIDGET (self), text, FALSE);
  int height;

  pango_layout_set_width (layout, (pc_scene_get_plot_left (self) - 26) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, NULL, &height);
  pc_snapshot_text (snapshot, layout, 16, (gtk_widget_get_height (GTK_WIDGET (self)) - height) / 2,
                    pc_style_get_palette ()->dim_text);
}

static void
pc_overview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PcOverview *self = PC_OVERVIEW (widget);
  const PcPalette *palette = pc_style_get_palette ();
  PcViewport *viewport = get_viewport (self);
  PcBox all = get_range_box (self, get_frame (self).extent, 1), handle = get_handle (self);
  PcColor veil = pc_color_with_alpha (pc_color_mix (palette->background, palette->text, 0.1), 0.62);
  int handle_end = handle.x + handle.width;

  snapshot_title (self, snapshot);
  pc_cached_image_snapshot (&self->image, widget, snapshot, all, paint);
  pc_snapshot_fill (snapshot, (PcBox){ all.x, all.y, handle.x - all.x, all.height }, veil);
  pc_snapshot_fill (snapshot,
                    (PcBox){ handle_end, all.y, all.x + all.width - handle_end, all.height }, veil);
  if (pc_viewport_has_selection (viewport))
    pc_snapshot_fill (snapshot, get_range_box (self, pc_viewport_get_selection (viewport), 2),
                      pc_color_with_alpha (palette->accent, 0.3));
  snapshot_outline (snapshot, all, 1, palette->border);
  if (handle.width < all.width)
    snapshot_outline (snapshot, handle, 3, palette->accent);
}

static Part
get_part_at (PcOverview *self, double x)
{
  PcBox handle = get_handle (self);
  int inner_reach = handle.width > 4 * EDGE_REACH ? EDGE_REACH : -EDGE_REACH;

  if (x < pc_scene_get_plot_left (self) - EDGE_REACH)
    return PART_NONE;
  if (x < handle.x - EDGE_REACH || x > handle.x + handle.width + EDGE_REACH)
    return PART_OUTSIDE;
  if (x < handle.x + inner_reach)
    return PART_START;
  if (x > handle.x + handle.width - inner_reach)
    return PART_END;
  return handle.width < get_frame (self).width ? PART_HANDLE : PART_OUTSIDE;
}

static void
on_motion (PcOverview *self, double x, double y)
{
  static const char *const cursors[] = { NULL, NULL, "grab", "ew-resize", "ew-resize" };

  if (self->dragged == PART_NONE)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[get_part_at (self, x)]);
}

static void
on_drag_begin (PcOverview *self, double x, double y)
{
  self->dragged = get_part_at (self, x);
  self->drag_x = x - pc_scene_get_plot_left (self);
  self->drag_visible = pc_viewport_get_visible (get_viewport (self));
}

static void
on_drag_update (PcOverview *self, double dx, double dy)
{
  PcFrame frame = get_frame (self);
  gint64 time_ns = pc_frame_get_time (&frame, self->drag_x + dx);
  gint64 from_ns = pc_frame_get_time (&frame, self->drag_x);
  gint64 least_ns = pc_frame_get_span_ns (&frame, 1);
  PcRange range = self->drag_visible;

  if (self->dragged == PART_HANDLE)
    range = (PcRange){ range.start_ns + time_ns - from_ns, range.end_ns + time_ns - from_ns };
  else if (self->dragged == PART_START)
    range.start_ns = MIN (time_ns, range.end_ns - least_ns);
  else if (self->dragged == PART_END)
    range.end_ns = MAX (time_ns + 1, range.start_ns + least_ns);
  else if (self->dragged == PART_OUTSIDE && fabs (dx) >= DRAG_THRESHOLD)
    range = (PcRange){ MIN (time_ns, from_ns), MAX (time_ns, from_ns) + 1 };
  pc_viewport_set_visible (get_viewport (self), range);
}

static void
on_drag_end (PcOverview *self, double dx, double dy)
{
  PcFrame frame = get_frame (self);
  PcRange range = self->drag_visible;

  if (self->dragged == PART_OUTSIDE && fabs (dx) < DRAG_THRESHOLD)
    pc_viewport_pan (get_viewport (self), pc_frame_get_time (&frame, self->drag_x) - range.start_ns
                                              - pc_range_length (range) / 2);
  else
    on_drag_update (self, dx, dy);
  self->dragged = PART_NONE;
}

static void
choose_chart (PcOverview *self)
{
  PcSession *session = pc_document_get_session (self->document);
  g_auto (GStrv) ids = pc_rows_list_ids (pc_document_get_rows (self->document));
  g_autoptr (PcChart) old = g_steal_pointer (&self->chart);

  for (guint i = 0; ids[i] != NULL && self->chart == NULL; i++)
    {
      PcTrack *track = pc_session_find_track (session, ids[i]);
      g_autoptr (PcChart) chart =
          track != NULL ? pc_chart_new (session, track, &(PcRowSettings){ 0 }) : NULL;

      if (chart != NULL && chart->message == NULL)
        self->chart = g_steal_pointer (&chart);
    }
  if (old == NULL || self->chart == NULL || old->track != self->chart->track)
    pc_cached_image_clear (&self->image);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
pc_overview_finalize (GObject *object)
{
  PcOverview *self = PC_OVERVIEW (object);

  pc_cached_image_clear (&self->image);
  g_clear_pointer (&self->chart, pc_chart_free);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_overview_parent_class)->finalize (object);
}

static void
pc_overview_class_init (PcOverviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_overview_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pc_overview_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pc_overview_init (PcOverview *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  pc_style_follow (GTK_WIDGET (self));
}

void
pc_overview_set_document (PcOverview *self, PcDocument *document)
{
  self->document = g_object_ref (document);
  pc_scene_watch (self, document, "notify::session", G_CALLBACK (choose_chart));
  pc_scene_watch (self, pc_document_get_rows (document), "changed", G_CALLBACK (choose_chart));
  pc_scene_watch (self, get_viewport (self), "visible-changed", G_CALLBACK (gtk_widget_queue_draw));
  pc_scene_watch (self, get_viewport (self), "selection-changed",
                  G_CALLBACK (gtk_widget_queue_draw));
  choose_chart (self);
}
