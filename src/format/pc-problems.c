#include "config.h"

#include "format/pc-problems.h"

#include <glib/gi18n.h>

#define MAX_OF_A_KIND 10

static void
problem_free (gpointer data)
{
  PcProblem *problem = data;

  g_free (problem->message);
  g_free (problem);
}

GPtrArray *
pc_problems_new (void)
{
  return g_ptr_array_new_with_free_func (problem_free);
}

void
pc_problems_add (GPtrArray *problems, const char *kind, const char *format, ...)
{
  guint n_alike = 0;
  PcProblem *problem;
  va_list arguments;

  for (guint i = 0; i < problems->len; i++)
    n_alike += g_str_equal (((PcProblem *) problems->pdata[i])->kind, kind);
  if (n_alike > MAX_OF_A_KIND)
    return;

  problem = g_new (PcProblem, 1);
  problem->kind = kind;
  va_start (arguments, format);
  problem->message = n_alike < MAX_OF_A_KIND
                         ? g_strdup_vprintf (format, arguments)
                         : g_strdup (_("More problems of this kind are not listed."));
  va_end (arguments);
  g_ptr_array_add (problems, problem);
}
