#include "config.h"

#include <string.h>

#include "app/table/pc-data-table.h"
#include "app/pc-tab.h"
#include "model/pc-sketch.h"
#include "support/pc-test-ui.h"

#define N_MANY_THREADS 100000

typedef struct
{
  PcDocument *document;
  GtkWidget *window;
  GtkWidget *tab;
} Scene;

/* Takes over the session. */
static Scene
open_scene (PcSession *session, int width)
{
  Scene self = { pc_document_new (session), gtk_window_new () };

  g_object_unref (session);
  self.tab = pc_selection_tab.create (self.document);
  gtk_window_set_child (GTK_WINDOW (self.window), self.tab);
  gtk_window_set_default_size (GTK_WINDOW (self.window), width, 240);
  pc_ui_show (GTK_WINDOW (self.window));
  return self;
}

static void
scene_clear (Scene *self)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  g_object_unref (self->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static gboolean
shows (const Scene *self, const char *text)
{
  g_autofree char *tables = pc_selection_tab.copy_table (self->tab);

  return strstr (tables, text) != NULL;
}

static GtkWidget *
find_cell (GtkWidget *widget, const char *text)
{
  GtkWidget *found = NULL;

  if (GTK_IS_INSCRIPTION (widget) && gtk_widget_get_mapped (widget)
      && g_strcmp0 (gtk_inscription_get_text (GTK_INSCRIPTION (widget)), text) == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_cell (child, text);
  return found;
}

static void
click (const Scene *self, const char *text)
{
  pc_ui_wait_for (pc_ui_find_text (self->tab, text) != NULL);
  pc_ui_click (pc_ui_find_text (self->tab, text));
}

static void
click_cell (const Scene *self, const char *text)
{
  g_autoptr (PcFilter) before = g_object_ref (pc_document_get_filter (self->document));

  pc_ui_wait_for (find_cell (self->tab, text) != NULL);
  pc_ui_settle ();
  pc_ui_click (find_cell (self->tab, text));
  pc_ui_wait_for (pc_document_get_filter (self->document) != before);
}

static void
select_seconds (const Scene *self, double start_s, double end_s)
{
  pc_viewport_set_selection (pc_document_get_viewport (self->document),
                             (PcRange){ start_s * PC_NS_PER_SECOND, end_s * PC_NS_PER_SECOND });
}

static void
test_follows_selection (void)
{
  g_auto (Scene) scene = open_scene (pc_sketch_build_run ("cc1", 200, 125), 1400);

  pc_viewport_set_bucket_ns (pc_document_get_viewport (scene.document), PC_NS_PER_SECOND / 10);
  pc_ui_wait_for (shows (&scene, "event/cycles\t1500000\t750 k/s\t750 k/s\t250 k/s over 100 ms\t"
                                 "1.25 M/s over 100 ms\n"));
  g_assert_true (shows (&scene, "make (100)\t66.7 %\t1000000\t0.500\n"
                                "cc1 (200)\t33.3 %\t500000\t2\n"));
  pc_ui_screenshot (GTK_WINDOW (scene.window), "selection");

  for (int step = 1; step <= 50; step++)
    select_seconds (&scene, 1, 1 + step / 100.0);
  pc_ui_wait_for (shows (&scene, "IPC\ncc1 (200)\t100 %\t125000\t2\n"));
  g_assert_nonnull (find_cell (scene.tab, "125 k"));
  g_assert_null (find_cell (scene.tab, "make (100)"));
  g_assert_nonnull (pc_ui_find_text (scene.tab, "500 ms selected"));

  pc_rows_set_shown (pc_document_get_rows (scene.document), "event/cycles", FALSE);
  pc_ui_wait_for (!shows (&scene, "event/cycles"));
}

static void
test_sorts_and_filters (void)
{
  g_auto (Scene) scene = open_scene (pc_sketch_build_run ("=<b>&", 200, 125), 560);
  PcFilter *filter;

  click (&scene, "Threads");
  pc_ui_wait_for (shows (&scene, "IPC\nmake (100)"));
  g_assert_false (shows (&scene, "\n=<b>"));
  click (&scene, "Share");
  pc_ui_wait_for (shows (&scene, "(201)\t16.7 %\t250000\t2\nmake (100)"));
  pc_ui_screenshot (GTK_WINDOW (scene.window), "selection-narrow");

  click_cell (&scene, "=<b>& (201)");
  pc_ui_wait_for (shows (&scene, "(201)\t100 %"));
  click (&scene, "CPUs");
  click_cell (&scene, "CPU 2");
  filter = pc_document_get_filter (scene.document);
  g_assert_cmpstr (pc_filter_get (filter, PC_FILTER_TID), ==, "201");
  g_assert_cmpstr (pc_filter_get (filter, PC_FILTER_CPU), ==, "2");

  click (&scene, "Tracks");
  pc_ui_wait_for (shows (&scene, "event/instructions\t500000\t"));
}

static void
test_compares (void)
{
  g_auto (Scene) scene = open_scene (pc_sketch_build_run ("cc1", 200, 125), 800);
  g_autoptr (PcSession) baseline = pc_sketch_build_run ("cc1", 300, 100);

  pc_document_set_baseline (scene.document, baseline);
  select_seconds (&scene, 1, 2);
  pc_ui_wait_for (shows (&scene, "event/cycles\t250000\t200000\t+25.0 %"));
  pc_ui_screenshot (GTK_WINDOW (scene.window), "selection-baseline");

  pc_document_set_baseline_offset_ns (scene.document, PC_NS_PER_SECOND);
  pc_ui_wait_for (shows (&scene, "event/cycles\t250000\t1200000\t-79.2 %"));
  pc_document_set_baseline_offset_ns (scene.document, 5 * PC_NS_PER_SECOND);
  pc_ui_wait_for (shows (&scene, "event/cycles\t250000\t–\t–"));
  g_assert_true (shows (&scene, "Not in the baseline."));
}

static void
test_says_what_is_unknown (void)
{
  PcSketch *sketch = pc_sketch_new (100);
  g_auto (Scene) scene = { 0 };
  g_autoptr (PcFilter) filter = NULL;

  pc_sketch_counter (sketch, "event/cycles", NULL);
  pc_sketch_point (sketch, 0, 0, 5, PC_TASK_UNKNOWN);
  pc_sketch_gap (sketch, 0, (PcRange){ 50, 100 });
  scene = open_scene (pc_sketch_finish (sketch), 1400);
  filter = pc_filter_with (pc_document_get_filter (scene.document), PC_FILTER_PID, "1", NULL);
  pc_document_set_filter (scene.document, filter);
  pc_ui_wait_for (
      shows (&scene, "Not filtered by process or thread. 50.0 % in gaps: samples lost."));
  g_assert_true (shows (&scene, "CPU 0\t100 %\t5\n"));

  click (&scene, "Processes");
  pc_ui_wait_for (pc_ui_find_id (scene.tab, "empty") != NULL);
  pc_ui_screenshot (GTK_WINDOW (scene.window), "selection-unknown");
  pc_viewport_set_selection (pc_document_get_viewport (scene.document), (PcRange){ 60, 70 });
  pc_ui_wait_for (shows (&scene, "event/cycles\t–\t–"));
}

static void
test_many_threads (void)
{
  PcSketch *sketch = pc_sketch_new (N_MANY_THREADS);
  g_auto (Scene) scene = { 0 };

  pc_sketch_counter (sketch, "event/cycles", NULL);
  for (gint32 tid = 1; tid <= N_MANY_THREADS; tid++)
    pc_sketch_point (sketch, 0, tid - 1, tid, pc_sketch_task (sketch, 1, tid, "t"));
  scene = open_scene (pc_sketch_finish (sketch), 560);

  click (&scene, "Threads");
  pc_ui_wait_for (find_cell (scene.tab, "t (100000)") != NULL);
  click (&scene, "Thread");
  pc_ui_wait_for (find_cell (scene.tab, "t (2)") != NULL);
  g_assert_true (shows (&scene, "90000 more rows"));

  /* The scene closes while this is at work. */
  click (&scene, "Thread");
  pc_viewport_set_selection (pc_document_get_viewport (scene.document), (PcRange){ 5, 90000 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/selection/many-threads", test_many_threads);
  g_test_add_func ("/selection/follows-selection", test_follows_selection);
  g_test_add_func ("/selection/sorts-and-filters", test_sorts_and_filters);
  g_test_add_func ("/selection/compares", test_compares);
  g_test_add_func ("/selection/says-what-is-unknown", test_says_what_is_unknown);
  return g_test_run ();
}
