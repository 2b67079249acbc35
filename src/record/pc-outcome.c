#include "config.h"

#include "record/pc-recorder.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <linux/perf_event.h>

#include "record/pc-review.h"

#define PKEXEC_DISMISSED 126
#define PKEXEC_FAILED 127

void
pc_outcome_free (PcOutcome *self)
{
  pc_plan_unref (self->plan);
  pc_target_unref (self->target);
  g_clear_pointer (&self->command, pc_perf_command_free);
  g_free (self->path);
  g_free (self->output);
  g_ptr_array_unref (self->advice);
  g_free (self);
}

/* The first group that matched, or NULL. */
static char *
find (const PcOutcome *self, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, self->output, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static gboolean
says (const PcOutcome *self, const char *words)
{
  return strstr (self->output, words) != NULL;
}

/* perf stat writes a file even then, and so does perf record when a wrapper is what fails. */
static gboolean
explain_workload (PcOutcome *self)
{
  g_autofree char *reason = NULL;

  if (self->plan->workload[0] == NULL)
    return FALSE;
  if (self->exit_status == 255)
    reason = find (self, "^(?:Workload failed|Failed to collect .* workload): (.*)$");
  /* With an interval, perf stat loses the status. */
  if (reason == NULL && (self->plan->duration_ms > 0 || self->plan->elevate)
      && (self->exit_status == 126 || self->exit_status == 127
          || self->plan->mode == PC_MODE_COUNT))
    {
      g_autofree char *valid = g_utf8_make_valid (self->plan->workload[0], -1);
      g_autofree char *name = g_regex_escape_string (valid, -1);
      g_autofree char *pattern = g_strconcat ("\\A(?:#.*\n)?(?:timeout|env): .*[‘'„“«]\\s?", name,
                                              "\\W{1,3}: (.*)$", NULL);

      reason = find (self, pattern);
    }
  if (reason == NULL)
    return FALSE;

  pc_advice_add (
      self->advice, PC_ADVICE_ERROR, "workload",
      _("“%s” could not start: %s. Check its name and that it is executable, or give its "
                   "path."),
         self->plan->workload[0], reason);
  /* The wrapper's message comes first, so nothing else ran and nothing is lost. */
  if (self->path != NULL)
    g_unlink (self->path);
  g_clear_pointer (&self->path, g_free);
  return TRUE;
}

static void
explain_refusal (PcOutcome *self)
{
  int level = pc_plan_is_cpu_wide (self->plan) ? 0 : 2;

  if (!self->plan->elevate && !pc_target_permits (self->target, level))
    pc_advise_paranoid (self->advice, self->target, level);
  else
    pc_advice_add (
        self->advice, PC_ADVICE_ERROR, "not-permitted",
        _("The kernel did not permit this recording. Besides perf_event_paranoid, a "
                     "container, a security policy or a process of another user can be the cause."))
            ->root_helps = !self->plan->elevate && !self->target->has_sys_admin;
}

static void
explain_failure (PcOutcome *self)
{
  g_autofree char *unsupported = find (self, "^The (.*) event is not supported");
  g_autofree char *unknown = find (self, "^event syntax error: '(.*)'$");
  const char *message = NULL;

  if (self->plan->elevate && self->exit_status == PKEXEC_DISMISSED)
    message = _("The request for the administrator’s password was dismissed.");
  else if (!self->target->has_perf)
    pc_advise_missing_perf (self->advice);
  else if (self->plan->elevate && self->exit_status == PKEXEC_FAILED)
    message = _("pkexec did not authorise the recording. It needs an administrator’s password and "
                "a polkit agent.");
  else if (says (self, "can't access trace events"))
    pc_advise_unreadable_tracepoints (self->advice);
  else if (says (self, "perf_event_paranoid") || says (self, "No permission to enable"))
    explain_refusal (self);
  else if (unsupported != NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "unsupported",
                   _("This machine cannot count “%s”. Remove it, or use software events."),
                      unsupported);
  else if (unknown != NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "syntax",
                   _("perf does not understand “%s”. Its output marks the place."), unknown);
  else if (says (self, "No such process"))
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "no-process",
                   _("A process that was to be watched has ended. Choose again."));
  else if (says (self, "perf_event_mlock_kb"))
    pc_advice_set_remedy (pc_advice_add (self->advice, PC_ADVICE_ERROR, "memory",
                                         _("perf may not lock enough memory for its buffers. "
                                           "Another recording may be holding it.")),
                                         "sudo sysctl kernel.perf_event_mlock_kb=8192", TRUE);
  else if (self->was_stopped)
    message = _("perf was stopped before it had recorded anything.");
  else
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "failed",
                   _("perf ended with status %d and recorded nothing. Its output may tell why."),
                      self->exit_status);

  if (message != NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "failed", "%s", message);
}

void
pc_outcome_explain (PcOutcome *self)
{
  const PcPlan *plan = self->plan;
  gboolean timed_out =
      plan->duration_ms > 0 && (self->exit_status == 124 || self->exit_status == 137);
  g_autofree char *uncounted = find (self, "<not supported> +(.*[^ ]) *$");

  if (explain_workload (self))
    return;
  if (self->path == NULL)
    {
      explain_failure (self);
      return;
    }

  if (plan->mode == PC_MODE_COUNT && uncounted != NULL)
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "unsupported",
                   _("This machine could not count “%s”, so the file has no values for it."),
                      uncounted);
  if (says (self, "failed to write perf data"))
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "output",
                   _("perf could not write the whole recording. The disk may be full."));
  else if (self->exit_status != 0 && !self->was_stopped && !timed_out && plan->workload[0] != NULL)
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "status",
                   _("“%s” ended with status %d."), plan->workload[0], self->exit_status);
}

/* By numbers and not by place or name: perf expands patterns, adds events and renames others. */
void
pc_outcome_compare (PcOutcome *self, const PcRecordedEvent *events, guint n_events)
{
  GPtrArray *planned = self->command->events;
  gboolean wants_cycles = planned->len == 0;
  int extra_clocks = 0, extra_user_only = 0;

  for (guint i = 0; i < planned->len; i++)
    {
      const PcPerfEvent *event = ((PcStockEvent *) planned->pdata[i])->perf;

      wants_cycles |= pc_perf_event_is_cycles (event);
      extra_clocks -=
          g_str_equal (event->head, "cpu-clock") || g_str_equal (event->head, "task-clock");
      extra_user_only -= !pc_perf_event_counts_level (event, 'k');
    }
  for (guint i = 0; i < n_events; i++)
    {
      gboolean is_software = events[i].type == PERF_TYPE_SOFTWARE;

      extra_clocks += is_software && events[i].config <= PERF_COUNT_SW_TASK_CLOCK;
      if (!is_software || events[i].config != PERF_COUNT_SW_DUMMY)
        extra_user_only += events[i].excludes_kernel;
    }

  if (wants_cycles && extra_clocks > 0 && self->plan->mode != PC_MODE_COUNT)
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "cpu-clock",
                   _("perf could not sample cycles here and recorded cpu-clock, a timer, instead. "
                     "For cycles, use real hardware or turn on the virtual machine’s PMU."));
  if (extra_user_only > 0 && !self->plan->elevate && !pc_target_permits (self->target, 1))
    pc_advice_suggest_paranoid (
        pc_advice_add (self->advice, PC_ADVICE_WARNING, "user-only",
                       _("perf recorded user space only, because perf_event_paranoid is %d. All "
                         "that happened in the kernel is missing, including context switches."),
                          self->target->paranoid),
                       1);
}
