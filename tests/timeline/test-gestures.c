/* Zooms, pans, points and selects with real input. */

#include "config.h"

#include "app/timeline/pc-overview.h"
#include "pc-timeline-fixture.h"

/* Within two pixels of the whole recording's view. */
#define assert_near(time_ns, ms) g_assert_cmpfloat_with_epsilon ((double) (time_ns) / MS, ms, 4.1)

static void
assert_range (PcRange range, double start_ms, double end_ms)
{
  assert_near (range.start_ns, start_ms);
  assert_near (range.end_ns, end_ms);
}

static void
assert_visible (Fixture *self, double start_ms, double end_ms)
{
  assert_range (pc_viewport_get_visible (self->viewport), start_ms, end_ms);
}

static void
click_with (const char *modifier, const char *button)
{
  pc_ui_xdotool ("keydown", modifier, "click", button, "keyup", modifier, NULL);
}

static void
test_zoom (Fixture *self)
{
  fixture_point (self, 0, PC_ALL_LANES, 250);
  click_with ("ctrl", "4");
  assert_visible (self, 500 - 500 / 1.3, 500 + 1500 / 1.3);
  assert_near (pc_viewport_get_cursor_ns (self->viewport), 500);
  click_with ("ctrl", "5");
  assert_visible (self, 0, 2000);

  pc_ui_key ("w");
  assert_visible (self, 500 - 500 / 1.5, 1500);
  pc_ui_key ("ctrl+plus");
  pc_ui_key ("s");
  assert_visible (self, 500 - 500 / 1.5, 1500);
  pc_ui_key ("ctrl+minus");
  assert_visible (self, 0, 2000);
  pc_ui_click (pc_ui_find_text (self->timeline, "Zoom In"));
  assert_visible (self, 1000 - 1000 / 1.5, 1000 + 1000 / 1.5);
  pc_ui_key ("ctrl+0");
  assert_visible (self, 0, 2000);
}

static void
test_pan (Fixture *self)
{
  GtkWidget *row = GTK_WIDGET (fixture_get_view (self, 0));

  pc_viewport_set_visible (self->viewport, (PcRange){ 500 * MS, 1500 * MS });
  pc_ui_drag (row, GDK_BUTTON_MIDDLE, fixture_get_share (self, 600), fixture_get_share (self, 400),
              0.5);
  assert_visible (self, 700, 1700);
  pc_ui_xdotool ("keydown", "shift", NULL);
  pc_ui_drag (row, GDK_BUTTON_PRIMARY, fixture_get_share (self, 400), fixture_get_share (self, 700),
              0.5);
  pc_ui_xdotool ("keyup", "shift", NULL);
  assert_visible (self, 400, 1400);
  g_assert_false (pc_viewport_has_selection (self->viewport));

  click_with ("shift", "5");
  assert_visible (self, 460, 1460);
  pc_ui_xdotool ("click", "6", NULL); /* sideways */
  assert_visible (self, 400, 1400);
  pc_ui_key ("d");
  pc_ui_key ("Right");
  assert_visible (self, 600, 1600);
  pc_ui_key ("a");
  pc_ui_key ("Left");
  assert_visible (self, 400, 1400);
  pc_ui_key ("End");
  assert_visible (self, 1000, 2000);
  pc_ui_key ("Home");
  assert_visible (self, 0, 1000);
}

static void
drag_overview (Fixture *self, double from_x, double to_x)
{
  pc_ui_drag (pc_ui_find_type (self->timeline, PC_TYPE_OVERVIEW), GDK_BUTTON_PRIMARY,
              fixture_get_share (self, from_x), fixture_get_share (self, to_x), 0.5);
}

static void
test_overview (Fixture *self)
{
  drag_overview (self, 100, 300);
  assert_visible (self, 200, 600);
  drag_overview (self, 200, 500);
  assert_visible (self, 800, 1200);
  drag_overview (self, 600, 900);
  assert_visible (self, 800, 1800);
  drag_overview (self, 300, 300);
  assert_visible (self, 100, 1100);
}

static void
test_select (Fixture *self)
{
  PcRowView *view = fixture_get_view (self, 0);

  assert_described (view, "4.50 M/s over the view");
  pc_ui_drag (GTK_WIDGET (view), GDK_BUTTON_PRIMARY, fixture_get_share (self, 800),
              fixture_get_share (self, 600), 0.5);
  assert_range (pc_viewport_get_selection (self->viewport), 1200, 1600);
  g_assert_cmpint (pc_viewport_get_pick (self->viewport, NULL), ==, PC_TIME_NONE);

  /* By its end, and past the plot's. */
  pc_ui_drag (GTK_WIDGET (view), GDK_BUTTON_PRIMARY, fixture_get_share (self, 800),
              fixture_get_share (self, 1002), 0.5);
  assert_range (pc_viewport_get_selection (self->viewport), 1200, 2000);
  assert_described (view, "4.00 M/s over the selection");

  pc_ui_key ("f");
  assert_visible (self, 1200, 2000);
  pc_ui_key ("ctrl+0");
  pc_ui_key ("Return");
  assert_visible (self, 1200, 2000);
  pc_ui_key ("Escape");
  g_assert_false (pc_viewport_has_selection (self->viewport));
}

static void
test_point_and_pick (Fixture *self)
{
  gint32 cpu;

  pc_ui_click (pc_ui_find_text (self->timeline, "Show Each CPU"));
  fixture_point (self, 0, 2, 250);
  assert_described (fixture_get_view (self, 0), "5.00 M/s at 0.500 s");
  assert_described (fixture_get_view (self, 1), "8.50 M/s at 0.500 s");
  pc_ui_press_and_release ();
  assert_near (pc_viewport_get_pick (self->viewport, &cpu), 500);
  g_assert_cmpint (cpu, ==, 2);
  pc_ui_screenshot (GTK_WINDOW (self->window), "timeline-pick");

  pc_ui_move (self->timeline, 0.01, 0.01);
  g_assert_cmpint (pc_viewport_get_cursor_ns (self->viewport), ==, PC_TIME_NONE);

  /* As a table does it. */
  pc_viewport_set_visible (self->viewport, (PcRange){ 0, 200 * MS });
  pc_viewport_pick (self->viewport, 1500 * MS, 1);
  assert_visible (self, 1400, 1600);
}

static void
test_keyboard_alone (Fixture *self)
{
  PcRowView *view = fixture_get_view (self, 0);
  gint32 cpu;

  g_assert_true (gtk_widget_grab_focus (self->timeline));
  gtk_test_accessible_assert_property (view, GTK_ACCESSIBLE_PROPERTY_LABEL, "event/cycles");
  pc_ui_key ("e");
  pc_ui_key ("Down");
  pc_ui_key ("ctrl+Left");
  assert_described (view, "CPU 0: 0/s at 1.000 s");
  pc_ui_key ("ctrl+Left");
  assert_described (view, "CPU 0: 1.00 M/s at 0.988 s");
  pc_ui_key ("space");
  g_assert_cmpint (pc_viewport_get_pick (self->viewport, &cpu), ==, 988 * MS);
  g_assert_cmpint (cpu, ==, 0);

  for (int i = 0; i < 3; i++)
    pc_ui_key ("shift+Right");
  pc_ui_key ("shift+Left");
  assert_range (pc_viewport_get_selection (self->viewport), 988, 1012);

  for (int i = 0; i < 3; i++)
    pc_ui_key ("Down");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (fixture_get_view (self, 1))));
}

static void
test_buckets_and_clock (Fixture *self)
{
  g_assert_nonnull (pc_ui_find_text (self->timeline, "Buckets: 5 ms"));
  g_assert_cmpint (pc_viewport_get_bucket_ns (self->viewport), ==, 5 * MS);

  pc_ui_click (pc_ui_find_text (self->timeline, "Bucket Width"));
  pc_ui_wait_for (pc_ui_find_id (self->timeline, "microseconds") != NULL);
  pc_ui_click (pc_ui_find_id (self->timeline, "microseconds"));
  pc_ui_wait_for (pc_ui_find_text (self->timeline, "Buckets: 5 µs, drawn as 2.5 ms") != NULL);
  g_assert_cmpint (pc_viewport_get_fixed_bucket_ns (self->viewport), ==, 5000);
  pc_ui_screenshot (GTK_WINDOW (self->window), "timeline-buckets");
  pc_ui_click (pc_ui_find_id (self->timeline, "follows"));
  g_assert_cmpint (pc_viewport_get_fixed_bucket_ns (self->viewport), ==, 0);
  pc_ui_key ("Escape");

  pc_ui_wait_for (pc_ui_find_type (self->timeline, GTK_TYPE_POPOVER) == NULL);
  pc_ui_click (pc_ui_find_id (self->timeline, "clock_button"));
  pc_ui_wait_for (pc_ui_find_text (self->timeline, "perf’s Clock") != NULL);
  g_assert_false (gtk_widget_is_sensitive (pc_ui_find_text (self->timeline, "Wall Clock")));
  pc_ui_click (pc_ui_find_text (self->timeline, "perf’s Clock"));
  g_assert_cmpint (pc_viewport_get_clock (self->viewport), ==, PC_CLOCK_PERF);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/timeline/zoom", test_zoom);
  fixture_add ("/timeline/pan", test_pan);
  fixture_add ("/timeline/overview", test_overview);
  fixture_add ("/timeline/select", test_select);
  fixture_add ("/timeline/point-and-pick", test_point_and_pick);
  fixture_add ("/timeline/keyboard-alone", test_keyboard_alone);
  fixture_add ("/timeline/buckets-and-clock", test_buckets_and_clock);
  return g_test_run ();
}
