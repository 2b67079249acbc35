#include "config.h"

#include "cli/pc-test-cli.h"

G_GNUC_PRINTF (1, 0)
static PcTestRun
run_line (const char *format, va_list arguments)
{
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  g_autofree char *folder = pc_test_path (".");
  g_autofree char *programs = g_test_build_filename (G_TEST_BUILT, "src", "cli", NULL);

  return pc_test_run ("bash", "-o", "pipefail", "-c", "cd \"$1\" && PATH=$2:$PATH && eval \"$3\"",
                      "bash", folder, programs, line, NULL);
}

PcTestRun
pc_shell (const char *format, ...)
{
  va_list arguments;
  PcTestRun run;

  va_start (arguments, format);
  run = run_line (format, arguments);
  va_end (arguments);
  return run;
}

char *
pc_shell_output (const char *format, ...)
{
  g_auto (PcTestRun) run = { 0 };
  va_list arguments;

  va_start (arguments, format);
  run = run_line (format, arguments);
  va_end (arguments);

  if (run.status != 0)
    g_error ("“%s” ended with %d: %s", format, run.status, run.err);
  return g_steal_pointer (&run.out);
}

void
pc_shell_expect (const char *line, int status, const char *words)
{
  g_auto (PcTestRun) run = pc_shell ("%s", line);

  if (run.status != status || strstr (run.err, words) == NULL)
    g_error ("“%s” should end with %d and “%s”, but ended with %d and: %s", line, status, words,
             run.status, run.err);
}

guint64
pc_shell_total (const char *track_id, const char *arguments)
{
  g_autofree char *text = pc_shell_output ("perfchart-cli stats --json %s", arguments);
  g_autoptr (JsonObject) stats = pc_json_parse (text);
  JsonObject *track = pc_json_find (stats, "tracks", "id", track_id);

  g_assert_false (json_object_get_null_member (track, "total"));
  return json_object_get_int_member (track, "total");
}
