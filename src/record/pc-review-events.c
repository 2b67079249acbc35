#include "config.h"

#include "record/pc-review.h"

#include <glib/gi18n.h>

#include "record/pc-pfm-event.h"

#define add_error(self, ...) pc_advice_add ((self)->advice, PC_ADVICE_ERROR, __VA_ARGS__)
#define add_warning(self, ...) pc_advice_add ((self)->advice, PC_ADVICE_WARNING, __VA_ARGS__)

static gboolean
is_sampling (const PcReview *self)
{
  return self->plan->mode != PC_MODE_COUNT;
}

static gboolean
needs_core_counter (const PcPerfEvent *event)
{
  return event->kind == PC_PERF_EVENT_HARDWARE || pc_perf_event_is_on (event, "cpu")
         || pc_perf_event_is_on (event, "cpu_core") || pc_perf_event_is_on (event, "cpu_atom");
}

static void
review_missing_counters (PcReview *self, const PcPerfEvent *event)
{
  if (pc_perf_event_is_cycles (event) && is_sampling (self))
    add_warning (
        self, "cpu-clock",
        _("This machine has no hardware counters, so perf will record cpu-clock, a timer, "
                   "in place of cycles."));
  else
    add_error (self, "no-pmu",
               _("This machine has no hardware counters (no CPU PMU), as is usual in a virtual "
                 "machine. Use software events, or choose another target and copy the command."));
}

static void
review_s390 (PcReview *self, const PcStockEvent *event)
{
  const PcPerfEvent *perf = event->perf;
  gboolean is_pai = g_str_has_prefix (perf->head, "pai_");
  gboolean is_list = pc_perf_event_get_term (perf, "CRYPTO_ALL") != NULL
                     || pc_perf_event_get_term (perf, "NNPA_ALL") != NULL;
  gboolean is_named = perf->terms[0] != NULL && strchr (perf->terms[0], '=') == NULL;

  /* Its kernel maps only cycles and instructions to counters. */
  if (perf->generic && perf->kind == PC_PERF_EVENT_HARDWARE && !pc_perf_event_is_cycles (perf)
      && !g_str_equal (perf->generic->name, "instructions"))
    add_error (self, "no-counter",
               _("IBM Z has no generic event “%s”. Use its own counters, as the preset "
                 "s390-counters does."),
                  event->text);
  else if (is_sampling (self)
           && (pc_perf_event_is_on (perf, "cpum_cf") || (is_pai && is_named && !is_list)
               || (perf->generic && perf->kind == PC_PERF_EVENT_HARDWARE
                   && !pc_perf_event_is_cycles (perf))))
    add_error (self, "count-only",
               _("IBM Z cannot sample “%s”. Count at intervals instead."), event->text);
  if (!is_sampling (self)
      && (pc_perf_event_is_on (perf, "cpum_cf_diag") || pc_perf_event_is_on (perf, "cpum_sf")))
    add_error (self, "sample-only", _("“%s” must be sampled, not counted."), event->text);
  if (pc_perf_event_is_on (perf, "cpum_cf_diag") && strpbrk (perf->modifiers, "ukh") != NULL)
    add_error (self, "levels", _("CF_DIAG cannot be limited to user space or the kernel."));
  if (pc_perf_event_is_on (perf, "pai_ext") && !pc_perf_event_counts_level (perf, 'u'))
    add_error (self, "levels", _("NNPA counts only in user space."));
  if (pc_perf_event_is_on (perf, "cpum_sf") && self->plan->call_graph != PC_CALL_GRAPH_NONE)
    add_error (self, "call-graph", _("The IBM Z sampling facility cannot record call graphs."));
}

/* A model tells which of these PMUs a machine has, but not which others. */
static gboolean
is_implied_by_model (const char *pmu)
{
  return g_regex_match_simple ("^(cpu|cpum_.*|pai_.*|intel_pt)$", pmu, 0, 0);
}

static gboolean
is_sysfs_event (const PcTarget *target, const char *name)
{
  for (guint i = 0; i < target->pmus->len; i++)
    if (g_hash_table_contains (((PcTargetPmu *) target->pmus->pdata[i])->events, name))
      return TRUE;
  return FALSE;
}

static void
review_pmu_event (PcReview *self, const PcStockEvent *event)
{
  const PcTarget *target = self->target;
  const char *name = event->perf->head;
  const PcTargetPmu *pmu = pc_target_find_pmu (target, name);
  const PcPfmPmu *pfm = event->encoding.pmu;

  if (pmu == NULL && target->model == NULL && !is_sysfs_event (target, name))
    add_error (self, "no-pmu", _("This machine has no PMU “%s”."), name);
  else if (pmu == NULL && is_implied_by_model (name))
    add_error (self, "no-pmu", _("%s has no PMU “%s”."), pc_target_get_title (target), name);
  else if (g_str_equal (name, "intel_pt"))
    pc_review_pt (self, event->perf);
  else if ((pmu && pmu->is_uncore) || (pfm && pfm->kind == PC_PFM_PMU_UNCORE)
           || g_str_has_prefix (name, "uncore_"))
    {
      if (is_sampling (self) || !pc_plan_is_cpu_wide (self->plan))
        add_error (self, "count-only",
                   _("“%s” counts for a whole socket. Count at intervals, and watch the whole "
                     "system or chosen CPUs."),
                      event->text);
    }
  else if (g_str_equal (name, "msr") && is_sampling (self))
    add_error (self, "count-only",
               _("“%s” cannot be sampled. Count at intervals instead."), event->text);
}

static void
review_tracepoint (PcReview *self, const PcStockEvent *event)
{
  const PcPlan *plan = self->plan;
  const char *name = event->perf->head;

  if (self->target->tracepoints[0] != NULL && strchr (name, '[') == NULL
      && !pc_target_has_tracepoint (self->target, name))
    add_error (self, "no-tracepoint", _("This machine’s kernel has no tracepoint “%s”."), name);
  else if (is_sampling (self) && pc_perf_event_get_term (event->perf, "period") == NULL
           && (plan->mode == PC_MODE_PERIOD ? plan->period > 1
                                            : plan->frequency_hz != PC_DEFAULT_FREQUENCY_HZ))
    add_warning (self, "thinned",
                 _("With a frequency or period of your own, perf records only some hits of “%s”. "
                   "Write “%s/period=1/” to get all."),
                    name, name);
}

static void
review_event (PcReview *self, const PcStockEvent *event)
{
  const PcTarget *target = self->target;
  const PcPerfEvent *perf = event->perf;
  const PcPfmPmu *pfm = event->encoding.pmu;

  if (needs_core_counter (perf) && pc_target_get_core_pmu (target) == NULL)
    review_missing_counters (self, perf);
  else if (pfm != NULL && !pc_pfm_pmu_is_on (pfm, target))
    add_warning (self, "other-cpu",
                 _("“%s” is for another CPU (%s). On the target the same code may count something "
                   "else."),
                    event->text, pfm->description);

  if (perf->kind == PC_PERF_EVENT_PMU
      && (!needs_core_counter (perf) || pc_target_get_core_pmu (target) != NULL))
    review_pmu_event (self, event);
  else if (perf->kind == PC_PERF_EVENT_TRACEPOINT)
    review_tracepoint (self, event);
  else if (perf->kind == PC_PERF_EVENT_OTHER && !g_str_has_prefix (perf->head, "mem:")
           && !is_sysfs_event (target, perf->head))
    add_warning (self, "unchecked",
                 _("Perfchart does not know “%s”. It works only if perf’s own tables have it."),
                    event->text);

  if (target->vendor == PC_VENDOR_IBM)
    review_s390 (self, event);
  if (event->encoding.names_cpu)
    add_warning (self, "cpu-modifier",
                 _("perf ignores the modifier “cpu” in “%s”. Watch chosen CPUs instead."),
                    event->text);
}

/* A bit for each of Intel's fixed counters that can take the event, or 0. */
static guint
get_fixed_counter (const PcPerfEvent *event)
{
  guint64 config = pc_perf_event_get_number (event, "config", G_MAXUINT64);
  const char *name = event->generic ? event->generic->name : "";

  if (g_str_equal (name, "instructions") || config == 0xc0 || config == 0x100)
    return 1;
  if (g_str_equal (name, "cycles") || config == 0x3c || config == 0x200)
    return 2;
  if (g_str_equal (name, "ref-cycles") || config == 0x300)
    return 4;
  return 0;
}

/* Slots and the top-down metrics have event code 0 and need no general counter. */
static gboolean
is_top_down (const PcPerfEvent *event)
{
  return (pc_perf_event_get_number (event, "config", 1) & 0xff) == 0
         || (event->terms[0] != NULL
             && (g_str_equal (event->terms[0], "slots")
                 || g_str_has_prefix (event->terms[0], "topdown-")));
}

static void
review_group (PcReview *self, guint leader, guint end)
{
  const PcStockEvent *first = self->command->events->pdata[leader];
  const PcCpuModel *model = NULL;
  guint n_needed = 0, n_counters = self->target->n_counters, fixed_taken = 0;
  PcVendor vendor = self->target->vendor;

  for (guint i = leader; i < end && model == NULL; i++)
    {
      const PcPfmPmu *pfm = ((PcStockEvent *) self->command->events->pdata[i])->encoding.pmu;

      if (pfm != NULL && !pc_pfm_pmu_is_on (pfm, self->target)
          && (model = pc_cpu_model_find (pfm->name)) != NULL)
        {
          n_counters = model->n_counters;
          vendor = model->vendor;
        }
    }
  for (guint i = leader; i < end; i++)
    {
      const PcStockEvent *event = self->command->events->pdata[i];
      guint fixed = vendor == PC_VENDOR_INTEL ? get_fixed_counter (event->perf) & ~fixed_taken : 0;

      if (needs_core_counter (event->perf) && fixed == 0
          && !(vendor == PC_VENDOR_INTEL && is_top_down (event->perf)))
        n_needed++;
      fixed_taken |= fixed;
      if (i > leader && (event->encoding.pinned || event->encoding.exclusive))
        add_warning (
            self, "pinned",
            _("Only a group’s leader can be pinned or exclusive, so perf ignores that for "
                       "“%s”."),
               event->text);
    }
  if (n_counters > 0 && n_needed > n_counters)
    add_error (
        self, "group-size",
        _("The group of “%s” needs %u general counters at once, but the CPU has %u for each "
                 "thread. Split the group."),
           first->text, n_needed, n_counters);
}

static void
review_sampling (PcReview *self, gboolean has_group)
{
  const PcPlan *plan = self->plan;

  if (!is_sampling (self))
    return;
  if (plan->leader_sampling && !has_group)
    add_warning (self, "no-group", _("Leader sampling does nothing until events are grouped."));
  else if (plan->leader_sampling && plan->watch == PC_WATCH_COMMAND)
    pc_advice_add (
        self->advice, PC_ADVICE_NOTE, "no-inherit",
        _("With leader sampling, perf before 6.12 misses the threads and processes that "
                     "the command starts."));
  if (plan->call_graph == PC_CALL_GRAPH_LBR && self->target->vendor != PC_VENDOR_INTEL)
    add_error (self, "call-graph", _("Only Intel CPUs can give call graphs from LBR."));
}

void
pc_review_events (PcReview *self)
{
  GPtrArray *events = self->command->events;
  gboolean has_group = FALSE;

  if (events->len == 0)
    add_warning (self, "no-events", _("No event is chosen, so perf will use its default."));
  for (guint i = 0; i < events->len; i++)
    review_event (self, events->pdata[i]);
  for (guint leader = 0, end; leader < events->len; leader = end)
    {
      end = pc_event_list_get_group_end (self->plan->events, leader);
      has_group |= end - leader > 1;
      review_group (self, leader, end);
    }
  review_sampling (self, has_group);
  /* perf records nothing in place of cycles if another event makes it fail. */
  if (pc_advice_find (self->advice, "no-pmu") != NULL)
    g_ptr_array_remove (self->advice, (gpointer) pc_advice_find (self->advice, "cpu-clock"));
}
