/* What the commands "events" and "command" share. */

#pragma once

#include "cli/pc-cli.h"

G_BEGIN_DECLS

/* These return the exit status. A plan that cannot be built is wrong usage. */
int pc_record_cli_refuse (const GError *error);
int pc_record_cli_print (const GString *text);

/* Reports wrong usage itself. */
gboolean pc_record_cli_parse (GOptionContext *context, int *argc, char ***argv);

G_END_DECLS
