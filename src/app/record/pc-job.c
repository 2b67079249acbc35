#include "config.h"

#include "app/record/pc-job.h"

typedef struct
{
  GCancellable **slot;
  gpointer owner;
  PcJobWork work;
  PcJobDone done;
  gpointer data;
  GDestroyNotify free_data;
} Job;

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (!g_cancellable_is_cancelled (cancellable))
    job->work (job->data);
  g_task_return_boolean (task, TRUE);
}

static void
job_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Job *job = data;

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    {
      g_clear_object (job->slot);
      job->done (job->owner, job->data);
    }
  job->free_data (job->data);
}

void
pc_job_start (GCancellable **slot, gpointer owner, PcJobWork work, PcJobDone done, gpointer data,
              GDestroyNotify free_data)
{
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = NULL;

  *job = (Job){ slot, owner, work, done, data, free_data };
  pc_job_cancel (slot);
  *slot = g_cancellable_new ();
  task = g_task_new (NULL, *slot, job_finished, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

void
pc_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
