/* How commands talk to the terminal. Results go to standard output and all else to standard error.
 */

#pragma once

#include <gio/gio.h>

#include "cli/pc-commands.h"

G_BEGIN_DECLS

/* One line on standard error, after the program's name. */
void pc_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Reports the error and gives its exit status. G_OPTION_ERROR is wrong usage. A closed pipe is no
 * failure: the reader has all that it wanted. */
int pc_cli_fail (const GError *error);

/* Sets a G_OPTION_ERROR and returns FALSE. */
gboolean pc_cli_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

gboolean pc_cli_print (const GString *text, GError **error);

G_END_DECLS
