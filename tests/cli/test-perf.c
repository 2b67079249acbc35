/* Filtered totals against the rows of perf report --show-total-period. */

#include "config.h"

#include "cli/pc-test-cli.h"
#include "export/pc-export.h"
#include "export/pc-plain.h"

#define REPORT_OPTIONS                                                                             \
  "--force --stdio --show-total-period --no-group --no-children --no-branch-stack -g none"

/* The sum of the period column under that event's heading. */
static guint64
sum_rows (const char *report, const char *event)
{
  g_auto (GStrv) lines = g_strsplit (report, "\n", -1);
  g_autofree char *name = g_strdup_printf (" '%s'", event);
  gboolean is_wanted = FALSE;
  guint64 sum = 0;

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, "# Samples:"))
      is_wanted = strstr (*line, name) != NULL;
    else if (is_wanted && **line != '#' && strchr (*line, '%') != NULL)
      sum += g_ascii_strtoull (strchr (*line, '%') + 1, NULL, 10);
  return sum;
}

/* The moment of an actual sample, `share` of the way through the longest lane. */
static gint64
pick_time (PcTrack *track, double share)
{
  PcSeries *longest = pc_track_get_series (track, 0);

  for (guint lane = 1; lane < pc_track_get_n_lanes (track); lane++)
    if (pc_series_get_length (pc_track_get_series (track, lane)) > pc_series_get_length (longest))
      longest = pc_track_get_series (track, lane);
  return pc_series_get_point (longest, share * pc_series_get_length (longest)).time_ns;
}

static PcTrack *
find_track (PcSession *session, const PcEvent *event)
{
  g_autofree char *id = g_strconcat ("event/", event->name, NULL);

  return pc_session_find_track (session, id);
}

static PcRange
pick_range (PcSession *session)
{
  PcTrack *track = find_track (session, pc_session_get_dataset (session)->header->events->pdata[0]);

  return (PcRange){ pick_time (track, 0.2), pick_time (track, 0.8) + 1 };
}

/* Returns the first event's total. */
static guint64
compare_totals (PcSession *session, const char *report_command, const char *options)
{
  const PcDataset *dataset = pc_session_get_dataset (session);
  g_autofree char *path = g_shell_quote (pc_source_get_path (dataset->source));
  g_autofree char *report = pc_shell_output ("%s " REPORT_OPTIONS, report_command);
  g_autofree char *text = pc_shell_output ("perfchart-cli stats --json %s %s", path, options);
  g_autoptr (JsonObject) stats = pc_json_parse (text);

  g_test_message ("%s", report_command);
  for (guint i = 0; i < dataset->header->events->len; i++)
    {
      const PcEvent *event = dataset->header->events->pdata[i];
      PcTrack *track = find_track (session, event);

      if (track != NULL)
        g_assert_cmpuint (
            json_object_get_int_member (
                pc_json_find (stats, "tracks", "id", pc_track_get_id (track)), "total"),
            ==, sum_rows (report, event->name));
    }
  return sum_rows (report, ((PcEvent *) dataset->header->events->pdata[0])->name);
}

/* Gives both programs the same words, and then runs the command that the window would copy. */
static void
compare_filter (PcSession *session, PcRange range, const char *const *lists)
{
  static const char *const names[] = { "--cpu", "--pid", "--tid", "--comm" };
  g_autofree char *path =
      g_shell_quote (pc_source_get_path (pc_session_get_dataset (session)->source));
  g_autofree char *start = pc_plain_seconds (range.start_ns);
  g_autofree char *end = pc_plain_seconds (range.end_ns - 1);
  g_autoptr (GString) options = g_string_new (NULL);
  g_autoptr (PcFilter) filter = pc_filter_new ();
  g_autoptr (PcSession) filtered = NULL;
  g_autofree char *typed = NULL;
  g_autofree char *copied = NULL;

  g_string_printf (options, "--time %s,%s", start, end);
  for (guint part = 0; part < PC_FILTER_N_PARTS; part++)
    if (lists[part] != NULL)
      {
        g_autoptr (PcFilter) narrower = pc_filter_with (filter, part, lists[part], NULL);
        g_autofree char *word = g_shell_quote (lists[part]);

        g_set_object (&filter, narrower);
        g_string_append_printf (options, " %s %s", names[part], word);
      }
  filtered = pc_session_with_filter (session, filter, NULL);
  typed = g_strdup_printf ("perf report -i %s --sort comm,pid %s", path, options->str);
  copied = pc_export_perf_report_command (filtered, range);

  g_assert_cmpuint (compare_totals (session, typed, options->str), >, 0);
  compare_totals (session, copied, options->str);
}

/* Each filter is taken from one sample, so none is empty. */
static void
compare_filters (const char *path)
{
  g_autoptr (PcSession) session = pc_test_load (path);
  const PcDataset *dataset = pc_session_get_dataset (session);
  PcTrack *track = find_track (session, dataset->header->events->pdata[0]);
  PcRange range = pick_range (session);

  for (guint lane = 0; lane < pc_track_get_n_lanes (track); lane++)
    {
      PcSeries *series = pc_track_get_series (track, lane);
      gsize index = pc_series_find (series, range.end_ns);
      PcPoint point = index > 0 ? pc_series_get_point (series, index - 1) : (PcPoint){ 0 };
      const PcTask *task = &g_array_index (dataset->tasks, PcTask, point.task);
      g_autofree char *pid = g_strdup_printf ("%d", task->pid);
      g_autofree char *tid = g_strdup_printf ("%d", task->tid);
      g_autofree char *cpu = pc_series_get_cpu (series) >= 0
                                 ? g_strdup_printf ("%d", pc_series_get_cpu (series))
                                 : NULL;

      if (point.time_ns != range.end_ns - 1)
        continue;
      compare_filter (session, range, (const char *[]){ NULL, NULL, NULL, NULL });
      compare_filter (session, range, (const char *[]){ cpu, NULL, NULL, task->name });
      compare_filter (session, range, (const char *[]){ NULL, pid, NULL, NULL });
      compare_filter (session, range, (const char *[]){ cpu, NULL, tid, NULL });
      return;
    }
  g_assert_not_reached ();
}

static void
test_recorded (void)
{
  g_autofree char *path = pc_test_path ("it's recorded.data");

  if (!pc_test_need_perf ())
    return;
  g_free (pc_shell_output (
      "perf record -q -N -B -e cpu-clock,page-faults --sample-cpu -o \"it's recorded.data\" --"
      " sh -c 'for i in 1 2 3 4; do head -c 5000000 /dev/zero | md5sum; done'"));
  compare_filters (path);
}

static void
test_corpus (gconstpointer name)
{
  g_autofree char *path = pc_test_corpus_file (name);

  if (path != NULL && pc_test_need_perf ())
    compare_filters (path);
}

/* Rounds of perf stat are spread over their intervals, which --time cuts. */
static void
test_stat_rounds (void)
{
  const char *options = "rounds.data --time 0.0130001,0.0471";
  g_autofree char *csv = NULL;
  g_autoptr (GPtrArray) rows = NULL;
  g_autofree char *id = NULL;

  if (!pc_test_need_perf ())
    return;
  g_free (pc_shell_output ("perf stat record -I 10 -e task-clock -o rounds.data --"
                           " bash -c 'until ((SECONDS > 1)); do :; done'"));
  csv = pc_shell_output ("perfchart-cli export %s", options);
  rows = pc_csv_parse (csv);
  g_assert_cmpuint (rows->len, >, 0);
  id = g_strdup (pc_csv_cell (rows, 0, 3));
  g_assert_cmpuint (pc_csv_sum (rows, id), ==, pc_shell_total (id, options));
}

/* The shell must hand perf the very bytes of the file's name and of the process's. */
static void
test_command_quoting (void)
{
  g_autofree char *path = pc_hostile_write ("$(x) \xff'.data");
  g_autoptr (PcSession) session = pc_test_load (path);
  g_autoptr (PcFilter) all = pc_filter_new ();

  for (guint i = 0; i < PC_N_HOSTILE_NAMES; i++)
    {
      g_autoptr (PcFilter) filter =
          pc_filter_with (all, PC_FILTER_COMM, pc_hostile_names[i].shown, NULL);
      g_autoptr (PcSession) filtered = pc_session_with_filter (session, filter, NULL);
      g_autofree char *command =
          pc_export_perf_report_command (filtered, pc_session_get_range (session));
      g_autofree char *words = pc_shell_output ("perf () { printf '%%s|' \"$@\"; }; %s", command);
      g_autofree char *expected =
          g_strdup_printf ("report|-i|%s|--comms|%s|", path, pc_hostile_names[i].bytes);

      g_assert_true (g_utf8_validate (command, -1, NULL));
      g_assert_null (strpbrk (command, "\n\033"));
      g_assert_cmpstr (words, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  static const char *const corpus[] = {
    "systemwide-6events-3.4.data",
    "armv7-6events-3.4.data",
    "i686-6events-3.4.data",
    "armv7-3.14.data",
    "group-4.14.data",
    "raw-callchain-branch-3.4.data",
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf/recorded", test_recorded);
  g_test_add_func ("/perf/stat-rounds", test_stat_rounds);
  g_test_add_func ("/perf/command-quoting", test_command_quoting);
  for (gsize i = 0; i < G_N_ELEMENTS (corpus); i++)
    {
      g_autofree char *name = g_strconcat ("/perf/corpus/", corpus[i], NULL);

      g_test_add_data_func (name, corpus[i], test_corpus);
    }
  return g_test_run ();
}
