/* The built program, started as a user would start it from the build folder. */

#include "config.h"

#include "app/pc-settings.h"
#include "pc-window-fixture.h"

static GSubprocess *
start (const char *argument, const char *input_path)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  g_subprocess_launcher_unsetenv (launcher, "GSETTINGS_SCHEMA_DIR");
  g_subprocess_launcher_set_stdin_file_path (launcher, input_path);
  process = g_subprocess_launcher_spawn (
      launcher, &error, g_test_get_filename (G_TEST_BUILT, "src", "app", "perfchart", NULL),
      argument, NULL);
  g_assert_no_error (error);
  return process;
}

static gboolean
has_window (const char *title_pattern)
{
  g_auto (PcTestRun) run =
      pc_test_run ("xdotool", "search", "--onlyvisible", "--name", title_pattern, NULL);

  return run.status == 0;
}

static void
quit (GSubprocess *process, const char *title_pattern)
{
  g_auto (PcTestRun) focus = pc_test_run ("xdotool", "search", "--onlyvisible", "--name",
                                          title_pattern, "windowfocus", "--sync", NULL);
  g_auto (PcTestRun) key = pc_test_run ("xdotool", "key", "ctrl+q", NULL);

  g_assert_cmpint (focus.status, ==, 0);
  g_assert_cmpint (key.status, ==, 0);
  pc_ui_wait_for (g_subprocess_get_identifier (process) == NULL);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static void
test_version (void)
{
  g_auto (PcTestRun) run = pc_test_run (
      g_test_get_filename (G_TEST_BUILT, "src", "app", "perfchart", NULL), "--version", NULL);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpstr (run.out, ==, "perfchart " PC_VERSION "\n");
}

static void
test_instances (void)
{
  g_autofree char *first_path = fixture_write ("first.data", 10);
  g_autofree char *second_path = fixture_write ("second.data", 10);
  g_autoptr (PcBuilder) stream = fixture_build (PC_BUILD_PIPE, 10);
  g_autofree char *stream_path = pc_test_write (stream, "stream.data");
  g_autofree char *daemon = g_find_program_in_path ("dbus-daemon");
  g_autofree char *display = g_strdup (g_getenv ("DISPLAY"));
  g_autoptr (GTestDBus) bus = NULL;
  g_autoptr (GSubprocess) first = NULL;
  g_autoptr (GSubprocess) second = NULL;
  g_autoptr (GSubprocess) piped = NULL;

  if (daemon == NULL)
    {
      g_test_skip ("dbus-daemon is not installed");
      return;
    }
  bus = g_test_dbus_new (G_TEST_DBUS_NONE);
  g_test_dbus_up (bus);
  g_setenv ("DISPLAY", display, TRUE); /* which g_test_dbus_up() takes away */

  first = start (first_path, NULL);
  pc_ui_wait_for (has_window ("^first.data$"));
  second = start (second_path, NULL);
  pc_ui_wait_for (g_subprocess_get_identifier (second) == NULL);
  g_assert_true (g_subprocess_wait_check (second, NULL, NULL));
  pc_ui_wait_for (has_window ("^second.data$"));

  piped = start ("-", stream_path);
  pc_ui_wait_for (has_window ("^Piped Recording$"));
  quit (piped, "^Piped Recording$");
  g_assert_true (has_window ("^first.data$"));
  quit (first, "^second.data$");
  g_test_dbus_down (bus);
}

static void
test_newer_settings (void)
{
  g_autoptr (GSettings) stored = g_settings_new (PC_APP_ID);
  g_autoptr (GFile) file = g_file_new_for_path ("/perf.data");
  g_auto (GStrv) recent = NULL;

  g_settings_set_uint (stored, "format-version", 2);
  g_assert_true (pc_settings_are_newer ());
  pc_settings_add_recent (file);
  recent = g_settings_get_strv (stored, "recent-files");
  g_assert_null (recent[0]);
  g_assert_cmpuint (g_settings_get_uint (stored, "format-version"), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/program/version", test_version);
  g_test_add_func ("/program/newer-settings", test_newer_settings);
  g_test_add_func ("/program/instances", test_instances);
  return g_test_run ();
}
