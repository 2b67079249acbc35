/* Runs perfchart-cli from shell lines, as its users do. */

#pragma once

#include "export/pc-test-export.h"

G_BEGIN_DECLS

/* bash runs the line in the test's folder, with pipefail and the built program on its PATH. */
PcTestRun pc_shell (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The output of a line that must succeed. */
char *pc_shell_output (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The line must end with that status and say `words` on standard error. */
void pc_shell_expect (const char *line, int status, const char *words);

/* One track's total from `stats ARGUMENTS --json`. */
guint64 pc_shell_total (const char *track_id, const char *arguments);

#define pc_assert_contains(text, part)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr ((text), (part)) == NULL)                                                           \
      g_error ("%s: “%s” is missing from:\n%s", G_STRLOC, (part), (text));                         \
  }                                                                                                \
  G_STMT_END

G_END_DECLS
