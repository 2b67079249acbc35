/* Recordings made with this machine's perf must have the totals that perf itself reports. */

#include "config.h"

#include "format/pc-bytes.h"
#include "support/pc-test.h"

#define RECORD "perf record -q -N -B --no-bpf-event "
#define WORKLOAD                                                                                   \
  " -- sh -c 'for i in 1 2 3 4 5 6; do seq 300000 | sort | cksum; sleep 0.05; done >&2'"
#define SCRIPT "perf script -F event,period -i "

/* For counts, perf script lists CPU, thread and running total first, and the event last. */
#define LAST_TOTALS                                                                                \
  " | awk 'NR > 1 { last[$1 $2 $NF] = $3 \" \" $NF } END { for (k in last) print last[k] }'"
#define STAT_REPORT "perf script -i \"$1\"" LAST_TOTALS

typedef struct
{
  const char *name;
  const char *record; /* shell lines; $1 is the file */
  const char *report; /* prints an amount and an event's name on each line */
} Case;

static const Case cases[] = {
  { "/perf/frequency", RECORD "-e cpu-clock,page-faults -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/period", RECORD "-e page-faults -c 10 -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/system-wide", RECORD "-a -g -e cpu-clock,cs -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/zstd", RECORD "-z -e cpu-clock,page-faults -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/pipe", RECORD "-e cpu-clock,page-faults -o -" WORKLOAD " >\"$1\"", SCRIPT "- <\"$1\"" },
  { "/perf/threads", RECORD "--threads -a -e cpu-clock -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/threads-zstd", RECORD "--threads -z -a -e cpu-clock -o \"$1\"" WORKLOAD,
    SCRIPT "\"$1\"" },
  { "/perf/group", RECORD "-a -e '{cpu-clock,page-faults}:S' -o \"$1\"" WORKLOAD, SCRIPT "\"$1\"" },
  { "/perf/group-of-task",
    RECORD "-e '{cpu-clock,page-faults}:S' -o \"$1\" -- awk 'BEGIN { while (i < 300000) a[i++] }'",
    SCRIPT "\"$1\"" },
  { "/perf/stat", "perf stat record -e task-clock,page-faults -o \"$1\"" WORKLOAD, STAT_REPORT },
  { "/perf/stat-intervals", "perf stat record -I 100 -e task-clock,page-faults -o \"$1\"" WORKLOAD,
    STAT_REPORT },
  { "/perf/stat-per-cpu", "perf stat record -a -I 100 -e cpu-clock,cs -o \"$1\"" WORKLOAD,
    STAT_REPORT },
  { "/perf/stat-pipe",
    "perf stat record -I 100 -e task-clock,page-faults" WORKLOAD " | cat >\"$1\"",
    "perf script -i - <\"$1\"" LAST_TOTALS },
};

static char *
shell (const char *line, const char *path)
{
  g_auto (PcTestRun) run = pc_test_run ("sh", "-c", line, "sh", path, NULL);

  if (run.status != 0)
    g_error ("%s failed: %s", line, run.err);
  return g_steal_pointer (&run.out);
}

static guint64
sum_reported (GStrv lines, const char *event)
{
  guint64 total = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      char *rest;
      guint64 amount = g_ascii_strtoull (lines[i], &rest, 10);

      total += g_str_has_prefix (rest + strspn (rest, " "), event) ? amount : 0;
    }
  return total;
}

static void
test_totals (gconstpointer data)
{
  const Case *test = data;
  g_autofree char *path = pc_test_path (strrchr (test->name, '/') + 1);
  g_autoptr (PcSession) session = NULL;
  g_autofree char *report = NULL;
  g_auto (GStrv) lines = NULL;
  GPtrArray *events;

  if (!pc_test_need_perf ())
    return;
  g_free (shell (test->record, path));
  report = shell (test->report, path);
  lines = g_strsplit (report, "\n", -1);
  session = pc_test_load (path);

  events = pc_session_get_dataset (session)->header->events;
  g_assert_cmpuint (pc_test_event_total (session, 0).total, >, 0);
  for (guint i = 0; i < events->len; i++)
    g_assert_cmpuint (pc_test_event_total (session, i).total, ==,
                      sum_reported (lines, ((PcEvent *) events->pdata[i])->name));
  g_assert_cmpstr (pc_test_find_problem (session, "damaged"), ==, NULL);
  g_assert_cmpstr (pc_test_find_problem (session, "truncated"), ==, NULL);
}

/* perf reads nothing from such a file, but it does once the header has the size of the records. */
static void
test_killed (void)
{
  const gsize data_offset = 40, data_size = 48, features = 72;
  g_autofree char *path = pc_test_path ("killed");
  g_autoptr (PcSession) session = NULL;
  g_autofree char *mended = NULL;
  g_autofree char *report = NULL;
  g_autofree char *bytes = NULL;
  g_auto (GStrv) lines = NULL;
  guint64 offset, end, length;
  gboolean big_endian;
  gsize size;

  if (!pc_test_need_perf ())
    return;
  g_free (shell (RECORD "-a -m 8 -e cpu-clock -o \"$1\" & perf=$!; "
                        "while kill -0 $perf && [ \"$(cat \"$1\" | wc -c)\" -lt 600000 ]; do "
                        "seq 100000 | cksum; done; kill -KILL $perf; wait $perf; true",
                 path));
  session = pc_test_load (path);
  g_assert_nonnull (strstr (pc_test_find_problem (session, "truncated"), "unfinished"));

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  big_endian = pc_session_get_dataset (session)->header->big_endian;
  offset = pc_load_u64 ((guint8 *) bytes + data_offset, big_endian);
  for (end = offset; end + 8 <= size;)
    {
      guint record_size = pc_load_u16 ((guint8 *) bytes + end + 6, big_endian);

      if (end + record_size > size)
        break;
      end += record_size;
    }
  length = big_endian ? GUINT64_TO_BE (end - offset) : GUINT64_TO_LE (end - offset);
  memcpy (bytes + data_size, &length, 8);
  memset (bytes + features, 0, 32);
  mended = pc_test_write_bytes (bytes, end, "mended");
  report = shell (SCRIPT "\"$1\"", mended);
  lines = g_strsplit (report, "\n", -1);

  g_assert_cmpuint (pc_test_event_total (session, 0).n_samples, >, 0);
  g_assert_cmpuint (pc_test_summarize (session, "event/cpu-clock").sum, ==,
                    sum_reported (lines, "cpu-clock"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_totals);
  g_test_add_func ("/perf/killed", test_killed);
  return g_test_run ();
}
