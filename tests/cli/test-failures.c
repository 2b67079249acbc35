/* Exit statuses, and what is said and left behind when something goes wrong. */

#include "config.h"

#include "cli/pc-test-cli.h"

static void
test_help (void)
{
  static const char *const commands[] = { "info", "stats", "export", "plot",
                                          "dump", "aux",   "events", "command" };
  g_autofree char *help = pc_shell_output ("perfchart-cli --help");
  g_autofree char *version = pc_shell_output ("perfchart-cli --version");

  g_assert_cmpstr (version, ==, "perfchart-cli " PC_VERSION "\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *own = pc_shell_output ("LC_ALL=C perfchart-cli %s --help", commands[i]);
      g_autofree char *usage = g_strdup_printf ("  perfchart-cli %s [OPTION…]", commands[i]);
      g_autofree char *listed = g_strdup_printf ("\n  %s ", commands[i]);

      pc_assert_contains (own, usage);
      pc_assert_contains (help, listed);
    }
}

static void
test_usage (void)
{
  static const char *const cases[][2] = {
    { "", "Usage" },
    { "frobnicate", "“frobnicate”" },
    { "info", "Name the recording" },
    { "info usual.data other.data", "“other.data”" },
    { "info usual.data --frob", "--frob" },
    { "stats usual.data --cpu", "--cpu" },
    { "stats usual.data -C x", "--cpu" },
    { "stats usual.data -C ''", "--cpu" },
    { "stats usual.data --pid make", "--pid" },
    { "stats usual.data --time 2,1", "ends before it starts" },
    { "stats usual.data --time 1,5,2,5", "START,END" },
    { "stats usual.data --time 1e3,", "START,END" },
    { "stats usual.data --time -1,", "START,END" },
    { "stats usual.data --time .,", "START,END" },
    { "stats usual.data --time 1.0000000001,", "nine decimals" },
    { "stats usual.data --time 99999999999999999999,", "START,END" },
    { "stats usual.data --track cycles", "No track matches “cycles”" },
    { "stats missing.data --metric cycles", "NAME=FORMULA" },
    { "stats missing.data --metric 'x=1+'", "x=1+" },
    { "stats usual.data --metric x=bogus", "“bogus”" },
    { "stats usual.data --baseline-offset 1s", "needs --baseline" },
    { "stats - --baseline - < usual.data", "standard input" },
    { "export usual.data --format xml", "“xml”" },
    { "export usual.data --interval 10", "with a unit" },
    { "export usual.data --interval 0.5ns", "whole number" },
    { "export usual.data --interval 0s", "longer than zero" },
    { "plot usual.data", "-o" },
    { "plot usual.data -o a.gif", "“a.gif”" },
    { "plot usual.data -o a.png --width 3", "--width" },
    { "dump usual.data --itrace=b", "b" },
    { "aux usual.data", "-o" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *line = g_strconcat ("perfchart-cli ", cases[i][0], NULL);

      pc_shell_expect (line, 2, cases[i][1]);
    }
}

static void
test_nothing_read (void)
{
  pc_shell_expect ("perfchart-cli info missing.data", 1, "missing.data");
  pc_shell_expect ("echo some words > text.data; perfchart-cli stats text.data", 1, "text.data");
  pc_shell_expect ("perfchart-cli stats usual.data --baseline missing.data", 1, "missing.data");
  pc_shell_expect ("perfchart-cli dump usual.data", 1, "neither an Intel PT trace nor s390");
  pc_shell_expect ("perfchart-cli aux usual.data -o aux", 1, "no aux files");
  pc_shell_expect ("perfchart-cli plot usual.data -o a.png --time 1,2", 1, "outside");
  pc_shell_expect ("perfchart-cli export usual.data --interval 1ns", 1, "the limit is 10000000");
}

static void
test_problems (void)
{
  g_auto (PcTestRun) run =
      pc_shell ("head -c 100001 usual.data > cut.data; perfchart-cli info cut.data --json");
  g_autoptr (JsonObject) info = pc_json_parse (run.out);
  const char *message = json_object_get_string_member (
      pc_json_find (info, "problems", "kind", "truncated"), "message");

  g_assert_cmpint (run.status, ==, 0);
  pc_assert_contains (run.err, message);
  pc_shell_expect ("perfchart-cli export cut.data", 0, message);
  pc_shell_expect ("perfchart-cli info cut.data --strict", 1, message);
  pc_shell_expect ("perfchart-cli export cut.data --strict", 1, message);
  pc_shell_expect ("perfchart-cli stats usual.data --baseline cut.data --strict", 1, message);
  pc_shell_expect ("perfchart-cli stats usual.data --strict", 0, "");
}

static void
test_full_disk (void)
{
  static const char *const writers[] = { "export usual.data", "plot usual.data --format svg" };
  g_autofree char *folder = pc_folder_new ("full");

  pc_shell_expect ("perfchart-cli info usual.data > /dev/full", 1, "No space left");
  pc_shell_expect ("perfchart-cli --version > /dev/full", 1, "No space left");
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *device = g_strdup_printf ("perfchart-cli %s -o /dev/full", writers[i]);
      g_auto (PcTestRun) run = pc_shell (
          "echo old > full/out; (ulimit -f 1; perfchart-cli %s -o full/out); echo $?; cat full/out",
          writers[i]);

      pc_shell_expect (device, 1, "No space left");
      g_assert_cmpstr (run.out, ==, "1\nold\n");
      pc_assert_contains (run.err, "“full/out”: File too large");
      g_assert_cmpuint (pc_folder_count (folder), ==, 1);
    }
}

static void
test_recording_is_safe (void)
{
  pc_shell_expect ("cp usual.data own.data; perfchart-cli export own.data -o ./own.data", 1,
                   "the recording itself");
  pc_shell_expect ("perfchart-cli export - -o own.data < own.data", 1, "the recording itself");
  pc_shell_expect ("perfchart-cli export own.data >> own.data", 1, "the recording itself");
  pc_shell_expect ("ln -s own.data own.png; perfchart-cli plot own.data -o own.png", 1,
                   "the recording itself");
  pc_shell_expect ("cmp usual.data own.data", 0, "");
}

static void
test_closed_pipe (void)
{
  g_auto (PcTestRun) run =
      pc_shell ("perfchart-cli export usual.data --interval 10us -o /dev/stdout | head -1");

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpstr (run.out, ==, "time_ns,cpu,tid,track,value\n");
  g_assert_cmpstr (run.err, ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_free (pc_usual_write (2000, "usual.data"));

  g_test_add_func ("/failures/help", test_help);
  g_test_add_func ("/failures/usage", test_usage);
  g_test_add_func ("/failures/nothing-read", test_nothing_read);
  g_test_add_func ("/failures/problems", test_problems);
  g_test_add_func ("/failures/full-disk", test_full_disk);
  g_test_add_func ("/failures/recording-is-safe", test_recording_is_safe);
  g_test_add_func ("/failures/closed-pipe", test_closed_pipe);
  return g_test_run ();
}
