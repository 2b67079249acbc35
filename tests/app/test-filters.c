/* Filters, the baseline and their chips. */

#include "config.h"

#include "pc-window-fixture.h"

#define N_ROUNDS 100

static GtkWidget *
open_popover (PcWindow *window, const char *button_id)
{
  GtkWidget *button = fixture_wait_for_id (window, button_id);

  pc_ui_click (button);
  pc_ui_wait_for (pc_ui_find_type (button, GTK_TYPE_LIST_VIEW) != NULL);
  return pc_ui_find_type (button, GTK_TYPE_POPOVER);
}

static void
test_cpus (void)
{
  g_autofree char *path = fixture_write ("cpus.data", N_ROUNDS);
  PcWindow *window = fixture_open (path);
  GtkWidget *popover = open_popover (window, "cpu_button");

  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "chip_bar"));
  pc_ui_click (fixture_wait_for_text (popover, "CPU 1"));
  g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_MARKUP_CYCLES);
  pc_ui_click (fixture_wait_for_text (popover, "CPU 0"));
  fixture_wait_for_text (window, "CPUs 0-1");
  pc_ui_click (fixture_wait_for_text (popover, "CPU 1"));
  g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_MAKE_CYCLES);
  pc_ui_screenshot (GTK_WINDOW (window), "cpu-filter");

  pc_ui_click (fixture_wait_for_text (popover, "Show All"));
  g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_ROUND_CYCLES);
  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "chip_bar"));
  fixture_reset ();
}

static void
test_tasks (void)
{
  static const char *const cases[][3] = {
    { "Name", "<b>&", "Remove “Named <b>&”" },
    { "Process", "<b>& (200)", "Remove “Process <b>& (200)”" },
    { "Thread", "<b>& (200)", "Remove “Thread <b>& (200)”" },
  };
  g_autofree char *path = fixture_write ("tasks.data", N_ROUNDS);
  PcWindow *window = fixture_open (path);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GtkWidget *popover = open_popover (window, "task_button");
      GtkWidget *busiest;

      pc_ui_click (fixture_wait_for_text (popover, cases[i][0]));
      fixture_wait_for_text (popover, cases[i][1]);
      busiest = pc_ui_find_type (popover, GTK_TYPE_INSCRIPTION);
      g_assert_true (
          g_str_has_prefix (gtk_inscription_get_text (GTK_INSCRIPTION (busiest)), "make"));
      pc_ui_click (fixture_wait_for_text (popover, cases[i][1]));
      g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_MARKUP_CYCLES);
      pc_ui_screenshot (GTK_WINDOW (window), "task-filter");
      pc_ui_key ("Escape");
      pc_ui_click (fixture_wait_for_text (window, cases[i][2]));
      g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_ROUND_CYCLES);
    }
  fixture_reset ();
}

/* Thread N runs on CPU N % 512 and has one sample of one cycle. */
static char *
write_big_machine (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 512);

  pc_builder_add_event (builder, "cycles", &(PcAttr){ .sample_type = PC_BUILD_USUAL_FIELDS });
  for (gint32 tid = 1; tid <= 100000; tid++)
    pc_builder_sample (builder, (PcOrigin){ 0, FIXTURE_START_NS + tid * 1000, tid % 512, 1, tid },
                       &(PcSampleFields){ .period = 1 });
  return pc_test_write (builder, "big.data");
}

static void
test_big_machine (void)
{
  g_autofree char *path = write_big_machine ();
  PcWindow *window = fixture_open (path);
  GtkWidget *popover;

  open_popover (window, "cpu_button");
  pc_ui_type ("159,510-511");
  pc_ui_key ("Return");
  fixture_wait_for_text (window, "CPUs 159,510-511");
  g_assert_cmpuint (fixture_get_cycles (window), ==, 196 + 195 + 195);
  pc_ui_click (fixture_wait_for_text (window, "Remove “CPUs 159,510-511”"));

  popover = open_popover (window, "task_button");
  pc_ui_click (fixture_wait_for_text (popover, "Thread"));
  fixture_wait_for_text (popover, ":1 (1)");
  pc_ui_type ("(9999");
  pc_ui_key ("Return");
  fixture_wait_for_text (window, "11 threads");
  g_assert_cmpuint (fixture_get_cycles (window), ==, 11);
  fixture_reset ();
}

static void
test_compare (void)
{
  g_autofree char *path = fixture_write ("after.data", N_ROUNDS);
  g_autofree char *baseline_path = fixture_write ("<b>before&.data", 60);
  PcWindow *window = fixture_open (path);
  PcDocument *document = pc_window_get_document (window);

  pc_ui_key ("ctrl+b");
  fixture_choose_file (baseline_path);
  fixture_wait_for_text (window, "Baseline <b>before&.data");
  g_assert_cmpuint (pc_test_summarize (pc_document_get_baseline (document), "event/cycles").sum, ==,
                    60 * FIXTURE_ROUND_CYCLES);
  g_assert_cmpuint (fixture_get_cycles (window), ==, N_ROUNDS * FIXTURE_ROUND_CYCLES);

  pc_ui_key ("alt+f");
  pc_ui_key ("ctrl+a");
  pc_ui_type ("-12");
  pc_ui_key ("Return");
  g_assert_cmpint (pc_document_get_baseline_offset_ns (document), ==, -12000000);
  pc_ui_screenshot (GTK_WINDOW (window), "compare");

  pc_ui_click (fixture_wait_for_text (window, "Remove “Baseline <b>before&.data”"));
  fixture_wait_for_document (window);
  g_assert_null (pc_document_get_baseline (document));
  g_assert_null (pc_ui_find_id (GTK_WIDGET (window), "chip_bar"));
  fixture_reset ();
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/filters/cpus", test_cpus);
  g_test_add_func ("/filters/tasks", test_tasks);
  g_test_add_func ("/filters/big-machine", test_big_machine);
  g_test_add_func ("/filters/compare", test_compare);
  return g_test_run ();
}
