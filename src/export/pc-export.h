/* Tracks as CSV, JSON or Trace Event JSON, the same in every locale. Any thread may call this. */

#pragma once

#include "model/pc-progress.h"
#include "model/pc-session.h"

G_BEGIN_DECLS

typedef enum
{
  PC_EXPORT_CSV,
  PC_EXPORT_JSON,
  PC_EXPORT_TRACE,
} PcExportFormat;

typedef struct
{
  PcExportFormat format;
  PcSession *session;
  GPtrArray *tracks; /* PcTrack; a stack stands for its parts */
  PcRange range;
  gint64 interval_ns; /* 0: every point */
} PcExport;

gboolean pc_export_write (const PcExport *self, GOutputStream *stream, PcProgress *progress,
                          GError **error);

/* The shell line that shows the same range and filter in perf report. */
char *pc_export_perf_report_command (PcSession *session, PcRange range);

/* Appends `text` as one cell that no spreadsheet takes for a formula or for several cells. */
void pc_export_append_cell (GString *line, const char *text, char separator);

G_END_DECLS
