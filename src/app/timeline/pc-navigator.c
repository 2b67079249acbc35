#include "config.h"

#include "app/timeline/pc-navigator.h"

#define ZOOM_STEP 1.5
#define PAN_PARTS 10

/* The crosshair's shortest step, in pixels. */
#define CURSOR_STEP 6

typedef struct
{
  GtkWidget *rows;
  PcCrosshair *crosshair;
  PcDocument *document;
  PcViewport *viewport;
  GActionMap *actions; /* owns this */
} Navigator;

typedef struct
{
  const char *action;
  void (*run) (Navigator *self, int direction);
  int direction;
  const char *window_keys;
  const char *row_keys;
} Command;

static gboolean
is_in_view (Navigator *self, gint64 time_ns)
{
  PcRange visible = pc_viewport_get_visible (self->viewport);

  return time_ns >= visible.start_ns && time_ns < visible.end_ns;
}

/* Where the user's attention is: the crosshair, the picked moment, or the middle of the view. */
static gint64
get_anchor_ns (Navigator *self)
{
  PcRange visible = pc_viewport_get_visible (self->viewport);
  gint64 cursor_ns = pc_viewport_get_cursor_ns (self->viewport);
  gint64 pick_ns = pc_viewport_get_pick (self->viewport, NULL);

  if (is_in_view (self, cursor_ns))
    return cursor_ns;
  return is_in_view (self, pick_ns) ? pick_ns : visible.start_ns + pc_range_length (visible) / 2;
}

static void
zoom (Navigator *self, int direction)
{
  pc_viewport_zoom (self->viewport, direction > 0 ? ZOOM_STEP : 1 / ZOOM_STEP,
                    get_anchor_ns (self));
}

static void
zoom_all (Navigator *self, int direction)
{
  pc_viewport_set_visible (self->viewport, pc_viewport_get_extent (self->viewport));
}

static void
zoom_selection (Navigator *self, int direction)
{
  pc_viewport_set_visible (self->viewport, pc_viewport_get_selection (self->viewport));
}

static void
pan (Navigator *self, int direction)
{
  pc_viewport_pan (self->viewport,
                   direction
                       * (pc_range_length (pc_viewport_get_visible (self->viewport)) / PAN_PARTS));
}

static void
pan_to_end (Navigator *self, int direction)
{
  pc_viewport_pan (self->viewport, direction * PC_TIME_MAX);
}

static PcRowView *
get_focus_row (Navigator *self)
{
  GtkWidget *child = gtk_widget_get_focus_child (self->rows);

  return child != NULL && gtk_widget_get_visible (child) ? PC_ROW_VIEW (child) : NULL;
}

static void
show_tooltip (Navigator *self)
{
  PcRowView *view = get_focus_row (self);
  PcBox box;
  double x, y;

  if (view == NULL)
    return;
  box = pc_row_view_get_lane_box (view, pc_row_view_get_focus_lane (view));
  gtk_widget_translate_coordinates (GTK_WIDGET (view), GTK_WIDGET (self->crosshair), 0,
                                    box.y + box.height / 2.0, &x, &y);
  pc_crosshair_set_spot (self->crosshair, y);
}

/* By at least one bucket of the row that has the focus, so that each step reads something new. */
static gint64
step_from (Navigator *self, gint64 time_ns, int direction)
{
  PcFrame frame = pc_scene_get_frame (self->document, self->rows);
  PcRowView *view = get_focus_row (self);
  gint64 step_ns = view != NULL ? pc_chart_get_bucket_ns (pc_row_view_get_chart (view), &frame) : 0;

  step_ns = MIN (step_ns, pc_range_length (frame.visible) / PAN_PARTS);
  step_ns = MAX (step_ns, pc_frame_get_span_ns (&frame, CURSOR_STEP));
  return CLAMP (time_ns + direction * step_ns, frame.extent.start_ns, frame.extent.end_ns - 1);
}

static void
point_at (Navigator *self, gint64 time_ns)
{
  pc_viewport_reveal (self->viewport, time_ns);
  pc_viewport_set_cursor_ns (self->viewport, time_ns);
  show_tooltip (self);
}

static void
move_cursor (Navigator *self, int direction)
{
  gboolean is_shown = is_in_view (self, pc_viewport_get_cursor_ns (self->viewport));

  point_at (self, step_from (self, get_anchor_ns (self), is_shown ? direction : 0));
}

/* As in text: the end at the crosshair moves, and the other stays. */
static void
extend_selection (Navigator *self, int direction)
{
  PcRange range = pc_viewport_get_selection (self->viewport);
  gint64 from_ns = get_anchor_ns (self), to_ns = step_from (self, from_ns, direction);
  gint64 fixed_ns = from_ns;

  if (pc_viewport_has_selection (self->viewport) && from_ns == range.start_ns)
    fixed_ns = range.end_ns - 1;
  else if (pc_viewport_has_selection (self->viewport) && from_ns == range.end_ns - 1)
    fixed_ns = range.start_ns;
  pc_viewport_set_selection (
      self->viewport,
      (PcRange){ MIN (fixed_ns, to_ns), MAX (fixed_ns, to_ns) + (fixed_ns != to_ns) });
  point_at (self, to_ns);
}

/* The selection first; then the picked moment and the crosshair. */
static void
clear (Navigator *self, int direction)
{
  if (pc_viewport_has_selection (self->viewport))
    {
      pc_viewport_set_selection (self->viewport, (PcRange){ 0, 0 });
      return;
    }
  if (pc_viewport_get_pick (self->viewport, NULL) != PC_TIME_NONE)
    pc_viewport_pick (self->viewport, PC_TIME_NONE, -1);
  pc_viewport_set_cursor_ns (self->viewport, PC_TIME_NONE);
}

static const Command commands[] = {
  { "zoom-in", zoom, 1, "w|<Ctrl>plus|<Ctrl>equal|<Ctrl>KP_Add" },
  { "zoom-out", zoom, -1, "s|<Ctrl>minus|<Ctrl>KP_Subtract" },
  { "zoom-all", zoom_all, 0, "<Ctrl>0|<Ctrl>KP_0" },
  { "zoom-selection", zoom_selection, 0, "f", "Return|KP_Enter" },
  { "pan-left", pan, -1, "a", "Left" },
  { "pan-right", pan, 1, "d", "Right" },
  { "pan-start", pan_to_end, -1, NULL, "Home" },
  { "pan-end", pan_to_end, 1, NULL, "End" },
  { "cursor-left", move_cursor, -1, NULL, "<Ctrl>Left" },
  { "cursor-right", move_cursor, 1, NULL, "<Ctrl>Right" },
  { "select-left", extend_selection, -1, NULL, "<Shift>Left" },
  { "select-right", extend_selection, 1, NULL, "<Shift>Right" },
  { "clear-selection", clear, 0, "Escape" },
};

static void
on_activate (GSimpleAction *action, GVariant *parameter, Navigator *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].action, g_action_get_name (G_ACTION (action))))
      commands[i].run (self, commands[i].direction);
}

static void
set_enabled (Navigator *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                               enabled);
}

static void
update_actions (GObject *actions)
{
  Navigator *self = g_object_get_data (actions, "navigator");

  set_enabled (self, "zoom-selection", pc_viewport_has_selection (self->viewport));
  set_enabled (self, "zoom-all",
               pc_range_length (pc_viewport_get_visible (self->viewport))
                   < pc_range_length (pc_viewport_get_extent (self->viewport)));
}

static void
add_keys (GtkEventController *controller, const char *keys, const char *action)
{
  g_autofree char *name = g_strconcat ("timeline.", action, NULL);

  if (keys != NULL)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (name)));
}

static void
free_navigator (gpointer data)
{
  g_object_unref (((Navigator *) data)->document);
  g_free (data);
}

void
pc_navigator_attach (GtkWidget *timeline, GtkWidget *rows, PcCrosshair *crosshair,
                     PcDocument *document)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkEventController *window_keys = gtk_shortcut_controller_new ();
  GtkEventController *row_keys = gtk_shortcut_controller_new ();
  Navigator *self = g_new (Navigator, 1);

  *self = (Navigator){ rows, crosshair, g_object_ref (document),
                       pc_document_get_viewport (document), G_ACTION_MAP (actions) };
  g_object_set_data_full (G_OBJECT (actions), "navigator", self, free_navigator);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].action, NULL);

      g_signal_connect (action, "activate", G_CALLBACK (on_activate), self);
      g_action_map_add_action (self->actions, G_ACTION (action));
      add_keys (window_keys, commands[i].window_keys, commands[i].action);
      add_keys (row_keys, commands[i].row_keys, commands[i].action);
    }
  gtk_widget_insert_action_group (timeline, "timeline", G_ACTION_GROUP (actions));
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (window_keys),
                                     GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (timeline, window_keys);
  gtk_widget_add_controller (rows, row_keys);
  pc_scene_watch (actions, self->viewport, "visible-changed", G_CALLBACK (update_actions));
  pc_scene_watch (actions, self->viewport, "selection-changed", G_CALLBACK (update_actions));
  update_actions (G_OBJECT (actions));
}
