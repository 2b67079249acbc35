#include "config.h"

#include "app/timeline/pc-pointer.h"

#include <math.h>

#include "app/timeline/pc-row-actions.h"

#define DRAG_THRESHOLD 4
#define EDGE_REACH 4
#define WHEEL_ZOOM 1.3

/* The pixels that one click of a wheel stands for. */
#define WHEEL_PIXELS 60

typedef enum
{
  DRAG_NONE,
  DRAG_SELECT,
  DRAG_PAN,
  DRAG_REORDER,
  DRAG_RESIZE,
} DragKind;

typedef struct
{
  GtkWidget *area;
  GtkWidget *rows;
  PcCrosshair *crosshair;
  PcDocument *document;
  PcViewport *viewport;

  gboolean is_pointing; /* the crosshair is the pointer's, and not the keyboard's */
  gint64 pointed_ns;
  double x;
  double y;

  DragKind drag;
  gboolean has_moved;
  double drag_x;
  double drag_y;
  gint64 drag_ns;      /* the time that stays where it is, or under the pointer */
  PcRowView *drag_row; /* weak */
  double pinch_scale;
} Pointer;

static gint64
get_time (Pointer *self, double x)
{
  PcFrame frame = pc_scene_get_frame (self->document, self->area);

  return pc_frame_get_time (&frame, x - pc_scene_get_plot_left (self->area));
}

static double
get_row_y (Pointer *self, gpointer view, double y)
{
  double row_x, row_y = 0;

  gtk_widget_translate_coordinates (self->area, view, 0, y, &row_x, &row_y);
  return row_y;
}

static PcRowView *
get_row_at (Pointer *self, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT);

  return widget != NULL ? (PcRowView *) gtk_widget_get_ancestor (widget, PC_TYPE_ROW_VIEW) : NULL;
}

static gboolean
is_on_lower_edge (Pointer *self, PcRowView *view, double y)
{
  double distance =
      pc_row_view_get_lane_box (view, PC_ALL_LANES).height - get_row_y (self, view, y);

  return distance >= 0 && distance <= EDGE_REACH;
}

/* If `x` is on one end of the selection, the other end; otherwise PC_TIME_NONE. */
static gint64
find_far_end (Pointer *self, double x)
{
  PcFrame frame = pc_scene_get_frame (self->document, self->area);
  PcRange range = pc_viewport_get_selection (self->viewport);

  if (!pc_viewport_has_selection (self->viewport))
    return PC_TIME_NONE;
  if (fabs (pc_frame_get_x (&frame, range.end_ns) + pc_scene_get_plot_left (self->area) - x)
      <= EDGE_REACH)
    return range.start_ns;
  if (fabs (pc_frame_get_x (&frame, range.start_ns) + pc_scene_get_plot_left (self->area) - x)
      <= EDGE_REACH)
    return range.end_ns - 1;
  return PC_TIME_NONE;
}

static gboolean
is_over_plots (Pointer *self, double x)
{
  PcFrame frame = pc_scene_get_frame (self->document, self->area);

  return x >= pc_scene_get_plot_left (self->area)
         && x < pc_scene_get_plot_left (self->area) + frame.width && pc_frame_has_duration (&frame);
}

static void
update_crosshair (Pointer *self)
{
  gboolean is_shown = self->is_pointing && is_over_plots (self, self->x) && !self->has_moved;

  self->pointed_ns = is_shown ? get_time (self, self->x) : PC_TIME_NONE;
  pc_viewport_set_cursor_ns (self->viewport, self->pointed_ns);
  pc_crosshair_set_spot (self->crosshair, is_shown ? self->y : -1);
}

static void
on_motion (Pointer *self, double x, double y)
{
  PcRowView *view = get_row_at (self, x, y);
  const char *cursor = NULL;

  /* GTK also reports a pointer that rests, when what is under it changes. */
  if (x == self->x && y == self->y)
    return;
  self->is_pointing = TRUE;
  self->x = x;
  self->y = y;
  update_crosshair (self);
  if (self->drag != DRAG_NONE)
    return;
  if (view != NULL && is_on_lower_edge (self, view, y))
    cursor = "ns-resize";
  else if (find_far_end (self, x) != PC_TIME_NONE)
    cursor = "ew-resize";
  gtk_widget_set_cursor_from_name (self->area, cursor);
}

static void
on_leave (Pointer *self)
{
  gboolean was_pointing = self->is_pointing;

  self->is_pointing = FALSE;
  self->x = -1;
  if (was_pointing)
    update_crosshair (self);
}

static Pointer *
get_pointer (GObject *area)
{
  return g_object_get_data (area, "pc-pointer");
}

/* Another time has come under the pointer. */
static void
on_view_moved (GObject *area)
{
  if (get_pointer (area)->is_pointing)
    update_crosshair (get_pointer (area));
}

static void
on_cursor_changed (GObject *area)
{
  Pointer *self = get_pointer (area);

  if (pc_viewport_get_cursor_ns (self->viewport) != self->pointed_ns)
    self->is_pointing = FALSE;
}

static gboolean
on_scroll (Pointer *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  PcFrame frame = pc_scene_get_frame (self->document, self->area);
  double pixels =
      gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;
  double sideways = (state & GDK_SHIFT_MASK) && dx == 0 ? dy : dx;

  if (state & GDK_CONTROL_MASK)
    pc_viewport_zoom (self->viewport,
                      pow (WHEEL_ZOOM, CLAMP (-dy * pixels / WHEEL_PIXELS, -20, 20)),
                      get_time (self, self->x));
  else if (sideways != 0 && ((state & GDK_SHIFT_MASK) || fabs (dx) > fabs (dy)))
    pc_viewport_pan (self->viewport, (sideways > 0 ? 1 : -1)
                                         * pc_frame_get_span_ns (&frame, fabs (sideways) * pixels));
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (Pointer *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinch_scale = 1;
  self->drag = DRAG_NONE;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (Pointer *self, double scale, GtkGesture *gesture)
{
  double x = self->x, y;

  if (!(scale > 0))
    return;
  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  pc_viewport_zoom (self->viewport, scale / self->pinch_scale, get_time (self, x));
  self->pinch_scale = scale;
}

static DragKind
choose_drag (Pointer *self, GtkGesture *gesture, double x, double y)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && (state & GDK_SHIFT_MASK)))
    return DRAG_PAN;
  if (button != GDK_BUTTON_PRIMARY)
    return DRAG_NONE;
  if (self->drag_row != NULL && is_on_lower_edge (self, self->drag_row, y))
    return DRAG_RESIZE;
  if (x < pc_scene_get_header_width (self->area))
    return self->drag_row != NULL ? DRAG_REORDER : DRAG_NONE;
  return DRAG_SELECT;
}

/* Buttons, the scrollbar and popovers see to their own presses. */
static gboolean
is_on_control (Pointer *self, GtkGesture *gesture, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT);
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));

  return widget == NULL || gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON) != NULL
         || gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLBAR) != NULL
         || gdk_event_get_surface (event)
                != gtk_native_get_surface (gtk_widget_get_native (widget));
}

static void
on_drag_begin (Pointer *self, double x, double y, GtkGesture *gesture)
{
  PcRowView *view = get_row_at (self, x, y);
  gint64 far_end_ns = find_far_end (self, x);

  if (is_on_control (self, gesture, x, y))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  g_set_weak_pointer (&self->drag_row, view);
  self->drag = choose_drag (self, gesture, x, y);
  self->has_moved = FALSE;
  self->drag_x = x;
  self->drag_y = y;
  self->drag_ns =
      self->drag == DRAG_SELECT && far_end_ns != PC_TIME_NONE ? far_end_ns : get_time (self, x);
  if (view != NULL)
    pc_row_view_focus_lane (view, pc_row_view_get_lane_at (view, get_row_y (self, view, y)));
}

/* The place among the other rows that `y` stands for, and the height of the line that shows it. */
static guint
find_drop (Pointer *self, double y, int *line_y)
{
  guint position = 0;

  *line_y = (int) -get_row_y (self, self->rows, 0);
  for (GtkWidget *child = gtk_widget_get_first_child (self->rows); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (gtk_widget_get_visible (child))
        {
          if (get_row_y (self, child, y) < MIN (gtk_widget_get_height (child) / 2, 100))
            break;
          *line_y += gtk_widget_get_height (child);
        }
      position += child != GTK_WIDGET (self->drag_row);
    }
  return position;
}

static void
on_drag_update (Pointer *self, double dx, double dy, GtkGesture *gesture)
{
  PcFrame frame = pc_scene_get_frame (self->document, self->area);
  gint64 time_ns = get_time (self, self->drag_x + dx);
  double y = self->drag_y + dy;
  int line_y;

  if (self->drag == DRAG_NONE || (!self->has_moved && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  self->has_moved = TRUE;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  update_crosshair (self);
  if (self->drag == DRAG_SELECT && pc_frame_has_duration (&frame))
    pc_viewport_set_selection (self->viewport, (PcRange){ MIN (self->drag_ns, time_ns),
                                                          MAX (self->drag_ns, time_ns) + 1 });
  else if (self->drag == DRAG_PAN)
    {
      double pixels = pc_frame_get_x (&frame, self->drag_ns) + pc_scene_get_plot_left (self->area)
                      - self->drag_x - dx;

      gtk_widget_set_cursor_from_name (self->area, "grabbing");
      if (fabs (pixels) >= 0.5)
        pc_viewport_pan (self->viewport,
                         (pixels > 0 ? 1 : -1) * pc_frame_get_span_ns (&frame, fabs (pixels)));
    }
  else if (self->drag == DRAG_RESIZE && self->drag_row != NULL)
    pc_row_view_grow (self->drag_row,
                      (int) get_row_y (self, self->drag_row, y) + EDGE_REACH / 2
                          - pc_row_view_get_lane_box (self->drag_row, PC_ALL_LANES).height);
  else if (self->drag == DRAG_REORDER)
    {
      find_drop (self, y, &line_y);
      gtk_widget_set_cursor_from_name (self->area, "grabbing");
      pc_crosshair_set_drop_y (self->crosshair, line_y);
    }
}

static void
click (Pointer *self, guint button)
{
  PcRowView *view = self->drag_row;

  if (button == GDK_BUTTON_SECONDARY && view != NULL)
    pc_row_actions_show_menu (view, (int) self->drag_x, (int) get_row_y (self, view, self->drag_y));
  else if (self->drag == DRAG_SELECT && is_over_plots (self, self->drag_x))
    {
      self->is_pointing = TRUE;
      self->x = self->drag_x;
      self->y = self->drag_y;
      update_crosshair (self);
      if (view != NULL)
        gtk_widget_activate_action (GTK_WIDGET (view), "row.pick", NULL);
      else
        pc_viewport_pick (self->viewport, self->pointed_ns, -1);
    }
}

static void
on_drag_end (Pointer *self, double dx, double dy, GtkGesture *gesture)
{
  GdkEventSequence *sequence =
      gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture));
  int line_y;

  if (gtk_gesture_get_sequence_state (gesture, sequence) != GTK_EVENT_SEQUENCE_DENIED)
    {
      if (!self->has_moved)
        click (self, gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)));
      else if (self->drag == DRAG_REORDER && self->drag_row != NULL)
        pc_rows_move (pc_document_get_rows (self->document), pc_row_view_get_row (self->drag_row),
                      find_drop (self, self->drag_y + dy, &line_y));
    }
  self->drag = DRAG_NONE;
  self->has_moved = FALSE;
  g_clear_weak_pointer (&self->drag_row);
  pc_crosshair_set_drop_y (self->crosshair, -1);
  gtk_widget_set_cursor (self->area, NULL);
}

static void
free_pointer (gpointer data)
{
  Pointer *self = data;

  g_clear_weak_pointer (&self->drag_row);
  g_object_unref (self->crosshair);
  g_object_unref (self->document);
  g_free (self);
}

void
pc_pointer_attach (GtkWidget *area, GtkWidget *rows, PcCrosshair *crosshair, PcDocument *document)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  Pointer *self = g_new (Pointer, 1);

  *self = (Pointer){ area,
                     rows,
                     g_object_ref (crosshair),
                     g_object_ref (document),
                     pc_document_get_viewport (document),
                     .x = -1 };
  g_object_set_data_full (G_OBJECT (area), "pc-pointer", self, free_pointer);
  pc_scene_watch (area, self->viewport, "visible-changed", G_CALLBACK (on_view_moved));
  pc_scene_watch (area, self->viewport, "cursor-changed", G_CALLBACK (on_cursor_changed));

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_event_controller_set_propagation_phase (scroll, GTK_PHASE_CAPTURE);
  /* A button keeps its release from bubbling up, and the gesture would then miss the next press. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  gtk_widget_add_controller (area, motion);
  gtk_widget_add_controller (area, scroll);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (pinch));
}
