#include "config.h"

#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "export/dump/pc-s390-aux.h"

static const PcCommandHelp help = {
  "aux",
  N_ ("FILE -o DIR"),
  N_ ("Writes the s390 files aux.ctr.## and aux.smp.##, as perf report --itrace=d does."),
  "perfchart-cli aux perf.data -o aux-files",
};

static gboolean
run (PcRequest *request, const char *folder, GError **error)
{
  if (folder == NULL || *folder == '\0')
    return pc_cli_refuse (error, _("Name the folder to write to, as in -o aux-files."));
  if (!pc_request_load (request, error))
    return FALSE;

  if (!pc_s390_aux_is_available (request->session))
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _("“%s” has neither s390 counter sets nor s390 sampling buffers, so there are no aux files to write."),
             request->path);
      return FALSE;
    }
  return pc_s390_aux_write (request->session, folder, NULL, error);
}

int
pc_command_aux (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
      N_ ("Write into this folder, which is made if it is missing"), N_ ("DIR") },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error))
    run (&request, folder, &error);
  return pc_request_finish (&request, error);
}
