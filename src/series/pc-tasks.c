#include "config.h"

#include "series/pc-tasks.h"

static void
clear_task (gpointer data)
{
  PcTask *task = data;

  g_free (task->name);
  g_free (task->process_name);
}

GArray *
pc_tasks_new (void)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (PcTask));
  PcTask unknown = { -1, -1, g_strdup (":-1"), g_strdup (":-1") };

  g_array_set_clear_func (tasks, clear_task);
  g_array_append_val (tasks, unknown);
  return tasks;
}
