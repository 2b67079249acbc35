/* Tracks as CSV, JSON or Trace Event JSON, the same in every locale. Any thread may call this. */

#pragma once

#include "model/pc-progress.h"
#include "model/pc-session.h"

G_BEGIN_DECLS

/* For one track. */
#define PC_EXPORT_MAX_BUCKETS 10000000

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
  gint64 interval_ns;  /* 0: every point; metrics, which have none, get buckets that suit them */
  gboolean per_cpu;    /* a row for each CPU in a bucket, and not one for all */
  gboolean as_charted; /* buckets count from the session's start, so the first may be short */
} PcExport;

/* Streams: memory does not grow with the output. Past PC_EXPORT_MAX_BUCKETS it writes nothing and
 * gives PC_ERROR_LIMIT. */
gboolean pc_export_write (const PcExport *self, GOutputStream *stream, PcProgress *progress,
                          GError **error);

/* That refusal alone. An interval of 0 passes. */
gboolean pc_export_check_buckets (PcRange range, gint64 interval_ns, GError **error);

/* A new array of PcTrack in which each stack has become its parts, and no track comes twice. */
GPtrArray *pc_export_expand_stacks (GPtrArray *tracks);

/* The shell line that shows the same range and filter in perf report. */
char *pc_export_perf_report_command (PcSession *session, PcRange range);

/* Appends `text` as one cell that no spreadsheet takes for a formula or for several cells. */
void pc_export_append_cell (GString *line, const char *text, char separator);

G_END_DECLS
