#include "config.h"

#include <math.h>

#include "model/pc-breakdown.h"
#include "model/pc-comparison.h"
#include "model/pc-sketch.h"

#define N_ROUNDS 60
#define N_POINTS 400
#define N_THREADS 9
#define END_NS 5000
#define NS_PER_MS G_GINT64_CONSTANT (1000000)

typedef struct
{
  gint32 cpu;
  gint32 tid; /* from 10; its pid is tid / 3 */
  gint64 time_ns;
  guint64 amounts[2]; /* cycles and instructions */
} Sample;

typedef struct
{
  Sample samples[N_POINTS];
  PcSession *session;
  GArray *tasks;
  PcTrack *cycles;
  PcTrack *ipc;
  PcRange range;
} Case;

static void
make_case (Case *self, guint seed, gboolean spread)
{
  static const char *const roles[] = { "cycles", "instructions" };
  static const char *const ids[] = { "event/cycles", "event/instructions" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  PcSketch *sketch = pc_sketch_new (END_NS);

  for (gint32 tid = 10; tid < 10 + N_THREADS; tid++)
    pc_sketch_task (sketch, tid / 3, tid, "task");
  for (Sample *sample = self->samples; sample < self->samples + N_POINTS; sample++)
    {
      sample->cpu = g_rand_int_range (random, -1, PC_SKETCH_N_CPUS);
      sample->tid = g_rand_int_range (random, 10, 10 + N_THREADS);
      sample->time_ns = g_rand_int_range (random, 300, END_NS);
      for (guint event = 0; event < 2; event++)
        sample->amounts[event] = g_rand_int_range (random, 1, 100000);
    }
  for (guint event = 0; event < 2; event++)
    {
      pc_sketch_counter (sketch, ids[event], roles[event]);
      for (const Sample *sample = self->samples; sample < self->samples + N_POINTS; sample++)
        pc_sketch_spread (
            sketch, sample->cpu,
            (PcRange){ sample->time_ns - (spread ? g_rand_int_range (random, 0, 300) : 0),
                       sample->time_ns },
            sample->amounts[event], sample->tid - 9);
    }

  self->session = pc_sketch_finish (sketch);
  self->tasks = pc_session_get_dataset (self->session)->tasks;
  self->cycles = pc_session_find_track (self->session, "event/cycles");
  self->ipc = pc_session_find_track (self->session, "metric/ipc");
  self->range.start_ns = g_rand_int_range (random, 0, END_NS / 2);
  self->range.end_ns = g_rand_int_range (random, END_NS / 2 + 200, END_NS + 1);
}

static void
case_clear (Case *self)
{
  g_object_unref (self->session);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Case, case_clear)

static PcSummary
summarize (PcTrack *track, int lane, PcRange range)
{
  PcSummary summary;

  pc_track_summarize (track, lane, range, &summary);
  return summary;
}

static void
test_buckets_add_up (void)
{
  for (guint seed = 0; seed < N_ROUNDS / 6; seed++)
    {
      g_auto (Case) test = { 0 };
      guint64 total;

      make_case (&test, seed, seed % 2);
      total = summarize (test.cycles, PC_ALL_LANES, test.range).sum;
      g_assert_cmpuint (total, >, 0);
      for (gint64 width_ns = 1; width_ns <= END_NS; width_ns += 1 + width_ns / 20)
        {
          PcGrid grid = pc_grid_new (test.range, width_ns);
          g_autoptr (PcBuckets) buckets = pc_track_query (test.cycles, PC_ALL_LANES, &grid);
          guint64 sum = 0;

          for (guint i = 0; i < grid.n_buckets; i++)
            sum += buckets->sum[i];
          g_assert_cmpuint (sum, ==, total);
        }
    }
}

static void
check_parts_add_up (const Case *test, PcGrouping grouping, guint64 total)
{
  static const PcFilterPart filter_parts[] = { PC_FILTER_PID, PC_FILTER_TID, PC_FILTER_CPU };
  g_autoptr (GArray) shares =
      pc_track_break_down (test->cycles, test->tasks, grouping, test->range, NULL, NULL);

  for (guint i = 0; i < shares->len; i++)
    {
      const PcShare *share = &g_array_index (shares, PcShare, i);
      g_autofree char *id = g_strdup_printf ("%d", share->id);
      g_autoptr (PcSession) filtered = NULL;

      total -= share->sum;
      g_assert_true (i == 0 || share[-1].sum >= share->sum);
      if (share->id < 0)
        continue;
      filtered = pc_sketch_filter (test->session, filter_parts[grouping], id);
      g_assert_cmpuint (
          summarize (pc_session_find_track (filtered, "event/cycles"), PC_ALL_LANES, test->range)
              .sum,
          ==, share->sum);
    }
  g_assert_cmpuint (total, ==, 0);
}

static void
test_parts_add_up (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = { 0 };
      g_autoptr (PcTrack) stack = NULL;
      guint64 total;

      make_case (&test, seed, seed % 2);
      total = summarize (test.cycles, PC_ALL_LANES, test.range).sum;
      for (PcGrouping grouping = PC_BY_PROCESS; grouping <= PC_BY_CPU; grouping++)
        check_parts_add_up (&test, grouping, total);

      stack = pc_track_split (test.cycles, test.tasks, PC_BY_THREAD, 1 + seed % 12, NULL);
      g_assert_cmpuint (pc_track_get_n_parts (stack), ==, MIN (2 + seed % 12, N_THREADS));
      g_assert_cmpuint (summarize (stack, PC_ALL_LANES, test.range).sum, ==, total);
      g_assert_cmpuint (summarize (stack, 2, test.range).sum, ==,
                        summarize (test.cycles, 2, test.range).sum);
    }
}

/* `pid` or `cpu` of -2 stands for any. */
static double
plain_ipc (const Case *test, PcRange range, gint32 pid, gint32 cpu)
{
  guint64 sums[2] = { 0 };

  for (const Sample *sample = test->samples; sample < test->samples + N_POINTS; sample++)
    if (sample->time_ns >= range.start_ns && sample->time_ns < range.end_ns
        && (pid == -2 || sample->tid / 3 == pid) && (cpu == -2 || sample->cpu == cpu))
      {
        sums[0] += sample->amounts[0];
        sums[1] += sample->amounts[1];
      }
  return sums[0] > 0 ? (double) sums[1] / sums[0] : NAN;
}

static void
assert_same (double value, double expected)
{
  if (isnan (expected))
    g_assert_true (isnan (value));
  else
    g_assert_cmpfloat_with_epsilon (value, expected, 1e-9 * MAX (fabs (expected), 1));
}

static void
test_metric_of_sums (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = { 0 };
      g_autoptr (PcBuckets) buckets = NULL;
      PcSummary summary;
      PcGrid grid;

      make_case (&test, seed, FALSE);
      grid = pc_grid_new (test.range, 10 + seed * 5);
      buckets = pc_track_query (test.ipc, PC_ALL_LANES, &grid);
      for (guint i = 0; i < grid.n_buckets; i++)
        assert_same (buckets->value[i], plain_ipc (&test, pc_grid_bucket (&grid, i), -2, -2));

      summary = summarize (test.ipc, PC_ALL_LANES, test.range);
      pc_track_summarize_buckets (test.ipc, PC_ALL_LANES, &grid, &summary);
      assert_same (summary.value, plain_ipc (&test, test.range, -2, -2));
      assert_same (summary.mean, summary.value);

      for (PcGrouping by = PC_BY_PROCESS; by <= PC_BY_CPU; by += 2)
        {
          g_autoptr (GArray) shares =
              pc_track_break_down (test.cycles, test.tasks, by, test.range, test.ipc, NULL);

          for (const PcShare *share = (PcShare *) shares->data;
               share < (PcShare *) shares->data + shares->len; share++)
            assert_same (share->metric,
                         plain_ipc (&test, test.range, by == PC_BY_CPU ? -2 : share->id,
                                    by == PC_BY_CPU ? share->id : -2));
        }
    }
}

/* Buckets of 10 ns: counted, lost on one CPU, lost on both, idle, a sliver, and after the end. */
static void
test_gaps (void)
{
  PcSketch *sketch = pc_sketch_new (41);
  PcGrid grid = pc_grid_new ((PcRange){ 0, 60 }, 10);
  PcGrid inside = pc_grid_new ((PcRange){ 0, 41 }, 10);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcSession) doubled = NULL;
  g_autoptr (PcBuckets) rates = NULL;
  g_autoptr (PcBuckets) metric = NULL;
  PcTrack *track;
  PcSummary summary;

  pc_sketch_counter (sketch, "event/a", NULL);
  pc_sketch_point (sketch, 0, 5, 30, 0);
  pc_sketch_point (sketch, 0, 15, 1000, 0);
  pc_sketch_point (sketch, 0, 40, 12, 0);
  pc_sketch_gap (sketch, 0, (PcRange){ 20, 30 });
  pc_sketch_gap (sketch, 1, (PcRange){ 10, 30 });
  session = pc_sketch_finish (sketch);
  doubled = pc_session_with_metric (session, "x", "2 * a", NULL, NULL);
  track = pc_session_find_track (session, "event/a");

  rates = pc_track_query (track, PC_ALL_LANES, &grid);
  metric = pc_track_query (pc_session_find_track (doubled, "metric/x"), PC_ALL_LANES, &grid);
  for (guint i = 0; i < grid.n_buckets; i++)
    {
      double total = (double[]){ 30, 1000, NAN, 0, 12, NAN }[i];

      assert_same (rates->value[i], total * 1e8);
      assert_same (metric->value[i], total * 2);
      assert_same (metric->gap_share[i], (double[]){ 0, 0.5, 1, 0, 0, 0 }[i]);
    }

  summary = summarize (track, PC_ALL_LANES, (PcRange){ 20, 30 });
  g_assert_false (summary.known);
  g_assert_cmpuint (summary.gap_causes, ==, PC_GAP_LOST);
  pc_track_summarize_buckets (track, PC_ALL_LANES, &inside, &summary);
  assert_same (summary.mean, 42 / 21e-9);
  assert_same (summary.min, 12 / 11e-9);
  assert_same (summary.max, 30 * 1e8);
}

static void
test_levels_and_states (void)
{
  PcSketch *sketch = pc_sketch_new (100);
  g_autoptr (PcSession) session = NULL;
  PcTrackInfo *info;
  PcSummary summary;

  pc_track_info_set_unit (pc_sketch_track (sketch, PC_TRACK_LEVEL, "level"), "MHz", 0.001);
  pc_sketch_point (sketch, 0, 0, 1000000, 0);
  pc_sketch_point (sketch, 0, 30, PC_VALUE_NONE, 0);
  pc_sketch_point (sketch, 1, 50, 3000000, 0);
  pc_sketch_point (sketch, 1, 60, PC_VALUE_NONE, 0);
  info = pc_sketch_track (sketch, PC_TRACK_STATE, "state");
  pc_track_info_add_state (info, "C0", 0);
  pc_track_info_add_state (info, "C6", 6);
  pc_sketch_point (sketch, 0, 10, 0, 0);
  pc_sketch_point (sketch, 0, 30, 1, 0);
  pc_sketch_point (sketch, 0, 90, PC_VALUE_NONE, 0);
  session = pc_sketch_finish (sketch);

  summary = pc_test_summarize (session, "level");
  assert_same (summary.mean, 1500);
  assert_same (summary.min, 1000);
  assert_same (summary.max, 3000);
  g_assert_false (
      summarize (pc_session_find_track (session, "level"), PC_ALL_LANES, (PcRange){ 30, 50 })
          .known);

  summary = pc_test_summarize (session, "state");
  assert_same (summary.value, 0.75);
  g_assert_cmpint (summary.states[1].time_ns, ==, 60);
  g_assert_cmpint (summary.unknown_ns, ==, 20);
}

static void
test_odd_counters (void)
{
  PcSketch *sketch = pc_sketch_new (100);
  g_autoptr (PcSession) session = NULL;
  PcSummary summary;

  pc_sketch_counter (sketch, "event/untimed", NULL)->untimed = TRUE;
  pc_sketch_point (sketch, 0, 0, 7, 0);
  pc_sketch_counter (sketch, "event/huge", NULL);
  pc_sketch_point (sketch, 0, 0, G_MAXUINT64, 0);
  pc_sketch_point (sketch, 1, 0, 2, 0);
  pc_sketch_counter (sketch, "event/silent", NULL);
  session = pc_sketch_finish (sketch);

  summary = summarize (pc_session_find_track (session, "event/untimed"), 0, (PcRange){ 50, 60 });
  g_assert_true (summary.sum == 7 && isnan (summary.rate));
  g_assert_false (pc_test_summarize (session, "event/huge").known);
  assert_same (pc_test_summarize (session, "event/silent").total, 0);
}

/* The ratio of the highest bucket to the lowest, at the track's spacing, up to `end_ns`. */
static double
measure_ripple (PcSession *session, const char *id, gint64 end_ns)
{
  PcTrack *track = pc_session_find_track (session, id);
  gint64 width_ns = pc_track_get_spacing_ns (track);
  PcGrid grid = pc_grid_new ((PcRange){ 0, end_ns / width_ns * width_ns }, width_ns);
  PcSummary summary;

  pc_track_summarize_buckets (track, PC_ALL_LANES, &grid, &summary);
  return summary.max / summary.min;
}

static gint64
get_spacing_ns (PcSession *session, const char *id)
{
  return pc_track_get_spacing_ns (pc_session_find_track (session, id));
}

static void
test_spacing (void)
{
  static const gint64 few_us[] = { 0, 8, 15, 23, 120, 900, 1700 };
  PcSketch *sketch = pc_sketch_new (PC_NS_PER_SECOND);
  g_autoptr (PcSession) session = NULL;

  pc_sketch_counter (sketch, "4kHz", "cycles");
  for (gint64 i = 0; i < 4000; i++)
    pc_sketch_point (sketch, 0, i * 250000 + i * i % 977, 1, 0);
  pc_sketch_point (sketch, 1, 0, 0, 0);
  pc_sketch_point (sketch, 1, 999 * NS_PER_MS, 0, 0);
  pc_sketch_counter (sketch, "bursts", "instructions");
  for (gint64 i = 0; i < 1000; i++)
    pc_sketch_point (sketch, 0, i / 100 * 100 * NS_PER_MS + i % 100 * 10000, 1, 0);
  pc_sketch_counter (sketch, "few", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (few_us); i++)
    pc_sketch_point (sketch, 0, few_us[i] * 1000, 1, 0);
  for (guint i = 0; i < 2; i++)
    {
      pc_sketch_counter (sketch, i == 0 ? "stat-small" : "stat-large", NULL);
      for (gint64 at_ns = 0; at_ns < PC_NS_PER_SECOND; at_ns += 100 * NS_PER_MS)
        pc_sketch_spread (sketch, 0, (PcRange){ at_ns, at_ns + 100 * NS_PER_MS },
                          i == 0 ? 3 : 12345, 0);
    }
  session = pc_sketch_finish (sketch);

  g_assert_cmpfloat (measure_ripple (session, "4kHz", PC_NS_PER_SECOND), <, 1.4);
  g_assert_cmpint (get_spacing_ns (session, "4kHz"), <=, NS_PER_MS);
  g_assert_cmpfloat (measure_ripple (session, "bursts", NS_PER_MS), <, 1.4);
  g_assert_cmpint (get_spacing_ns (session, "bursts"), <, NS_PER_MS / 10);
  g_assert_cmpint (get_spacing_ns (session, "metric/ipc"), >, 2 * get_spacing_ns (session, "4kHz"));
  g_assert_true (isfinite (measure_ripple (session, "few", 1700001)));
  g_assert_cmpfloat (measure_ripple (session, "stat-small", PC_NS_PER_SECOND), ==, 1);
  g_assert_cmpfloat (measure_ripple (session, "stat-large", PC_NS_PER_SECOND), <, 1.05);
  g_assert_cmpint (get_spacing_ns (session, "stat-large"), <, NS_PER_MS);
}

static void
test_comparison (void)
{
  PcSketch *sketch = pc_sketch_new (5000);
  g_autoptr (PcSession) session = pc_sketch_finish (pc_sketch_new (100));
  g_autoptr (PcSession) baseline = NULL;
  PcRange range;

  pc_sketch_get_dataset (sketch)->range.start_ns = 1000;
  baseline = pc_sketch_finish (sketch);
  range = pc_baseline_range (session, baseline, (PcRange){ 0, 100 }, 7);
  g_assert_true (range.start_ns == 1000 && range.end_ns == 5000);
  range = pc_baseline_range (session, baseline, (PcRange){ 5, 50 }, 7);
  g_assert_true (range.start_ns == 1000 && range.end_ns == 1043);
  range = pc_baseline_range (session, baseline, (PcRange){ 5, 50 }, -PC_TIME_MAX);
  g_assert_cmpint (pc_range_length (range), ==, 0);

  assert_same (pc_change_percent (150, 200), -25);
  assert_same (pc_change_percent (-1, -2), 50);
  assert_same (pc_change_percent (1, 0), NAN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/buckets-add-up", test_buckets_add_up);
  g_test_add_func ("/model/parts-add-up", test_parts_add_up);
  g_test_add_func ("/model/metric-of-sums", test_metric_of_sums);
  g_test_add_func ("/model/gaps", test_gaps);
  g_test_add_func ("/model/levels-and-states", test_levels_and_states);
  g_test_add_func ("/model/odd-counters", test_odd_counters);
  g_test_add_func ("/model/spacing", test_spacing);
  g_test_add_func ("/model/comparison", test_comparison);
  return g_test_run ();
}
