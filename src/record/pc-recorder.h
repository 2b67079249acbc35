/* One run of perf, from an argument vector. It writes only to a file that it has just made, and
 * when it ends, so has every process that it started. */

#pragma once

#include "record/pc-perf-command.h"

G_BEGIN_DECLS

#define PC_TYPE_RECORDER (pc_recorder_get_type ())
G_DECLARE_FINAL_TYPE (PcRecorder, pc_recorder, PC, RECORDER, GObject)

typedef struct
{
  PcPlan *plan; /* as it ran, with the output's fresh name */
  PcTarget *target;
  PcPerfCommand *command; /* NULL if there could be none */
  char *path;             /* NULL if there is no recording */
  char *output;           /* the last of what perf and the workload printed */
  int exit_status;        /* 128 + N after signal N */
  gboolean was_stopped;
  GPtrArray *advice; /* PcAdvice */
} PcOutcome;

/* What the file says about one of its events. */
typedef struct
{
  guint32 type;
  guint64 config;
  gboolean excludes_kernel;
} PcRecordedEvent;

PcRecorder *pc_recorder_new (const PcPlan *plan, PcTarget *target);

/* Waits until perf has ended, so it needs a thread of its own. If that thread or the program dies,
 * perf is interrupted. Cancelling is how it is stopped; what was recorded until then is kept. */
PcOutcome *pc_recorder_run (PcRecorder *self, GCancellable *stop);

/* Any thread may ask these during a run. Time counts from when perf first writes. */
gint64 pc_recorder_get_elapsed_us (PcRecorder *self);
guint64 pc_recorder_get_file_size (PcRecorder *self);
char *pc_recorder_dup_output (PcRecorder *self);

/* Adds advice from perf's messages and status. pc_recorder_run() has done so. */
void pc_outcome_explain (PcOutcome *self);

/* Adds advice where perf, without a word, recorded other events than were planned. */
void pc_outcome_compare (PcOutcome *self, const PcRecordedEvent *events, guint n_events);
void pc_outcome_free (PcOutcome *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcOutcome, pc_outcome_free)

G_END_DECLS
