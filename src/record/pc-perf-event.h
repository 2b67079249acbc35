/* One event in the spelling of perf's -e, taken apart. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  PC_PERF_EVENT_HARDWARE, /* generic, cache or raw: needs the CPU's counters */
  PC_PERF_EVENT_SOFTWARE,
  PC_PERF_EVENT_TRACEPOINT,
  PC_PERF_EVENT_PMU,   /* pmu/terms/ */
  PC_PERF_EVENT_OTHER, /* a breakpoint, or a name from perf's own tables */
} PcPerfEventKind;

typedef struct
{
  const char *name;
  const char *alias; /* may be NULL */
  guint32 type;
  guint64 config;
  const char *description; /* untranslated */
} PcGenericEvent;

typedef struct
{
  PcPerfEventKind kind;
  char *head; /* what precedes the terms and modifiers: a name, or the PMU */
  GStrv terms;
  char *modifiers;
  const PcGenericEvent *generic; /* NULL unless `head` names one */
} PcPerfEvent;

const PcGenericEvent *pc_generic_event_list (guint *n_events);

/* perf's name for a hardware, software or cache event; NULL if it has none. */
char *pc_generic_event_get_name (guint32 type, guint64 config);

/* Takes any text; perf is the judge of what it does not recognise. */
PcPerfEvent *pc_perf_event_parse (const char *text);
void pc_perf_event_free (PcPerfEvent *self);

/* The term's value, "1" for a bare one, or NULL. Names match in any case, as sysfs events do. */
const char *pc_perf_event_get_term (const PcPerfEvent *self, const char *name);
guint64 pc_perf_event_get_number (const PcPerfEvent *self, const char *name, guint64 otherwise);

/* The text of a pmu/terms/ event with one term set, or removed if `value` is NULL. */
char *pc_perf_event_with_term (const char *text, const char *name, const char *value);

gboolean pc_perf_event_is_on (const PcPerfEvent *self, const char *pmu);
gboolean pc_perf_event_is_cycles (const PcPerfEvent *self);
gboolean pc_perf_event_is_modifiers (const char *text);

/* Whether it asks for level 'u', 'k' or 'h'. */
gboolean pc_perf_event_counts_level (const PcPerfEvent *self, char level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPerfEvent, pc_perf_event_free)

G_END_DECLS
