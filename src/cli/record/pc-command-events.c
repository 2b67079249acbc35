#include "config.h"

#include <glib/gi18n.h>

#include "cli/record/pc-record-cli.h"
#include "record/pc-catalogue.h"

static void
append_line (GString *out, const char *name, const char *description)
{
  g_autofree char *flat = g_strstrip (g_strdelimit (g_strdup (description), "\n\t", ' '));

  g_string_append_printf (out, *flat != '\0' ? "%-56s  %s\n" : "%s%s\n", name, flat);
}

static void
list_sources (GString *out, const PcCatalogue *catalogue)
{
  for (guint i = 0; i < catalogue->sources->len; i++)
    {
      const PcEventSource *source = catalogue->sources->pdata[i];

      g_string_append_printf (out, "%-24s %5u %3u %c %s\n", source->name, source->n_entries,
                              source->pfm ? source->pfm->boxes->len : 1,
                              source->is_on_target ? '*' : '-', source->title);
    }
}

/* Every name that is printed is one that libpfm4 takes, so a folded PMU goes by one of its boxes.
 */
static void
list_events (GString *out, const PcCatalogue *catalogue, const PcEventSource *source,
             const char *pmu, const char *pattern)
{
  g_autoptr (GPtrArray) found = pc_catalogue_search (catalogue, source, pattern);

  for (guint i = 0; i < found->len; i++)
    {
      const PcCatalogueEntry *entry = found->pdata[i];
      const char *box = pc_event_source_find_box (entry->source, pmu ? pmu : pattern);
      g_autofree char *text = NULL;

      if (entry->source->pfm == NULL && source == NULL)
        continue;
      if (entry->source->pfm != NULL && box == NULL)
        box = entry->source->pfm->boxes->pdata[0];
      text = pc_catalogue_entry_get_text (entry, box);
      append_line (out, text, pc_catalogue_entry_get_summary (entry));
    }
}

static int
list (const char *target_name, const char *pmu, gboolean only_pmus, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcTarget) target = pc_target_new (target_name, &error);
  g_autoptr (PcCatalogue) catalogue = target ? pc_catalogue_new (target) : NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  const PcEventSource *source = NULL;

  if (target == NULL)
    return pc_record_cli_refuse (error);
  if (pmu != NULL && (source = pc_catalogue_find_source (catalogue, pmu)) == NULL)
    {
      pc_cli_say (_("There is no PMU “%s”. “perfchart-cli events --list-pmus” lists them."), pmu);
      return PC_EXIT_USAGE;
    }

  if (only_pmus)
    list_sources (out, catalogue);
  else
    list_events (out, catalogue, source, pmu, pattern);
  if (out->len == 0)
    pc_cli_say (_("No event matches."));
  return pc_record_cli_print (out);
}

int
pc_command_events (int argc, char **argv)
{
  g_autofree char *pmu = NULL, *target = NULL, *pattern = NULL;
  gboolean only_pmus = FALSE;
  const GOptionEntry entries[] = {
    { "pmu", 0, 0, G_OPTION_ARG_STRING, &pmu,
      N_ ("List one PMU, such as skl; also software, hardware, tracepoint or z16"), N_ ("NAME") },
    { "list-pmus", 0, 0, G_OPTION_ARG_NONE, &only_pmus,
      N_ ("List the PMUs with their numbers of events and boxes; * marks the target’s") },
    { "target", 0, 0, G_OPTION_ARG_STRING, &target,
      N_ ("Put the events of this CPU model first, not those of this machine"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (_("[PATTERN]"));

  g_option_context_set_summary (
      context, _("Lists the events that libpfm4 knows, as pmu::EVENT:UMASK and a description.\n"
                 "Numbered copies of an uncore box are listed once."));
  g_option_context_set_description (
      context,
      _("Each word of PATTERN must occur in the name or the description, in any case;\n"
                 "* and ? are wildcards.\n\nExample:\n  perfchart-cli events --pmu icl 'l2 miss'\n"));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!pc_record_cli_parse (context, &argc, &argv))
    return PC_EXIT_USAGE;

  pattern = g_strjoinv (" ", argv + 1);
  return list (target, pmu, only_pmus, pattern);
}
