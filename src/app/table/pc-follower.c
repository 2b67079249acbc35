#include "config.h"

#include "app/table/pc-follower.h"

#define SPINNER_DELAY_MS 150

struct _PcFollower
{
  GObject parent_instance;
  GtkWidget *tab;
  GtkSpinner *spinner;
  const PcFollowerFuncs *funcs;
  GCancellable *cancellable; /* of the running job */
  guint spinner_source;
  gboolean outdated;
};

G_DEFINE_FINAL_TYPE (PcFollower, pc_follower, G_TYPE_OBJECT)

typedef struct
{
  const PcFollowerFuncs *funcs;
  gpointer data;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  job->funcs->free_job (job->data);
  g_free (job);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  gpointer result = job->funcs->run (job->data, cancellable);

  g_task_return_pointer (task, result, result != NULL ? job->funcs->free_result : NULL);
}

static void
start_spinner (gpointer data)
{
  PcFollower *self = data;

  self->spinner_source = 0;
  gtk_spinner_start (self->spinner);
}

static void
on_done (GObject *source, GAsyncResult *task, gpointer data)
{
  gpointer result = g_task_propagate_pointer (G_TASK (task), NULL);
  PcFollower *self = data;

  /* Cancelled: the follower may be gone. */
  if (result == NULL)
    return;
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->spinner_source, g_source_remove);
  gtk_spinner_stop (self->spinner);
  self->funcs->show (self->tab, result);
  if (self->outdated)
    pc_follower_update (self);
}

static void
cancel (PcFollower *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

void
pc_follower_update (PcFollower *self)
{
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (!self->funcs->shows_every_result)
    cancel (self);
  self->outdated = self->cancellable != NULL || !gtk_widget_get_mapped (self->tab);
  if (self->outdated)
    return;

  if (self->spinner_source == 0)
    self->spinner_source = g_timeout_add_once (SPINNER_DELAY_MS, start_spinner, self);
  job = g_new (Job, 1);
  *job = (Job){ self->funcs, self->funcs->prepare (self->tab) };
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_done, self);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, run_in_thread);
}

static void
on_map (PcFollower *self)
{
  if (self->outdated)
    pc_follower_update (self);
}

static void
on_session_changed (PcFollower *self)
{
  cancel (self);
  pc_follower_update (self);
  if (self->outdated)
    self->funcs->show (self->tab, NULL);
}

static void
pc_follower_finalize (GObject *object)
{
  PcFollower *self = PC_FOLLOWER (object);

  cancel (self);
  g_clear_handle_id (&self->spinner_source, g_source_remove);
  G_OBJECT_CLASS (pc_follower_parent_class)->finalize (object);
}

static void
pc_follower_class_init (PcFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_follower_finalize;
}

static void
pc_follower_init (PcFollower *self)
{
  self->outdated = TRUE;
}

PcFollower *
pc_follower_new (GtkWidget *tab, PcDocument *document, GtkSpinner *spinner,
                 const PcFollowerFuncs *funcs)
{
  PcFollower *self = g_object_new (PC_TYPE_FOLLOWER, NULL);

  self->tab = tab;
  self->spinner = spinner;
  self->funcs = funcs;
  g_signal_connect_object (tab, "map", G_CALLBACK (on_map), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (document, "notify::session", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pc_document_get_viewport (document), "selection-changed",
                           G_CALLBACK (pc_follower_update), self, G_CONNECT_SWAPPED);
  return self;
}
