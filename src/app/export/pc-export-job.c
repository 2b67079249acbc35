#include "config.h"

#include "app/export/pc-export-job.h"

#include "chart/pc-picture.h"
#include "export/dump/pc-s390-aux.h"
#include "export/pc-export.h"
#include "export/pc-output.h"

struct _PcExportJob
{
  GObject parent_instance;

  PcExportTarget target;
  PcExport export; /* owns its session and tracks */
  PcPicture *picture;
  char *path;

  PcProgress progress;
  GBytes *bytes;
};

G_DEFINE_FINAL_TYPE (PcExportJob, pc_export_job, G_TYPE_OBJECT)

static void
pc_export_job_finalize (GObject *object)
{
  PcExportJob *self = PC_EXPORT_JOB (object);

  g_clear_pointer (&self->picture, pc_picture_free);
  g_clear_pointer (&self->export.tracks, g_ptr_array_unref);
  g_clear_object (&self->export.session);
  g_clear_pointer (&self->path, g_free);
  g_clear_object (&self->progress.cancellable);
  g_clear_pointer (&self->bytes, g_bytes_unref);

  G_OBJECT_CLASS (pc_export_job_parent_class)->finalize (object);
}

static void
pc_export_job_class_init (PcExportJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_export_job_finalize;
}

static void
pc_export_job_init (PcExportJob *self)
{
  self->progress.cancellable = g_cancellable_new ();
  self->export.tracks = g_ptr_array_new_with_free_func (g_object_unref);
}

PcRange
pc_export_job_range_of (PcDocument *document)
{
  PcViewport *viewport = pc_document_get_viewport (document);

  return pc_range_intersect (pc_viewport_has_selection (viewport)
                                 ? pc_viewport_get_selection (viewport)
                                 : pc_viewport_get_visible (viewport),
                             pc_session_get_range (pc_document_get_session (document)));
}

PcExportJob *
pc_export_job_new (PcDocument *document, PcExportTarget target)
{
  g_autoptr (PcExportJob) self = g_object_new (PC_TYPE_EXPORT_JOB, NULL);
  g_auto (GStrv) ids = pc_rows_list_ids (pc_document_get_rows (document));

  self->target = target;
  self->export.session = g_object_ref (pc_document_get_session (document));
  self->export.range = pc_export_job_range_of (document);
  self->export.as_charted = TRUE;
  if (target == PC_TARGET_AUX)
    return g_steal_pointer (&self);

  for (char **id = ids; *id != NULL; id++)
    {
      PcTrack *track = pc_session_find_track (self->export.session, *id);

      if (track != NULL)
        g_ptr_array_add (self->export.tracks, g_object_ref (track));
    }
  if (self->export.tracks->len == 0)
    return NULL;

  if (target > PC_TARGET_TRACE)
    self->picture = pc_picture_new_for_document (document, self->export.range);
  else
    self->export.format = target == PC_TARGET_CSV    ? PC_EXPORT_CSV
                          : target == PC_TARGET_JSON ? PC_EXPORT_JSON
                                                     : PC_EXPORT_TRACE;
  return g_steal_pointer (&self);
}

PcExportTarget
pc_export_job_get_target (PcExportJob *self)
{
  return self->target;
}

static gboolean
write_stream (PcExportJob *self, GOutputStream *stream, GError **error)
{
  PcPictureFormat format = self->target == PC_TARGET_SVG   ? PC_PICTURE_SVG
                           : self->target == PC_TARGET_PDF ? PC_PICTURE_PDF
                                                           : PC_PICTURE_PNG;

  if (self->picture == NULL)
    return pc_export_write (&self->export, stream, &self->progress, error);
  return pc_picture_write (self->picture, format, stream, self->progress.cancellable, error)
         && pc_progress_report (&self->progress, 1, error);
}

static gboolean
write_file (PcExportJob *self, GError **error)
{
  g_autoptr (PcOutput) output =
      pc_output_open (self->path, pc_session_get_dataset (self->export.session)->source, error);

  return output != NULL && write_stream (self, pc_output_get_stream (output), error)
         && pc_output_commit (output, error);
}

static gboolean
write_bytes (PcExportJob *self, GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  if (!write_stream (self, stream, error) || !g_output_stream_close (stream, NULL, error))
    return FALSE;
  self->bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  return TRUE;
}

static void
run_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  PcExportJob *self = source;
  GError *error = NULL;
  gboolean done;

  if (self->target == PC_TARGET_AUX)
    done = pc_s390_aux_write (self->export.session, self->path, &self->progress, &error);
  else if (self->target == PC_TARGET_CLIPBOARD)
    done = write_bytes (self, &error);
  else
    done = write_file (self, &error);

  if (done)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
pc_export_job_run_async (PcExportJob *self, const char *path, gint64 interval_ns,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  /* The task has no cancellable: a file that was finished in spite of Cancel is a success. */
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  self->path = g_strdup (path);
  self->export.interval_ns = interval_ns;
  g_task_run_in_thread (task, run_in_thread);
}

gboolean
pc_export_job_run_finish (PcExportJob *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
pc_export_job_cancel (PcExportJob *self)
{
  g_cancellable_cancel (self->progress.cancellable);
}

double
pc_export_job_get_progress (PcExportJob *self)
{
  return g_atomic_int_get (&self->progress.permille) / 1000.0;
}

const char *
pc_export_job_get_path (PcExportJob *self)
{
  return self->path;
}

GBytes *
pc_export_job_get_bytes (PcExportJob *self)
{
  return self->bytes;
}
