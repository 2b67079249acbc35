/* Makes sessions from points that a test states, with no file or decoder in between. */

#pragma once

#include "series/pc-series-builder.h"
#include "support/pc-test.h"

G_BEGIN_DECLS

#define PC_SKETCH_N_CPUS 4

typedef struct _PcSketch PcSketch;

/* The recording runs from 0 to `end_ns`. */
PcSketch *pc_sketch_new (gint64 end_ns);
PcDataset *pc_sketch_get_dataset (PcSketch *self);

/* Returns the task's index. */
guint32 pc_sketch_task (PcSketch *self, gint32 pid, gint32 tid, const char *name);

/* Starts a track, titled with its id. The result is borrowed, and may be filled in. */
PcTrackInfo *pc_sketch_track (PcSketch *self, PcTrackKind kind, const char *id);
PcTrackInfo *pc_sketch_counter (PcSketch *self, const char *id, const char *role);

/* These add to the latest track. `cpu` may be -1. */
void pc_sketch_point (PcSketch *self, gint32 cpu, gint64 time_ns, guint64 value, guint32 task);
void pc_sketch_spread (PcSketch *self, gint32 cpu, PcRange interval, guint64 amount, guint32 task);
void pc_sketch_gap (PcSketch *self, gint32 cpu, PcRange range);

/* Frees the sketch. */
PcSession *pc_sketch_finish (PcSketch *self);

/* Two seconds with a change of phase. Each millisecond of the first, "make" (100) takes 1000 cycles
 * for 500 instructions on CPU 0. Throughout, `worker` (pid and pid + 1) takes `worker_cycles` in
 * each thread, on CPUs 1 and 2, at an IPC of 2. */
PcSession *pc_sketch_build_run (const char *worker, gint32 pid, guint64 worker_cycles);

/* The session with one more part in its filter. */
PcSession *pc_sketch_filter (PcSession *session, PcFilterPart part, const char *list);

G_END_DECLS
