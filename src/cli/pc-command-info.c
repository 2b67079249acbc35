#include "config.h"

#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-json.h"
#include "cli/pc-request.h"
#include "cli/pc-table.h"
#include "export/pc-plain.h"
#include "format/pc-text.h"
#include "model/pc-units.h"

static const PcCommandHelp help = {
  "info",
  N_ ("FILE"),
  N_ ("Describes a recording: its machine, command line, time span, events, tracks and problems."),
  "perfchart-cli info perf.data --json",
};

static void
add_machine (JsonBuilder *builder, const PcHeader *header)
{
  pc_json_add_string (builder, "arch", header->arch);
  pc_json_add_string (builder, "hostname", header->hostname);
  pc_json_add_string (builder, "os_release", header->os_release);
  pc_json_add_string (builder, "cpu_description", header->cpu_description);
  pc_json_add_string (builder, "cpuid", header->cpuid);
  pc_json_add_count (builder, "cpus", header->n_cpus > 0, header->n_cpus);
  pc_json_add_string (builder, "perf_version", header->perf_version);

  if (header->command_line == NULL || header->command_line[0] == NULL)
    {
      pc_json_add_string (builder, "command_line", NULL);
      return;
    }
  pc_json_begin_array (builder, "command_line");
  for (char **word = header->command_line; *word != NULL; word++)
    json_builder_add_string_value (builder, *word);
  json_builder_end_array (builder);
}

static void
add_events (JsonBuilder *builder, const PcDataset *dataset)
{
  pc_json_begin_array (builder, "events");
  for (guint i = 0; i < dataset->header->events->len; i++)
    {
      const PcEvent *event = g_ptr_array_index (dataset->header->events, i);
      const PcEventTotal *total = &g_array_index (dataset->event_totals, PcEventTotal, i);

      json_builder_begin_object (builder);
      pc_json_add_string (builder, "name", event->name);
      pc_json_add_count (builder, "samples", TRUE, total->n_samples);
      pc_json_add_count (builder, "total", total->has_total, total->total);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_tracks (JsonBuilder *builder, const char *name, GListModel *tracks)
{
  pc_json_begin_array (builder, name);
  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);
      const PcTrackInfo *info = pc_track_get_info (track);

      json_builder_begin_object (builder);
      pc_json_add_string (builder, "id", info->id);
      pc_json_add_string (builder, "kind", pc_track_kind_to_string (info->kind));
      pc_json_add_string (builder, "unit", info->unit);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_problems (JsonBuilder *builder, const PcDataset *dataset)
{
  pc_json_begin_array (builder, "problems");
  for (guint i = 0; i < dataset->problems->len; i++)
    {
      const PcProblem *problem = g_ptr_array_index (dataset->problems, i);

      json_builder_begin_object (builder);
      pc_json_add_string (builder, "kind", problem->kind);
      pc_json_add_string (builder, "message", problem->message);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);

  pc_json_begin_array (builder, "hints");
  for (guint i = 0; i < dataset->hints->len; i++)
    {
      const PcHint *hint = g_ptr_array_index (dataset->hints, i);

      json_builder_begin_object (builder);
      pc_json_add_string (builder, "topic", hint->topic);
      pc_json_add_string (builder, "message", hint->message);
      pc_json_add_string (builder, "command", hint->command);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
append_json (PcSession *session, GString *text)
{
  const PcDataset *dataset = pc_session_get_dataset (session);
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  add_machine (builder, dataset->header);
  pc_json_add_count (builder, "start_ns", dataset->has_time, dataset->range.start_ns);
  pc_json_add_count (builder, "end_ns", dataset->has_time, dataset->range.end_ns - 1);
  add_events (builder, dataset);
  add_tracks (builder, "tracks", pc_session_get_tracks (session));
  add_tracks (builder, "stacks", pc_session_get_stacks (session));
  add_problems (builder, dataset);
  json_builder_end_object (builder);
  pc_json_append_to (builder, text);
}

static void
add_fact (PcTable *table, const char *name, const char *value)
{
  if (value == NULL || *value == '\0')
    return;
  pc_table_add (table, name);
  pc_table_add (table, value);
}

static char *
describe_time (const PcDataset *dataset)
{
  g_autofree char *start = pc_plain_seconds (dataset->range.start_ns);
  g_autofree char *end = pc_plain_seconds (dataset->range.end_ns - 1);
  g_autofree char *length = pc_format_duration (pc_range_length (dataset->range) - 1);

  if (!dataset->has_time)
    return g_strdup (_("not recorded"));
  /* Translators: a duration, then two times in seconds. */
  return g_strdup_printf (_("%s, from %s to %s"), length, start, end);
}

static void
append_facts (const PcDataset *dataset, GString *text)
{
  const PcHeader *header = dataset->header;
  g_autoptr (PcTable) table = pc_table_new ("ll");
  g_autofree char *path = pc_text_from_bytes (pc_source_get_path (dataset->source), -1);
  g_autofree char *size = g_format_size (pc_source_get_size (dataset->source));
  g_autofree char *cpus = header->n_cpus > 0 ? pc_format_count (header->n_cpus) : NULL;
  g_autofree char *command =
      header->command_line != NULL ? g_strjoinv (" ", header->command_line) : NULL;
  g_autofree char *time = describe_time (dataset);

  add_fact (table, _("File"), path);
  add_fact (table, _("Size"), size);
  add_fact (table, _("Host"), header->hostname);
  add_fact (table, _("Architecture"), header->arch);
  add_fact (table, _("Processor"), header->cpu_description);
  add_fact (table, _("CPUs"), cpus);
  add_fact (table, _("Kernel"), header->os_release);
  add_fact (table, _("perf version"), header->perf_version);
  add_fact (table, _("Command"), command);
  add_fact (table, _("Time"), time);
  pc_table_append_to (table, text);
}

static void
append_events (const PcDataset *dataset, GString *text)
{
  g_autoptr (PcTable) table = pc_table_new ("lrr");

  pc_table_add (table, _("Event"));
  pc_table_add (table, _("Samples"));
  pc_table_add (table, _("Total"));
  for (guint i = 0; i < dataset->header->events->len; i++)
    {
      const PcEvent *event = g_ptr_array_index (dataset->header->events, i);
      const PcEventTotal *total = &g_array_index (dataset->event_totals, PcEventTotal, i);

      pc_table_add (table, event->name);
      pc_table_take (table, pc_format_count (total->n_samples));
      pc_table_take (table, total->has_total ? pc_format_count (total->total) : g_strdup ("–"));
    }
  pc_table_append_to (table, text);
}

static void
append_tracks (const char *heading, GListModel *tracks, GString *text)
{
  g_autoptr (PcTable) table = pc_table_new ("llll");

  pc_table_add (table, heading);
  pc_table_add (table, _("Kind"));
  pc_table_add (table, _("Unit"));
  pc_table_add (table, _("Title"));
  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);
      const PcTrackInfo *info = pc_track_get_info (track);

      pc_table_add (table, info->id);
      pc_table_add (table, pc_track_kind_to_string (info->kind));
      pc_table_add (table, info->unit);
      pc_table_add (table, info->title);
    }
  if (pc_table_get_n_rows (table) > 1)
    pc_table_append_to (table, text);
}

static void
append_problems (const PcDataset *dataset, GString *text)
{
  if (dataset->hints->len > 0)
    g_string_append_printf (text, "\n%s\n", _("Hints"));
  for (guint i = 0; i < dataset->hints->len; i++)
    {
      const PcHint *hint = g_ptr_array_index (dataset->hints, i);

      g_string_append_printf (text, "  %s\n", hint->message);
      if (hint->command != NULL)
        g_string_append_printf (text, "    %s\n", hint->command);
    }

  g_string_append_printf (text, "\n%s\n",
                          dataset->problems->len > 0 ? _("Problems") : _("No problems."));
  for (guint i = 0; i < dataset->problems->len; i++)
    {
      const PcProblem *problem = g_ptr_array_index (dataset->problems, i);

      g_string_append_printf (text, "  %s: %s\n", problem->kind, problem->message);
    }
}

static void
append_text (PcSession *session, GString *text)
{
  const PcDataset *dataset = pc_session_get_dataset (session);

  append_facts (dataset, text);
  append_events (dataset, text);
  append_tracks (_("Track"), pc_session_get_tracks (session), text);
  append_tracks (_("Stack"), pc_session_get_stacks (session), text);
  append_problems (dataset, text);
}

int
pc_command_info (int argc, char **argv)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error)
      && pc_request_load (&request, &error))
    {
      (json ? append_json : append_text) (request.session, text);
      pc_cli_print (text, &error);
    }
  return pc_request_finish (&request, error);
}
