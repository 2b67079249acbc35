#include "config.h"

#include "format/pc-event-name.h"

static const char *const hardware_names[] = {
  "cycles",
  "instructions",
  "cache-references",
  "cache-misses",
  "branches",
  "branch-misses",
  "bus-cycles",
  "stalled-cycles-frontend",
  "stalled-cycles-backend",
  "ref-cycles",
};

static const char *const software_names[] = {
  "cpu-clock",        "task-clock",   "page-faults",  "context-switches",
  "cpu-migrations",   "minor-faults", "major-faults", "alignment-faults",
  "emulation-faults", "dummy",        "bpf-output",   "cgroup-switches",
};

static char *
name_cache_event (guint32 config)
{
  static const char *const caches[] = { "L1-dcache", "L1-icache", "LLC", "dTLB",
                                        "iTLB",      "branch",    "node" };
  static const char *const outcomes[][2] = {
    { "loads", "load-misses" },
    { "stores", "store-misses" },
    { "prefetches", "prefetch-misses" },
  };
  guint cache = config & 0xff;
  guint operation = (config >> 8) & 0xff;
  guint result = config >> 16;

  if (cache >= G_N_ELEMENTS (caches) || operation >= G_N_ELEMENTS (outcomes) || result > 1)
    return NULL;
  return g_strdup_printf ("%s-%s", caches[cache], outcomes[operation][result]);
}

/* The upper half of such a config names the core type of a hybrid CPU. */
static char *
name_generic_event (const PcAttr *attr, const PcHeader *header)
{
  guint32 number = (guint32) attr->config;
  guint32 pmu_type = attr->config >> 32;
  const char *pmu = pc_header_get_pmu_name (header, pmu_type);
  g_autofree char *name = NULL;

  if (attr->type == PC_TYPE_CACHE)
    name = name_cache_event (number);
  else if (number < G_N_ELEMENTS (hardware_names))
    name = g_strdup (hardware_names[number]);

  if (name == NULL || pmu_type == 0)
    return g_steal_pointer (&name);
  return pmu != NULL ? g_strdup_printf ("%s/%s/", pmu, name)
                     : g_strdup_printf ("pmu%u/%s/", pmu_type, name);
}

static char *
name_without_modifiers (const PcAttr *attr, const PcHeader *header)
{
  const char *pmu = pc_header_get_pmu_name (header, attr->type);
  unsigned long long config = attr->config;
  char *name = NULL;

  if (attr->type == PC_TYPE_HARDWARE || attr->type == PC_TYPE_CACHE)
    name = name_generic_event (attr, header);
  else if (attr->type == PC_TYPE_SOFTWARE && config < G_N_ELEMENTS (software_names))
    name = g_strdup (software_names[config]);
  else if (attr->type == PC_TYPE_TRACEPOINT)
    name = g_strdup_printf ("tracepoint/config=%llu/", config);
  else if (attr->type == PC_TYPE_RAW)
    name = g_strdup_printf ("r%llx", config);
  else if (attr->type == PC_TYPE_BREAKPOINT)
    name = g_strdup_printf ("mem:0x%" G_GINT64_MODIFIER "x", attr->config1);

  if (name != NULL)
    return name;
  return pmu != NULL ? g_strdup_printf ("%s/config=0x%llx/", pmu, config)
                     : g_strdup_printf ("pmu%u/config=0x%llx/", attr->type, config);
}

char *
pc_event_make_name (const PcEvent *event, const PcHeader *header)
{
  const PcTracepoint *tracepoint = pc_header_find_tracepoint (header, event);
  guint64 flags = event->attr.flags;
  g_autoptr (GString) modifiers = g_string_new (NULL);
  g_autofree char *name = NULL;

  if (tracepoint != NULL)
    return g_strdup_printf ("%s:%s", tracepoint->system, tracepoint->name);

  if (flags & (PC_ATTR_EXCLUDE_KERNEL | PC_ATTR_EXCLUDE_USER | PC_ATTR_EXCLUDE_HV))
    g_string_append_printf (modifiers, "%s%s%s", flags & PC_ATTR_EXCLUDE_KERNEL ? "" : "k",
                            flags & PC_ATTR_EXCLUDE_USER ? "" : "u",
                            flags & PC_ATTR_EXCLUDE_HV ? "" : "h");
  g_string_append (modifiers, flags & PC_ATTR_PRECISE_LOW ? "p" : "");
  g_string_append (modifiers, flags & PC_ATTR_PRECISE_HIGH ? "pp" : "");
  g_string_append (modifiers, flags & PC_ATTR_EXCLUDE_HOST ? "G" : "");

  name = name_without_modifiers (&event->attr, header);
  return g_strconcat (name, modifiers->len == 0 || g_str_has_suffix (name, "/") ? "" : ":",
                      modifiers->str, NULL);
}
