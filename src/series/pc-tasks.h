/* A task is a thread under one name: a thread that execs or renames itself becomes another task.
 * Points and rows carry an index into a GArray of PcTask. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Always present, with pid and tid -1. */
#define PC_TASK_UNKNOWN 0

typedef struct
{
  gint32 pid;
  gint32 tid;
  char *name;         /* printable UTF-8; ":1234" as in perf if the file has none */
  char *process_name; /* the main thread's name at the time, or else the same as `name` */
} PcTask;

/* An array that holds only PC_TASK_UNKNOWN and frees its tasks' names. */
GArray *pc_tasks_new (void);

G_END_DECLS
