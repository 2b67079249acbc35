/* The chart and the tabs as parts of the whole window. */

#include "config.h"

#include "pc-window-fixture.h"

static void
test_zoom_pan_select (void)
{
  g_autofree char *path = fixture_write ("chart.data", 1000);
  PcWindow *window = fixture_open (path);
  PcViewport *viewport = pc_document_get_viewport (pc_window_get_document (window));
  GtkWidget *chart = fixture_wait_for_id (window, "chart");
  gint64 whole_ns = pc_range_length (pc_viewport_get_extent (viewport));
  PcRange before, selection;

  /* The keys work without a click first. */
  pc_ui_key ("w");
  before = pc_viewport_get_visible (viewport);
  g_assert_cmpint (pc_range_length (before), <, whole_ns);

  pc_ui_move (chart, 0.6, 0.4);
  pc_ui_xdotool ("keydown", "ctrl", "click", "4", "keyup", "ctrl", NULL);
  g_assert_cmpint (pc_range_length (pc_viewport_get_visible (viewport)), <,
                   pc_range_length (before));

  before = pc_viewport_get_visible (viewport);
  pc_ui_drag (chart, 2, 0.7, 0.6, 0.4);
  g_assert_cmpint (pc_viewport_get_visible (viewport).start_ns, >, before.start_ns);
  g_assert_cmpint (pc_range_length (pc_viewport_get_visible (viewport)), ==,
                   pc_range_length (before));

  pc_ui_drag (chart, 1, 0.5, 0.7, 0.4);
  g_assert_true (pc_viewport_has_selection (viewport));
  selection = pc_viewport_get_selection (viewport);
  pc_ui_key ("f");
  g_assert_cmpint (pc_viewport_get_visible (viewport).start_ns, ==, selection.start_ns);
  pc_ui_key ("Escape");
  g_assert_false (pc_viewport_has_selection (viewport));
  pc_ui_key ("ctrl+0");
  g_assert_cmpint (pc_range_length (pc_viewport_get_visible (viewport)), ==, whole_ns);
  fixture_reset ();
}

static void
test_recording_tab (void)
{
  g_autofree char *path = fixture_write ("tab.data", 100);
  PcWindow *window = fixture_open (path);
  GtkWidget *tabs = fixture_wait_for_id (window, "tab_host");
  g_autofree char *table = NULL;

  g_assert_nonnull (pc_ui_find_text (tabs, "Selection"));
  g_assert_null (pc_ui_find_text (tabs, "Power Events"));
  g_assert_null (pc_ui_find_text (tabs, "Counter Sets"));

  pc_ui_click (pc_ui_find_text (tabs, "Recording"));
  fixture_wait_for_text (tabs, "<i>host");
  fixture_wait_for_text (tabs, "Test & Co");
  fixture_wait_for_text (tabs, "perf record -e '{cycles,instructions}' make");

  pc_ui_key ("ctrl+shift+t");
  table = fixture_read_clipboard ();
  g_assert_cmpstr (table, ==,
                   "Event\tSamples\tTotal\ncycles\t200\t103000\ninstructions\t200\t103000\n");
  fixture_reset ();
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/chart/zoom-pan-select", test_zoom_pan_select);
  g_test_add_func ("/chart/recording-tab", test_recording_tab);
  return g_test_run ();
}
