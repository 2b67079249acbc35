/* Who accounts for a counter or for marks. Costs time by points: not for the main thread. */

#pragma once

#include "model/pc-track.h"

G_BEGIN_DECLS

typedef struct
{
  gint32 id;     /* the pid, tid or CPU; -1 for what has none */
  guint32 task;  /* the busiest task of a process or thread, which names it */
  guint64 sum;   /* in the stored unit */
  double metric; /* the formula of this row's own sums; NAN if unknown */
} PcShare;

/* PcShare, largest first and without those that have nothing. They add up to the track's sum over
 * the range. `metric` may be NULL. NULL if cancelled. */
GArray *pc_track_break_down (PcTrack *self, GArray *tasks, PcGrouping grouping, PcRange range,
                             PcTrack *metric, GCancellable *cancellable);

G_END_DECLS
