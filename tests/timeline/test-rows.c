/* Arranges rows and changes their settings with real input. */

#include "config.h"

#include "pc-timeline-fixture.h"

static void
choose (Fixture *self, const char *label)
{
  pc_ui_wait_for (pc_ui_find_text (self->timeline, label) != NULL);
  pc_ui_click (pc_ui_find_text (self->timeline, label));
}

static void
choose_in_menu (Fixture *self, const char *label)
{
  pc_ui_wait_for (pc_ui_find_type (self->timeline, GTK_TYPE_POPOVER) == NULL);
  choose (self, "Track Menu");
  choose (self, label);
}

static const PcChart *
get_chart (Fixture *self)
{
  return pc_row_view_get_chart (fixture_get_view (self, 0));
}

static void
assert_first (Fixture *self, const char *id)
{
  g_assert_cmpstr (pc_row_get_track_id (pc_rows_get (self->rows, 0)), ==, id);
  g_assert_cmpstr (pc_track_get_id (get_chart (self)->track), ==, id);
}

static void
test_menu (Fixture *self)
{
  choose_in_menu (self, "Running Total");
  pc_ui_move (self->timeline, 0.01, 0.01);
  assert_described (fixture_get_view (self, 0), "9.00 M over the view");
  choose_in_menu (self, "Stack by Process");
  pc_ui_wait_for (get_chart (self)->processes != NULL);
  g_assert_cmpuint (pc_track_get_n_parts (get_chart (self)->processes), ==, 2);
  choose_in_menu (self, "Logarithmic Range");
  g_assert_cmpint (fixture_get_settings (self, 0).y_range, ==, PC_Y_LOGARITHMIC);
  pc_ui_screenshot (GTK_WINDOW (self->window), "timeline-menu");

  fixture_point (self, 0, PC_ALL_LANES, 500);
  pc_ui_xdotool ("click", "3", NULL);
  choose (self, "Hide");
  assert_first (self, "event/instructions");
}

static void
test_fixed_range (Fixture *self)
{
  choose_in_menu (self, "Fixed Range…");
  pc_ui_wait_for (pc_ui_find_id (self->timeline, "top") != NULL);
  g_assert_nonnull (pc_ui_find_text (self->timeline, "M/s"));
  g_assert_cmpfloat_with_epsilon (fixture_get_settings (self, 0).y_max, 6e6, 1);
  pc_ui_settle ();
  pc_ui_key ("ctrl+a");
  pc_ui_type ("4.5\t");
  g_assert_cmpfloat_with_epsilon (fixture_get_settings (self, 0).y_max, 4.5e6, 1);
  pc_ui_key ("ctrl+a");
  pc_ui_type ("7");
  pc_ui_key ("Return");
  pc_ui_screenshot (GTK_WINDOW (self->window), "timeline-range");
  pc_ui_wait_for (pc_ui_find_id (self->timeline, "warning") != NULL);
  g_assert_cmpfloat (fixture_get_settings (self, 0).y_min, ==, 0);
  pc_ui_key ("Escape");
  pc_ui_wait_for (gtk_widget_is_focus (GTK_WIDGET (fixture_get_view (self, 0))));
}

static void
test_overlay (Fixture *self)
{
  gtk_widget_grab_focus (self->timeline);
  pc_ui_key ("shift+F10");
  pc_ui_wait_for (pc_ui_find_text (self->timeline, "Overlay With") != NULL);
  choose (self, "Overlay With");
  pc_ui_wait_for (pc_ui_find_text (self->timeline, "Hide") == NULL);
  pc_ui_click (
      pc_ui_find_text (pc_ui_find_type (self->timeline, GTK_TYPE_POPOVER), "event/instructions"));
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (self->rows)), ==, 1);
  g_assert_true (pc_row_has_track (pc_rows_get (self->rows, 0), "event/instructions"));
  pc_ui_screenshot (GTK_WINDOW (self->window), "timeline-overlay");
  choose_in_menu (self, "Separate Overlays");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (self->rows)), ==, 2);
}

static void
drag_down (GtkWidget *widget, double y, const char *pixels)
{
  pc_ui_move (widget, 0.05, y);
  pc_ui_xdotool ("mousedown", "1", NULL);
  pc_ui_xdotool ("mousemove_relative", "--", "0", pixels, NULL);
  pc_ui_xdotool ("mousemove_relative", "1", "0", NULL);
  pc_ui_xdotool ("mouseup", "1", NULL);
}

static void
test_reorder_and_resize (Fixture *self)
{
  GtkWidget *cycles = GTK_WIDGET (fixture_get_view (self, 0));
  int height = gtk_widget_get_height (cycles);

  drag_down (cycles, 0.5, "300");
  assert_first (self, "event/instructions");
  pc_ui_key ("alt+Up");
  assert_first (self, "event/cycles");

  drag_down (cycles, (height - 2.0) / height, "-100");
  g_assert_cmpfloat_with_epsilon (gtk_widget_get_height (cycles), height - 100, 2.5);
  height = gtk_widget_get_height (cycles);
  pc_ui_key ("ctrl+Down");
  pc_ui_wait_for (gtk_widget_get_height (cycles) == height + 24);
}

static void
test_empty (Fixture *self)
{
  gtk_widget_grab_focus (self->timeline);
  pc_ui_key ("Delete");
  pc_ui_key ("Delete");
  pc_ui_wait_for (pc_ui_find_text (self->timeline, "No Tracks Are Shown") != NULL);
  choose (self, "Show the Main Tracks");
  pc_ui_wait_for (pc_ui_find_type (self->timeline, PC_TYPE_ROW_VIEW) != NULL);
}

static void
find_textures (GskRenderNode *node, GPtrArray *textures)
{
  GskRenderNodeType type = gsk_render_node_get_node_type (node);

  if (type == GSK_TEXTURE_NODE)
    g_ptr_array_add (textures, g_object_ref (gsk_texture_node_get_texture (node)));
  else if (type == GSK_TRANSFORM_NODE)
    find_textures (gsk_transform_node_get_child (node), textures);
  for (guint i = 0; type == GSK_CONTAINER_NODE && i < gsk_container_node_get_n_children (node); i++)
    find_textures (gsk_container_node_get_child (node, i), textures);
}

/* The first row's picture of its lanes. */
static GdkTexture *
get_lanes_texture (Fixture *self)
{
  g_autoptr (GPtrArray) textures = g_ptr_array_new_with_free_func (g_object_unref);
  GtkWidget *view = GTK_WIDGET (fixture_get_view (self, 0));
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GskRenderNode *node;

  GTK_WIDGET_GET_CLASS (view)->snapshot (view, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  find_textures (node, textures);
  gsk_render_node_unref (node);
  for (guint i = 0; i < textures->len; i++)
    if (gdk_texture_get_width (g_ptr_array_index (textures, i)) < 1000) /* an icon */
      g_ptr_array_remove_index (textures, i--);
  return g_ptr_array_steal_index (textures, textures->len - 1);
}

static void
test_many_cpus (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 512);
  g_autoptr (GdkTexture) before = NULL;
  g_autoptr (GdkTexture) after = NULL;
  Fixture self;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ .sample_type = PC_BUILD_USUAL_FIELDS });
  for (int i = 0; i < 512 * 10; i++)
    pc_builder_sample (builder, (PcOrigin){ 0, MS + i * MS / 10, i % 512, 1, 1 },
                       &(PcSampleFields){ .period = 1000 });
  fixture_open (&self, pc_test_load_built (builder), (const char *[]){ "event/cycles", NULL });
  choose (&self, "Show Each CPU");
  g_assert_cmpuint (pc_chart_get_n_lanes (get_chart (&self)), ==, 512);

  /* Only the lanes in view are painted, and not again while the pointer moves. */
  before = get_lanes_texture (&self);
  g_assert_cmpint (gdk_texture_get_height (before), <, 700);
  fixture_point (&self, 0, 3, 100);
  fixture_point (&self, 0, 5, 700);
  after = get_lanes_texture (&self);
  g_assert_true (after == before);
  fixture_close (&self);
}

static void
test_thread_lanes (void)
{
  PcSketch *sketch = pc_sketch_new (100 * MS);
  guint32 tasks[] = { pc_sketch_task (sketch, 7, 7, "idle"),
                      pc_sketch_task (sketch, 7, 8, "<b>&") };
  Fixture self;

  pc_sketch_counter (sketch, "event/faults", NULL);
  for (int ms = 0; ms < 100; ms++)
    pc_sketch_point (sketch, -1, ms * MS, ms % 2 == 0 ? 1 : 9, tasks[ms % 2]);
  fixture_open (&self, pc_sketch_finish (sketch), (const char *[]){ "event/faults", NULL });
  gtk_widget_grab_focus (self.timeline);
  pc_ui_key ("e");
  pc_ui_wait_for (pc_chart_get_n_lanes (get_chart (&self)) == 2);
  pc_ui_key ("Down");
  assert_described (fixture_get_view (&self, 0), "<b>& (8): 4.50 k/s over the view");
  pc_ui_screenshot (GTK_WINDOW (self.window), "timeline-threads");

  /* Closes while a split is on its way. */
  pc_row_set_settings (pc_rows_get (self.rows, 0), &(PcRowSettings){ .by_process = TRUE });
  fixture_close (&self);
}

static void
test_new_row_is_revealed (Fixture *self)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (pc_ui_find_id (self->timeline, "scroller")));

  pc_row_set_settings (pc_rows_get (self->rows, 0), &(PcRowSettings){ .height = 900 });
  pc_ui_settle ();
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 0);

  pc_rows_set_shown (self->rows, "metric/ipc", TRUE);
  pc_ui_wait_for (gtk_adjustment_get_value (scroll) > 0);
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll), ==,
                     gtk_adjustment_get_upper (scroll));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/rows/menu", test_menu);
  fixture_add ("/rows/fixed-range", test_fixed_range);
  fixture_add ("/rows/overlay", test_overlay);
  fixture_add ("/rows/reorder-and-resize", test_reorder_and_resize);
  fixture_add ("/rows/new-row-is-revealed", test_new_row_is_revealed);
  fixture_add ("/rows/empty", test_empty);
  g_test_add_func ("/rows/many-cpus", test_many_cpus);
  g_test_add_func ("/rows/thread-lanes", test_thread_lanes);
  return g_test_run ();
}
