#include "config.h"

#include "record/pc-perf-command.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "record/pc-host.h"
#include "record/pc-pfm-event.h"

static void
stock_event_free (gpointer data)
{
  PcStockEvent *event = data;

  g_free (event->text);
  g_free (event->stock);
  g_clear_pointer (&event->perf, pc_perf_event_free);
  g_free (event);
}

static gboolean
resolve_events (PcPerfCommand *self, const PcPlan *plan, const PcTarget *target, GError **error)
{
  const char *group_modifiers = NULL;

  for (guint i = 0; i < plan->events->len; i++)
    {
      const PcListedEvent *listed = plan->events->pdata[i];
      PcStockEvent *event = g_new0 (PcStockEvent, 1);
      g_autofree char *own_modifiers = NULL;

      g_ptr_array_add (self->events, event);
      event->text = g_strdup (listed->text);
      if (!pc_pfm_event_is_named (listed->text))
        event->stock = g_strdup (listed->text);
      else if (pc_pfm_encode (listed->text, &event->encoding, error))
        event->stock = pc_pfm_event_to_stock (listed->text, &event->encoding, target, error);
      if (event->stock == NULL)
        return FALSE;

      if (!listed->joined)
        group_modifiers = listed->group_modifiers;
      event->perf = pc_perf_event_parse (event->stock);
      own_modifiers = event->perf->modifiers;
      event->perf->modifiers = g_strconcat (own_modifiers, group_modifiers, NULL);
    }
  return TRUE;
}

static gboolean
samples_leader (const PcPlan *plan, guint leader)
{
  return plan->leader_sampling && plan->mode != PC_MODE_COUNT
         && pc_event_list_is_grouped (plan->events, leader);
}

static const char *
find_pfm_obstacle (const PcPerfCommand *self, const PcPlan *plan)
{
  gboolean has_pfm = FALSE;

  for (guint i = 0; i < plan->events->len; i++)
    {
      const PcListedEvent *listed = plan->events->pdata[i];
      const PcStockEvent *event = self->events->pdata[i];
      const PcStockEvent *before = listed->joined ? self->events->pdata[i - 1] : event;

      if ((event->encoding.pmu == NULL) != (before->encoding.pmu == NULL))
        return _("--pfm-events cannot group libpfm4’s events with others.");
      if (event->encoding.pmu == NULL)
        continue;
      has_pfm = TRUE;
      if (samples_leader (plan, i) || listed->group_modifiers != NULL)
        return _("--pfm-events cannot express leader sampling or other modifiers on a group.");
      if (event->encoding.box == NULL)
        return _("--pfm-events cannot name all boxes of an uncore PMU at once.");
    }
  return has_pfm ? NULL : _("--pfm-events is for libpfm4’s events, and the plan has none.");
}

static void
add_events (GStrvBuilder *argv, const PcPerfCommand *self, const PcPlan *plan)
{
  for (guint leader = 0, end; leader < plan->events->len; leader = end)
    {
      const char *modifiers = ((PcListedEvent *) plan->events->pdata[leader])->group_modifiers;
      gboolean as_pfm = plan->pfm_form && self->pfm_obstacle == NULL
                        && ((PcStockEvent *) self->events->pdata[leader])->encoding.pmu != NULL;
      g_autoptr (GPtrArray) group = pc_event_list_new ();
      g_autofree char *text = NULL;

      end = pc_event_list_get_group_end (plan->events, leader);
      for (guint i = leader; i < end; i++)
        {
          const PcStockEvent *event = self->events->pdata[i];

          pc_event_list_add (group, as_pfm ? event->text : event->stock, i > leader);
        }
      ((PcListedEvent *) group->pdata[0])->group_modifiers =
          samples_leader (plan, leader) && (modifiers == NULL || strchr (modifiers, 'S') == NULL)
              ? g_strconcat ("S", modifiers, NULL)
              : g_strdup (modifiers);
      text = pc_event_list_format (group);
      g_strv_builder_add_many (argv, as_pfm ? "--pfm-events" : "-e", text, NULL);
    }
}

static void
add_number (GStrvBuilder *argv, const char *flag, guint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  g_strv_builder_add_many (argv, flag, text, NULL);
}

static void
add_sampling (GStrvBuilder *argv, const PcPerfCommand *self, const PcPlan *plan)
{
  static const char *const call_graphs[] = { NULL, "fp", "dwarf", "lbr" };

  /* Any rate that is given also thins out tracepoints, so perf's default is left unsaid. */
  if (plan->mode == PC_MODE_PERIOD)
    add_number (argv, "-c", plan->period);
  else if (plan->frequency_hz != PC_DEFAULT_FREQUENCY_HZ)
    add_number (argv, "-F", plan->frequency_hz);

  for (guint i = 0; i < self->events->len; i++)
    if (pc_perf_event_is_on (((PcStockEvent *) self->events->pdata[i])->perf, "cpum_cf_diag"))
      {
        g_strv_builder_add (argv, "-R"); /* the counter sets travel as raw data */
        break;
      }
  if (plan->call_graph != PC_CALL_GRAPH_NONE)
    g_strv_builder_add_many (argv, "--call-graph", call_graphs[plan->call_graph], NULL);
  if (plan->compress)
    g_strv_builder_add (argv, "-z");
  if (plan->snapshot && pc_plan_find_pt (plan) != NULL)
    g_strv_builder_add (argv, "--snapshot=e");
  if (!pc_plan_is_cpu_wide (plan))
    g_strv_builder_add (argv, "--sample-cpu"); /* for the charts' lanes */
}

static void
add_watch (GStrvBuilder *argv, const PcPlan *plan)
{
  if (plan->watch == PC_WATCH_SYSTEM)
    g_strv_builder_add (argv, "-a");
  else if (plan->watch == PC_WATCH_CPUS)
    g_strv_builder_add_many (argv, "-C", plan->cpus, NULL);
  else if (plan->watch == PC_WATCH_PROCESSES)
    g_strv_builder_add_many (argv, "-p", plan->pids, NULL);
}

/* pkexec makes perf root and clears its environment; this undoes both for the workload. Only plain
 * variables are passed, since arguments show in the process list and in the recording. */
static void
add_return_to_user (GStrvBuilder *argv, const PcPlan *plan)
{
  static const char *const variables[] = {
    "HOME",
    "USER",
    "LOGNAME",
    "LANG",
    "XDG_RUNTIME_DIR",
    /* These describe the sandbox where there is one. */
    "PATH",
    "LD_LIBRARY_PATH",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
  };
  g_autofree char *user = g_strdup_printf ("--reuid=%u", (guint) getuid ());
  g_autofree char *group = g_strdup_printf ("--regid=%u", (guint) getgid ());
  g_autofree char *folder = g_canonicalize_filename (plan->folder, NULL);
  guint n_variables = pc_host_is_sandboxed () ? 5 : G_N_ELEMENTS (variables);

  g_strv_builder_add_many (argv, "setpriv", user, group, "--init-groups", "env", "-C", folder,
                           NULL);
  for (guint i = 0; plan->workload[0] != NULL && i < n_variables; i++)
    if (g_getenv (variables[i]) != NULL)
      {
        g_autofree char *pair = g_strconcat (variables[i], "=", g_getenv (variables[i]), NULL);

        g_strv_builder_add (argv, pair);
      }
}

static void
add_workload (GStrvBuilder *argv, const PcPlan *plan, gboolean elevate)
{
  gboolean has_workload = plan->workload[0] != NULL;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  if (!has_workload && plan->watch == PC_WATCH_COMMAND)
    return;
  g_ascii_formatd (seconds, sizeof seconds, "%.10g", plan->duration_ms / 1000.0);
  if (has_workload || plan->duration_ms > 0 || elevate)
    g_strv_builder_add (argv, "--");
  if (elevate)
    add_return_to_user (argv, plan);

  if (has_workload && plan->duration_ms > 0)
    g_strv_builder_add_many (argv, "timeout", "-k", "2", seconds, NULL);
  else if (plan->duration_ms > 0)
    g_strv_builder_add_many (argv, "sleep", seconds, NULL);
  else if (!has_workload && elevate)
    g_strv_builder_add (argv, "cat"); /* we cannot signal root's perf, but it ends with this */
  g_strv_builder_addv (argv, (const char **) plan->workload);
}

PcPerfCommand *
pc_perf_command_new (const PcPlan *plan, const PcTarget *target, GError **error)
{
  g_autoptr (PcPerfCommand) self = g_new0 (PcPerfCommand, 1);
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();
  gboolean elevate = plan->elevate && target->model == NULL;
  g_autofree char *output = elevate ? pc_plan_get_output_path (plan) : g_strdup (plan->output);

  self->events = g_ptr_array_new_with_free_func (stock_event_free);
  if (!resolve_events (self, plan, target, error))
    return NULL;
  self->pfm_obstacle = find_pfm_obstacle (self, plan);

  if (elevate)
    g_strv_builder_add (argv, "pkexec");
  g_strv_builder_add (argv, "perf");
  if (plan->mode == PC_MODE_COUNT)
    g_strv_builder_add (argv, "stat");
  g_strv_builder_add (argv, "record");
  add_events (argv, self, plan);
  if (plan->mode == PC_MODE_COUNT)
    add_number (argv, "-I", plan->interval_ms);
  else
    add_sampling (argv, self, plan);
  add_watch (argv, plan);
  g_strv_builder_add_many (argv, "-o", output, NULL);
  add_workload (argv, plan, elevate);
  self->argv = g_strv_builder_end (argv);
  return g_steal_pointer (&self);
}

void
pc_perf_command_free (PcPerfCommand *self)
{
  g_strfreev (self->argv);
  g_ptr_array_unref (self->events);
  g_free (self);
}

static char *
quote (const char *word)
{
  if (*word != '\0' && *word != '='
      && word[strspn (word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=.,:/@%")] == '\0')
    return g_strdup (word);
  /* Double quotes keep name='…' readable, and are as safe without these characters. */
  if (strchr (word, '\'') != NULL && strpbrk (word, "\"$`\\!") == NULL)
    return g_strconcat ("\"", word, "\"", NULL);
  return g_shell_quote (word);
}

char *
pc_shell_join (const char *const *argv)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; argv[i] != NULL; i++)
    {
      g_autofree char *word = quote (argv[i]);

      g_string_append_printf (line, "%s%s", i > 0 ? " " : "", word);
    }
  return g_string_free (line, FALSE);
}
