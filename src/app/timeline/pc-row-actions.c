#include "config.h"

#include "app/timeline/pc-row-actions.h"

#include <glib/gi18n.h>

#include "app/timeline/pc-range-popover.h"
#include "chart/pc-readout.h"

/* The foot of the header's menu button. */
#define MENU_X 24
#define MENU_Y 50

#define GROUP_KEY "pc-row-actions"
#define HEIGHT_STEP 24
#define MAX_OVERLAY_CHOICES 20

/* By PcYRange. */
static const char *const y_range_names[] = { "automatic", "fixed", "logarithmic" };

static PcRows *
get_rows (PcRowView *view)
{
  return pc_document_get_rows (pc_row_view_get_document (view));
}

static guint
get_position (PcRowView *view)
{
  guint position = 0;

  pc_rows_find (get_rows (view), pc_row_get_track_id (pc_row_view_get_row (view)), &position);
  return position;
}

static void
discard_popover (gpointer data)
{
  g_autoptr (GtkWidget) popover = data;

  gtk_widget_unparent (popover);
}

/* Later, since a menu closes before it activates its item. */
static void
on_popover_closed (GtkWidget *popover, PcRowView *view)
{
  g_idle_add_once (discard_popover, g_object_ref (popover));
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
show_popover (PcRowView *view, GtkWidget *popover, int x, int y)
{
  gtk_widget_set_parent (popover, GTK_WIDGET (view));
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ x, y, 1, 1 });
  g_signal_connect_object (popover, "closed", G_CALLBACK (on_popover_closed), view, 0);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
toggle (GSimpleAction *action, GVariant *state, gpointer view)
{
  const char *name = g_action_get_name (G_ACTION (action));
  PcRowSettings settings = pc_row_get_settings (pc_row_view_get_row (view));
  gboolean is_on = g_variant_get_boolean (state);

  if (g_str_equal (name, "lanes"))
    settings.lanes = is_on ? PC_LANES_SHOWN : PC_LANES_HIDDEN;
  else if (g_str_equal (name, "by-process"))
    settings.by_process = is_on;
  else
    {
      settings.running_total = is_on;
      if (settings.y_range == PC_Y_FIXED) /* it was in another unit */
        settings.y_range = PC_Y_AUTOMATIC;
    }
  pc_row_set_settings (pc_row_view_get_row (view), &settings);
}

static void
ask_for_range (gpointer data)
{
  g_autoptr (PcRowView) view = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (view)))
    show_popover (view, pc_range_popover_new (view), pc_scene_get_plot_left (view) - 24,
                  pc_row_view_get_lane_box (view, PC_ALL_LANES).height - 4);
}

static void
choose_y_range (GSimpleAction *action, GVariant *state, gpointer view)
{
  const char *name = g_variant_get_string (state, NULL);
  PcRowSettings settings = pc_row_get_settings (pc_row_view_get_row (view));

  if (g_str_equal (name, y_range_names[PC_Y_FIXED]))
    {
      g_idle_add_once (ask_for_range, g_object_ref (view)); /* once the menu has gone */
      return;
    }
  settings.y_range =
      g_str_equal (name, y_range_names[PC_Y_LOGARITHMIC]) ? PC_Y_LOGARITHMIC : PC_Y_AUTOMATIC;
  pc_row_set_settings (pc_row_view_get_row (view), &settings);
}

static void
overlay (GSimpleAction *action, GVariant *id, gpointer view)
{
  pc_rows_overlay (get_rows (view), pc_row_view_get_row (view), g_variant_get_string (id, NULL));
}

static void
separate (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  pc_rows_separate (get_rows (view), pc_row_view_get_row (view));
}

static void
move (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  gboolean is_up = g_str_equal (g_action_get_name (G_ACTION (action)), "move-up");
  guint position = get_position (view);

  pc_rows_move (get_rows (view), pc_row_view_get_row (view),
                is_up ? MAX (position, 1) - 1 : position + 1);
  pc_row_view_reveal_soon (view);
}

static void
resize (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  gboolean is_taller = g_str_equal (g_action_get_name (G_ACTION (action)), "taller");

  pc_row_view_grow (view, is_taller ? HEIGHT_STEP : -HEIGHT_STEP);
}

static void
reset_height (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PcRowSettings settings = pc_row_get_settings (pc_row_view_get_row (view));

  settings.height = 0;
  pc_row_set_settings (pc_row_view_get_row (view), &settings);
}

static void
hide (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  pc_rows_remove (get_rows (view), pc_row_view_get_row (view));
}

static void
pick (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PcDocument *document = pc_row_view_get_document (view);
  PcViewport *viewport = pc_document_get_viewport (document);
  const PcChart *chart = pc_row_view_get_chart (view);
  PcFrame frame = pc_scene_get_frame (document, view);
  gint64 cursor_ns = pc_viewport_get_cursor_ns (viewport);
  int lane = pc_row_view_get_focus_lane (view);

  if (cursor_ns != PC_TIME_NONE)
    pc_viewport_pick (viewport, pc_readout_snap (chart, &frame, lane, cursor_ns),
                      pc_chart_get_lane_cpu (chart, lane));
}

static void
open_menu (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  int lane = pc_row_view_get_focus_lane (view);

  pc_row_actions_show_menu (
      view, MENU_X,
      (gtk_widget_has_visible_focus (view) ? pc_row_view_get_lane_box (view, lane).y : 0) + MENU_Y);
}

static const GActionEntry entries[] = {
  { "lanes", NULL, NULL, "false", toggle },
  { "running-total", NULL, NULL, "false", toggle },
  { "by-process", NULL, NULL, "false", toggle },
  { "y-range", NULL, "s", "'automatic'", choose_y_range },
  { "overlay", overlay, "s" },
  { "separate", separate },
  { "move-up", move },
  { "move-down", move },
  { "taller", resize },
  { "shorter", resize },
  { "reset-height", reset_height },
  { "hide", hide },
  { "pick", pick },
  { "menu", open_menu },
};

void
pc_row_actions_add_keys (GtkWidgetClass *widget_class)
{
  static const char *const keys[][2] = {
    { "e", "row.lanes" },
    { "t", "row.running-total" },
    { "<Alt>Up", "row.move-up" },
    { "<Alt>Down", "row.move-down" },
    { "<Ctrl>Down", "row.taller" },
    { "<Ctrl>Up", "row.shorter" },
    { "Delete", "row.hide" },
    { "space", "row.pick" },
    { "Menu|<Shift>F10", "row.menu" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string (keys[i][0]), gtk_named_action_new (keys[i][1]));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}

static void
update_action (GActionMap *group, const char *name, gboolean enabled, GVariant *state)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (group, name));

  g_simple_action_set_enabled (action, enabled);
  if (state != NULL)
    g_simple_action_set_state (action, state);
}

void
pc_row_actions_update (PcRowView *view)
{
  GActionMap *group = g_object_get_data (G_OBJECT (view), GROUP_KEY);
  const PcChart *chart = pc_row_view_get_chart (view);
  gboolean has_curve = chart->message == NULL;

  if (group == NULL)
    {
      group = G_ACTION_MAP (g_simple_action_group_new ());
      g_action_map_add_action_entries (group, entries, G_N_ELEMENTS (entries), view);
      gtk_widget_insert_action_group (GTK_WIDGET (view), "row", G_ACTION_GROUP (group));
      g_object_set_data_full (G_OBJECT (view), GROUP_KEY, group, g_object_unref);
    }
  update_action (group, "lanes",
                 pc_chart_has_cpu_lanes (chart->track) || pc_chart_has_thread_lanes (chart->track),
                 g_variant_new_boolean (chart->settings.lanes == PC_LANES_SHOWN));
  update_action (group, "running-total", has_curve && pc_chart_can_accumulate (chart->track),
                 g_variant_new_boolean (chart->settings.running_total));
  update_action (group, "by-process", has_curve && pc_chart_can_stack (chart->track),
                 g_variant_new_boolean (chart->settings.by_process));
  update_action (group, "y-range", has_curve && pc_chart_has_y_axis (chart->track),
                 g_variant_new_string (y_range_names[chart->settings.y_range]));
  update_action (group, "separate", pc_row_get_n_tracks (pc_row_view_get_row (view)) > 1, NULL);
  update_action (group, "reset-height", chart->settings.height > 0, NULL);
}

static void
offer_overlay (PcRowView *view, GMenu *menu, PcTrack *other)
{
  g_autoptr (GString) label = NULL;
  g_autoptr (GMenuItem) item = NULL;

  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) >= MAX_OVERLAY_CHOICES
      || pc_row_has_track (pc_row_view_get_row (view), pc_track_get_id (other))
      || !pc_chart_can_overlay (pc_row_view_get_chart (view)->track, other))
    return;
  label = g_string_new (pc_track_get_info (other)->title);
  g_string_replace (label, "_", "__", 0); /* or it would mark a mnemonic */
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "row.overlay", "s", pc_track_get_id (other));
  g_menu_append_item (menu, item);
}

/* Tracks that are shown come first, so that any of hundreds can be reached. */
static void
add_overlays (PcRowView *view, GMenu *section)
{
  GListModel *tracks =
      pc_session_get_tracks (pc_document_get_session (pc_row_view_get_document (view)));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (int wants_shown = 1; wants_shown >= 0; wants_shown--)
    for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
      {
        g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

        if (pc_rows_is_shown (get_rows (view), pc_track_get_id (track)) == wants_shown
            && (wants_shown || !pc_track_is_blank (track)))
          offer_overlay (view, menu, track);
      }
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0
      && pc_row_view_get_chart (view)->message == NULL)
    g_menu_prepend_submenu (section, _("_Overlay With"), G_MENU_MODEL (menu));
}

void
pc_row_actions_show_menu (PcRowView *view, int x, int y)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/io/github/perfchart/Perfchart/timeline/pc-row-menu.ui");
  GtkWidget *popover;

  add_overlays (view, G_MENU (gtk_builder_get_object (builder, "overlays")));
  popover =
      gtk_popover_menu_new_from_model (G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  show_popover (view, popover, x, y);
}
