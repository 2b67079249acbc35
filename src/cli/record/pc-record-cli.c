#include "config.h"

#include "cli/record/pc-record-cli.h"

#include <glib/gi18n.h>

int
pc_record_cli_refuse (const GError *error)
{
  pc_cli_say ("%s", error->message);
  return PC_EXIT_USAGE;
}

int
pc_record_cli_print (const GString *text)
{
  g_autoptr (GError) error = NULL;

  return pc_cli_print (text, &error) ? PC_EXIT_OK : pc_cli_fail (error);
}

gboolean
pc_record_cli_parse (GOptionContext *context, int *argc, char ***argv)
{
  const char *name = (*argv)[0];
  g_autoptr (GError) error = NULL;

  if (g_option_context_parse (context, argc, argv, &error))
    return TRUE;
  pc_cli_say (_("%s. “perfchart-cli %s --help” lists the options."), error->message, name);
  return FALSE;
}
