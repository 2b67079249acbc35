#include "config.h"

#include <math.h>

#include "chart/pc-axis.h"
#include "chart/pc-ruler.h"

#define MS G_GINT64_CONSTANT (1000000)
#define START_NS G_GINT64_CONSTANT (641256845844)

static void
assert_ticks (double min, double max, PcRowSettings settings, int height, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  PcLimits limits = { 0 };
  PcAxis axis;

  pc_limits_add (&limits, min);
  pc_limits_add (&limits, max);
  pc_limits_add (&limits, NAN);
  pc_limits_add (&limits, INFINITY);
  axis = pc_axis_new (&limits, &settings, height);
  for (guint i = 0; i < axis.n_ticks; i++)
    g_string_append_printf (text, "%s%g", i > 0 ? " " : "", axis.ticks[i] + 0.0);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_y_ticks (void)
{
  PcRowSettings automatic = { 0 }, logarithmic = { .y_range = PC_Y_LOGARITHMIC };
  PcRowSettings fixed = { .y_range = PC_Y_FIXED, .y_min = 750, .y_max = 3100 };

  assert_ticks (1.2, 3.14, automatic, 80, "0 1 2 3 4");
  assert_ticks (0.1, 0.3, automatic, 80, "0 0.1 0.2 0.3");
  assert_ticks (-30, 70, automatic, 80, "-50 0 50 100");
  assert_ticks (99.9, 100.01, automatic, 80, "0 50 100");
  assert_ticks (0, 0, automatic, 80, "0 0.5 1");
  assert_ticks (800, 2690, automatic, 29, "0 3000");
  assert_ticks (0, 9999, fixed, 80, "1000 2000 3000");
  assert_ticks (3, 4000, logarithmic, 80, "1 10 100 1000 10000");
  assert_ticks (0, 0, logarithmic, 80, "1 10");
}

static void
test_y_axis_holds_everything (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 5000; round++)
    {
      PcRowSettings settings = { .y_range = round % 2 == 0 ? PC_Y_AUTOMATIC : PC_Y_LOGARITHMIC };
      double value = pow (10, g_rand_double_range (random, -12, 20));
      PcLimits limits = { 0 };
      PcAxis axis;

      pc_limits_add (&limits, value);
      axis = pc_axis_new (&limits, &settings, g_rand_int_range (random, 1, 1200));
      g_assert_cmpfloat (pc_axis_get_share (&axis, value), <=, 1 + PC_AXIS_SLACK + 1e-9);
      g_assert_cmpfloat (pc_axis_get_share (&axis, value), >, round % 2 == 0 ? 0.45 : 0);
      g_assert_cmpuint (axis.n_ticks, >=, 2);
    }
}

static void
test_trim_zeros (void)
{
  static const char *const cases[][2] = {
    { "2.50 GHz", "2.5 GHz" }, { "2.00", "2" }, { "100 ms", "100 ms" },
    { "0.050 %", "0.05 %" },   { "–", "–" },    { "10.0 k/s", "10 k/s" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup (cases[i][0]);

      g_assert_cmpstr (pc_trim_zeros (text), ==, cases[i][1]);
    }
}

static PcFrame
make_frame (gint64 from_ns, gint64 to_ns, PcClock clock)
{
  return (PcFrame){
    .visible = { START_NS + from_ns, START_NS + to_ns },
    .extent = { START_NS, START_NS + 10003 * MS },
    .width = 1000,
    .clock = clock,
    /* The recording starts at 2023-11-14 22:13:20.25 UTC. */
    .wall_offset_ns = G_GINT64_CONSTANT (1700000000250) * MS - START_NS,
  };
}

static void
assert_labels (PcFrame frame, const char *first, const char *second)
{
  PcTimeTicks ticks = pc_ruler_get_ticks (&frame);
  g_autofree char *one = pc_ruler_format_time (&frame, ticks.first_ns, ticks.step_ns);
  g_autofree char *two =
      pc_ruler_format_time (&frame, ticks.first_ns + ticks.step_ns, ticks.step_ns);

  g_assert_cmpstr (one, ==, first);
  g_assert_cmpstr (two, ==, second);
}

static void
test_time_ticks (void)
{
  PcFrame wall = make_frame (0, 10000 * MS, PC_CLOCK_WALL);
  g_autofree char *day = pc_ruler_describe_clock (&wall);

  assert_labels (make_frame (0, 10000 * MS, PC_CLOCK_SINCE_START), "0 s", "1 s");
  assert_labels (make_frame (2450 * MS, 4450 * MS, PC_CLOCK_SINCE_START), "2.6 s", "2.8 s");
  assert_labels (make_frame (3 * MS, 93 * MS, PC_CLOCK_SINCE_START), "10 ms", "20 ms");
  assert_labels (make_frame (0, 10000 * MS, PC_CLOCK_PERF), "642 s", "643 s");
  assert_labels (make_frame (0, 500, PC_CLOCK_PERF), "641.256\u202f845\u202f9 s",
                 "641.256\u202f846\u202f0 s");
  assert_labels (wall, "22:13:21", "22:13:22");
  g_assert_cmpstr (day, ==, "Time on 2023-11-14 UTC");
}

static void
test_buckets_stay_while_panning (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  PcFrame first = make_frame (0, 777 * MS, PC_CLOCK_SINCE_START);

  for (int round = 0; round < 1000; round++)
    {
      gint64 shift_ns = g_rand_int_range (random, 0, 2000000000);
      PcFrame frame = make_frame (shift_ns, shift_ns + 777 * MS, PC_CLOCK_SINCE_START);
      PcGrid grid = pc_frame_get_grid (&frame, 5 * MS);
      gint64 a_ns = pc_grid_edge (&grid, 3), b_ns = pc_grid_edge (&grid, 4);

      g_assert_cmpint ((grid.range.start_ns - START_NS) % (5 * MS), ==, 0);
      g_assert_cmpint (grid.range.start_ns, <=, frame.visible.start_ns);
      g_assert_cmpint (grid.range.end_ns, >=, frame.visible.end_ns);
      g_assert_cmpint (
          pc_frame_get_column (&frame, b_ns, 1) - pc_frame_get_column (&frame, a_ns, 1), ==,
          pc_frame_get_column (&first, b_ns, 1) - pc_frame_get_column (&first, a_ns, 1));
    }
}

static void
test_short_last_bucket (void)
{
  PcFrame frame = make_frame (0, 10003 * MS, PC_CLOCK_SINCE_START);
  PcRange joined = pc_frame_get_bucket (&frame, 10 * MS, START_NS + 9991 * MS);
  PcRange own = pc_frame_get_bucket (&frame, 5 * MS, START_NS + 10001 * MS);

  g_assert_cmpint (joined.start_ns, ==, START_NS + 9990 * MS);
  g_assert_cmpint (pc_range_length (joined), ==, 13 * MS);
  g_assert_cmpint (pc_range_length (own), ==, 3 * MS);
  g_assert_cmpint (pc_range_length (pc_frame_get_bucket (&frame, 5 * MS, START_NS - 1)), ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axis/ticks", test_y_ticks);
  g_test_add_func ("/axis/holds-everything", test_y_axis_holds_everything);
  g_test_add_func ("/axis/trim-zeros", test_trim_zeros);
  g_test_add_func ("/ruler/ticks", test_time_ticks);
  g_test_add_func ("/frame/buckets-stay-while-panning", test_buckets_stay_while_panning);
  g_test_add_func ("/frame/short-last-bucket", test_short_last_bucket);
  return g_test_run ();
}
