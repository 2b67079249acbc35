#include "config.h"

#include "record/pc-fake-machine.h"
#include "record/pc-presets.h"

#define FILE_NAME "config/perfchart/presets.ini"
#define HEAD "[Perfchart Presets]\nversion=1\n"

static char *
get_line (PcPlan *plan, const char *preset)
{
  g_autoptr (PcTarget) target = pc_target_new ("skl", NULL);
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autoptr (PcPerfCommand) command = NULL;
  g_autoptr (GError) error = NULL;

  pc_presets_add_users (presets, &error);
  g_assert_no_error (error);
  if (preset != NULL)
    pc_preset_apply (pc_presets_find (presets, preset), plan, target);
  command = pc_perf_command_new (plan, target, NULL);
  return pc_shell_join ((const char *const *) command->argv);
}

static void
test_round_trip (void)
{
  g_autoptr (PcPlan) saved =
      fake_plan ("events", "{cpu/event=1,name='a,b'/,cs}:u,intel_pt/ptw=1/", "period", "5000",
                 "leader-sampling", "true", "call-graph", "dwarf", "compress", "true", "snapshot",
                 "true", "cpu", "0,2-3", "duration", "1.5", NULL);
  g_autoptr (PcPlan) loaded = fake_plan ("events", "cycles", "interval", "10", NULL);
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autofree char *line = NULL;

  g_assert_true (pc_presets_save ("Größe #1", "Two\nlines", saved, NULL));
  g_assert_true (pc_presets_save ("other", "", loaded, NULL));
  g_assert_false (pc_presets_save ("ipc", "", saved, NULL));
  g_assert_false (pc_presets_save ("a]\n[b", "", saved, NULL));
  line = get_line (loaded, "Größe #1");
  g_assert_cmpstr (line, ==,
                   "perf record -e \"{cpu/event=1,name='a,b'/,cs}:Su\" -e intel_pt/ptw=1/ -c 5000 "
                   "--call-graph dwarf -z --snapshot=e -C 0,2-3 -o perf.data -- sleep 1.5");

  g_assert_true (pc_presets_delete ("Größe #1", NULL));
  g_assert_true (pc_presets_add_users (presets, NULL));
  g_assert_null (pc_presets_find (presets, "Größe #1"));
  g_assert_nonnull (pc_presets_find (presets, "other"));
}

static void
test_as_typed (void)
{
  g_autoptr (PcPlan) plan = fake_plan ("output", "x", NULL);
  g_autofree char *line = NULL;

  fake_write (FILE_NAME,
              "\xef\xbb\xbf# mine\r\n[Perfchart Presets]\r\nversion = 1 \r\n\r\n[mine]\r\n"
              "  events = cs, faults \r\ninterval = 2 s\r\nall-cpus=True");
  line = get_line (plan, "mine");
  g_assert_cmpstr (line, ==, "perf stat record -e cs -e faults -I 2000 -a -o x");
}

static void
test_never_overwritten (void)
{
  static const char *const rows[][2] = {
    { "[Perfchart Presets]\nversion=2\n", "newer" },
    { "[mine]\nevents=cs\n", "version=1" },
    { "just words\n", "just words" },
    { HEAD "[mine]\nevents={cs\n", "[mine] events" },
    { HEAD "[mine]\nevents=cs\nfrequency=1,000\n", "1,000" },
    { HEAD "[mine]\nevents=cs\nfrequncy=99\n", "frequncy" },
    { HEAD "[mine]\ndescription=\xe4\n", "UTF-8" },
  };
  g_autoptr (PcPlan) plan = fake_plan ("events", "cs", NULL);
  g_autofree char *path = pc_presets_get_path ();

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GPtrArray) presets = pc_presets_new ();
      g_autoptr (GError) error = NULL;
      g_autofree char *after = NULL;

      fake_write (FILE_NAME, rows[i][0]);
      g_assert_false (pc_presets_add_users (presets, &error));
      g_assert_nonnull (strstr (error->message, rows[i][1]));
      g_assert_null (pc_presets_find (presets, "mine"));
      g_assert_false (pc_presets_save ("new", "", plan, NULL));
      g_assert_false (pc_presets_delete ("mine", NULL));
      g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
      g_assert_cmpstr (after, ==, rows[i][0]);
    }
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/presets/round-trip", test_round_trip);
  g_test_add_func ("/presets/as-typed", test_as_typed);
  g_test_add_func ("/presets/never-overwritten", test_never_overwritten);
  return g_test_run ();
}
