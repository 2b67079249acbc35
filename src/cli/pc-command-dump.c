#include "config.h"

#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "export/dump/pc-pt-dump.h"
#include "export/dump/pc-s390-dump.h"
#include "export/pc-export.h"
#include "export/pc-output.h"

static const PcCommandHelp help = {
  "dump",
  N_ ("FILE"),
  N_ ("Prints Intel PT events as perf script does, and s390 counter sets as perf report -D does.\nThe letters of --itrace are p (power), w (PTWRITE), x (transactions), e (errors) and sN (skip\nthe first N events)."),
  "perfchart-cli dump perf.data --itrace=pe -C 3",
  PC_TAKES_FILTERS,
};

static gboolean
write_dump (PcRequest *request, const PcItrace *itrace, GOutputStream *stream, GError **error)
{
  PcSession *session = request->session;
  gboolean has_pt = pc_pt_dump_is_available (session);
  gboolean has_s390 = pc_s390_dump_is_available (session);
  g_autoptr (GPtrArray) tracks = NULL;

  if (!has_pt && !has_s390)
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _("“%s” has neither an Intel PT trace nor s390 counter sets, so there is nothing to dump. “perfchart-cli export” lists its samples."),
             request->path);
      return FALSE;
    }
  if (!pc_request_choose_tracks (request, PC_CHOOSE_EVENTS, error))
    return FALSE;
  if (request->globs != NULL)
    tracks = pc_export_expand_stacks (request->tracks);

  return (!has_pt || pc_pt_dump_write (session, request->range, tracks, itrace, stream, error))
         && (!has_s390 || pc_s390_dump_write (session, request->range, tracks, stream, error));
}

static gboolean
run (PcRequest *request, const char *letters, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (PcOutput) output = NULL;
  PcItrace itrace;

  if (!pc_itrace_parse (letters, &itrace, &cause))
    return pc_cli_refuse (error, "%s", cause->message);
  if (!pc_request_load (request, error))
    return FALSE;

  output = pc_output_open (NULL, pc_session_get_dataset (request->session)->source, error);
  return output != NULL && write_dump (request, &itrace, pc_output_get_stream (output), error)
         && pc_output_commit (output, error);
}

int
pc_command_dump (int argc, char **argv)
{
  g_autofree char *letters = NULL;
  const GOptionEntry entries[] = {
    { "itrace", 0, 0, G_OPTION_ARG_FILENAME, &letters,
      N_ ("Which PT events to print; the default is pwxe"), N_ ("LETTERS") },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error))
    run (&request, letters, &error);
  return pc_request_finish (&request, error);
}
