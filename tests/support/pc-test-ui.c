#include "config.h"

#include "support/pc-test-ui.h"

#include <gdk/x11/gdkx.h>

/* Only a test that is going to fail waits this long. */
#define PATIENCE_US (90 * G_TIME_SPAN_SECOND)
#define POLL_MS 10
#define DRAG_STEPS 4
#define MAX_NUDGES 8
#define MAX_IDLE_ITERATIONS 200

/* There is no window manager, so this file does its job: the window that was mapped or pointed at
 * last has the highest rank, is in front and gets the keys. */
#define RANK_KEY "pc-ui-rank"
static guint highest_rank;

typedef gboolean (*Matcher) (GtkWidget *widget, gconstpointer wanted);

static gboolean
keep_waking (gpointer user_data)
{
  return G_SOURCE_CONTINUE;
}

void
pc_ui_wait_step (gint64 since_us, const char *place, const char *condition)
{
  if (g_get_monotonic_time () - since_us > PATIENCE_US)
    g_error ("%s: waited in vain for: %s", place, condition);

  /* A condition may change without an event, in another thread or process. */
  guint waker = g_timeout_add_full (G_PRIORITY_LOW, POLL_MS, keep_waking, NULL, NULL);

  g_main_context_iteration (NULL, TRUE);
  g_source_remove (waker);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
wait_for_flag (const gboolean *flag)
{
  pc_ui_wait_for (*flag);
}

static gboolean
run_once (gpointer user_data)
{
  return G_SOURCE_REMOVE;
}

/* After the round trip, all that the server has sent is in our queue. */
static void
receive_events (void)
{
  gboolean is_drained = FALSE;

  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_full (GDK_PRIORITY_EVENTS + 1, run_once, &is_drained, set_flag);
  wait_for_flag (&is_drained);
}

static void
wait_for_frame (GtkWidget *window)
{
  if (!gtk_widget_get_mapped (window))
    return;

  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
  pc_ui_wait_for (!gtk_widget_get_mapped (window)
                  || gdk_frame_clock_get_frame_counter (clock) > frame);
}

static guint
get_rank (GtkWidget *window)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (window), RANK_KEY));
}

static void
set_rank (GtkWidget *window, guint rank)
{
  g_object_set_data (G_OBJECT (window), RANK_KEY, GUINT_TO_POINTER (rank));
}

void
pc_ui_settle (void)
{
  /* GTK holds back motion until a frame begins; the second frame lays out what that caused. */
  for (guint pass = 0; pass < 2; pass++)
    {
      receive_events ();

      g_autolist (GtkWidget) windows = gtk_window_list_toplevels ();

      for (GList *item = windows; item != NULL; item = item->next)
        g_object_ref (item->data);
      for (GList *item = windows; item != NULL; item = item->next)
        wait_for_frame (item->data);

      /* Bounded, because a spinner on a busy machine never lets the loop rest. */
      for (guint i = 0; i < MAX_IDLE_ITERATIONS; i++)
        if (!g_main_context_iteration (NULL, FALSE))
          break;
    }
}

GtkWindow *
pc_ui_front_window (void)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *front = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (!gtk_widget_get_mapped (window))
        {
          set_rank (window, 0);
          continue;
        }
      if (get_rank (window) == 0)
        set_rank (window, ++highest_rank);
      if (front == NULL || get_rank (window) > get_rank (front))
        front = window;
    }
  return GTK_WINDOW (front);
}

static char *
dup_x_id (GtkWidget *widget)
{
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (widget));

  return g_strdup_printf ("%lu", gdk_x11_surface_get_xid (surface));
}

/* The main loop stands still meanwhile, so the windows that the arguments name stay alive. */
static void
run_blocking (const char *const *argv)
{
  g_autoptr (GError) error = NULL;

  gdk_display_sync (gdk_display_get_default ());

  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, &error);

  g_assert_no_error (error);
  g_subprocess_wait_check (process, NULL, &error);
  g_assert_no_error (error);
}

static void
focus_front_window (void)
{
  GtkWindow *window = pc_ui_front_window ();

  if (window == NULL || gtk_window_is_active (window))
    return;

  g_autofree char *id = dup_x_id (GTK_WIDGET (window));

  run_blocking ((const char *[]){ "xdotool", "windowfocus", id, NULL });
  pc_ui_settle ();
}

static void
bring_to_front (GtkWidget *window)
{
  if (pc_ui_front_window () != GTK_WINDOW (window))
    {
      g_autofree char *id = dup_x_id (window);

      set_rank (window, ++highest_rank);
      run_blocking ((const char *[]){ "xdotool", "windowraise", id, "windowfocus", id, NULL });
      pc_ui_settle ();
    }
  focus_front_window ();
}

static void
on_exited (GObject *process, GAsyncResult *result, gpointer has_exited)
{
  g_autoptr (GError) error = NULL;

  g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, &error);
  g_assert_no_error (error);
  set_flag (has_exited);
}

void
pc_ui_xdotool (const char *first, ...)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GError) error = NULL;
  gboolean has_exited = FALSE;
  va_list arguments;

  g_ptr_array_add (argv, "xdotool");
  va_start (arguments, first);
  for (const char *word = first; word != NULL; word = va_arg (arguments, const char *))
    g_ptr_array_add (argv, (gpointer) word);
  va_end (arguments);

  focus_front_window ();

  /* The loop runs meanwhile: xdotool maps a character that no key has only while it types it. */
  g_autoptr (GSubprocess) process =
      g_subprocess_newv ((const char *const *) argv->pdata, G_SUBPROCESS_FLAGS_NONE, &error);

  g_assert_no_error (error);
  g_subprocess_wait_check_async (process, NULL, on_exited, &has_exited);
  wait_for_flag (&has_exited);
  pc_ui_settle ();
}

void
pc_ui_show (GtkWindow *window)
{
  /* A widget that is still sliding into place would dodge the pointer. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  gtk_window_present (window);
  pc_ui_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window)));
  pc_ui_settle ();
  bring_to_front (GTK_WIDGET (window));
}

static GtkWidget *
find (GtkWidget *root, Matcher matches, gconstpointer wanted)
{
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (!gtk_widget_get_mapped (child))
        continue;

      GtkWidget *found = matches (child, wanted) ? child : find (child, matches, wanted);

      if (found != NULL)
        return found;
    }
  return NULL;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0;
}

static gboolean
has_text (GtkWidget *widget, gconstpointer text)
{
  const char *label = NULL;

  if (GTK_IS_LABEL (widget))
    label = gtk_label_get_text (GTK_LABEL (widget));
  else if (GTK_IS_INSCRIPTION (widget))
    label = gtk_inscription_get_text (GTK_INSCRIPTION (widget));

  return g_strcmp0 (label, text) == 0
         || g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0;
}

GtkWidget *
pc_ui_find_type (GtkWidget *root, GType type)
{
  return find (root, has_type, &type);
}

GtkWidget *
pc_ui_find_id (GtkWidget *root, const char *id)
{
  return find (root, has_id, id);
}

GtkWidget *
pc_ui_find_text (GtkWidget *root, const char *text)
{
  return find (root, has_text, text);
}

void
pc_ui_move (GtkWidget *widget, double x, double y)
{
  g_assert_true (GTK_IS_WIDGET (widget));

  g_autoptr (GtkWidget) held = g_object_ref (widget);

  pc_ui_wait_for (gtk_widget_get_mapped (held) && gtk_widget_get_width (held) > 0);
  pc_ui_settle ();
  g_assert_true (gtk_widget_get_mapped (held));
  bring_to_front (GTK_WIDGET (gtk_widget_get_root (held)));

  /* A popover is an X window of its own, so count from the nearest surface. */
  GtkNative *native = gtk_widget_get_native (held);
  graphene_point_t inside = { x * (gtk_widget_get_width (held) - 1),
                              y * (gtk_widget_get_height (held) - 1) };
  graphene_point_t point;
  double margin_x, margin_y;
  int scale = gtk_widget_get_scale_factor (held);

  g_assert_true (gtk_widget_compute_point (held, GTK_WIDGET (native), &inside, &point));
  gtk_native_get_surface_transform (native, &margin_x, &margin_y);

  g_autofree char *id = dup_x_id (held);
  g_autofree char *left = g_strdup_printf ("%.0f", (point.x + margin_x) * scale);
  g_autofree char *top = g_strdup_printf ("%.0f", (point.y + margin_y) * scale);

  run_blocking ((const char *[]){ "xdotool", "mousemove", "--window", id, "--", left, top, NULL });
  pc_ui_settle ();
}

static gboolean
reset_click_gestures (GtkWidget *widget, gconstpointer unused)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_CLICK (controller))
        gtk_event_controller_reset (GTK_EVENT_CONTROLLER (controller));
    }
  return FALSE;
}

static void
forget_clicks (void)
{
  GtkWindow *window = pc_ui_front_window ();

  if (window != NULL)
    find (GTK_WIDGET (window), reset_click_gestures, NULL);
}

/* After a popover closes, GTK 4.8 can follow a motion with a made-up one on the hidden popover,
 * and the next press then goes there. More motion, as a real mouse sends, puts it right. */
static void
hover (GtkWidget *widget)
{
  GtkStateFlags settled = GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_INSENSITIVE;

  g_assert_true (GTK_IS_WIDGET (widget));

  g_autoptr (GtkWidget) held = g_object_ref (widget);

  pc_ui_move (held, 0.5, 0.5);
  for (guint i = 0; i < MAX_NUDGES && !(gtk_widget_get_state_flags (held) & settled); i++)
    {
      pc_ui_move (held, 0.3, 0.3);
      pc_ui_move (held, 0.5, 0.5);
    }
}

/* If a press changes the layout, GTK makes up a motion with the buttons as they are by then. Had
 * the release already happened, that motion would cancel the click. */
void
pc_ui_press_and_release (void)
{
  pc_ui_xdotool ("mousedown", "1", NULL);
  pc_ui_xdotool ("mouseup", "1", NULL);
}

/* What GTK makes of the clicks must not depend on how busy the machine is: a list row ignores one
 * that outlasts the time for a double click. */
static void
click (GtkWidget *widget, guint count)
{
  GtkSettings *settings = gtk_settings_get_default ();

  hover (widget);
  forget_clicks ();
  g_object_set (settings, "gtk-double-click-time", (int) (PATIENCE_US / 1000), NULL);
  for (guint i = 0; i < count; i++)
    pc_ui_press_and_release ();
  gtk_settings_reset_property (settings, "gtk-double-click-time");
  forget_clicks ();
}

void
pc_ui_click (GtkWidget *widget)
{
  click (widget, 1);
}

void
pc_ui_double_click (GtkWidget *widget)
{
  click (widget, 2);
}

void
pc_ui_drag (GtkWidget *widget, guint button, double from_x, double to_x, double y)
{
  g_autofree char *number = g_strdup_printf ("%u", button);

  pc_ui_move (widget, from_x, y);
  pc_ui_xdotool ("mousedown", number, NULL);
  for (guint step = 1; step <= DRAG_STEPS; step++)
    pc_ui_move (widget, from_x + (to_x - from_x) * step / DRAG_STEPS, y);
  pc_ui_xdotool ("mouseup", number, NULL);
}

void
pc_ui_key (const char *keys)
{
  pc_ui_xdotool ("key", keys, NULL);
}

void
pc_ui_type (const char *text)
{
  pc_ui_xdotool ("type", "--", text, NULL);
}

void
pc_ui_screenshot (GtkWindow *window, const char *name)
{
  const char *folder = g_getenv ("PERFCHART_SCREENSHOTS");

  if (folder == NULL)
    return;

  pc_ui_settle ();

  g_autofree char *id = dup_x_id (GTK_WIDGET (window));
  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder, name);

  /* -screen takes in the popovers and dialogs that lie over the window. */
  g_assert_no_errno (g_mkdir_with_parents (folder, 0777));
  run_blocking ((const char *[]){ "import", "-silent", "-screen", "-window", id, path, NULL });
}
