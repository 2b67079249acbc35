/* Runs of the real perf. pkexec and flatpak-spawn are mock scripts. */

#include "config.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "record/pc-fake-machine.h"
#include "record/pc-recorder.h"

/* It ignores polite signals, and so does a child that has left its session. */
#define STUBBORN                                                                                   \
  "trap '' INT TERM; setsid sh -c 'touch ready; while sleep 1; do :; done' \"$0\" & while sleep 1; do :; done"

static const char *const awkward[] = {
  "sh",
  "-c",
  "printf '<%s>' \"$@\" >arguments",
  "sh",
  "two words",
  "it's",
  "\"quoted\"",
  "$(touch injected)",
  "`id` it's",
  "",
  "*",
  "a\nb",
  "\\",
  "~",
  "\xff",
  "--",
  NULL,
};
#define AWKWARD_PRINTED                                                                            \
  "<two words><it's><\"quoted\"><$(touch injected)><`id` it's><><*><a\nb><\\><~><\xff><-->"

static char *
take_file (const char *name)
{
  g_autofree char *path = pc_test_path (name);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  g_unlink (path);
  return text;
}

static void
assert_file (const char *name, const char *expected)
{
  g_autofree char *text = take_file (name);

  g_assert_cmpstr (text, ==, expected);
}

typedef struct
{
  PcRecorder *recorder;
  GCancellable *stop;
  gboolean has_workload;
} Stopper;

static gpointer
stop_when_ready (gpointer data)
{
  Stopper *stopper = data;
  char *ready = NULL;

  while (stopper->has_workload ? (ready = take_file ("ready")) == NULL
                               : pc_recorder_get_elapsed_us (stopper->recorder) < 300000)
    g_usleep (10000);
  g_free (ready);
  g_cancellable_cancel (stopper->stop);
  return NULL;
}

/* With `stop`, it is stopped once the workload has made the file "ready". */
static PcOutcome *
run (PcPlan *plan, const char *const *workload, gboolean stop)
{
  g_autoptr (PcTarget) target = pc_target_probe ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PcRecorder) recorder = NULL;
  Stopper stopper;
  GThread *thread = NULL;
  PcOutcome *outcome;

  pc_plan_set_workload (plan, workload);
  recorder = pc_recorder_new (plan, target);
  stopper = (Stopper){ recorder, cancellable, workload != NULL };
  if (stop)
    thread = g_thread_new ("stop", stop_when_ready, &stopper);
  outcome = pc_recorder_run (recorder, cancellable);
  g_test_message ("status %d: %s", outcome->exit_status, outcome->output);
  if (stop)
    g_thread_join (thread);
  return outcome;
}

static void
assert_whole (const PcOutcome *outcome)
{
  g_autoptr (PcSession) session = NULL;
  g_auto (PcTestRun) header = { 0 };

  g_assert_nonnull (outcome->path);
  g_assert_cmpuint (outcome->advice->len, ==, 0);
  header = pc_test_run ("perf", "evlist", "-i", outcome->path, NULL);
  g_assert_cmpint (header.status, ==, 0);
  g_assert_cmpstr (header.err, ==, "");
  session = pc_test_load (outcome->path);
  g_assert_null (pc_test_find_problem (session, "truncated"));
}

static void
assert_failure (PcPlan *plan, const char *const *workload, const char *kind, const char *words)
{
  g_autoptr (PcOutcome) outcome = run (plan, workload, FALSE);
  g_autofree char *path = pc_plan_get_output_path (outcome->plan);
  const PcAdvice *advice = pc_advice_find (outcome->advice, kind);

  g_assert_nonnull (advice);
  g_assert_nonnull (strstr (advice->message, words));
  g_assert_null (outcome->path);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
check_arguments (PcPlan *plan)
{
  g_autoptr (PcOutcome) outcome = run (plan, awkward, FALSE);

  assert_whole (outcome);
  assert_file ("arguments", AWKWARD_PRINTED);
  assert_file ("injected", NULL);
}

static void
check_stop (PcPlan *plan)
{
  g_autofree char *mark = g_uuid_string_random ();
  g_autoptr (PcOutcome) outcome =
      run (plan, (const char *[]){ "sh", "-c", STUBBORN, mark, NULL }, TRUE);

  g_assert_true (outcome->was_stopped);
  assert_whole (outcome);
  g_assert_false (fake_is_running (mark));
}

static void
test_arguments (void)
{
  g_autoptr (PcPlan) plan =
      fake_plan ("events", "cpu-clock", "output", "it's $HOME.data", "duration", "500", NULL);
  g_autoptr (PcTarget) target = pc_target_probe ();

  if (!pc_test_need_perf ())
    return;
  check_arguments (plan);
  g_free (fake_run_verbosely (plan, target));
  assert_file ("arguments", AWKWARD_PRINTED);
  assert_file ("injected", NULL);
}

static void
test_earlier_recordings (void)
{
  g_autoptr (PcPlan) plan =
      fake_plan ("events", "perf::cpu-clock:u", "output", "old.data", "compress", "true", NULL);
  g_autoptr (PcOutcome) outcome = NULL;
  g_autoptr (PcSession) session = NULL;

  if (!pc_test_need_perf ())
    return;
  fake_write ("old.data", "first");
  fake_write ("old.data.old", "older");
  fake_write ("old-2.data", "");
  outcome =
      run (plan,
           (const char *[]){ "sh", "-c", "i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done", NULL },
           FALSE);
  assert_whole (outcome);
  g_assert_true (g_str_has_suffix (outcome->path, "/old-3.data"));
  assert_file ("old.data", "first");
  assert_file ("old.data.old", "older");
  assert_file ("old-2.data", "");
  session = pc_test_load (outcome->path);
  g_assert_cmpuint (pc_test_summarize (session, "event/perf::cpu-clock:u").sum, >, 0);
}

static void
test_stop (gconstpointer mode)
{
  g_autoptr (PcPlan) plan = fake_plan ("events", "task-clock", mode, "50", NULL);

  if (pc_test_need_perf ())
    check_stop (plan);
}

static void
test_other_watches (void)
{
  g_autofree char *pid = g_strdup_printf ("%d", getpid ());
  const char *const watches[][2] = { { "all-cpus", "true" }, { "cpu", "0" }, { "pid", pid } };

  for (guint i = 0; i < G_N_ELEMENTS (watches) && pc_test_need_perf (); i++)
    {
      g_autoptr (PcPlan) plan =
          fake_plan ("events", "{cpu-clock,faults}", "leader-sampling", "true", watches[i][0],
                     watches[i][1], i > 0 ? "duration" : NULL, "0.1", NULL);
      g_autoptr (PcOutcome) outcome = run (plan, NULL, i == 0);

      assert_whole (outcome);
    }
}

static void
test_failures (void)
{
  const char *const missing[] = { "/no/such/program", NULL }, *const fine[] = { "true", NULL };
  g_autoptr (PcPlan) plan = fake_plan ("events", "cpu-clock", NULL);
  g_autoptr (PcPlan) unknown = fake_plan ("events", "nosuch", NULL);

  g_setenv ("PATH", "/no/such/folder", TRUE);
  assert_failure (plan, fine, "no-perf", "linux-perf");
  fake_reset ();
  if (!pc_test_need_perf ())
    return;
  assert_failure (unknown, fine, "syntax", "nosuch");
  for (guint i = 0; i < 4; i++)
    {
      plan->mode = i & 1 ? PC_MODE_COUNT : PC_MODE_FREQUENCY;
      plan->duration_ms = i & 2 ? 5000 : 0;
      assert_failure (plan, missing, "workload", "No such file");
    }
}

static void
test_workload_status (void)
{
  g_autoptr (PcPlan) plan = fake_plan ("events", "cpu-clock", NULL);
  g_autofree char *mark = g_uuid_string_random ();
  g_autoptr (PcOutcome) outcome = NULL;

  if (!pc_test_need_perf ())
    return;
  outcome = run (
      plan,
      (const char *[]){ "sh", "-c", "sh -c 'sleep 600; :' $0 & echo oops >&2; exit 3", mark, NULL },
      FALSE);
  g_assert_nonnull (outcome->path);
  g_assert_nonnull (strstr (outcome->output, "oops"));
  g_assert_nonnull (strstr (pc_advice_find (outcome->advice, "status")->message, "status 3"));
  g_assert_false (fake_is_running (mark));
}

static void
test_pkexec (void)
{
  g_autoptr (PcPlan) plan = fake_plan ("events", "cpu-clock", NULL);
  g_autoptr (PcOutcome) outcome = NULL;

  if (geteuid () != 0)
    g_test_skip ("the mock pkexec needs a test that is root already");
  if (geteuid () != 0 || !pc_test_need_perf ())
    return;
  plan->elevate = TRUE;
  fake_use_pkexec ();
  check_arguments (plan);
  plan->watch = PC_WATCH_SYSTEM;
  outcome = run (plan, NULL, TRUE);
  assert_whole (outcome);

  fake_use_program ("pkexec", "exit 126");
  assert_failure (plan, NULL, "failed", "dismissed");
  fake_use_program ("pkexec", "exit 127");
  assert_failure (plan, NULL, "failed", "polkit");
  fake_reset ();
}

static void
test_flatpak (void)
{
  g_autoptr (PcPlan) plan = fake_plan ("events", "cpu-clock", "output", "flatpak.data", NULL);
  g_autofree char *ps = g_find_program_in_path ("ps");
  g_autofree char *calls = NULL;

  if (ps == NULL)
    g_test_skip ("ps is missing");
  if (ps == NULL || !pc_test_need_perf ())
    return;
  fake_use_program (
      "flatpak-spawn",
      "echo \"$1 $2 $4 $5\" >>\"$HOME/calls\"; cd \"${3#--directory=}\"; shift 3; exec \"$@\"");
  g_setenv ("FLATPAK_ID", PC_APP_ID, TRUE);
  check_arguments (plan);
  check_stop (plan);
  fake_reset ();
  calls = take_file ("home/calls");
  g_assert_nonnull (strstr (calls, "--host --watch-bus perf record"));
  g_assert_nonnull (strstr (calls, "--host --watch-bus kill -9"));
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/recorder/arguments", test_arguments);
  g_test_add_func ("/recorder/earlier-recordings", test_earlier_recordings);
  g_test_add_data_func ("/recorder/stop-sampling", "frequency", test_stop);
  g_test_add_data_func ("/recorder/stop-counting", "interval", test_stop);
  g_test_add_func ("/recorder/other-watches", test_other_watches);
  g_test_add_func ("/recorder/failures", test_failures);
  g_test_add_func ("/recorder/workload-status", test_workload_status);
  g_test_add_func ("/recorder/pkexec", test_pkexec);
  g_test_add_func ("/recorder/flatpak", test_flatpak);
  return g_test_run ();
}
