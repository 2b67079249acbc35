/* What users expect of any desktop application. */

#include "config.h"

#include "app/pc-settings.h"
#include "pc-window-fixture.h"

#define TEMPLATES "/io/github/perfchart/Perfchart/window/"

static void
test_remembers (void)
{
  g_autofree char *path = fixture_write ("panes.data", 10);
  PcWindow *window = fixture_open (path);
  int tabs_height;

  gtk_window_set_default_size (GTK_WINDOW (window), 1000, 700);
  pc_ui_wait_for (gtk_widget_get_height (GTK_WIDGET (window)) <= 700);
  pc_ui_settle ();
  gtk_paned_set_position (GTK_PANED (fixture_wait_for_id (window, "side_paned")), 300);
  gtk_paned_set_position (GTK_PANED (fixture_wait_for_id (window, "tabs_paned")), 450);
  pc_ui_settle ();
  tabs_height = gtk_widget_get_height (fixture_wait_for_id (window, "tab_host"));
  pc_ui_key ("F9");
  pc_ui_key ("ctrl+w");
  pc_ui_wait_for (pc_ui_front_window () == NULL);

  window = fixture_open (path);
  g_assert_cmpint (g_settings_get_int (pc_settings_get (), "window-width"), ==, 1000);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 1000);
  g_assert_cmpint (gtk_widget_get_height (fixture_wait_for_id (window, "tab_host")), ==,
                   tabs_height);
  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "sidebar"));
  pc_ui_key ("F9");
  g_assert_cmpint (gtk_widget_get_allocated_width (fixture_wait_for_id (window, "sidebar")), ==,
                   300);
  fixture_reset ();
}

static void
assert_fits_small_screen (PcWindow *window)
{
  GtkRequisition minimum;

  pc_ui_settle ();
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &minimum, NULL);
  g_assert_cmpint (minimum.width, <=, 800);
  g_assert_cmpint (minimum.height, <=, 600);
}

/* With everything that takes room: a notice, a chip of each kind and a baseline. */
static void
test_small_screen (void)
{
  g_autoptr (PcBuilder) builder = fixture_build (PC_BUILD_UNFINISHED, 100);
  g_autofree char *path = pc_test_write (builder, "a-recording-with-a-rather-long-name.data");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  const char *const lists[PC_FILTER_N_PARTS] = { "0-1", "100,200", "100,200", "make" };
  PcWindow *window = fixture_open_empty ();
  PcDocument *document;

  assert_fits_small_screen (window);
  document = pc_window_get_document (fixture_open (path));
  for (PcFilterPart part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      g_autoptr (PcFilter) filter =
          pc_filter_with (pc_document_get_filter (document), part, lists[part], NULL);

      pc_document_set_filter (document, filter);
    }
  pc_window_compare (window, file);
  fixture_wait_for_id (window, "baseline_warning");
  fixture_wait_for_id (window, "notice");
  assert_fits_small_screen (window);
  gtk_window_set_default_size (GTK_WINDOW (window), 800, 600);
  pc_ui_screenshot (GTK_WINDOW (window), "crowded");
  fixture_reset ();
}

static void
test_style (void)
{
  GActionGroup *actions = G_ACTION_GROUP (fixture_get_application ());
  AdwStyleManager *style = adw_style_manager_get_default ();

  g_action_group_activate_action (actions, "color-scheme", g_variant_new_string ("dark"));
  pc_ui_wait_for (adw_style_manager_get_dark (style));
  g_action_group_activate_action (actions, "color-scheme", g_variant_new_string ("light"));
  pc_ui_wait_for (!adw_style_manager_get_dark (style));
  g_action_group_activate_action (actions, "color-scheme", g_variant_new_string ("system"));
  pc_ui_wait_for (adw_style_manager_get_color_scheme (style) == ADW_COLOR_SCHEME_DEFAULT);
  fixture_reset ();
}

static void
test_help (void)
{
  PcWindow *window = fixture_open_empty ();

  pc_ui_key ("ctrl+question");
  pc_ui_wait_for (GTK_IS_SHORTCUTS_WINDOW (pc_ui_front_window ()));
  fixture_wait_for_text (pc_ui_front_window (), "Reload");
  pc_ui_screenshot (pc_ui_front_window (), "shortcuts");
  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_front_window () == GTK_WINDOW (window));

  pc_ui_key ("F10");
  pc_ui_click (fixture_wait_for_text (window, "About Perfchart"));
  pc_ui_wait_for (ADW_IS_ABOUT_WINDOW (pc_ui_front_window ()));
  fixture_wait_for_text (pc_ui_front_window (), PC_VERSION);
  pc_ui_screenshot (pc_ui_front_window (), "about");
  gtk_window_close (pc_ui_front_window ());
  fixture_reset ();
}

/* gtk4-builder-tool cannot check templates whose parent is from libadwaita. */
static void
test_templates (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (TEMPLATES, 0, NULL);
  g_autoptr (GRegex) pattern = g_regex_new ("<template class=\"(\\w+)\"", 0, 0, NULL);
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  guint n_templates = 0;

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (TEMPLATES, names[i], NULL);
      g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *type_name = NULL;
      gpointer widget;

      if (!g_regex_match (pattern, g_bytes_get_data (text, NULL), 0, &match))
        continue;
      type_name = g_match_info_fetch (match, 1);
      g_test_message ("%s", type_name);
      widget = g_object_ref_sink (
          g_object_new (gtk_builder_get_type_from_name (builder, type_name), NULL));
      g_assert_nonnull (gtk_widget_get_first_child (widget));
      if (GTK_IS_WINDOW (widget))
        gtk_window_destroy (widget);
      g_assert_finalize_object (widget);
      n_templates++;
    }
  g_assert_cmpuint (n_templates, ==, g_strv_length (names) - 1); /* all but the shortcuts */
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/habits/remembers", test_remembers);
  g_test_add_func ("/habits/small-screen", test_small_screen);
  g_test_add_func ("/habits/style", test_style);
  g_test_add_func ("/habits/help", test_help);
  g_test_add_func ("/habits/templates", test_templates);
  return g_test_run ();
}
