#include "config.h"

#include "support/pc-test.h"

static PcOrigin
at (gint64 time_ns, gint32 pid, gint32 tid)
{
  return (PcOrigin){ 0, time_ns, 0, pid, tid };
}

static void
test_names (gconstpointer order)
{
  static const struct
  {
    gint64 time_ns;
    gint32 pid, tid;
    const char *name, *process_name;
  } samples[] = {
    { 100, 10, 10, "make", "make" },
    { 210, 20, 20, "make", "make" },
    { 310, 20, 20, "cc1", "cc1" },
    { 410, 20, 21, "cc1", "cc1" },
    { 510, 20, 21, "worker", "cc1" },
    { 600, 0, 0, "swapper", "swapper" },
    { 700, 33, 34, ":34", ":34" },
    { 810, 21, 21, "make", "make" },
    { 910, 21, 21, "\\x1b[1m\\xff", "\\x1b[1m\\xff" },
  };
  g_autoptr (PcBuilder) builder = pc_builder_new (GPOINTER_TO_UINT (order), 1);
  g_autoptr (PcSession) session = NULL;
  PcSeries *series;

  pc_builder_add_event (builder, "cycles",
                        &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    pc_builder_sample (builder, at (samples[i].time_ns, samples[i].pid, samples[i].tid),
                       &(PcSampleFields){ 1 });

  /* After the samples and newest first, as another CPU's ring buffer may deliver them. */
  pc_builder_comm (builder, at (900, 21, 21), "\x1b[1m\xff");
  pc_builder_fork (builder, at (800, 21, 21), 10, 10);
  pc_builder_comm (builder, at (500, 20, 21), "worker");
  pc_builder_fork (builder, at (400, 20, 21), 20, 20);
  pc_builder_comm (builder, at (300, 20, 20), "cc1");
  pc_builder_fork (builder, at (200, 20, 20), 10, 10);
  pc_builder_comm (builder, at (0, 10, 10), "make");
  session = pc_test_load_built (builder);

  g_assert_cmpint (pc_session_get_range (session).start_ns, ==, 100);
  series = pc_track_get_series (pc_session_find_track (session, "event/cycles"), 0);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      const PcTask *task = &g_array_index (pc_session_get_dataset (session)->tasks, PcTask,
                                           pc_series_get_point (series, i).task);

      g_assert_cmpint (task->pid, ==, samples[i].pid);
      g_assert_cmpint (task->tid, ==, samples[i].tid);
      g_assert_cmpstr (task->name, ==, samples[i].name);
      g_assert_cmpstr (task->process_name, ==, samples[i].process_name);
    }
}

static void
test_names_without_times (gconstpointer order)
{
  static const char *const names[] = { "make", "make", "cc1", "as", "as" };
  g_autoptr (PcBuilder) builder = pc_builder_new (GPOINTER_TO_UINT (order), 1);
  g_autoptr (PcSession) session = NULL;
  PcSeries *series;

  pc_builder_add_event (
      builder, "cycles",
      &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS & ~PC_SAMPLE_TIME });
  pc_builder_comm (builder, at (0, 10, 10), "make");
  pc_builder_sample (builder, at (0, 10, 10), &(PcSampleFields){ 1 });

  pc_builder_fork (builder, at (0, 20, 20), 10, 10);
  pc_builder_sample (builder, at (0, 20, 20), &(PcSampleFields){ 1 });
  pc_builder_comm (builder, at (0, 20, 20), "cc1");
  pc_builder_sample (builder, at (0, 20, 20), &(PcSampleFields){ 1 });

  /* The child's buffer is read before the parent's. */
  pc_builder_comm (builder, at (0, 30, 30), "as");
  pc_builder_sample (builder, at (0, 30, 30), &(PcSampleFields){ 1 });
  pc_builder_fork (builder, at (0, 30, 30), 10, 10);
  pc_builder_sample (builder, at (0, 30, 30), &(PcSampleFields){ 1 });
  session = pc_test_load_built (builder);

  series = pc_track_get_series (pc_session_find_track (session, "event/cycles"), 0);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const PcTask *task = &g_array_index (pc_session_get_dataset (session)->tasks, PcTask,
                                           pc_series_get_point (series, i).task);

      g_assert_cmpstr (task->name, ==, names[i]);
      g_assert_cmpstr (task->process_name, ==, names[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  pc_test_add_both_orders ("/threads/names", test_names);
  pc_test_add_both_orders ("/threads/names-without-times", test_names_without_times);
  return g_test_run ();
}
