/* Files that change while they are open. */

#include "config.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "pc-window-fixture.h"

static void
reload (PcWindow *window)
{
  PcDocument *document = pc_window_get_document (window);
  g_autoptr (PcSession) before = g_object_ref (pc_document_get_recording (document));

  pc_ui_key ("F5");
  pc_ui_wait_for (pc_document_get_recording (document) != before);
  fixture_wait_for_document (window);
}

static void
test_replaced (void)
{
  g_autofree char *path = fixture_write ("replaced.data", 100);
  g_autofree char *newer = fixture_write ("newer.data", 300);
  PcWindow *window = fixture_open (path);
  PcDocument *document = pc_window_get_document (window);
  PcViewport *viewport = pc_document_get_viewport (document);
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (document), PC_FILTER_CPU, "0", NULL);
  PcRange zoomed = { FIXTURE_START_NS + 20000000, FIXTURE_START_NS + 50000000 };

  pc_viewport_set_visible (viewport, zoomed);
  pc_rows_set_shown (pc_document_get_rows (document), "event/instructions", FALSE);
  pc_document_set_filter (document, filter);
  g_assert_no_errno (g_rename (newer, path));
  g_assert_cmpuint (fixture_get_cycles (window), ==, 100 * FIXTURE_MAKE_CYCLES);

  reload (window);
  g_assert_cmpuint (fixture_get_cycles (window), ==, 300 * FIXTURE_MAKE_CYCLES);
  g_assert_cmpint (pc_viewport_get_visible (viewport).start_ns, ==, zoomed.start_ns);
  g_assert_cmpint (pc_viewport_get_visible (viewport).end_ns, ==, zoomed.end_ns);
  g_assert_false (pc_rows_is_shown (pc_document_get_rows (document), "event/instructions"));
  fixture_wait_for_text (window, "<i>host · 2 CPUs · 299 ms");
  fixture_reset ();
}

static void
test_truncated (void)
{
  g_autofree char *path = fixture_write ("truncated.data", 1000);
  PcWindow *window = fixture_open (path);
  PcDocument *document = pc_window_get_document (window);
  GtkWidget *notice;
  const char *problem;

  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "notice"));
  g_assert_no_errno (truncate (path, 50001));
  pc_ui_key ("w");
  g_assert_cmpuint (fixture_get_cycles (window), ==, 1000 * FIXTURE_ROUND_CYCLES);

  reload (window);
  problem = pc_test_find_problem (pc_document_get_recording (document), "truncated");
  notice = fixture_wait_for_id (window, "notice");
  g_assert_nonnull (pc_ui_find_text (notice, problem));

  pc_ui_key ("ctrl+F9");
  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "tab_host"));
  pc_ui_click (pc_ui_find_text (notice, "Details"));
  fixture_wait_for_text (fixture_wait_for_id (window, "tab_host"), problem);
  pc_ui_screenshot (GTK_WINDOW (window), "truncated");
  pc_ui_click (pc_ui_find_text (notice, "Dismiss"));
  g_assert_false (gtk_widget_get_visible (notice));
  fixture_reset ();
}

static void
test_deleted (void)
{
  g_autofree char *path = fixture_write ("<b>deleted&.data", 100);
  PcWindow *window = fixture_open (path);

  g_assert_no_errno (g_unlink (path));
  pc_ui_key ("F5");
  pc_ui_wait_for (ADW_IS_MESSAGE_DIALOG (pc_ui_front_window ()));
  fixture_wait_for_text (pc_ui_front_window (), "Cannot Reload");
  pc_ui_screenshot (pc_ui_front_window (), "cannot-reload");
  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_front_window () == GTK_WINDOW (window));
  g_assert_cmpuint (fixture_get_cycles (window), ==, 100 * FIXTURE_ROUND_CYCLES);
  fixture_wait_for_id (window, "sidebar");
  fixture_reset ();
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/reload/replaced", test_replaced);
  g_test_add_func ("/reload/truncated", test_truncated);
  g_test_add_func ("/reload/deleted", test_deleted);
  return g_test_run ();
}
