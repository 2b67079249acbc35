/* What could not be read from a file that did open. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  const char *kind; /* a static word that scripts rely on: "truncated", "lost", "damaged", … */
  char *message;    /* translated sentences */
} PcProblem;

/* An array of PcProblem. */
GPtrArray *pc_problems_new (void);

/* Past the first few of a kind, one closing message stands for all others. Not thread-safe. */
void pc_problems_add (GPtrArray *problems, const char *kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

G_END_DECLS
