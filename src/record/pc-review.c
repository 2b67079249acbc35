#include "config.h"

#include "record/pc-review.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "record/pc-host.h"

void
pc_advise_missing_perf (GPtrArray *advice)
{
  pc_advice_set_remedy (pc_advice_add (
      advice, PC_ADVICE_ERROR, "no-perf",
      _("perf is not installed on this machine. Its package is linux-perf on Debian, "
                       "linux-tools-generic on Ubuntu and perf elsewhere.")),
      "sudo apt install linux-perf", FALSE);
}

void
pc_advice_suggest_paranoid (PcAdvice *advice, int level)
{
  g_autofree char *remedy = g_strdup_printf ("sudo sysctl kernel.perf_event_paranoid=%d", level);

  pc_advice_set_remedy (advice, remedy, TRUE);
}

void
pc_advise_paranoid (GPtrArray *advice, const PcTarget *target, int level)
{
  PcAdvice *added;

  if (target->paranoid > 2)
    added =
        pc_advice_add (advice, PC_ADVICE_ERROR, "not-permitted",
                       _("perf_event_paranoid is %d, at which Debian and Ubuntu let only the "
                             "administrator record; CAP_PERFMON does not help. This recording needs "
                             "%d or less."),
                          target->paranoid, level);
  else
    added =
        pc_advice_add (advice, PC_ADVICE_ERROR, "not-permitted",
                       _("perf_event_paranoid is %d, so you may not record this. It needs %d or "
                             "less: 2 permits your own programs, 1 also the kernel, 0 whole CPUs, "
                             "and -1 tracepoints."),
                          target->paranoid, level);
  pc_advice_suggest_paranoid (added, level);
}

void
pc_advise_unreadable_tracepoints (GPtrArray *advice)
{
  pc_advice_set_remedy (
      pc_advice_add (advice, PC_ADVICE_ERROR, "no-tracefs",
                     _("You may not read the kernel’s tracepoints, or tracefs is "
                                         "not mounted.")),
                     "sudo mount -o remount,mode=755 /sys/kernel/tracing", TRUE);
}

static void
review_permissions (PcReview *self)
{
  gboolean wants_kernel = self->command->events->len == 0, has_tracepoint = FALSE;
  int level = pc_plan_is_cpu_wide (self->plan) ? 0 : 2;

  for (guint i = 0; i < self->command->events->len; i++)
    {
      const PcPerfEvent *event = ((PcStockEvent *) self->command->events->pdata[i])->perf;

      wants_kernel |= pc_perf_event_counts_level (event, 'k');
      has_tracepoint |= event->kind == PC_PERF_EVENT_TRACEPOINT;
      if (!pc_perf_event_counts_level (event, 'u'))
        level = MIN (level, 1);
    }
  if (has_tracepoint && self->plan->mode != PC_MODE_COUNT && pc_plan_is_cpu_wide (self->plan))
    level = -1;

  if (has_tracepoint && self->target->tracepoints[0] == NULL && self->target->has_perf)
    pc_advise_unreadable_tracepoints (self->advice);
  if (!pc_target_permits (self->target, level))
    pc_advise_paranoid (self->advice, self->target, level);
  else if (wants_kernel && !pc_target_permits (self->target, 1))
    pc_advice_suggest_paranoid (pc_advice_add (
        self->advice, PC_ADVICE_WARNING, "user-only",
        _("perf_event_paranoid is %d, so perf will leave out all that happens in the "
                         "kernel, including context switches."),
           self->target->paranoid),
        1);
}

static void
review_processes (PcReview *self)
{
  g_autoptr (GPtrArray) processes = pc_host_list_processes ();
  g_auto (GStrv) pids = g_strsplit (self->plan->pids, ",", -1);

  for (char **pid = pids; processes->len > 0 && *pid != NULL; pid++)
    {
      gint64 number = g_ascii_strtoll (*pid, NULL, 10);
      const PcProcess *found = NULL;

      for (guint i = 0; i < processes->len; i++)
        if (((PcProcess *) processes->pdata[i])->pid == number)
          found = processes->pdata[i];
      /* Not an error: kernel threads and single threads are not in the list. */
      if (found == NULL)
        pc_advice_add (self->advice, PC_ADVICE_WARNING, "no-process",
                       _("No program runs with the process id %s."), *pid);
      else if (!found->is_own && !self->plan->elevate && !self->target->has_sys_admin
               && !self->target->has_perfmon)
        pc_advice_add (
            self->advice, PC_ADVICE_ERROR, "not-permitted",
            _("Process %s belongs to another user or is protected."), *pid)->root_helps = TRUE;
    }
}

static void
review_watch (PcReview *self)
{
  const PcPlan *plan = self->plan;
  const char *online = self->target->online_cpus;
  g_autoptr (GError) error = NULL;
  guint highest, highest_online;

  if (plan->watch == PC_WATCH_COMMAND && plan->workload[0] == NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "incomplete",
                   _("Enter a command to run, or watch something else."));
  else if (plan->watch == PC_WATCH_PROCESSES && plan->pids[0] == '\0')
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "incomplete",
                   _("Choose the processes to watch."));
  else if (plan->watch == PC_WATCH_CPUS && plan->cpus[0] == '\0')
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "incomplete", _("Enter the CPUs to watch."));
  else if (plan->watch == PC_WATCH_PROCESSES && pc_plan_check_pids (plan->pids, &error)
           && self->target->model == NULL)
    review_processes (self);
  else if (plan->watch == PC_WATCH_CPUS && pc_plan_check_cpus (plan->cpus, &highest, &error)
           && online != NULL && pc_plan_check_cpus (online, &highest_online, NULL)
           && highest > highest_online)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "no-cpu",
                   _("This machine has no CPU %u. Its CPUs are %s."), highest, online);

  if (error != NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "syntax", "%s", error->message);
}

static void
review_word (PcReview *self, const char *word)
{
  if (g_regex_match_simple ("^([|&;<]|\\|\\||&&|[12&]?>>?[^ <>]*)$", word, G_REGEX_RAW, 0))
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "no-shell",
                   _("No shell runs the command, so “%s” is passed as an argument. For pipes and "
                     "redirections, write sh -c '…'."),
                      word);
  else if (g_regex_match_simple ("^(~|\\$[A-Z_]+)/[^ ]*$", word, G_REGEX_RAW, 0))
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "no-shell",
                   _("No shell runs the command, so “%s” is not expanded. Write the whole path."),
                      word);
}

static void
review_workload (PcReview *self)
{
  const char *program = self->plan->workload[0];
  g_autofree char *folder = g_canonicalize_filename (self->plan->folder, NULL);
  g_autofree char *path = NULL, *found = NULL;

  for (char **word = self->plan->workload; *word != NULL; word++)
    review_word (self, *word);

  /* The sandbox cannot see the host's programs. */
  if (program == NULL || self->target->model != NULL || pc_host_is_sandboxed ())
    return;
  path = strchr (program, '/') != NULL && !g_path_is_absolute (program)
             ? g_build_filename (folder, program, NULL)
             : g_strdup (program);
  if ((found = g_find_program_in_path (path)) != NULL)
    return;
  if (strchr (program, '=') != NULL)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "workload",
                   _("“%s” is no program. To set a variable, start the command with env."),
                      program);
  else
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "workload",
                   _("“%s” was not found or is not executable. Check its name, or give its path."),
                      program);
}

static void
review_output (PcReview *self)
{
  g_autofree char *path = pc_plan_get_output_path (self->plan);
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf info;

  if (self->plan->folder[0] != '\0' && !g_file_test (self->plan->folder, G_FILE_TEST_IS_DIR))
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "output",
                   _("There is no folder “%s”."), self->plan->folder);
  else if (g_access (folder, W_OK | X_OK) != 0)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "output",
                   _("Nothing can be saved in “%s”: %s."), folder, g_strerror (errno));
  else if (g_stat (path, &info) == 0 && S_ISREG (info.st_mode) && info.st_size > 0)
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "output",
                   _("“%s” exists. perf would rename it to end in .old, replacing any such file."),
                      self->plan->output);
  else if (self->plan->elevate && g_stat (folder, &info) == 0 && (info.st_mode & S_ISVTX))
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "output",
                   _("Most systems forbid the administrator to write to your files in a shared "
                     "folder such as “%s”. Choose one of your own."),
                      folder);
}

static void
review_machine (PcReview *self)
{
  const PcTarget *target = self->target;

  if (!target->has_perf)
    pc_advise_missing_perf (self->advice);
  if (!self->plan->elevate)
    review_permissions (self);
  else if (!target->has_pkexec)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "no-pkexec",
                   _("Recording as administrator needs pkexec, which is not installed."));
  if (self->plan->mode == PC_MODE_FREQUENCY && target->max_frequency_hz > 0
      && self->plan->frequency_hz > target->max_frequency_hz)
    pc_advice_add (self->advice, PC_ADVICE_WARNING, "frequency",
                   _("perf will lower the frequency to %u Hz, the kernel’s "
                     "perf_event_max_sample_rate."),
                      target->max_frequency_hz);
  review_output (self);
}

GPtrArray *
pc_review_plan (const PcPlan *plan, const PcTarget *target, const PcPerfCommand *command)
{
  PcReview self = { plan, target, command, pc_advice_list_new () };

  if (target->model == NULL)
    review_machine (&self);
  pc_review_events (&self);
  review_watch (&self);
  review_workload (&self);
  if (plan->output[0] == '\0' || g_str_has_suffix (plan->output, "/"))
    pc_advice_add (self.advice, PC_ADVICE_ERROR, "incomplete", _("Enter a name for the file."));
  if (plan->pfm_form && command->pfm_obstacle != NULL)
    pc_advice_add (self.advice, PC_ADVICE_NOTE, "pfm-form", "%s", command->pfm_obstacle);
  return self.advice;
}
