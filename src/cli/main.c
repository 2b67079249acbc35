#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cli/pc-cli.h"
#include "record/pc-pfm.h"

typedef struct
{
  const char *name;
  int (*run) (int argc, char **argv);
  const char *purpose;
} Command;

static const Command commands[] = {
  { "info", pc_command_info, N_ ("Describe a recording: machine, events, tracks and problems") },
  { "stats", pc_command_stats, N_ ("Sum up each track, or compare two recordings") },
  { "export", pc_command_export, N_ ("Write points or buckets as CSV, JSON or Trace Event JSON") },
  { "plot", pc_command_plot, N_ ("Draw the chart as PNG, SVG or PDF") },
  { "dump", pc_command_dump, N_ ("Print Intel PT events and s390 counter sets as text") },
  { "aux", pc_command_aux, N_ ("Write the s390 files aux.ctr.## and aux.smp.##") },
  { "events", pc_command_events, N_ ("List the events that libpfm4 knows") },
  { "command", pc_command_command, N_ ("Print the perf command line for a recording") },
};

static void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n  perfchart-cli %s\n\n%s\n\n%s\n",
           _("Usage:"),
              _("COMMAND [OPTION…] [FILE]"),
                 _("Reads perf.data files, without perf and without the traced binaries."),
                    _("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-12s %s\n", commands[i].name, _(commands[i].purpose));
  fprintf (
      stream, "\n%s\n  %-12s %s\n  %-12s %s\n\n%s\n\n%s\n",
      _("Options:"), "-h, --help",
         _("Show this help"), "--version",
            _("Show the version"),
               _("“perfchart-cli COMMAND --help” explains each command."),
                  _("The exit status is 0 if the file was read, also in part, 1 if nothing could be read or\nwritten, and 2 for wrong usage."));
}

static int
run_command (const char *name, int argc, char **argv)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      {
        g_autofree char *program = g_strconcat ("perfchart-cli ", name, NULL);

        g_set_prgname (program);
        return commands[i].run (argc, argv);
      }

  pc_cli_say (_("There is no command “%s”. “perfchart-cli --help” lists the commands."), name);
  return PC_EXIT_USAGE;
}

static int
dispatch (int argc, char **argv)
{
  if (argc < 2)
    {
      print_help (stderr);
      return PC_EXIT_USAGE;
    }
  if (g_str_equal (argv[1], "help") && argc > 2)
    return run_command (argv[2], 2, (char *[]){ argv[2], "--help", NULL });

  if (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h")
      || g_str_equal (argv[1], "help"))
    print_help (stdout);
  else if (g_str_equal (argv[1], "--version"))
    printf ("perfchart-cli %s\n", PC_VERSION);
  else
    return run_command (argv[1], argc - 1, argv + 1);
  return PC_EXIT_OK;
}

int
main (int argc, char **argv)
{
  int status;

  pc_pfm_prepare ();

  /* All text is UTF-8. With LC_ALL=C, GLib would print "?" for the rest of it. */
  setlocale (LC_ALL, "");
  setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, PC_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  status = dispatch (argc, argv);
  if ((fflush (stdout) != 0 || ferror (stdout)) && errno != EPIPE && status == PC_EXIT_OK)
    {
      pc_cli_say (_("Could not write to standard output: %s"), g_strerror (errno));
      return PC_EXIT_FAILED;
    }
  return status;
}
