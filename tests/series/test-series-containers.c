#include "config.h"

#include <string.h>

#include "series/pc-event-table.h"
#include "series/pc-series-builder.h"

#define N_ROUNDS 100
#define MAX_TIME_NS 1000

static void
test_sort (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      guint length = g_rand_int_range (random, 2, 2000);
      g_autofree gint64 *time_ns = g_new0 (gint64, length);
      g_autofree guint32 *order = NULL;

      /* From nearly sorted to descending. */
      for (guint i = 0; i < length; i++)
        time_ns[i] = (gint64) i * (seed % 3) - i + g_rand_int_range (random, 0, 1 + seed);
      time_ns[0] = time_ns[1] + 1;
      order = pc_sort_order (time_ns, length);
      for (guint i = 1; i < length; i++)
        g_assert_true (time_ns[order[i - 1]] < time_ns[order[i]]
                       || (time_ns[order[i - 1]] == time_ns[order[i]] && order[i - 1] < order[i]));
    }
  g_assert_null (pc_sort_order ((gint64[]){ 1, 1, 2 }, 3));
  g_assert_null (pc_sort_order (NULL, 0));
}

static void
test_gaps (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (PcGaps) gaps = pc_gaps_new ();
      PcGrid grid = pc_grid_new ((PcRange){ 3, MAX_TIME_NS }, 1 + seed);
      g_autofree gint64 *gap_ns = g_new0 (gint64, grid.n_buckets);
      guint causes[2 * MAX_TIME_NS] = { 0 };

      for (guint i = 0; i < seed; i++)
        {
          gint64 start_ns = g_rand_int_range (random, 0, MAX_TIME_NS);
          gint64 end_ns = start_ns + g_rand_int_range (random, 0, 20);

          pc_gaps_add (gaps, (PcRange){ start_ns, end_ns }, 1 << (i % 3));
          for (gint64 at = start_ns; at < MAX (end_ns, start_ns + 1); at++)
            causes[at] |= 1 << (i % 3);
        }
      pc_gaps_seal (gaps);
      pc_gaps_measure (gaps, &grid, gap_ns);

      for (guint bucket = 0; bucket < grid.n_buckets; bucket++)
        {
          PcRange range = pc_grid_bucket (&grid, bucket);
          guint found = pc_gaps_get_causes (gaps, range);
          gint64 expected_ns = 0;

          for (gint64 at = range.start_ns; at < range.end_ns; at++)
            {
              expected_ns += causes[at] != 0;
              g_assert_cmpuint (found & causes[at], ==, causes[at]);
            }
          g_assert_cmpint (gap_ns[bucket], ==, expected_ns);
          g_assert_true ((found != 0) == (expected_ns > 0));
        }
    }
}

static void
test_touching_gaps (void)
{
  g_autoptr (PcGaps) gaps = pc_gaps_new ();
  g_autofree char *text = pc_gap_causes_describe (PC_GAP_LOST | PC_GAP_THROTTLED);

  pc_gaps_add (gaps, (PcRange){ 20, 30 }, PC_GAP_THROTTLED);
  pc_gaps_add (gaps, (PcRange){ 0, 10 }, PC_GAP_LOST);
  pc_gaps_add (gaps, (PcRange){ 10, 20 }, PC_GAP_LOST);
  pc_gaps_seal (gaps);
  g_assert_cmpuint (pc_gaps_get_length (gaps), ==, 2);
  g_assert_cmpuint (pc_gaps_get_causes (gaps, (PcRange){ 0, 20 }), ==, PC_GAP_LOST);
  g_assert_cmpstr (text, ==, "samples lost, throttled");
}

static char *
list_numbers (PcEventTable *table)
{
  GString *text = g_string_new (NULL);
  PcEventRow row;

  for (gsize i = 0; i < pc_event_table_get_length (table); i++)
    {
      pc_event_table_get_row (table, i, &row);
      g_assert_cmpuint (row.numbers[2], ==, 0);
      g_string_append_c (text, row.numbers[1]);
    }
  return g_string_free (text, FALSE);
}

static void
test_event_table (void)
{
  static const PcEventRow rows[] = {
    { 30, 0, 1, 0, { 0, 'e', 9 } },        { PC_TIME_NONE, 1, 2, 0, { 0, 'a' } },
    { 10, 1, 1, 0, { 0, 'c' } },           { 10, -1, 1, 0, { 0, 'd' } },
    { PC_TIME_NONE, 1, 1, 0, { 0, 'b' } },
  };
  g_autoptr (PcEventTable) table = pc_event_table_new ("test", 2);
  g_autoptr (PcEventTable) part = pc_event_table_new ("test", 2);
  g_autoptr (PcCpuSet) cpus = pc_cpu_set_new ((gint32[]){ 1 }, 1);
  g_autoptr (PcEventTable) selection = NULL;
  g_autofree char *all = NULL;
  g_autofree char *selected = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      pc_event_table_add (part, &rows[i]);
      if (i % 2 == 0)
        pc_event_table_take_all (table, part);
    }
  pc_event_table_seal (table);
  selection = pc_event_table_select (table, cpus, (guint8[]){ 0, 1, 0 });

  all = list_numbers (table);
  selected = list_numbers (selection);
  g_assert_cmpstr (all, ==, "abcde");
  g_assert_cmpstr (selected, ==, "bc");
  g_assert_cmpuint (pc_event_table_find (table, PC_TIME_NONE), ==, 0);
  g_assert_cmpuint (pc_event_table_find (table, 10), ==, 2);
  g_assert_cmpuint (pc_event_table_find (table, 11), ==, 4);
  g_assert_cmpuint (pc_event_table_find (table, 31), ==, 5);
}

static void
test_cpu_set (void)
{
  static const char *const wrong[][2] = {
    { "", "empty" }, { "1,x", "“x”" },     { "3-1", "ends before" },     { "-1", "“-1”" },
    { "1,", "“”" },  { "1-2-3", "1-2-3" }, { "0-99999999999", "65535" },
  };
  g_autoptr (PcCpuSet) set = pc_cpu_set_parse ("3, 0,2 - 3,4,65535", NULL);
  g_autofree char *text = pc_cpu_set_to_string (set);

  g_assert_cmpstr (text, ==, "0,2-4,65535");
  g_assert_false (pc_cpu_set_contains (set, 1) || pc_cpu_set_contains (set, -1));
  g_assert_true (pc_cpu_set_contains (NULL, -1));

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (pc_cpu_set_parse (wrong[i][0], &error));
      g_assert_nonnull (strstr (error->message, wrong[i][1]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/sort", test_sort);
  g_test_add_func ("/series/gaps", test_gaps);
  g_test_add_func ("/series/touching-gaps", test_touching_gaps);
  g_test_add_func ("/series/event-table", test_event_table);
  g_test_add_func ("/series/cpu-set", test_cpu_set);
  return g_test_run ();
}
