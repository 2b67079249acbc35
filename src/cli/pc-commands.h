/* The commands of perfchart-cli. argv[0] is the command's name; the result is the exit status. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

enum
{
  PC_EXIT_OK = 0,
  PC_EXIT_FAILED = 1,
  PC_EXIT_USAGE = 2,
};

int pc_command_info (int argc, char **argv);
int pc_command_stats (int argc, char **argv);
int pc_command_export (int argc, char **argv);
int pc_command_plot (int argc, char **argv);
int pc_command_dump (int argc, char **argv);
int pc_command_aux (int argc, char **argv);
int pc_command_events (int argc, char **argv);
int pc_command_command (int argc, char **argv);

G_END_DECLS
