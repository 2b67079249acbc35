#include "config.h"

#include "cli/pc-commands.h"

int
pc_command_events (int argc, char **argv)
{
  return PC_EXIT_FAILED;
}
