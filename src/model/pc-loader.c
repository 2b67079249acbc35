#include "config.h"

#include "model/pc-loader.h"

#include "decode/pc-decode.h"

struct _PcLoader
{
  GObject parent_instance;

  char *path;
  PcCpuSet *cpus;
  int permille; /* atomic */
  char *remedy;
};

G_DEFINE_FINAL_TYPE (PcLoader, pc_loader, G_TYPE_OBJECT)

static void
pc_loader_finalize (GObject *object)
{
  PcLoader *self = PC_LOADER (object);

  g_free (self->path);
  pc_cpu_set_unref (self->cpus);
  g_free (self->remedy);
  G_OBJECT_CLASS (pc_loader_parent_class)->finalize (object);
}

static void
pc_loader_class_init (PcLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_loader_finalize;
}

static void
pc_loader_init (PcLoader *self)
{
}

PcLoader *
pc_loader_new (const char *path, const PcCpuSet *cpus)
{
  PcLoader *self = g_object_new (PC_TYPE_LOADER, NULL);

  self->path = g_strdup (path);
  self->cpus = pc_cpu_set_ref ((PcCpuSet *) cpus);
  return self;
}

PcSession *
pc_loader_load (PcLoader *self, GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;
  g_autoptr (PcSource) source = pc_source_open (self->path, cancellable, &failure);
  g_autoptr (PcDataset) dataset = NULL;

  g_clear_pointer (&self->remedy, g_free);
  if (source != NULL)
    dataset = pc_decode (source, self->cpus, &self->permille, cancellable, &failure);
  if (dataset != NULL)
    return pc_session_new (dataset);

  if (g_error_matches (failure, PC_ERROR, PC_ERROR_NOT_PERMITTED))
    self->remedy = pc_source_suggest_remedy (self->path);
  g_propagate_error (error, failure);
  return NULL;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  PcSession *session = pc_loader_load (source, cancellable, &error);

  if (session != NULL)
    g_task_return_pointer (task, session, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
pc_loader_load_async (PcLoader *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_run_in_thread (task, load_in_thread);
}

PcSession *
pc_loader_load_finish (PcLoader *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

double
pc_loader_get_progress (PcLoader *self)
{
  int permille = g_atomic_int_get (&self->permille);

  return CLAMP (permille, 0, 1000) / 1000.0;
}

const char *
pc_loader_get_remedy (PcLoader *self)
{
  return self->remedy;
}
