#include "config.h"

#include "model/view/pc-rows.h"
#include "model/view/pc-viewport.h"

#define assert_range(range, start, end)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpint ((range).start_ns, ==, start);                                                 \
    g_assert_cmpint ((range).end_ns, ==, end);                                                     \
  }                                                                                                \
  G_STMT_END

static void
count (guint *n_calls)
{
  (*n_calls)++;
}

static void
test_zoom_keeps_anchor (void)
{
  g_autoptr (PcViewport) viewport = pc_viewport_new ((PcRange){ 1000, 9000 });

  pc_viewport_zoom (viewport, 4, 3000); /* a quarter of the way along */
  assert_range (pc_viewport_get_visible (viewport), 2500, 4500);
  pc_viewport_zoom (viewport, 0.5, 3000);
  assert_range (pc_viewport_get_visible (viewport), 2000, 6000);
  pc_viewport_zoom (viewport, 1e-30, 3000);
  assert_range (pc_viewport_get_visible (viewport), 1000, 9000);
  pc_viewport_zoom (viewport, 1e30, 5000);
  assert_range (pc_viewport_get_visible (viewport), 4990, 5010);
}

static void
test_pan_stops_at_ends (void)
{
  g_autoptr (PcViewport) viewport = pc_viewport_new ((PcRange){ 0, PC_TIME_MAX });
  guint n_changes = 0;

  pc_viewport_set_visible (viewport, (PcRange){ 100, 300 });
  g_signal_connect_swapped (viewport, "visible-changed", G_CALLBACK (count), &n_changes);
  pc_viewport_pan (viewport, G_MININT64);
  assert_range (pc_viewport_get_visible (viewport), 0, 200);
  pc_viewport_pan (viewport, -1);
  g_assert_cmpuint (n_changes, ==, 1);
  pc_viewport_pan (viewport, G_MAXINT64);
  assert_range (pc_viewport_get_visible (viewport), PC_TIME_MAX - 200, PC_TIME_MAX);
  pc_viewport_reveal (viewport, 5000);
  assert_range (pc_viewport_get_visible (viewport), 4900, 5100);
  pc_viewport_reveal (viewport, 5099);
  assert_range (pc_viewport_get_visible (viewport), 4900, 5100);
}

static void
test_new_extent (void)
{
  g_autoptr (PcViewport) viewport = pc_viewport_new ((PcRange){ 0, 1000 });

  pc_viewport_set_extent (viewport, (PcRange){ 0, 2000 });
  assert_range (pc_viewport_get_visible (viewport), 0, 2000);

  pc_viewport_set_visible (viewport, (PcRange){ 1500, 1900 });
  pc_viewport_set_selection (viewport, (PcRange){ 900, 1600 });
  pc_viewport_pick (viewport, 1700, 3);
  pc_viewport_set_extent (viewport, (PcRange){ 0, 1000 });
  assert_range (pc_viewport_get_visible (viewport), 600, 1000);
  assert_range (pc_viewport_get_selection (viewport), 900, 1000);
  g_assert_cmpint (pc_viewport_get_pick (viewport, NULL), ==, PC_TIME_NONE);

  pc_viewport_set_extent (viewport, (PcRange){ 0, 1 });
  assert_range (pc_viewport_get_visible (viewport), 0, 1);
  g_assert_false (pc_viewport_has_selection (viewport));
  assert_range (pc_viewport_get_selection (viewport), 0, 1);
}

/* Rows are separated by spaces, and overlays joined by "+". */
static void
assert_rows (PcRows *rows, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (rows)); i++)
    {
      g_autofree char *ids =
          g_strjoinv ("+", (char **) pc_row_get_track_ids (pc_rows_get (rows, i)));

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", ids);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_rows (void)
{
  g_autoptr (PcRows) rows = pc_rows_new ();
  guint n_changes = 0;

  for (const char *id = "a\0b\0c\0d\0a\0"; *id != '\0'; id += 2)
    pc_rows_set_shown (rows, id, TRUE);
  assert_rows (rows, "a b c d");
  pc_rows_move (rows, pc_rows_get (rows, 0), 99);
  assert_rows (rows, "b c d a");
  pc_rows_overlay (rows, pc_rows_get (rows, 1), pc_row_get_track_id (pc_rows_get (rows, 0)));
  pc_rows_overlay (rows, pc_rows_get (rows, 0), "e");
  assert_rows (rows, "c+b+e d a");
  g_assert_true (pc_rows_is_shown (rows, "e"));
  pc_rows_set_shown (rows, "c", FALSE);
  assert_rows (rows, "b+e d a");
  pc_rows_separate (rows, pc_rows_get (rows, 0));
  assert_rows (rows, "b e d a");

  g_signal_connect_swapped (rows, "changed", G_CALLBACK (count), &n_changes);
  pc_row_set_settings (pc_rows_get (rows, 2), &(PcRowSettings){ .height = 90 });
  g_assert_cmpuint (n_changes, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/zoom-keeps-anchor", test_zoom_keeps_anchor);
  g_test_add_func ("/viewport/pan-stops-at-ends", test_pan_stops_at_ends);
  g_test_add_func ("/viewport/new-extent", test_new_extent);
  g_test_add_func ("/rows/arrange", test_rows);
  return g_test_run ();
}
