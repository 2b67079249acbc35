/* One export from the window. It copies what the document shows when it is made, so it can run on
 * another thread while the user goes on. */

#pragma once

#include "model/pc-document.h"

G_BEGIN_DECLS

typedef enum
{
  PC_TARGET_CSV,
  PC_TARGET_JSON,
  PC_TARGET_TRACE,
  PC_TARGET_PNG,
  PC_TARGET_SVG,
  PC_TARGET_PDF,
  PC_TARGET_AUX,       /* a folder */
  PC_TARGET_CLIPBOARD, /* PNG bytes */
} PcExportTarget;

#define PC_TYPE_EXPORT_JOB (pc_export_job_get_type ())
G_DECLARE_FINAL_TYPE (PcExportJob, pc_export_job, PC, EXPORT_JOB, GObject)

/* The selection, or else what is visible. */
PcRange pc_export_job_range_of (PcDocument *document);

/* NULL if the target needs tracks and none is shown. */
PcExportJob *pc_export_job_new (PcDocument *document, PcExportTarget target);

PcExportTarget pc_export_job_get_target (PcExportJob *self);

/* Runs once. `path` is NULL for the clipboard, and `interval_ns` 0 for every point. */
void pc_export_job_run_async (PcExportJob *self, const char *path, gint64 interval_ns,
                              GAsyncReadyCallback callback, gpointer user_data);
gboolean pc_export_job_run_finish (PcExportJob *self, GAsyncResult *result, GError **error);
void pc_export_job_cancel (PcExportJob *self);

/* From 0 to 1; it stays 0 for a picture. */
double pc_export_job_get_progress (PcExportJob *self);

/* Borrowed. The bytes are there once a job for the clipboard has succeeded. */
const char *pc_export_job_get_path (PcExportJob *self);
GBytes *pc_export_job_get_bytes (PcExportJob *self);

G_END_DECLS
