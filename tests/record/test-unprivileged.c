/* The Record window for an ordinary user. Run by root, the test becomes nobody. */

#include "config.h"

#include <grp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "app/record/pc-machine-window.h"
#include "record/pc-record-fixture.h"
#include "record/pc-recorder.h"

#define NOBODY 65534

static gboolean
need_level_two (void)
{
  g_autoptr (PcTarget) target = pc_target_probe ();
  g_auto (PcTestRun) run = pc_test_run ("sh", "-c", "perf stat -e task-clock:u true", NULL);

  if (run.status != 0 || target->paranoid != 2 || pc_target_permits (target, 1))
    g_test_skip ("needs perf, and perf_event_paranoid at 2 and in force");
  return !g_test_failed ();
}

static void
test_user_only (void)
{
  GtkWindow *window, *chart;

  if (!need_level_two ())
    return;
  fake_use_pkexec ();
  window = fixture_open_plan ();
  adw_combo_row_set_selected (ADW_COMBO_ROW (fixture_wait_for_id (window, "watch_row")),
                              PC_WATCH_SYSTEM);
  fixture_wait_for_words (window, "perf_event_paranoid is 2, so you may not record this");
  fixture_wait_for_words (window, "sudo sysctl kernel.perf_event_paranoid=0");
  g_assert_false (gtk_widget_is_sensitive (fixture_wait_for_id (window, "record_button")));
  pc_ui_screenshot (window, "record-not-permitted");
  pc_ui_click (fixture_wait_for_id (window, "elevate_check"));
  fixture_wait_for_words (window, "pkexec perf record ");
  fixture_wait_for_words (window, " -- setpriv --reuid=");
  pc_ui_click (fixture_wait_for_id (window, "elevate_check"));

  adw_combo_row_set_selected (ADW_COMBO_ROW (fixture_wait_for_id (window, "watch_row")),
                              PC_WATCH_COMMAND);
  fixture_fill (window, "command_row", "ls /");
  fixture_wait_for_words (window, "will leave out all that happens in the kernel");
  fixture_record (window);
  fixture_wait_for_words (window, "perf recorded user space only");
  fixture_wait_for_words (window, "sudo sysctl kernel.perf_event_paranoid=1");
  fixture_wait_for_chart (&chart);
  pc_ui_move (fixture_wait_for_id (window, "elevate_button"), 0.5, 0.5);
  pc_ui_screenshot (window, "record-user-only");
  fixture_reset ();
}

/* The kernel's own refusal, as when the setting has changed since the plan was checked. */
static void
test_refused (void)
{
  g_autoptr (PcPlan) plan =
      fake_plan ("events", "cpu-clock", "all-cpus", "true", "duration", "1", NULL);
  g_autoptr (PcTarget) target = pc_target_probe ();
  g_autoptr (PcRecorder) recorder = pc_recorder_new (plan, target);
  g_autoptr (PcOutcome) outcome = NULL;

  if (!need_level_two ())
    return;
  outcome = pc_recorder_run (recorder, NULL);
  g_assert_null (outcome->path);
  g_assert_cmpstr (pc_advice_find (outcome->advice, "not-permitted")->remedy, ==,
                   "sudo sysctl kernel.perf_event_paranoid=0");
}

static void
test_own_processes (void)
{
  GtkWindow *window, *chart;

  if (!need_level_two ())
    return;
  pc_machine_window_present (fixture_get_application ());
  window = gtk_application_get_windows (fixture_get_application ())->data;
  fixture_wait_for_words (window, "only your own programs were recorded");
  g_assert_cmpuint (pc_test_summarize (fixture_wait_for_chart (&chart), "event/cpu-clock:u").sum, >,
                    0);
  fixture_reset ();
}

static void
test_debian_default (void)
{
  GtkWindow *window;

  fake_use_paranoid (3);
  fake_use_pkexec ();
  pc_machine_window_present (fixture_get_application ());
  window = gtk_application_get_windows (fixture_get_application ())->data;
  fixture_wait_for_words (window, "perf_event_paranoid is 3, at which Debian");
  fixture_wait_for_id (window, "elevate_button");
  pc_ui_screenshot (window, "record-machine-refused");
  fixture_reset ();
}

static gboolean
become_nobody (void)
{
  g_autofree char *folder = pc_test_path ("");
  g_auto (PcTestRun) run = pc_test_run ("chown", "-R", G_STRINGIFY (NOBODY), folder, NULL);

  /* A process that has changed its user may not be watched until it says so. */
  return run.status == 0 && setgroups (0, NULL) == 0 && setgid (NOBODY) == 0 && setuid (NOBODY) == 0
         && prctl (PR_SET_DUMPABLE, 1) == 0;
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_unsetenv ("XDG_RUNTIME_DIR");
  g_settings_schema_source_get_default (); /* while the build folder is still readable */
  if (geteuid () == 0 && !become_nobody ())
    {
      g_print ("1..0 # SKIP root cannot become nobody here\n");
      return 0;
    }
  fixture_start ();
  g_test_add_func ("/unprivileged/user-only", test_user_only);
  g_test_add_func ("/unprivileged/refused", test_refused);
  g_test_add_func ("/unprivileged/own-processes", test_own_processes);
  g_test_add_func ("/unprivileged/debian-default", test_debian_default);
  return g_test_run ();
}
