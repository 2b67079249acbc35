#include "config.h"

#include "record/pc-fake-machine.h"

static PcTestRun
run (const char *arguments)
{
  g_autofree char *line = g_strconcat ("'" PC_TEST_CLI "' ", arguments, NULL);
  g_auto (GStrv) argv = NULL;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  return pc_test_runv ((const char *const *) argv);
}

static void
test_lines (void)
{
  static const char *const rows[][2] = {
    { "command --target skl --pfm-events inst_retired:any_p:u:c=1:i -- make -j8",
      "perf record -e \"cpu/config=0x18000c0,name='skl::inst_retired:any_p:u:c=1:i'/uhH\" --sample-cpu "
      "-o perf.data -- make -j8\n" },
    { "command --target skl -e cs --pfm-events '{inst_retired,cycles}' -e faults --pfm-form -F 99 -C 1 -a",
      "perf record -e cs --pfm-events '{skl::inst_retired,perf::cycles}' -e faults -F 99 -C 1 -o perf.data\n" },
    { "command --target zen4 --preset ipc --leader-sampling -c 100 -p 1,2 --duration 90s -z --call-graph fp -o 'a b'",
      "perf record -e '{cycles,instructions}:S' -c 100 --call-graph fp -z --sample-cpu -p 1,2 -o 'a b' -- sleep 90\n" },
    { "command --target z16 -e cpum_cf/CPU_CYCLES/ -I 1s --duration 2 sh -c '$(x)' -- y",
      "perf stat record -e cpum_cf/CPU_CYCLES/ -I 1000 -o perf.data -- timeout -k 2 2 sh -c '$(x)' -- y\n" },
    { "command --target z16 --preset s390-counters",
      "perf record -e cpum_cf_diag/CF_DIAG/ -R -a -o perf.data\n" },
    { "command --target spr --preset pt-power --intel-pt pwr_evt=0,ptw --snapshot",
      "perf record -e intel_pt/branch=0,pwr_evt=0,ptw=1/ --snapshot=e -a -o perf.data\n" },
  };

  if (!fake_need_x86_tables ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (PcTestRun) result = run (rows[i][0]);

      g_assert_cmpstr (result.out, ==, rows[i][1]);
      g_assert_cmpint (result.status, ==, 0);
    }
}

static void
test_wrong_usage (void)
{
  static const char *const rows[][2] = {
    { "command --pfm-events 'cs,{nosuch}' -- true", "\ncs,{nosuch}\n    ^^^^^^\n" },
    { "command --target 8086", "amd64_fam19h_zen4" },
    { "command --preset nosuch", "--list-presets" },
    { "command -F 10 -c 10", "--frequency and --period" },
    { "command -C 3-1", "0,2-3" },
    { "command --duration nan", "2.5s" },
    { "command --nosuch", "--help" },
    { "events --pmu nosuch", "--list-pmus" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (PcTestRun) result = run (rows[i][0]);

      g_assert_nonnull (strstr (result.err, rows[i][1]));
      g_assert_cmpstr (result.out, ==, "");
      g_assert_cmpint (result.status, ==, 2);
    }
}

static void
test_problems (void)
{
  g_auto (PcTestRun) told =
      run ("command --target skl --pfm-events '{inst_retired,cs}' --leader-sampling --pfm-form -a");
  g_auto (PcTestRun) strict = run ("command --target zen2 --preset pt-power --strict");

  if (!fake_need_x86_tables ())
    return;
  g_assert_cmpint (told.status, ==, 0);
  g_assert_true (g_str_has_prefix (told.out, "perf record -e "));
  g_assert_nonnull (strstr (told.err, "cannot express leader sampling"));
  g_assert_cmpint (strict.status, ==, 1);
  g_assert_nonnull (strstr (strict.err, "AMD Zen 2 has no PMU “intel_pt”"));
}

static void
test_warnings (void)
{
  static const char *const rows[][2] = {
    { "--snapshot", "without Intel PT" },
    { "--pkexec", "for another machine" },
    { "make 2>/dev/null", "“2>/dev/null” is passed as an argument" },
    { "make ; ls", "“;” is passed as an argument" },
    { "~/bin/work", "“~/bin/work” is not expanded" },
    { "cat $HOME/input", "“$HOME/input” is not expanded" },
    { "sh -c '$HOME/work >log' '<b>'", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *line =
          g_strconcat ("command --target skl -e cs --strict ", rows[i][0], NULL);
      g_auto (PcTestRun) result = run (line);

      g_assert_cmpint (result.status, ==, rows[i][1] != NULL);
      g_assert_true (rows[i][1] == NULL || strstr (result.err, rows[i][1]) != NULL);
    }
}

static void
test_listings (void)
{
  static const char *const rows[][2] = {
    { "events --pmu icl mem_trans_retired", "icl::MEM_TRANS_RETIRED:LOAD_LATENCY " },
    { "events --target skl inst_retired.any_p", "skl::INST_RETIRED:ANY_P " },
    { "events --pmu skx_unc_imc4 cas_count:rd_reg", "skx_unc_imc4::UNC_M_CAS_COUNT:RD_REG " },
    { "events --pmu software migrations", "cpu-migrations " },
    { "events --list-pmus --target zen3", "amd64_fam19h_zen3 " },
    { "command --list-presets", "ipc " },
    { "command --list-targets", "local " },
  };

  if (!fake_need_x86_tables ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_auto (PcTestRun) result = run (rows[i][0]);

      g_assert_cmpint (result.status, ==, 0);
      g_assert_true (g_str_has_prefix (result.out, rows[i][1]));
    }
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/commands/lines", test_lines);
  g_test_add_func ("/commands/wrong-usage", test_wrong_usage);
  g_test_add_func ("/commands/problems", test_problems);
  g_test_add_func ("/commands/warnings", test_warnings);
  g_test_add_func ("/commands/listings", test_listings);
  return g_test_run ();
}
