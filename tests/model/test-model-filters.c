#include "config.h"

#include "model/pc-breakdown.h"
#include "model/pc-sketch.h"

static guint64
get_cycles (PcSession *session)
{
  return pc_test_summarize (session, "event/cycles").sum;
}

static void
test_parts_combine (void)
{
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcSession) by_name = pc_sketch_filter (run, PC_FILTER_COMM, "make, cc1");
  g_autoptr (PcSession) and_cpu = pc_sketch_filter (by_name, PC_FILTER_CPU, "0-1");
  g_autoptr (PcSession) and_pid = pc_sketch_filter (and_cpu, PC_FILTER_PID, "200");
  g_autoptr (PcSession) and_tid = pc_sketch_filter (and_pid, PC_FILTER_TID, "201");
  g_autoptr (PcSession) any_cpu = pc_sketch_filter (and_tid, PC_FILTER_CPU, NULL);

  g_assert_cmpuint (get_cycles (by_name), ==, 1040000);
  g_assert_cmpuint (get_cycles (and_cpu), ==, 1020000);
  g_assert_cmpuint (get_cycles (and_pid), ==, 20000);
  g_assert_cmpuint (get_cycles (and_tid), ==, 0);
  g_assert_cmpuint (get_cycles (any_cpu), ==, 20000);
  g_assert_cmpfloat (pc_test_summarize (any_cpu, "metric/ipc").value, ==, 2);
  g_assert_false (pc_test_summarize (and_tid, "metric/ipc").known);
  g_assert_cmpint (pc_track_get_spacing_ns (pc_session_find_track (and_tid, "metric/ipc")), ==,
                   pc_track_get_spacing_ns (pc_session_find_track (run, "event/cycles")));
}

static void
test_lists (void)
{
  static const char *const wrong[] = { "", "12,x", "1.5", "99999999999", "-2" };
  g_autoptr (PcFilter) empty = pc_filter_new ();
  g_autoptr (PcFilter) filter = pc_filter_with (empty, PC_FILTER_PID, " 12, 034,12", NULL);
  g_autoptr (PcSession) run = pc_sketch_build_run ("make,\"b\"", 200, 10);
  g_autofree char *escaped = pc_filter_escape_name ("make,\"b\"");
  g_autoptr (PcSession) odd = pc_sketch_filter (run, PC_FILTER_COMM, escaped);

  g_assert_cmpstr (pc_filter_get (filter, PC_FILTER_PID), ==, "12,34");
  g_assert_true (pc_filter_is_empty (empty) && !pc_filter_is_empty (filter));
  g_assert_cmpuint (get_cycles (odd), ==, 40000);
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (pc_filter_with (empty, PC_FILTER_TID, wrong[i], &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
    }
}

static PcSession *
make_mixed_session (void)
{
  PcSketch *sketch = pc_sketch_new (100);
  PcEventTable *table = pc_event_table_new ("table", 0);

  pc_sketch_task (sketch, 1, 1, "one");
  pc_sketch_task (sketch, 2, 2, "two");
  for (guint i = 0; i < 4; i++)
    {
      pc_sketch_track (sketch, i == 3 ? PC_TRACK_LEVEL : PC_TRACK_COUNTER,
                       (const char *[]){ "x/both", "x/no_cpu", "x/no_task", "x/level" }[i]);
      for (guint n = 0; n < 4; n++)
        pc_sketch_point (sketch, i == 1 ? -1 : (int) n % 2, n, 1 << n, i == 2 ? 0 : 1 + n / 2);
    }
  for (guint n = 0; n < 4; n++)
    pc_event_table_add (table, &(PcEventRow){ n, n % 2, 1 + n / 2 });
  pc_event_table_seal (table);
  g_ptr_array_add (pc_sketch_get_dataset (sketch)->tables, table);
  return pc_sketch_finish (sketch);
}

static void
test_ignoring (void)
{
  static const struct
  {
    const char *id;
    PcIgnoredFilters ignored;
    double value;
  } rows[] = {
    { "x/both", 0, 1 },
    { "x/no_cpu", PC_IGNORES_CPUS, 1 + 2 },
    { "x/no_task", PC_IGNORES_TASKS, 1 + 4 },
    { "metric/before", PC_IGNORES_TASKS, 5 + 5 },
    { "metric/after", PC_IGNORES_CPUS, 3 + 3 },
  };
  g_autoptr (PcSession) plain = make_mixed_session ();
  g_autoptr (PcSession) before =
      pc_session_with_metric (plain, "before", "both + no_task", NULL, NULL);
  g_autoptr (PcSession) by_cpu = pc_sketch_filter (before, PC_FILTER_CPU, "0");
  g_autoptr (PcSession) by_both = pc_sketch_filter (by_cpu, PC_FILTER_PID, "1");
  g_autoptr (PcSession) session =
      pc_session_with_metric (by_both, "after", "both + no_cpu", NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      PcTrack *track = pc_session_find_track (session, rows[i].id);
      PcSummary summary = pc_test_summarize (session, rows[i].id);

      g_assert_cmpuint (pc_track_get_ignored_filters (track), ==, rows[i].ignored);
      g_assert_cmpfloat (pc_track_get_formula (track) ? summary.value : summary.total, ==,
                         rows[i].value);
    }
  g_assert_cmpuint (pc_track_get_ignored_filters (pc_session_find_track (session, "x/level")), ==,
                    PC_IGNORES_TASKS);
  g_assert_cmpuint (pc_event_table_get_length (pc_session_find_table (by_cpu, "table")), ==, 2);
  g_assert_cmpuint (pc_event_table_get_length (pc_session_find_table (session, "table")), ==, 1);
  g_assert_null (pc_track_split (pc_session_find_track (plain, "x/no_task"),
                                 pc_session_get_dataset (plain)->tasks, PC_BY_PROCESS, 3, NULL));
}

static void
test_baseline (void)
{
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcSession) other_ids = pc_sketch_build_run ("cc1", 300, 20);
  g_autoptr (PcSession) same_ids = pc_sketch_build_run ("cc1", 200, 30);
  g_autoptr (PcSession) reused_ids = pc_sketch_build_run ("ld", 200, 40);
  g_autoptr (PcSession) filtered = pc_sketch_filter (run, PC_FILTER_TID, "201");
  g_autoptr (PcSession) by_name = pc_session_with_filter_of (other_ids, filtered, NULL);
  g_autoptr (PcSession) by_id = pc_session_with_filter_of (same_ids, filtered, NULL);
  g_autoptr (PcSession) nothing = pc_session_with_filter_of (reused_ids, filtered, NULL);

  g_assert_cmpuint (get_cycles (by_name), ==, 2 * 2000 * 20);
  g_assert_cmpuint (get_cycles (by_id), ==, 2000 * 30);
  g_assert_cmpuint (get_cycles (nothing), ==, 0);
}

static void
test_cancel (void)
{
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_session_get_filter (run), PC_FILTER_PID, "1", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PcTrack *cycles = pc_session_find_track (run, "event/cycles");
  GArray *tasks = pc_session_get_dataset (run)->tasks;

  g_cancellable_cancel (cancellable);
  g_assert_null (pc_session_with_filter (run, filter, cancellable));
  g_assert_null (pc_track_split (cycles, tasks, PC_BY_PROCESS, 3, cancellable));
  g_assert_null (pc_track_break_down (cycles, tasks, PC_BY_THREAD, pc_session_get_range (run), NULL,
                                      cancellable));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/filter/parts-combine", test_parts_combine);
  g_test_add_func ("/filter/lists", test_lists);
  g_test_add_func ("/filter/ignoring", test_ignoring);
  g_test_add_func ("/filter/baseline", test_baseline);
  g_test_add_func ("/filter/cancel", test_cancel);
  return g_test_run ();
}
