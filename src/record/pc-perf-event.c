#include "config.h"

#include "record/pc-perf-event.h"

#include <glib/gi18n.h>
#include <linux/perf_event.h>

#define HW PERF_TYPE_HARDWARE
#define SW PERF_TYPE_SOFTWARE
#define CACHE PERF_TYPE_HW_CACHE

static const PcGenericEvent generic_events[] = {
  { "cycles", "cpu-cycles", HW, 0, N_ ("Clock cycles in which the core is not halted") },
  { "instructions", NULL, HW, 1, N_ ("Instructions completed") },
  { "cache-references", NULL, HW, 2, N_ ("Accesses to the cache, usually its last level") },
  { "cache-misses", NULL, HW, 3, N_ ("Misses in the cache, usually its last level") },
  { "branches", "branch-instructions", HW, 4, N_ ("Branch instructions completed") },
  { "branch-misses", NULL, HW, 5, N_ ("Branches that were predicted wrongly") },
  { "bus-cycles", NULL, HW, 6, N_ ("Cycles of the bus clock") },
  { "stalled-cycles-frontend", "idle-cycles-frontend", HW, 7,
    N_ ("Cycles spent waiting for instructions") },
  { "stalled-cycles-backend", "idle-cycles-backend", HW, 8,
    N_ ("Cycles spent waiting for data or execution units") },
  { "ref-cycles", NULL, HW, 9, N_ ("Cycles at a fixed rate, whatever the core’s frequency") },
  { "L1-dcache-loads", NULL, CACHE, 0x0, N_ ("Loads from the first-level data cache") },
  { "L1-dcache-load-misses", NULL, CACHE, 0x10000,
    N_ ("Loads that miss the first-level data cache") },
  { "L1-icache-load-misses", NULL, CACHE, 0x10001, N_ ("Misses in the instruction cache") },
  { "LLC-loads", NULL, CACHE, 0x2, N_ ("Loads from the last-level cache") },
  { "LLC-load-misses", NULL, CACHE, 0x10002, N_ ("Loads that miss the last-level cache") },
  { "dTLB-load-misses", NULL, CACHE, 0x10003, N_ ("Loads that miss the data TLB") },
  { "iTLB-load-misses", NULL, CACHE, 0x10004, N_ ("Misses in the instruction TLB") },
  { "cpu-clock", NULL, SW, 0, N_ ("Time on each CPU, by a timer") },
  { "task-clock", NULL, SW, 1, N_ ("Time in which the task runs") },
  { "page-faults", "faults", SW, 2, N_ ("Page faults of any kind") },
  { "context-switches", "cs", SW, 3, N_ ("Switches from one task to another") },
  { "cpu-migrations", "migrations", SW, 4, N_ ("Moves of a task to another CPU") },
  { "minor-faults", NULL, SW, 5, N_ ("Page faults served from memory") },
  { "major-faults", NULL, SW, 6, N_ ("Page faults that wait for the disk") },
  { "alignment-faults", NULL, SW, 7, N_ ("Unaligned accesses that the kernel fixes") },
  { "emulation-faults", NULL, SW, 8, N_ ("Instructions that the kernel emulates") },
  { "dummy", NULL, SW, 9, N_ ("Counts nothing, but records processes and mappings") },
};

static const char *const caches[] = { "L1-dcache", "L1-icache", "LLC", "dTLB",
                                      "iTLB",      "branch",    "node" };

const PcGenericEvent *
pc_generic_event_list (guint *n_events)
{
  *n_events = G_N_ELEMENTS (generic_events);
  return generic_events;
}

char *
pc_generic_event_get_name (guint32 type, guint64 config)
{
  static const char *const results[][2] = {
    { "loads", "load-misses" },
    { "stores", "store-misses" },
    { "prefetches", "prefetch-misses" },
  };
  guint64 cache = config & 0xff, operation = (config >> 8) & 0xff, result = config >> 16;

  if (type == CACHE && cache < G_N_ELEMENTS (caches) && operation < 3 && result < 2)
    return g_strconcat (caches[cache], "-", results[operation][result], NULL);
  for (guint i = 0; i < G_N_ELEMENTS (generic_events); i++)
    if (generic_events[i].type == type && generic_events[i].config == config)
      return g_strdup (generic_events[i].name);
  return NULL;
}

static const PcGenericEvent *
find_generic (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (generic_events); i++)
    if (g_str_equal (name, generic_events[i].name)
        || g_strcmp0 (name, generic_events[i].alias) == 0)
      return &generic_events[i];
  return NULL;
}

static gboolean
is_cache_or_raw (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (caches); i++)
    if (g_str_has_prefix (name, caches[i]) && name[strlen (caches[i])] == '-')
      return TRUE;
  return name[0] == 'r' && g_ascii_string_to_unsigned (name + 1, 16, 0, G_MAXUINT64, NULL, NULL);
}

gboolean
pc_perf_event_is_modifiers (const char *text)
{
  return text[0] != '\0' && text[strspn (text, "ukhpPGHSDIWebR")] == '\0';
}

/* Commas between single quotes belong to a name. */
static GStrv
split_terms (const char *start, const char *end)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean quoted = FALSE;

  for (const char *at = start; at <= end; at++)
    if (at == end || (*at == ',' && !quoted))
      {
        g_autofree char *term = g_strndup (start, at - start);

        if (*g_strstrip (term) != '\0')
          g_strv_builder_add (builder, term);
        start = at + 1;
      }
    else if (*at == '\'')
      quoted = !quoted;
  return g_strv_builder_end (builder);
}

PcPerfEvent *
pc_perf_event_parse (const char *text)
{
  PcPerfEvent *self = g_new0 (PcPerfEvent, 1);
  const char *open = strchr (text, '/'), *close = strrchr (text, '/'), *colon = strrchr (text, ':');
  gboolean has_terms = open != close;

  if (has_terms)
    {
      self->head = g_strndup (text, open - text);
      self->terms = split_terms (open + 1, close);
      self->modifiers = g_strdup (close + 1 + (close[1] == ':'));
    }
  else
    {
      gboolean has_modifiers = colon != NULL && pc_perf_event_is_modifiers (colon + 1);

      self->head = has_modifiers ? g_strndup (text, colon - text) : g_strdup (text);
      self->terms = g_new0 (char *, 1);
      self->modifiers = g_strdup (has_modifiers ? colon + 1 : "");
    }

  self->generic = find_generic (self->head);
  if (self->generic != NULL)
    self->kind = self->generic->type == SW ? PC_PERF_EVENT_SOFTWARE : PC_PERF_EVENT_HARDWARE;
  else if (strchr (self->head, ':') != NULL)
    self->kind = g_str_has_prefix (text, "mem:") ? PC_PERF_EVENT_OTHER : PC_PERF_EVENT_TRACEPOINT;
  else if (is_cache_or_raw (self->head))
    self->kind = PC_PERF_EVENT_HARDWARE;
  else /* perf's own names have a dot and can take terms too */
    self->kind = has_terms && !strchr (self->head, '.') ? PC_PERF_EVENT_PMU : PC_PERF_EVENT_OTHER;
  return self;
}

void
pc_perf_event_free (PcPerfEvent *self)
{
  g_free (self->head);
  g_strfreev (self->terms);
  g_free (self->modifiers);
  g_free (self);
}

static const char *
match_term (const char *term, const char *name)
{
  gsize length = strlen (name);

  if (g_ascii_strncasecmp (term, name, length) != 0)
    return NULL;
  if (term[length] == '=')
    return term + length + 1;
  return term[length] == '\0' ? "1" : NULL;
}

const char *
pc_perf_event_get_term (const PcPerfEvent *self, const char *name)
{
  const char *value = NULL;

  for (char **term = self->terms; value == NULL && *term != NULL; term++)
    value = match_term (*term, name);
  return value;
}

guint64
pc_perf_event_get_number (const PcPerfEvent *self, const char *name, guint64 otherwise)
{
  const char *value = pc_perf_event_get_term (self, name);

  return value ? g_ascii_strtoull (value, NULL, g_str_has_prefix (value, "0x") ? 16 : 10)
               : otherwise;
}

char *
pc_perf_event_with_term (const char *text, const char *name, const char *value)
{
  g_autoptr (PcPerfEvent) self = pc_perf_event_parse (text);
  g_autoptr (GString) terms = g_string_new (NULL);

  for (char **term = self->terms; *term != NULL; term++)
    if (match_term (*term, name) == NULL)
      g_string_append_printf (terms, ",%s", *term);
  if (value != NULL)
    g_string_append_printf (terms, ",%s=%s", name, value);
  return g_strdup_printf ("%s/%s/%s", self->head, terms->str + (terms->len > 0), self->modifiers);
}

gboolean
pc_perf_event_is_on (const PcPerfEvent *self, const char *pmu)
{
  return self->kind == PC_PERF_EVENT_PMU && g_str_equal (self->head, pmu);
}

gboolean
pc_perf_event_is_cycles (const PcPerfEvent *self)
{
  return self->generic == &generic_events[0];
}

gboolean
pc_perf_event_counts_level (const PcPerfEvent *self, char level)
{
  return strpbrk (self->modifiers, "ukh") == NULL || strchr (self->modifiers, level) != NULL;
}
