#include "config.h"

#include "cli/pc-cli.h"

#include "export/pc-output.h"
#include "format/pc-text.h"

void
pc_cli_say (const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Messages quote arguments, which may hold any bytes. */
  printable = pc_text_from_bytes (message, -1);
  g_printerr ("perfchart-cli: %s\n", printable);
}

int
pc_cli_fail (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return PC_EXIT_OK;
  pc_cli_say ("%s", error->message);
  return error->domain == G_OPTION_ERROR ? PC_EXIT_USAGE : PC_EXIT_FAILED;
}

gboolean
pc_cli_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
pc_cli_print (const GString *text, GError **error)
{
  g_autoptr (PcOutput) output = pc_output_open (NULL, NULL, error);

  return output != NULL
         && g_output_stream_write_all (pc_output_get_stream (output), text->str, text->len, NULL,
                                       NULL, error)
         && pc_output_commit (output, error);
}
