/* The attr that the real perf builds from our command line, on a made-up sysfs. */

#include "config.h"

#include <linux/capability.h>
#include <perfmon/pfmlib_perf_event.h>
#include <sys/prctl.h>

#include "record/pc-catalogue.h"
#include "record/pc-fake-machine.h"
#include "record/pc-presets.h"

#define EVENTS_PER_CPU 40

static const char *const workload[] = { "true", NULL };

static char *
draw_event (GRand *random, const PcCatalogue *catalogue, const PcEventSource *source)
{
  const PcCatalogueEntry *entry =
      &g_array_index (catalogue->entries, PcCatalogueEntry,
                      source->first_entry + g_rand_int_range (random, 0, source->n_entries));
  g_autoptr (PcPfmEvent) event = pc_pfm_describe (source->pfm, entry->pfm_index);
  g_autofree char *name = pc_catalogue_entry_get_text (entry, NULL);
  GString *text = g_string_new (name);

  for (guint i = 0; i < event->modifiers->len; i++)
    {
      const PcPfmAttribute *modifier = &g_array_index (event->modifiers, PcPfmAttribute, i);
      int limit = g_str_equal (modifier->name, "precise") ? 4
                  : strlen (modifier->name) > 1           ? 2000
                                                          : 256;

      if (g_rand_int_range (random, 0, 4) != 0)
        continue;
      g_string_append_printf (text, ":%s", modifier->name);
      if (modifier->is_number)
        g_string_append_printf (text, "=%d", g_rand_int_range (random, 1, limit));
    }
  return g_string_free (text, FALSE);
}

static void
assert_same_attr (const char *words, const struct perf_event_attr *attr)
{
  const struct
  {
    const char *name;
    guint64 value;
  } fields[] = {
    { "config", attr->config },
    { "config1", attr->config1 },
    { "config2", attr->config2 },
    { "exclude_user", attr->exclude_user },
    { "exclude_kernel", attr->exclude_kernel },
    { "exclude_hv", attr->exclude_hv },
    { "exclude_host", attr->exclude_host },
    { "exclude_guest", attr->exclude_guest },
    { "precise_ip", attr->precise_ip },
    { "pinned", attr->pinned },
    { "exclusive", attr->exclusive },
    { "sample_period", attr->sample_period ? attr->sample_period : 4000 },
    { "freq", attr->sample_period ? attr->freq : 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fake_read_attr (words, attr->type, fields[i].name) != fields[i].value)
      g_error ("libpfm4 has %s = %#" G_GINT64_MODIFIER "x:\n%s", fields[i].name, fields[i].value,
               words);
}

/* FALSE if libpfm4, asked directly, refuses the event. */
static gboolean
check_event (const char *text, const PcTarget *target)
{
  struct perf_event_attr attr = { 0 };
  pfm_perf_encode_arg_t arg = { .attr = &attr, .size = sizeof arg };
  g_autoptr (PcPlan) plan = fake_plan ("events", text, NULL);
  g_autofree char *words = NULL;

  if (pfm_get_os_event_encoding (text, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT_EXT, &arg)
      != PFM_SUCCESS)
    {
      g_assert_null (pc_perf_command_new (plan, target, NULL));
      return FALSE;
    }
  pc_plan_set_workload (plan, workload);
  words = fake_run_verbosely (plan, target);
  assert_same_attr (words, &attr);
  return TRUE;
}

static void
test_random_events (gconstpointer name)
{
  g_autoptr (PcTarget) target = pc_target_new (name, NULL);
  g_autoptr (PcCatalogue) catalogue = pc_catalogue_new (target);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (name));
  const PcEventSource *source = pc_catalogue_find_source (catalogue, target->model->id);

  if (!fake_need_x86_tables () || !fake_need_perf_program ())
    return;
  for (guint n_checked = 0; n_checked < EVENTS_PER_CPU;)
    {
      g_autofree char *text = draw_event (random, catalogue, source);

      n_checked += check_event (text, target);
    }
}

/* Kinds that chance may miss. */
static void
test_chosen_events (void)
{
  static const char *const events[] = {
    "icl::MEM_TRANS_RETIRED:LOAD_LATENCY:ldlat=30:precise=2:period=1000:u",
    "skl::OFFCORE_RESPONSE_0:ANY_REQUEST:L3_MISS:k",
    "amd64_fam19h_zen4::RETIRED_INSTRUCTIONS:h:mg",
    "perf::cycles:u",
    "perf::branch-misses:k:pinned",
    "perf::L1-dcache-load-misses",
    "perf::PERF_COUNT_HW_CACHE_LL:WRITE:ACCESS",
    "perf_raw::r1cd:u",
  };
  g_autoptr (PcTarget) target = pc_target_new ("icl", NULL);

  if (!fake_need_x86_tables () || !fake_need_perf_program ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    g_assert_true (check_event (events[i], target));
}

/* The configs are libpfm4's own on a machine whose sysfs has these PMUs. */
static void
test_uncore (void)
{
  g_autoptr (PcTarget) target = pc_target_new ("skx", NULL);
  g_autoptr (PcPlan) plan =
      fake_plan ("events", "skx_unc_imc::UNC_M_CAS_COUNT:RD,skx_unc_cha3::UNC_C_TOR_OCCUPANCY:PRQ",
                 "interval", "100", "all-cpus", "true", NULL);
  g_autofree char *words = NULL;

  /* perf stops at the first event if it may not count whole CPUs. */
  if (!fake_need_x86_tables () || !pc_test_need_perf ())
    return;
  pc_plan_set_workload (plan, workload);
  words = fake_run_verbosely (plan, target);
  g_assert_cmphex (fake_read_attr (words, 910, "config"), ==, 0x304);
  g_assert_cmphex (fake_read_attr (words, 911, "config"), ==, 0x304);
  g_assert_cmphex (fake_read_attr (words, 912, "config"), ==, 0x436);
  g_assert_cmphex (fake_read_attr (words, 912, "config1"), ==, 0x3b00000000);
}

static void
test_presets (void)
{
  static const struct
  {
    const char *name, *target;
    guint32 type;
    guint64 mask, config;
  } rows[] = {
    { "ipc", "skl", 0, G_MAXUINT64, 0 },
    { "ipc", "z16", 0, G_MAXUINT64, 0 },
    { "cache", "zen4", 0, G_MAXUINT64, 0 },
    { "branches", "spr", 0, G_MAXUINT64, 0 },
    { "software", "icl", 1, G_MAXUINT64, 0 },
    { "power", "icl", 2, G_MAXUINT64, 60001 },
    { "pt-power", "spr", 900, 1 << 13 | 1 << 4 | 1, 1 << 4 | 1 },
    { "s390-counters", "z16", 901, G_MAXUINT64, 0xbc000 },
    { "s390-crypto", "z16", 902, G_MAXUINT64, 0x1000 },
    { "s390-nnpa", "z16", 903, G_MAXUINT64, 0x1800 },
  };
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autofree char *tracefs = pc_test_path ("tracing");

  g_assert_cmpuint (presets->len, ==, G_N_ELEMENTS (rows) - 1);
  fake_write ("tracing/events/power/cpu_frequency/format",
              "name: cpu_frequency\nID: 60001\nformat:\n"
              "\tfield:u32 state;\toffset:8;\tsize:4;\tsigned:0;\n\n\nprint fmt: \"x\"\n");
  fake_write ("tracing/events/power/cpu_idle/format",
              "name: cpu_idle\nID: 60002\nformat:\n"
              "\tfield:u32 state;\toffset:8;\tsize:4;\tsigned:0;\n\n\nprint fmt: \"x\"\n");
  fake_write ("tracing/events/power/cpu_frequency/id", "60001\n");
  fake_write ("tracing/events/power/cpu_idle/id", "60002\n");
  g_setenv ("TRACEFS_PATH", tracefs, TRUE);
  if (!fake_need_perf_program ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (PcTarget) target = pc_target_new (rows[i].target, NULL);
      g_autoptr (PcPlan) plan = fake_plan ("output", "preset.data", NULL);
      g_autofree char *words = NULL;

      pc_plan_set_workload (plan, workload);
      pc_preset_apply (pc_presets_find (presets, rows[i].name), plan, target);
      words = fake_run_verbosely (plan, target);
      g_assert_null (strstr (words, "syntax error"));
      g_assert_cmphex (fake_read_attr (words, rows[i].type, "config") & rows[i].mask, ==,
                       rows[i].config);
    }
}

/* Root's perf spends nine tenths of each run reading /proc/kallsyms, which it skips if it lacks
 * CAP_SYSLOG at perf_event_paranoid 2. For other users the call fails and is not needed. */
static void
spare_perf_the_kernel_symbols (void)
{
  prctl (PR_CAPBSET_DROP, CAP_SYSLOG);
  fake_use_paranoid (2);
}

int
main (int argc, char **argv)
{
  static const char *const cpus[] = { "skl", "icl", "spr", "zen2", "zen3", "zen4" };

  fake_init (&argc, &argv);
  fake_use_sysfs ();
  spare_perf_the_kernel_symbols ();
  for (guint i = 0; i < G_N_ELEMENTS (cpus); i++)
    {
      g_autofree char *path = g_strconcat ("/encoding/random/", cpus[i], NULL);

      g_test_add_data_func (path, cpus[i], test_random_events);
    }
  g_test_add_func ("/encoding/chosen", test_chosen_events);
  g_test_add_func ("/encoding/uncore", test_uncore);
  g_test_add_func ("/encoding/presets", test_presets);
  return g_test_run ();
}
