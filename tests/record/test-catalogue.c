#include "config.h"

#include <perfmon/pfmlib.h>

#include "record/pc-catalogue.h"
#include "record/pc-fake-machine.h"

static PcCatalogue *
new_catalogue (const char *name)
{
  g_autoptr (PcTarget) target = pc_target_new (name, NULL);

  return pc_catalogue_new (target);
}

static void
assert_first (PcCatalogue *catalogue, const char *query, const char *expected)
{
  g_autoptr (GPtrArray) found = pc_catalogue_search (catalogue, NULL, query);
  g_autofree char *text =
      found->len > 0 ? pc_catalogue_entry_get_text (found->pdata[0], NULL) : NULL;

  g_assert_cmpstr (text, ==, expected);
}

static void
test_lazy_start (void)
{
  g_autoptr (PcTarget) target = pc_target_probe ();
  g_autoptr (PcPlan) plan = fake_plan ("events", "{cycles,cpu/name='a::b'/}", NULL);
  g_autoptr (PcPerfCommand) command = pc_perf_command_new (plan, target, NULL);

  g_assert_nonnull (command);
  g_assert_false (pc_pfm_is_started ());
  pc_catalogue_unref (pc_catalogue_new (target));
  g_assert_true (pc_pfm_is_started ());
}

static guint
count_names (const pfm_pmu_info_t *pmu)
{
  guint n_names = 0;

  for (int index = pmu->first_event; pmu->nevents > 0 && index >= 0;
       index = pfm_get_event_next (index))
    {
      pfm_event_info_t event = { .size = sizeof event };
      guint n_masks = 0;

      pfm_get_event_info (index, PFM_OS_NONE, &event);
      for (int i = 0; i < event.nattrs; i++)
        {
          pfm_event_attr_info_t attribute = { .size = sizeof attribute };

          pfm_get_event_attr_info (index, i, PFM_OS_NONE, &attribute);
          n_masks += attribute.type == PFM_ATTR_UMASK;
        }
      n_names += MAX (n_masks, 1);
    }
  return n_names;
}

/* Folding loses no name: each box has no more than the entries that stand for it. */
static void
test_every_pmu (void)
{
  g_autoptr (PcCatalogue) catalogue = new_catalogue ("skx");

  for (int id = 0; id < PFM_PMU_MAX; id++)
    {
      pfm_pmu_info_t pmu = { .size = sizeof pmu };
      const PcEventSource *source;

      if (pfm_get_pmu_info (id, &pmu) != PFM_SUCCESS || g_str_equal (pmu.name, "perf_raw"))
        continue;
      source = pc_catalogue_find_source (catalogue, pmu.name);
      g_assert_nonnull (source);
      if (source->pfm->boxes->pdata[0] == pmu.name)
        g_assert_cmpuint (source->n_entries, ==, count_names (&pmu));
      else
        g_assert_cmpuint (source->n_entries, >=, count_names (&pmu));
    }
  if (!fake_need_x86_tables ())
    return;
  g_assert_cmpstr (((PcEventSource *) catalogue->sources->pdata[0])->name, ==, "skx");
  g_assert_cmpuint (pc_catalogue_find_source (catalogue, "skx_unc_cha")->pfm->boxes->len, ==, 28);
}

static void
test_search (void)
{
  g_autoptr (PcCatalogue) catalogue = new_catalogue ("icl");

  if (!fake_need_x86_tables ())
    return;
  assert_first (catalogue, "inst_retired.any_p", "icl::INST_RETIRED:ANY_P");
  assert_first (catalogue, "skl::inst_ret*:prec_dist", "skl::INST_RETIRED:PREC_DIST");
  assert_first (catalogue, "programmed CLOCKS", "icl::MEM_TRANS_RETIRED:LOAD_LATENCY");
  assert_first (catalogue, "skx_unc_imc3 cas_count:rd_reg", "skx_unc_imc::UNC_M_CAS_COUNT:RD_REG");
  assert_first (catalogue, "page-faults", "page-faults");
  assert_first (catalogue, "z16 km_aes_128/", "pai_crypto/KM_AES_128/");
  assert_first (catalogue, "no such thing at all, really", NULL);
}

static void
test_beside_libpfm (void)
{
  g_autoptr (PcCatalogue) local = NULL, z16 = new_catalogue ("z16");

  fake_use_sysfs ();
  local = new_catalogue (NULL);
  fake_reset ();
  assert_first (local, "cpu/mem-loads", "cpu/mem-loads/");
  assert_first (local, "uncore_imc clockticks", "uncore_imc/clockticks/");
  g_assert_cmpuint (pc_catalogue_find_source (local, "uncore_imc")->n_entries, ==, 1);
  g_assert_null (pc_catalogue_find_source (local, "uncore_imc_1"));
  g_assert_false (z16->has_core_table);
  assert_first (z16, "", "cpum_cf/CPU_CYCLES/");
  assert_first (z16, "CF_DIAG", "cpum_cf_diag/CF_DIAG/");
  assert_first (z16, "power:cpu_idle", "power:cpu_idle");
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/catalogue/lazy-start", test_lazy_start);
  g_test_add_func ("/catalogue/every-pmu", test_every_pmu);
  g_test_add_func ("/catalogue/search", test_search);
  g_test_add_func ("/catalogue/beside-libpfm", test_beside_libpfm);
  return g_test_run ();
}
