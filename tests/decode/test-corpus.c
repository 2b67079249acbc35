/* Recordings made by others, with the answers that come with them. */

#include "config.h"

#include "support/pc-test.h"

static GStrv
read_lines (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return g_strsplit (g_strchomp (text), "\n", -1);
}

static void
check_indexed_file (const char *line)
{
  g_auto (GStrv) cells = g_strsplit (line, "\t", -1);
  g_auto (GStrv) samples = g_strsplit (cells[1], ",", -1);
  g_auto (GStrv) totals = g_strsplit (cells[2], ",", -1);
  g_autofree char *path = pc_test_corpus_file (cells[0]);
  g_autoptr (PcSession) session = pc_test_load (path);
  const PcDataset *dataset = pc_session_get_dataset (session);

  g_test_message ("%s", cells[0]);
  g_assert_cmpuint (dataset->header->events->len, ==, g_strv_length (samples));
  for (guint i = 0; samples[i] != NULL; i++)
    {
      PcEventTotal total = pc_test_event_total (session, i);

      g_assert_cmpuint (total.n_samples, ==, g_ascii_strtoull (samples[i], NULL, 10));
      g_assert_cmpuint (total.total, ==, g_ascii_strtoull (totals[i], NULL, 10));
    }
  g_assert_cmpstr (pc_test_find_problem (session, "damaged"), ==, NULL);
  g_assert_cmpstr (pc_test_find_problem (session, "truncated"), ==, NULL);
  g_assert_cmpstr (pc_test_find_problem (session, "timestamp"), ==, NULL);
}

static void
test_index (void)
{
  g_autofree char *path = pc_test_corpus_file ("index.tsv");
  g_auto (GStrv) lines = NULL;

  if (path == NULL)
    return;
  lines = read_lines (path);
  g_assert_cmpuint (g_strv_length (lines), >, 1);
  for (guint i = 1; lines[i] != NULL; i++)
    check_indexed_file (lines[i]);
}

/* The truth has a row of time, CPU, event and amount for every point. */
static void
check_truth (PcSession *session, GStrv lines)
{
  static const char *const ids[] = { "event/cycles", "event/instructions", "event/cache-misses",
                                     "event/branch-misses" };
  gsize n_seen[G_N_ELEMENTS (ids)][4] = { 0 };

  for (guint i = 1; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], ",", -1);
      guint cpu = g_ascii_strtoull (cells[1], NULL, 10);
      guint event = g_ascii_strtoull (cells[2], NULL, 10);
      PcSeries *series = pc_track_get_series (pc_session_find_track (session, ids[event]), cpu);
      PcPoint point = pc_series_get_point (series, n_seen[event][cpu]++);

      g_assert_cmpint (point.time_ns, ==, g_ascii_strtoll (cells[0], NULL, 10));
      g_assert_cmpuint (point.value, ==, g_ascii_strtoull (cells[3], NULL, 10));
    }
  for (guint i = 0; i < G_N_ELEMENTS (ids) * 4; i++)
    g_assert_cmpuint (pc_series_get_length (
                          pc_track_get_series (pc_session_find_track (session, ids[i / 4]), i % 4)),
                      ==, n_seen[i / 4][i % 4]);
}

static void
test_simulated_samples (gconstpointer big_endian)
{
  const char *simulator = pc_test_simulator ();
  g_autofree char *path = pc_test_path ("samples.data");
  g_autofree char *truth = pc_test_path ("truth.csv");
  g_autoptr (PcSession) session = NULL;
  g_auto (PcTestRun) run = { 0 };
  g_auto (GStrv) lines = NULL;

  if (simulator == NULL)
    return;
  run = pc_test_run (simulator, "samples", path, "--seconds", "0.2", "--truth", truth,
                     big_endian != NULL ? "--big-endian" : NULL, NULL);
  g_assert_cmpint (run.status, ==, 0);
  session = pc_test_load (path);
  lines = read_lines (truth);
  check_truth (session, lines);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus/index", test_index);
  pc_test_add_both_orders ("/corpus/simulated-samples", test_simulated_samples);
  return g_test_run ();
}
