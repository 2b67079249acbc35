/* A loaded recording with its metrics. It never changes, so any thread may use it: a filter or a
 * formula gives a new session beside it, which shares what it can. */

#pragma once

#include "decode/pc-dataset.h"
#include "model/pc-filter.h"
#include "model/pc-track.h"

G_BEGIN_DECLS

#define PC_TYPE_SESSION (pc_session_get_type ())
G_DECLARE_FINAL_TYPE (PcSession, pc_session, PC, SESSION, GObject)

PcSession *pc_session_new (PcDataset *dataset);

/* Header, event totals, tasks, problems and hints: of the whole file, whatever the filter. */
const PcDataset *pc_session_get_dataset (PcSession *self);
PcRange pc_session_get_range (PcSession *self);
PcFilter *pc_session_get_filter (PcSession *self);

/* PcTrack: metrics first, then in the decoders' order. Stacks are only ways to draw other tracks,
 * so they have a list of their own. */
GListModel *pc_session_get_tracks (PcSession *self);
GListModel *pc_session_get_stacks (PcSession *self);

/* Borrowed PcTrack: the unfiltered counters, which formulas can name. */
GPtrArray *pc_session_get_counters (PcSession *self);

/* Borrowed, and NULL if there is none. Stacks are found too; tables are filtered. */
PcTrack *pc_session_find_track (PcSession *self, const char *id);
PcEventTable *pc_session_find_table (PcSession *self, const char *id);

/* Borrowed: the IPC metric of the counter's core type and levels, or else the first. May be NULL.
 */
PcTrack *pc_session_find_ipc (PcSession *self, PcTrack *counter);

/* The handful of tracks and stacks that matter for this file, top first. Never empty if there are
 * tracks. */
GPtrArray *pc_session_pick_first_screen (PcSession *self);

/* Applies `filter` to the whole recording, in place of any earlier one. Costs time by points: not
 * for the main thread. NULL if cancelled. */
PcSession *pc_session_with_filter (PcSession *self, PcFilter *filter, GCancellable *cancellable);

/* The filter of `other`, for a baseline. Another run has other process and thread ids, so those
 * that this recording lacks stand for the processes and threads of the same name. */
PcSession *pc_session_with_filter_of (PcSession *self, PcSession *other, GCancellable *cancellable);

/* Adds "metric/NAME", or replaces it. Quick. `error_place` may be NULL. */
PcSession *pc_session_with_metric (PcSession *self, const char *name, const char *formula,
                                   PcTextSpan *error_place, GError **error);

G_END_DECLS
