#include "config.h"

#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "export/pc-export.h"
#include "export/pc-output.h"

static const PcCommandHelp help = {
  "export",
  N_ ("FILE"),
  N_ ("Writes every point in time order or, with --interval, one row for each track and bucket.\nCSV has the columns time_ns,cpu,tid,track,value. “trace” is Trace Event JSON, for Perfetto."),
  "perfchart-cli export perf.data --interval 10ms --track metric/ipc -o ipc.csv",
  PC_TAKES_FILTERS | PC_TAKES_INTERVAL,
};

static gboolean
parse_format (const char *name, PcExportFormat *format, GError **error)
{
  if (name == NULL || g_str_equal (name, "csv"))
    *format = PC_EXPORT_CSV;
  else if (g_str_equal (name, "json"))
    *format = PC_EXPORT_JSON;
  else if (g_str_equal (name, "trace"))
    *format = PC_EXPORT_TRACE;
  else
    return pc_cli_refuse (error, _("--format takes csv, json or trace, and not “%s”."), name);
  return TRUE;
}

static gboolean
run (PcRequest *request, PcExport *export, const char *path, GError **error)
{
  g_autoptr (PcOutput) output = NULL;

  if (!pc_request_load (request, error)
      || !pc_request_choose_tracks (
          request, request->interval_ns > 0 ? PC_CHOOSE_ALL : PC_CHOOSE_RECORDED, error))
    return FALSE;

  export->session = request->session;
  export->tracks = request->tracks;
  export->range = request->range;
  export->interval_ns = request->interval_ns;

  output = pc_output_open (path, pc_session_get_dataset (request->session)->source, error);
  return output != NULL && pc_export_write (export, pc_output_get_stream (output), NULL, error)
         && pc_output_commit (output, error);
}

int
pc_command_export (int argc, char **argv)
{
  PcExport export = { PC_EXPORT_CSV };
  g_autofree char *format = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format, N_ ("csv (the default), json or trace"),
      N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("Write this file and not standard output"), N_ ("OUT") },
    { "per-cpu", 0, 0, G_OPTION_ARG_NONE, &export.per_cpu,
      N_ ("Give each CPU a row of its own in a bucket"), NULL },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error)
      && parse_format (format, &export.format, &error))
    run (&request, &export, path, &error);
  return pc_request_finish (&request, error);
}
