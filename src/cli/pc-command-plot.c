#include "config.h"

#include <glib/gi18n.h>

#include "chart/pc-picture.h"
#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "export/pc-output.h"
#include "format/pc-text.h"

#define MIN_WIDTH 400
#define MAX_WIDTH 10000

static const PcCommandHelp help = {
  "plot",
  N_ ("FILE -o OUT.png|svg|pdf"),
  N_ ("Draws the chart with title, axes and legend. Without --track it has the tracks of the\nwindow’s first screen."),
  "perfchart-cli plot perf.data --per-cpu --track pt/cstate -o sleep.svg",
  PC_TAKES_FILTERS | PC_TAKES_INTERVAL,
};

/* `name` is from --format; without it the path's extension counts. */
static gboolean
parse_format (const char *name, const char *path, PcPictureFormat *format, GError **error)
{
  static const char *const names[] = {
    [PC_PICTURE_PNG] = "png",
    [PC_PICTURE_SVG] = "svg",
    [PC_PICTURE_PDF] = "pdf",
  };
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;
  const char *wanted = name != NULL ? name : dot != NULL ? dot + 1 : "";

  if (path == NULL)
    return pc_cli_refuse (error, _("Name the picture to write, as in -o chart.png."));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (wanted, names[i]) == 0)
      {
        *format = (PcPictureFormat) i;
        return TRUE;
      }
  if (name != NULL)
    return pc_cli_refuse (error, _("--format takes png, svg or pdf, and not “%s”."), name);
  return pc_cli_refuse (
      error, _("“%s” does not end in .png, .svg or .pdf. Change the name, or give --format."),
                path);
}

static gboolean
parse_width (const char *text, guint *width, GError **error)
{
  guint64 number = 0;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, MIN_WIDTH, MAX_WIDTH, &number, NULL))
    return pc_cli_refuse (error, _("--width takes a number from %d to %d, and not “%s”."),
                                    MIN_WIDTH, MAX_WIDTH, text);
  *width = number;
  return TRUE;
}

static gboolean
run (PcRequest *request, const PcPictureOptions *options, PcPictureFormat format, const char *path,
     GError **error)
{
  g_autoptr (PcPicture) picture = NULL;
  g_autoptr (PcOutput) output = NULL;

  if (!pc_request_load (request, error)
      || !pc_request_choose_tracks (request, PC_CHOOSE_FIRST_SCREEN, error))
    return FALSE;
  if (pc_range_length (request->range) == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _("There is no time to draw."));
      return FALSE;
    }

  picture = pc_picture_new (request->session, request->tracks, request->range, options);
  output = pc_output_open (path, pc_session_get_dataset (request->session)->source, error);
  return output != NULL
         && pc_picture_write (picture, format, pc_output_get_stream (output), NULL, error)
         && pc_output_commit (output, error);
}

int
pc_command_plot (int argc, char **argv)
{
  PcPictureOptions options = { FALSE };
  PcPictureFormat format = PC_PICTURE_PNG;
  g_autofree char *path = NULL;
  g_autofree char *format_name = NULL;
  g_autofree char *width = NULL;
  g_autofree char *title = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("Write this file; - is standard output"),
      N_ ("OUT") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
      N_ ("png, svg or pdf, whatever the name of OUT"), N_ ("FORMAT") },
    { "per-cpu", 0, 0, G_OPTION_ARG_NONE, &options.per_cpu, N_ ("Draw one lane for each CPU"),
      NULL },
    { "width", 0, 0, G_OPTION_ARG_FILENAME, &width, N_ ("The width in pixels or points"),
      N_ ("NUMBER") },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &title,
      N_ ("The title, in place of the file’s name and machine"), N_ ("TEXT") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_ ("Draw on a dark background"), NULL },
    { NULL },
  };
  g_auto (PcRequest) request = { NULL };
  g_autoptr (GError) error = NULL;

  if (pc_request_parse (&request, &help, entries, argc, argv, &error)
      && parse_format (format_name, path, &format, &error)
      && parse_width (width, &options.width, &error))
    {
      g_autofree char *printable = title != NULL ? pc_text_from_bytes (title, -1) : NULL;

      options.title = printable;
      options.bucket_ns = request.interval_ns;
      run (&request, &options, format, path, &error);
    }
  return pc_request_finish (&request, error);
}
