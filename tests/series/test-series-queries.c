/* Holds the queries against plain loops over random points, from fixed seeds. */

#include "config.h"

#include "series/pc-series-builder.h"

#define N_ROUNDS 300
#define N_TASKS 5
#define MAX_TIME_NS 3000

typedef struct
{
  GRand *random;
  GArray *points; /* PcPoint, stably sorted by time */
  PcSeries *series;
  PcGrid grid;
  guint n_states;
} Case;

static guint
pick (Case *self, guint count)
{
  return g_rand_int_range (self->random, 0, count);
}

static PcPoint
make_point (Case *self, PcSeriesKind kind, gint64 time_ns, guint longest_interval_ns)
{
  PcPoint point = { time_ns, time_ns, pick (self, 100000), pick (self, N_TASKS) };
  gint64 interval_ns = pick (self, longest_interval_ns + 1);

  if (kind == PC_SERIES_COUNTER)
    point.start_ns -= MIN (interval_ns, time_ns);
  if (kind == PC_SERIES_STATE)
    point.value = pick (self, self->n_states) | (pick (self, 4) == 0 ? PC_STATE_CONTINUED : 0)
                  | (point.value << 16);
  if ((kind == PC_SERIES_LEVEL || kind == PC_SERIES_STATE) && pick (self, 6) == 0)
    point.value = PC_VALUE_NONE;
  return point;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ((const PcPoint *) a)->time_ns - ((const PcPoint *) b)->time_ns;
}

/* By seed: points in any order or back to back, at moments or over short or long intervals. */
static Case
make_case (PcSeriesKind kind, guint seed)
{
  static const guint longest_intervals_ns[] = { 0, 20, MAX_TIME_NS };
  Case self = { g_rand_new_with_seed (seed), g_array_new (FALSE, FALSE, sizeof (PcPoint)) };
  guint n_points = pick (&self, seed % 5 == 0 ? 4 : 1500);
  gboolean back_to_back = seed % 4 == 0;
  PcSeriesBuilder builder = { 0 };
  gint64 last_ns = 0;
  PcRange range;

  self.n_states = 1 + pick (&self, seed % 2 == 0 ? 4 : PC_MAX_STATES);
  for (guint i = 0; i < n_points; i++)
    {
      gint64 time_ns = back_to_back ? last_ns + pick (&self, 9) : pick (&self, MAX_TIME_NS);
      PcPoint point = make_point (&self, kind, time_ns, longest_intervals_ns[seed % 3]);

      if (back_to_back)
        point.start_ns = MAX (point.start_ns, last_ns);
      last_ns = time_ns;
      g_array_append_val (self.points, point);
      pc_series_builder_add_spread (&builder, (PcRange){ point.start_ns, time_ns }, point.value,
                                    point.task);
    }
  g_array_sort (self.points, compare_times);
  self.series = pc_series_builder_finish (&builder, kind, 0, NULL);

  range.start_ns = (gint64) pick (&self, MAX_TIME_NS / 2) - 100;
  range.end_ns = range.start_ns + pick (&self, MAX_TIME_NS);
  self.grid = pc_grid_new (range, 1 + pick (&self, seed % 7 < 3 ? 20 : MAX_TIME_NS));
  return self;
}

static void
case_clear (Case *self)
{
  g_rand_free (self->random);
  g_array_unref (self->points);
  pc_series_unref (self->series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Case, case_clear)

static PcPoint
get_point (const Case *self, guint index)
{
  return g_array_index (self->points, PcPoint, index);
}

static gboolean
holds (PcRange range, gint64 time_ns)
{
  return range.start_ns <= time_ns && time_ns < range.end_ns;
}

static guint64
plain_amount (PcPoint point, PcRange range)
{
  gint64 length_ns = point.time_ns - point.start_ns;

  if (length_ns == 0)
    return holds (range, point.time_ns) ? point.value : 0;
  return point.value * CLAMP (range.end_ns - point.start_ns, 0, length_ns) / length_ns
         - point.value * CLAMP (range.start_ns - point.start_ns, 0, length_ns) / length_ns;
}

/* How long the point's value holds within the range. */
static gint64
plain_stay (const Case *self, guint index, PcRange range)
{
  if (index + 1 == self->points->len || get_point (self, index).value == PC_VALUE_NONE)
    return 0;
  return pc_range_length (pc_range_intersect (
      range, (PcRange){ get_point (self, index).time_ns, get_point (self, index + 1).time_ns }));
}

static void
test_points (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (seed / 12 % 4, seed);
      PcRange range = pc_series_get_range (test.series);
      gint64 first_ns = test.points->len > 0 ? G_MAXINT64 : 0;

      g_assert_cmpuint (pc_series_get_length (test.series), ==, test.points->len);
      for (guint i = 0; i < test.points->len; i++)
        {
          PcPoint point = pc_series_get_point (test.series, i);
          PcPoint expected = get_point (&test, i);

          g_assert_true (point.start_ns == expected.start_ns && point.time_ns == expected.time_ns);
          g_assert_true (point.value == expected.value && point.task == expected.task);
          g_assert_true (holds (range, point.time_ns));
          first_ns = MIN (first_ns, expected.start_ns);
        }
      g_assert_cmpint (range.start_ns, ==, first_ns);
    }
}

static void
test_sums (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (PC_SERIES_COUNTER, seed);
      g_autofree guint64 *sums = g_new0 (guint64, test.grid.n_buckets + 1);
      PcGrid whole = pc_grid_whole (test.grid.range);
      guint64 total = 0;

      pc_series_sum (test.series, &test.grid, sums);
      pc_series_sum (test.series, &whole, &total);
      for (guint bucket = 0; bucket < test.grid.n_buckets; bucket++)
        {
          guint64 expected = 0;

          for (guint i = 0; i < test.points->len; i++)
            expected += plain_amount (get_point (&test, i), pc_grid_bucket (&test.grid, bucket));
          g_assert_cmpuint (sums[bucket], ==, expected);
          total -= expected;
        }
      g_assert_cmpuint (total, ==, 0);
    }
}

static void
test_tasks (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (PC_SERIES_COUNTER, seed);
      guint8 passes[N_TASKS] = { 0, 1, 0, 1, 0 };
      g_autoptr (PcSeries) selected = pc_series_select_tasks (test.series, passes);
      PcGrid whole = pc_grid_whole (test.grid.range);
      guint64 expected[N_TASKS] = { 0 };
      guint64 sums[N_TASKS] = { 0 };
      guint64 selected_sum = 0;

      for (guint i = 0; i < test.points->len; i++)
        {
          PcPoint point = get_point (&test, i);

          expected[point.task] += plain_amount (point, whole.range);
          g_assert_cmpuint (pc_point_get_amount (point, whole.range), ==,
                            plain_amount (point, whole.range));
        }
      pc_series_sum_by_task (test.series, whole.range, sums);
      g_assert_cmpmem (sums, sizeof sums, expected, sizeof expected);
      pc_series_sum (selected, &whole, &selected_sum);
      g_assert_cmpuint (selected_sum, ==, expected[1] + expected[3]);
    }
}

static void
test_marks (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (PC_SERIES_MARK, seed);
      g_autofree guint64 *counts = g_new0 (guint64, test.grid.n_buckets + 1);

      pc_series_count (test.series, &test.grid, counts);
      for (guint bucket = 0; bucket < test.grid.n_buckets; bucket++)
        {
          guint64 expected = 0;

          for (guint i = 0; i < test.points->len; i++)
            expected += holds (pc_grid_bucket (&test.grid, bucket), get_point (&test, i).time_ns);
          g_assert_cmpuint (counts[bucket], ==, expected);
        }
    }
}

static PcLevelStats
plain_level (const Case *self, PcRange range)
{
  PcLevelStats stats = { .min = G_MAXUINT64 };

  for (guint i = 0; i < self->points->len; i++)
    {
      gint64 stay_ns = plain_stay (self, i, range);
      guint64 value = get_point (self, i).value;

      if (stay_ns > 0)
        stats = (PcLevelStats){ stats.integral + value * stay_ns, stats.known_ns + stay_ns,
                                MIN (stats.min, value), MAX (stats.max, value) };
    }
  return stats;
}

static void
test_levels (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (PC_SERIES_LEVEL, seed);
      g_autofree PcLevelStats *stats = g_new0 (PcLevelStats, test.grid.n_buckets + 1);

      /* Twice, as if for two CPUs. */
      pc_series_measure_level (test.series, &test.grid, stats);
      pc_series_measure_level (test.series, &test.grid, stats);
      for (guint bucket = 0; bucket < test.grid.n_buckets; bucket++)
        {
          PcLevelStats expected = plain_level (&test, pc_grid_bucket (&test.grid, bucket));

          g_assert_cmpint (stats[bucket].known_ns, ==, 2 * expected.known_ns);
          g_assert_cmpfloat (stats[bucket].integral, ==, 2 * expected.integral);
          g_assert_true (
              expected.known_ns == 0
              || (stats[bucket].min == expected.min && stats[bucket].max == expected.max));
        }
    }
}

static void
test_states (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Case) test = make_case (PC_SERIES_STATE, seed);
      guint n_states = test.n_states;
      g_autofree PcStateStats *stats = g_new0 (PcStateStats, test.grid.n_buckets * n_states + 1);

      pc_series_measure_states (test.series, &test.grid, n_states, stats);
      for (guint bucket = 0; bucket < test.grid.n_buckets; bucket++)
        {
          PcRange range = pc_grid_bucket (&test.grid, bucket);
          PcStateStats expected[256] = { 0 };

          for (guint i = 0; i < test.points->len; i++)
            {
              PcPoint point = get_point (&test, i);

              expected[PC_STATE_INDEX (point.value)].time_ns += plain_stay (&test, i, range);
              expected[PC_STATE_INDEX (point.value)].entries +=
                  holds (range, point.time_ns) && !(point.value & PC_STATE_CONTINUED);
            }
          g_assert_cmpmem (stats + bucket * n_states, n_states * sizeof *stats, expected,
                           n_states * sizeof *stats);
        }
    }
}

/* The products need 128 bits. The shares were worked out with integers of any size. */
static void
test_huge_shares (void)
{
  static const struct
  {
    guint64 amount;
    gint64 part_ns;
    gint64 whole_ns;
    guint64 share;
  } rows[] = {
    { G_MAXUINT64, PC_TIME_MAX - 1, PC_TIME_MAX, 18446744073709551610U },
    { 9876543210987654321U, 1234567890123, 3600000000001, 3387017531581744724U },
    { 59999999999, 59999999998, 60000000000, 59999999997U },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_assert_cmpuint (pc_point_get_amount ((PcPoint){ 0, rows[i].whole_ns, rows[i].amount },
                                           (PcRange){ 0, rows[i].part_ns }),
                      ==, rows[i].share);
}

static void
test_siblings (void)
{
  PcSeriesBuilder builder = { 0 };
  PcGrid grid = pc_grid_new ((PcRange){ 0, 20 }, 5);
  guint64 amounts[] = { G_MAXUINT64, 1 };
  guint64 sums[4] = { 0 };
  g_autoptr (PcSeries) zero = NULL;
  g_autoptr (PcSeries) huge = NULL;
  PcSeries *model;
  guint64 total;

  pc_series_builder_add_spread (&builder, (PcRange){ 0, 10 }, 7, 1);
  pc_series_builder_add_spread (&builder, (PcRange){ 10, 20 }, 100, 2);
  model = pc_series_builder_finish (&builder, PC_SERIES_COUNTER, 3, NULL);
  zero = pc_series_new_sibling (model, NULL);
  huge = pc_series_new_sibling (model, g_memdup2 (amounts, sizeof amounts));
  pc_series_sum (model, &grid, sums);
  pc_series_unref (model);

  pc_series_sum (zero, &grid, sums);
  g_assert_true (sums[0] == 3 && sums[1] == 4 && sums[2] == 50 && sums[3] == 50);
  g_assert_true (pc_series_get_total (zero, &total) && total == 0);
  g_assert_cmpint (pc_series_get_cpu (zero), ==, 3);
  g_assert_cmpuint (pc_series_get_point (zero, 1).task, ==, 2);
  g_assert_false (pc_series_get_total (huge, &total));
  g_assert_cmpuint (pc_series_get_point (huge, 1).value, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/points", test_points);
  g_test_add_func ("/series/sums", test_sums);
  g_test_add_func ("/series/tasks", test_tasks);
  g_test_add_func ("/series/marks", test_marks);
  g_test_add_func ("/series/levels", test_levels);
  g_test_add_func ("/series/states", test_states);
  g_test_add_func ("/series/huge-shares", test_huge_shares);
  g_test_add_func ("/series/siblings", test_siblings);
  return g_test_run ();
}
