/* What the Residency and Power Events tabs show, without a window. */

#include "config.h"

#include <math.h>

#include "app/power/pc-event-rows.h"
#include "app/power/pc-residency.h"
#include "decode/pt/pc-pt-event.h"
#include "pc-pt-test.h"

enum
{
  C0,
  C1,
  C1E,
  C6,
  UNKNOWN,
};

static PcResidency *
measure (PcSession *session, PcRange range)
{
  return pc_residency_new (pc_session_find_track (session, "pt/cstate"),
                           pc_session_find_track (session, "pt/frequency"), range, NULL);
}

static void
test_residency (void)
{
  g_autoptr (PcSession) session = pt_test_load_sleepers ();
  g_autoptr (PcResidency) residency = measure (session, (PcRange){ PT_AT (0), PT_AT (100) });
  const PcResidencyRow *all = pc_residency_get_row (residency, 0);
  const PcResidencyRow *first = pc_residency_get_row (residency, 1);
  const guint64 wakes[] = { 2, 1, 0, 1 };
  const guint64 bin_ns[] = { 40000, 10000, 40000 };

  g_assert_cmpuint (residency->rows->len, ==, 3);
  g_assert_cmpuint (first->stays[C0].permille, ==, 600);
  g_assert_cmpuint (first->stays[C1].permille, ==, 50);
  g_assert_cmpuint (first->stays[C6].permille, ==, 350);
  g_assert_cmpuint (first->stays[C6].entries, ==, 2);
  g_assert_cmpfloat (pc_stay_get_mean_ns (&first->stays[C6]), ==, 17500);
  g_assert_true (isnan (pc_stay_get_mean_ns (&first->stays[C1E])));
  g_assert_cmpuint (all->stays[UNKNOWN].permille, ==, 100);

  g_assert_cmpuint (all->n_requests, ==, 2);
  g_assert_cmpuint (all->n_demoted, ==, 1);
  g_assert_cmpuint (all->n_wakes, ==, 3);
  g_assert_cmpmem (all->n_wakes_by_reason, sizeof wakes, wakes, sizeof wakes);
  g_assert_cmpmem (all->bin_ns, residency->n_bins * sizeof *bin_ns, bin_ns, sizeof bin_ns);
  g_assert_cmpfloat (all->mean_mhz, ==, 2000);
}

static void
test_shares_add_up (void)
{
  g_autofree char *path = pt_test_get_example_path ();
  g_autoptr (PcSession) session = pc_test_load (path);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200; i++)
    {
      gint64 start_ns =
          pc_session_get_range (session).start_ns + g_rand_int_range (random, 0, 1200000000);
      PcRange range = { start_ns, start_ns + g_rand_int_range (random, 1, 2 << i % 30) };
      g_autoptr (PcResidency) residency = measure (session, range);

      /* The chart's query takes another way to the same numbers. */
      for (guint r = 0; r < residency->rows->len; r++)
        {
          const PcResidencyRow *row = pc_residency_get_row (residency, r);
          PcSummary summary;
          guint permille = 0;

          for (guint state = 0; state <= residency->n_states; state++)
            permille += row->stays[state].permille;
          g_assert_cmpuint (permille, ==, 1000);
          g_assert_cmpuint (row->clocked_ns, ==, row->stays[C0].time_ns);
          pc_track_summarize (pc_session_find_track (session, "pt/frequency"), (int) r - 1, range,
                              &summary);
          if (row->clocked_ns > 0)
            g_assert_cmpfloat_with_epsilon (row->mean_mhz, summary.mean, 0.001);
        }
    }
}

/* "CPU@US …" */
static void
assert_rows (const PcEventQuery *query, const char *expected)
{
  g_autoptr (PcEventRows) rows = pc_event_rows_new (query, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < pc_event_rows_get_length (rows); i++)
    {
      PcEventRow row = pc_event_rows_get (rows, i);
      guint position;

      g_string_append_printf (text, "%d@%d ", row.cpu, (int) ((row.time_ns - PT_START_NS) / 1000));
      g_assert_true (pc_event_rows_find (rows, row.time_ns + 1, row.cpu, &position));
      g_assert_cmpuint (position, ==, i);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_rows (void)
{
  g_autoptr (PcSession) session = pt_test_load_sleepers ();
  PcEventQuery query = { session, .kinds = PC_PT_KIND_BIT (PWRE) | PC_PT_KIND_BIT (PWRX),
                         .search = "" };

  assert_rows (&query, "0@10 0@15 1@30 0@40 0@60 0@70 1@80");
  query.descending = TRUE;
  assert_rows (&query, "1@80 0@70 0@60 0@40 1@30 0@15 0@10");
  query.sort_column = PC_EVENT_COLUMN_KIND;
  assert_rows (&query, "0@40 0@70 1@80 0@10 0@15 1@30 0@60");
  query.descending = FALSE;
  query.sort_column = PC_EVENT_COLUMN_THREAD;
  assert_rows (&query, "1@30 1@80 0@10 0@15 0@40 0@60 0@70");
  query.sort_column = PC_EVENT_COLUMN_CPU;
  query.range = (PcRange){ PT_AT (15), PT_AT (70) };
  assert_rows (&query, "0@15 0@40 0@60 1@30");

  query = (PcEventQuery){ session, .kinds = PC_PT_ALL_KINDS, .search = " Interrupt  ZEBRA pwrx" };
  assert_rows (&query, "0@40");
  query.search = "hello";
  assert_rows (&query, "1@20");
  query.search = "nothing";
  assert_rows (&query, "");
}

static void
test_cancelled (void)
{
  g_autoptr (PcSession) session = pt_test_load_sleepers ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PcEventQuery query = { session, .kinds = 1, .search = "a", .sort_column = PC_EVENT_COLUMN_CPU };

  g_cancellable_cancel (cancellable);
  g_assert_null (pc_event_rows_new (&query, cancellable));
  g_assert_null (pc_residency_new (NULL, pc_session_find_track (session, "pt/frequency"),
                                   pc_session_get_range (session), cancellable));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pt/tables/residency", test_residency);
  g_test_add_func ("/pt/tables/shares-add-up", test_shares_add_up);
  g_test_add_func ("/pt/tables/rows", test_rows);
  g_test_add_func ("/pt/tables/cancelled", test_cancelled);
  return g_test_run ();
}
