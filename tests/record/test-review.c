#include "config.h"

#include "record/pc-fake-machine.h"
#include "record/pc-review.h"

/* The kinds of all errors and warnings. `options` is keys and values parted by spaces. */
static char *
review (const PcTarget *target, const char *options)
{
  g_auto (GStrv) words = g_strsplit (options, " ", -1);
  g_autoptr (PcPlan) plan = fake_plan ("output", "fresh.data", NULL);
  g_autoptr (PcPerfCommand) command = NULL;
  g_autoptr (GPtrArray) advice = NULL;
  GString *kinds = g_string_new (NULL);

  pc_plan_set_workload (plan, (const char *[]){ "true", NULL });
  for (char **word = words; *word != NULL; word += 2)
    if (g_str_equal (*word, "run"))
      pc_plan_set_workload (plan, (const char *[]){ word[1], NULL });
    else
      g_assert_true (pc_plan_set_option (plan, word[0], word[1], NULL));
  command = pc_perf_command_new (plan, target, NULL);
  advice = pc_review_plan (plan, target, command);
  for (guint i = 0; i < advice->len; i++)
    {
      const PcAdvice *each = advice->pdata[i];

      if (each->level != PC_ADVICE_NOTE)
        g_string_append_printf (kinds, "%s%s%s", kinds->len > 0 ? " " : "",
                                each->level == PC_ADVICE_ERROR ? "!" : "", each->kind);
    }
  return g_string_free (kinds, FALSE);
}

static void
check (const PcTarget *target, const char *options, const char *expected)
{
  g_autofree char *kinds = review (target, options);

  if (!g_str_equal (kinds, expected))
    g_error ("“%s” gave “%s”, not “%s”", options, kinds, expected);
}

static void
test_models (void)
{
  static const char *const rows[][3] = {
    { "skl", "events {r1,r2,r3,r4,cycles,instructions,ref-cycles,cs}", "" },
    { "skl", "events {r1,r2,r3,r4,r5}", "!group-size" },
    { "skl", "events {r1,r2,r3,r4,cycles,cycles}", "!group-size" },
    { "skl", "events r1,r2,r3,r4,r5", "" },
    { "icl", "events {r1,r2,r3,r4,r5,r6,r7,r8,icl::INST_RETIRED:ANY_P}", "" },
    { "zen4", "events {r1,r2,r3,r4,r5,cycles,instructions}", "!group-size" },
    { "zen4", "events skl::INST_RETIRED", "other-cpu" },
    { "zen4", "events intel_pt//", "!no-pmu" },
    { "zen4", "events cycles call-graph lbr", "!call-graph" },
    { "bdw", "intel-pt branch=0", "!pt-options" },
    { "skx", "events skx_unc_imc::UNC_M_CAS_COUNT:RD", "!count-only" },
    { "skx", "events skx_unc_imc::UNC_M_CAS_COUNT:RD interval 10 all-cpus 1", "" },
    { "skl", "events cycles leader-sampling true", "no-group" },
    { "skl", "events power:cpu_idle frequency 99", "thinned" },
    { "skl", "events nosuch", "unchecked" },
    { "z16", "events cache-misses interval 100", "!no-counter" },
    { "z16", "events cpum_cf/CPU_CYCLES/", "!count-only" },
    { "z16", "events pai_crypto/KM_AES_128/ interval 100", "" },
    { "z16", "events cpum_cf_diag/CF_DIAG/u", "!levels" },
    { "z15", "events pai_ext/NNPA_ALL/", "!no-pmu" },
  };

  if (!fake_need_x86_tables ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (PcTarget) target = pc_target_new (rows[i][0], NULL);

      check (target, rows[i][1], rows[i][2]);
    }
}

static PcTarget *
probe_fake (int paranoid)
{
  PcTarget *target;

  fake_use_sysfs ();
  fake_use_paranoid (paranoid);
  fake_use_program ("perf", "echo power:cpu_idle sched:sched_switch");
  target = pc_target_probe ();
  fake_reset ();
  target->has_sys_admin = target->has_perfmon = FALSE;
  return target;
}

static void
test_local (void)
{
  g_autoptr (PcTarget) target = probe_fake (-1);

  check (target, "intel-pt ptw,fup_on_ptw,cyc,mtc,mtc_period=3", "");
  check (target, "intel-pt pwr_evt", "!pt-caps");
  check (target, "intel-pt mtc_period=4", "!pt-caps");
  check (target, "intel-pt fup_on_ptw", "!pt-options");
  check (target, "events power:cpu_*", "");
  check (target, "events power:nosuch", "!no-tracepoint");
  check (target, "events amd_l3/event=1/", "!no-pmu");
  check (target, "events uncore_imc/clockticks/ all-cpus 1", "!count-only");
  check (target, "events cs cpu 0-1", "!no-cpu");
  check (target, "events cs pid 2147483647", "no-process");
  check (target, "events cs run /no/such/program", "!workload");
  check (target, "events cs output /no/such/folder/x", "!output");

  g_ptr_array_set_size (target->pmus, 0);
  check (target, "events cycles", "cpu-clock");
  check (target, "events cycles,instructions,r1", "!no-pmu");
  target->has_perf = FALSE;
  check (target, "events cs", "!no-perf");
}

static void
test_permissions (void)
{
  g_autoptr (PcTarget) target = probe_fake (3);

  check (target, "events cs:u", "!not-permitted");
  target->has_perfmon = TRUE;
  check (target, "events cs:u", "!not-permitted");
  target->paranoid = 2;
  check (target, "events cs all-cpus 1", "");
  target->has_perfmon = FALSE;
  check (target, "events cs:u", "");
  check (target, "events {cs,faults}:u", "");
  check (target, "events cs", "user-only");
  check (target, "events cs:k", "!not-permitted");
  target->paranoid = 1;
  check (target, "events cs", "");
  check (target, "events cs cpu 0", "!not-permitted");
  target->paranoid = 0;
  check (target, "events cs cpu 0", "");
  check (target, "events power:cpu_idle all-cpus 1", "!not-permitted");
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/review/models", test_models);
  g_test_add_func ("/review/local", test_local);
  g_test_add_func ("/review/permissions", test_permissions);
  return g_test_run ();
}
