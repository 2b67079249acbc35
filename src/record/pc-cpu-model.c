#include "config.h"

#include "record/pc-cpu-model.h"

#define INTEL PC_VENDOR_INTEL
#define AMD PC_VENDOR_AMD
#define IBM PC_VENDOR_IBM

/* libpfm4's own counter numbers are no guide: it gives 8 for Skylake and 16 for Ice Lake. */
static const PcCpuModel models[] = {
  { "spr", "sapphirerapids", "Intel Sapphire Rapids", INTEL, 8, PC_PT_FULL, "spr_unc" },
  { "icx", "icelakex", "Intel Ice Lake Server", INTEL, 8, PC_PT_FULL, "icx_unc" },
  { "icl", "icelake", "Intel Ice Lake", INTEL, 8, PC_PT_FULL },
  { "clx", "cascadelake", "Intel Cascade Lake", INTEL, 4, PC_PT_FULL, "skx_unc" },
  { "skx", "skylakex", "Intel Skylake Server", INTEL, 4, PC_PT_FULL, "skx_unc" },
  { "skl", "skylake", "Intel Skylake", INTEL, 4, PC_PT_FULL },
  { "bdw_ep", "broadwellx", "Intel Broadwell Server", INTEL, 4, PC_PT_WITH_BRANCHES_ONLY,
    "bdx_unc" },
  { "bdw", "broadwell", "Intel Broadwell", INTEL, 4, PC_PT_WITH_BRANCHES_ONLY },
  { "hsw_ep", "haswellx", "Intel Haswell Server", INTEL, 4, PC_PT_NONE, "hswep_unc" },
  { "hsw", "haswell", "Intel Haswell", INTEL, 4 },
  { "ivb_ep", "ivytown", "Intel Ivy Bridge Server", INTEL, 4, PC_PT_NONE, "ivbep_unc" },
  { "ivb", "ivybridge", "Intel Ivy Bridge", INTEL, 4, PC_PT_NONE, "ivb_unc" },
  { "snb_ep", "jaketown", "Intel Sandy Bridge Server", INTEL, 4, PC_PT_NONE, "snbep_unc" },
  { "snb", "sandybridge", "Intel Sandy Bridge", INTEL, 4, PC_PT_NONE, "snb_unc" },
  { "tmt", "tremont", "Intel Tremont", INTEL, 4, PC_PT_FULL },
  { "glm", "goldmont", "Intel Goldmont", INTEL, 4, PC_PT_FULL },
  { "knl", "knightslanding", "Intel Knights Landing", INTEL, 2, PC_PT_NONE, "knl_unc" },
  { "amd64_fam19h_zen4", "zen4", "AMD Zen 4", AMD, 6, PC_PT_NONE, "amd64_rapl" },
  { "amd64_fam19h_zen3", "zen3", "AMD Zen 3", AMD, 6, PC_PT_NONE, "amd64_rapl" },
  { "amd64_fam17h_zen2", "zen2", "AMD Zen 2", AMD, 6, PC_PT_NONE, "amd64_rapl" },
  { "amd64_fam17h_zen1", "zen1", "AMD Zen", AMD, 6 },
  { "z17", NULL, "IBM z17", IBM },
  { "z16", NULL, "IBM z16", IBM },
  { "z15", NULL, "IBM z15", IBM },
  { "z14", NULL, "IBM z14", IBM },
  { "z13", NULL, "IBM z13", IBM },
  { "zec12", NULL, "IBM zEC12", IBM },
  { "z196", NULL, "IBM z196", IBM },
  { "z10", NULL, "IBM z10", IBM },
};

const PcCpuModel *
pc_cpu_model_list (guint *n_models)
{
  *n_models = G_N_ELEMENTS (models);
  return models;
}

const PcCpuModel *
pc_cpu_model_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    if (g_ascii_strcasecmp (name, models[i].id) == 0
        || (models[i].alias != NULL && g_ascii_strcasecmp (name, models[i].alias) == 0))
      return &models[i];
  return NULL;
}
