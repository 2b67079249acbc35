#include "config.h"

#include <glib/gi18n.h>

#include "cli/record/pc-record-cli.h"
#include "record/pc-presets.h"
#include "record/pc-review.h"

typedef struct
{
  char *target, *preset;
  gboolean pfm_form, elevate, list_presets, list_targets, strict;
  GPtrArray *settings; /* keys and values in turn, in the order given */
} Request;

static gboolean
note_setting (const char *flag, const char *value, gpointer data, GError **error)
{
  static const char *const short_flags[][2] = {
    { "-e", "event" },    { "-F", "frequency" }, { "-c", "period" },
    { "-I", "interval" }, { "-a", "all-cpus" },  { "-C", "cpu" },
    { "-p", "pid" },      { "-z", "compress" },  { "-o", "output" },
  };
  Request *request = data;
  const char *key = flag + 2;

  for (guint i = 0; i < G_N_ELEMENTS (short_flags); i++)
    if (g_str_equal (flag, short_flags[i][0]))
      key = short_flags[i][1];
  g_ptr_array_add (request->settings, g_strdup (key));
  g_ptr_array_add (request->settings, g_strdup (value ? value : "true"));
  return TRUE;
}

#define VALUE G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, note_setting
#define SWITCH G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, note_setting

static const GOptionEntry plan_entries[] = {
  { "pfm-events", 0, VALUE, N_ ("Add libpfm4 events, with commas and {groups}"), N_ ("LIST") },
  { "event", 'e', VALUE, N_ ("Add events as perf spells them, or as pmu::EVENT"), N_ ("LIST") },
  { "intel-pt", 0, VALUE,
    N_ ("Trace with Intel PT: branch, pwr_evt, ptw, fup_on_ptw, cyc, mtc; =0 turns one off"),
    N_ ("OPTIONS") },
  { "snapshot", 0, SWITCH, N_ ("Keep only the end of the Intel PT trace") },
  { "leader-sampling", 0, SWITCH, N_ ("Read each group whenever its first event is sampled") },
  { "frequency", 'F', VALUE, N_ ("Take this many samples a second (default 4000)"), N_ ("HZ") },
  { "period", 'c', VALUE, N_ ("Take a sample after this many events"), N_ ("COUNT") },
  { "interval", 'I', VALUE, N_ ("Count at intervals with perf stat record, such as 100ms"),
    N_ ("TIME") },
  { "all-cpus", 'a', SWITCH, N_ ("Watch the whole system (the default without a workload)") },
  { "cpu", 'C', VALUE, N_ ("Watch these CPUs, such as 0,2-3"), N_ ("LIST") },
  { "pid", 'p', VALUE, N_ ("Watch these running processes"), N_ ("LIST") },
  { "duration", 0, VALUE, N_ ("Stop after this time, such as 5s"), N_ ("TIME") },
  { "call-graph", 0, VALUE, N_ ("Record call graphs: fp, dwarf or lbr"), N_ ("METHOD") },
  { "compress", 'z', SWITCH, N_ ("Compress the recording with zstd") },
  { "output", 'o', VALUE, N_ ("Let perf write this file (default perf.data)"), N_ ("FILE") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse (Request *request, int *argc, char ***argv)
{
  const GOptionEntry entries[] = {
    { "preset", 0, 0, G_OPTION_ARG_STRING, &request->preset,
      N_ ("Start from this preset; other flags add to it"), N_ ("NAME") },
    { "target", 0, 0, G_OPTION_ARG_STRING, &request->target,
      N_ ("Build for this CPU model, such as skl, zen4 or z16 (default local)"), N_ ("NAME") },
    { "pfm-form", 0, 0, G_OPTION_ARG_NONE, &request->pfm_form,
      N_ ("Write --pfm-events, for a perf built with libpfm4") },
    { "pkexec", 0, 0, G_OPTION_ARG_NONE, &request->elevate,
      N_ ("Run perf as administrator, and the workload as you") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &request->strict,
      N_ ("Exit with status 1 if there is an error or a warning") },
    { "list-presets", 0, 0, G_OPTION_ARG_NONE, &request->list_presets, N_ ("List the presets") },
    { "list-targets", 0, 0, G_OPTION_ARG_NONE, &request->list_targets, N_ ("List the targets") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (_("[-- WORKLOAD…]"));
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, request, NULL);

  g_option_context_set_summary (
      context,
      _("Prints one shell line for a stock perf, and does not run it. What would go wrong\n"
                 "on the target is told on standard error."));
  g_option_context_set_description (
      context,
      _("Example:\n  perfchart-cli command --target skl --pfm-events inst_retired:any_p:u -- "
                 "make\n"));
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, plan_entries);
  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  g_option_context_set_strict_posix (context, TRUE);
  return pc_record_cli_parse (context, argc, argv);
}

static int
print_lists (const Request *request)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autoptr (GError) error = NULL;
  guint n_models;
  const PcCpuModel *models = pc_cpu_model_list (&n_models);
  int status;

  if (request->list_presets)
    pc_presets_add_users (presets, &error);
  for (guint i = 0; request->list_presets && i < presets->len; i++)
    {
      const PcPreset *preset = presets->pdata[i];

      g_string_append_printf (out, "%-16s %s\n", preset->name, preset->description);
    }
  if (request->list_targets)
    g_string_append_printf (out, "%-18s %-15s %s\n", "local", "-", _("This machine"));
  for (guint i = 0; request->list_targets && i < n_models; i++)
    g_string_append_printf (out, "%-18s %-15s %s\n", models[i].id,
                            models[i].alias ? models[i].alias : "-", models[i].title);
  status = pc_record_cli_print (out);
  return error ? pc_cli_fail (error) : status;
}

static int
apply_preset (PcPlan *plan, const char *name, const PcTarget *target)
{
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autoptr (GError) error = NULL;
  const PcPreset *preset;

  if (pc_presets_find (presets, name) == NULL && !pc_presets_add_users (presets, &error))
    return pc_cli_fail (error);
  if ((preset = pc_presets_find (presets, name)) == NULL)
    {
      pc_cli_say (_("There is no preset “%s”. “perfchart-cli command --list-presets” lists them."),
                     name);
      return PC_EXIT_USAGE;
    }
  pc_preset_apply (preset, plan, target);
  return PC_EXIT_OK;
}

static gboolean
add_events (PcPlan *plan, const char *text, PcListSyntax syntax, const PcTarget *target)
{
  g_autoptr (GError) error = NULL;
  PcListSpan place;
  g_autoptr (GPtrArray) events = pc_event_list_parse (text, syntax, target, &place, &error);
  g_autofree char *mark = events ? NULL : pc_event_list_mark (text, place);

  if (events == NULL)
    {
      pc_cli_say ("%s", error->message);
      g_printerr ("%s\n", mark);
      return FALSE;
    }
  pc_event_list_extend (plan->events, events);
  return TRUE;
}

/* Of each row, only one flag may be given. */
static gboolean
check_conflicts (GPtrArray *settings)
{
  static const char *const rivals[][4] = { { "frequency", "period", "interval", NULL },
                                           { "pid", "all-cpus", NULL },
                                           { "pid", "cpu", NULL },
                                           { "interval", "call-graph", NULL },
                                           { "interval", "compress", NULL },
                                           { "interval", "leader-sampling", NULL } };

  for (guint row = 0; row < G_N_ELEMENTS (rivals); row++)
    {
      const char *first = NULL;

      for (guint i = 0; i < settings->len; i += 2)
        {
          const char *key = settings->pdata[i];

          if (!g_strv_contains (rivals[row], key))
            continue;
          if (first != NULL && !g_str_equal (first, key))
            {
              pc_cli_say (_("--%s and --%s cannot be used together."), first, key);
              return FALSE;
            }
          first = key;
        }
    }
  return TRUE;
}

static gboolean
apply_settings (PcPlan *plan, GPtrArray *settings, const PcTarget *target)
{
  for (guint i = 0; i < settings->len; i += 2)
    {
      const char *key = settings->pdata[i], *value = settings->pdata[i + 1];
      g_autoptr (GError) error = NULL;

      if (g_str_equal (key, "event") || g_str_equal (key, "pfm-events"))
        {
          if (!add_events (plan, value, *key == 'e' ? PC_LIST_PERF : PC_LIST_PFM, target))
            return FALSE;
        }
      /* As in perf, -C narrows -a in either order. */
      else if (!(g_str_equal (key, "all-cpus") && plan->watch == PC_WATCH_CPUS)
               && !pc_plan_set_option (plan, key, value, &error))
        {
          pc_cli_say ("--%s: %s", key, error->message);
          return FALSE;
        }
    }
  return TRUE;
}

/* What the window cannot get wrong, since it hides such options and makes the file itself. */
static void
review_flags (const PcPlan *plan, const PcTarget *target, GPtrArray *advice)
{
  if (plan->snapshot && pc_plan_find_pt (plan) == NULL)
    pc_advice_add (advice, PC_ADVICE_WARNING, "unused",
                   _("--snapshot does nothing without Intel PT."));
  if (plan->elevate && target->model != NULL)
    pc_advice_add (advice, PC_ADVICE_WARNING, "unused",
                   _("--pkexec does nothing for another machine."));
  else if (plan->elevate)
    pc_advice_add (advice, PC_ADVICE_NOTE, "owner",
                   _("“%s” will belong to root, unless you first create it as an empty file."),
                      plan->output);
}

static void
tell_advice (GPtrArray *list)
{
  for (guint i = 0; i < list->len; i++)
    {
      const PcAdvice *advice = list->pdata[i];

      if (advice->level == PC_ADVICE_ERROR)
        pc_cli_say (_("This will fail: %s"), advice->message);
      else
        pc_cli_say ("%s", advice->message);
      if (advice->remedy != NULL)
        pc_cli_say (_("Remedy: %s"), advice->remedy);
    }
}

static int
print_command (const Request *request, char **workload)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcTarget) target = pc_target_new (request->target, &error);
  g_autoptr (PcPlan) plan = pc_plan_new ();
  g_autoptr (PcPerfCommand) command = NULL;
  g_autoptr (GPtrArray) advice = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *line = NULL;
  int status;

  if (target == NULL)
    return pc_record_cli_refuse (error);
  if (request->preset != NULL
      && (status = apply_preset (plan, request->preset, target)) != PC_EXIT_OK)
    return status;
  if (!check_conflicts (request->settings) || !apply_settings (plan, request->settings, target))
    return PC_EXIT_USAGE;
  pc_plan_set_workload (plan, (const char *const *) workload);
  if (plan->watch == PC_WATCH_COMMAND && workload[0] == NULL)
    plan->watch = PC_WATCH_SYSTEM;
  plan->pfm_form = request->pfm_form;
  plan->elevate = request->elevate;

  if ((command = pc_perf_command_new (plan, target, &error)) == NULL)
    return pc_record_cli_refuse (error);
  advice = pc_review_plan (plan, target, command);
  review_flags (plan, target, advice);
  tell_advice (advice);
  line = pc_shell_join ((const char *const *) command->argv);
  g_string_printf (out, "%s\n", line);
  status = pc_record_cli_print (out);
  if (request->strict
      && (pc_advice_has_level (advice, PC_ADVICE_ERROR)
          || pc_advice_has_level (advice, PC_ADVICE_WARNING)))
    return PC_EXIT_FAILED;
  return status;
}

int
pc_command_command (int argc, char **argv)
{
  Request request = { .settings = g_ptr_array_new_with_free_func (g_free) };
  int status;

  if (!parse (&request, &argc, &argv))
    status = PC_EXIT_USAGE;
  else if (request.list_presets || request.list_targets)
    status = print_lists (&request);
  else /* GLib leaves the separator in place if a word after it starts with a dash. */
    status = print_command (&request, argv + 1 + (g_strcmp0 (argv[1], "--") == 0));

  g_free (request.target);
  g_free (request.preset);
  g_ptr_array_unref (request.settings);
  return status;
}
