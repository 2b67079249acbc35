#include "config.h"

#include "decode/counters/pc-counter-info.h"

#include <glib/gi18n.h>
#include <string.h>

#define FIRST_RANK 50

typedef struct
{
  guint32 type;
  guint32 config;
  const char *role;
  /* Whole names in lower case, between bars: perf's, the vendors' and libpfm4's. */
  const char *names;
  const char *description;
} KnownEvent;

/* Most telling first: the order is the rank. */
static const KnownEvent known_events[] = {
  { PC_TYPE_HARDWARE, 0, "cycles",
    "|cycles|cpu-cycles|cpu_cycles|unhalted_core_cycles|cpu_clk_unhalted|cpu_clk_unhalted.thread|cpu_clk_unhalted.thread_p|cpu_clk_unhalted.core|cpu_clk_unhalted.core_p|cpu_clk_thread_unhalted.thread_p|cycles_not_in_halt|ls_not_halted_cyc|perf_count_hw_cpu_cycles|pm_run_cyc|",
    N_ ("Clock cycles in which the CPU was not halted.") },
  { PC_TYPE_HARDWARE, 1, "instructions",
    "|instructions|instruction_retired|instructions_retired|inst_retired|inst_retired.any|inst_retired.any_p|inst_retired.prec_dist|retired_instructions|ex_ret_instr|perf_count_hw_instructions|pm_run_inst_cmpl|",
    N_ ("Instructions that ran to their end.") },
  { PC_TYPE_SOFTWARE, PC_SOFTWARE_CPU_CLOCK, "cpu_time", "",
    N_ ("Time on a CPU. In a recording of the whole system, this includes idle time.") },
  { PC_TYPE_SOFTWARE, PC_SOFTWARE_TASK_CLOCK, "cpu_time", "",
    N_ ("Time for which the recorded tasks ran.") },
  { PC_TYPE_HARDWARE, 3, "cache_misses",
    "|cache-misses|llc_misses|last_level_cache_misses|longest_lat_cache.miss|perf_count_hw_cache_misses|",
    N_ ("Memory accesses that missed a cache, usually the last level.") },
  { PC_TYPE_HARDWARE, 5, "branch_misses",
    "|branch-misses|mispredicted_branch_retired|br_misp_retired|br_misp_retired.all_branches|retired_branch_instructions_mispredicted|ex_ret_brn_misp|br_mis_pred_retired|perf_count_hw_branch_misses|",
    N_ ("Branches that the CPU predicted wrongly.") },
  { PC_TYPE_HARDWARE, 2, "cache_references",
    "|cache-references|llc_references|last_level_cache_references|longest_lat_cache.reference|perf_count_hw_cache_references|",
    N_ ("Accesses to a cache, usually the last level.") },
  { PC_TYPE_HARDWARE, 4, "branches",
    "|branches|branch-instructions|branch_instructions_retired|br_inst_retired|br_inst_retired.all_branches|retired_branch_instructions|ex_ret_brn|br_retired|perf_count_hw_branch_instructions|",
    N_ ("Branch instructions that ran to their end.") },
  { PC_TYPE_SOFTWARE, 2, NULL, "", N_ ("Accesses to memory that the kernel had to map first.") },
  { PC_TYPE_SOFTWARE, 3, NULL, "", N_ ("Times that a CPU changed from one task to another.") },
  { PC_TYPE_SOFTWARE, 4, NULL, "", N_ ("Times that a task moved to another CPU.") },
};

static gboolean
is_generic (const PcAttr *attr)
{
  return attr->type == PC_TYPE_HARDWARE || attr->type == PC_TYPE_CACHE;
}

/* Level and precision letters, and terms that leave alone what is counted. */
static gboolean
is_harmless (const char *part)
{
  return strspn (part, "ukhpPGHSDWeI") == strlen (part)
         || g_regex_match_simple (
             "^((u|k|h|mg|mh|pinned|excl|period|freq|precise)(=\\w+)?|[ceit]=0)$", part, 0, 0);
}

/* "skl::INST_RETIRED:ANY_P:u" and "cpu/inst_retired.any_p/u" both give "|inst_retired.any_p|". A
 * modifier that changes the count, such as a counter mask, stays and so prevents a match. */
static char *
make_plain_name (const char *name)
{
  const char *after_pmu = strstr (name, "::");
  g_auto (GStrv) parts = NULL;
  GString *plain = g_string_new ("|");

  if (after_pmu != NULL)
    name = after_pmu + 2;
  else if (strchr (name, '/') != NULL)
    name = strchr (name, '/') + 1;
  parts = g_strsplit_set (name, ":/,", -1);
  for (guint i = 0; parts[i] != NULL; i++)
    if (i == 0 || !is_harmless (parts[i]))
      g_string_append_printf (plain, "%s%s", i == 0 ? "" : ".", parts[i]);
  return g_string_free (g_string_ascii_down (g_string_append_c (plain, '|')), FALSE);
}

/* Intel's architectural events have one encoding on every model; AMD shares some of them. */
static guint32
translate_raw_config (const PcAttr *attr, const PcHeader *header)
{
  static const guint64 intel[] = { 0x003c, 0x00c0, 0x4f2e, 0x412e, 0x00c4, 0x00c5 };
  static const guint64 amd[] = { 0x0076, 0x00c0, G_MAXUINT64, G_MAXUINT64, 0x00c2, 0x00c3 };
  const char *cpuid = header->cpuid != NULL ? header->cpuid : "";
  const guint64 *configs = g_str_has_prefix (cpuid, "GenuineIntel")   ? intel
                           : g_str_has_prefix (cpuid, "AuthenticAMD") ? amd
                                                                      : NULL;

  for (guint32 i = 0; configs != NULL && i < G_N_ELEMENTS (intel); i++)
    if (configs[i] == attr->config)
      return i;
  return G_MAXUINT32;
}

static gboolean
is_core_pmu (const PcAttr *attr, const PcHeader *header)
{
  const char *pmu = pc_header_get_pmu_name (header, attr->type);

  return attr->type == PC_TYPE_RAW
         || (pmu != NULL && (g_str_has_prefix (pmu, "cpu") || g_str_has_prefix (pmu, "armv")));
}

static const KnownEvent *
recognise (const PcEvent *event, const PcHeader *header)
{
  gboolean is_core = is_core_pmu (&event->attr, header);
  g_autofree char *name = is_core ? make_plain_name (event->name) : NULL;
  guint32 type = is_core ? PC_TYPE_HARDWARE : event->attr.type;
  guint32 config = is_core ? translate_raw_config (&event->attr, header) : event->attr.config;

  for (guint i = 0; i < G_N_ELEMENTS (known_events); i++)
    {
      const KnownEvent *known = &known_events[i];

      if ((known->type == type && known->config == config)
          || (name != NULL && strstr (known->names, name) != NULL))
        return known;
    }
  return NULL;
}

/* The hypervisor bit is left out: libpfm4 and perf set it differently for the same ":u". */
static char *
name_levels (guint64 flags)
{
  const char *level = flags & PC_ATTR_EXCLUDE_USER ? (flags & PC_ATTR_EXCLUDE_KERNEL ? "h" : "k")
                      : flags & PC_ATTR_EXCLUDE_KERNEL ? "u"
                                                       : "";
  const char *guest = flags & PC_ATTR_EXCLUDE_HOST ? "G" : "";

  return *level != '\0' || *guest != '\0' ? g_strconcat (level, guest, NULL) : NULL;
}

static char *
name_core_type (const PcEvent *event, const PcHeader *header)
{
  static const char *const intel[] = { "cpu_core", "cpu_atom", "cpu_lowpower", NULL };
  guint32 type = is_generic (&event->attr) ? event->attr.config >> 32 : event->attr.type;
  const char *pmu = pc_header_get_pmu_name (header, type);
  const char *const *core_types = (const char *const *) header->core_types;

  if (is_generic (&event->attr) && type != 0)
    return pmu != NULL ? g_strdup (pmu) : g_strdup_printf ("pmu%u", type);
  if (pmu != NULL
      && (g_strv_contains (intel, pmu)
          || (core_types != NULL && g_strv_contains (core_types, pmu))))
    return g_strdup (pmu);
  return NULL;
}

PcTrackInfo *
pc_counter_info_new (const PcEvent *event, const PcHeader *header)
{
  const KnownEvent *known = recognise (event, header);
  gboolean is_tracepoint = event->attr.type == PC_TYPE_TRACEPOINT;
  g_autofree char *id = g_strconcat ("event/", event->name, NULL);
  PcTrackInfo *info = pc_track_info_new (PC_TRACK_COUNTER, id, event->name,
                                         is_tracepoint ? _("Tracepoints") : _("Events"));

  info->rank =
      FIRST_RANK + (known != NULL ? known - known_events : (int) G_N_ELEMENTS (known_events));
  info->levels = name_levels (event->attr.flags);
  info->core_type = name_core_type (event, header);
  if (known != NULL)
    {
      info->role = g_strdup (known->role);
      info->description = g_strdup (_(known->description));
    }

  /* perf shows clocks in milliseconds; they stay whole nanoseconds here. */
  if (g_strcmp0 (info->role, "cpu_time") == 0)
    pc_track_info_set_unit (info, "ns", 1);
  else
    pc_track_info_set_unit (info, event->unit != NULL ? event->unit : "", event->scale);
  return info;
}

void
pc_counter_info_count_samples (PcTrackInfo *info, const PcEvent *event)
{
  g_free (info->title);
  g_free (info->description);
  /* Translators: the title of a track; %s is the name of an event, such as "cycles". */
  info->title = g_strdup_printf (_("%s (samples)"), event->name);
  info->description = g_strdup (
      _("The number of samples. The file does not say how many events each one stands for."));
  info->counts_samples = TRUE;
  pc_track_info_set_unit (info, "", 1);
}
