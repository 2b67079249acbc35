/* One quantity over time, on all its CPUs. Immutable, so any thread may query it. */

#pragma once

#include <gio/gio.h>

#include "decode/pc-track-info.h"
#include "series/pc-formula.h"

G_BEGIN_DECLS

#define PC_TYPE_TRACK (pc_track_get_type ())
G_DECLARE_FINAL_TYPE (PcTrack, pc_track, PC, TRACK, GObject)

/* Parts of the session's filter that a track cannot follow, and so ignores. */
typedef enum
{
  PC_IGNORES_CPUS = 1 << 0,
  PC_IGNORES_TASKS = 1 << 1,
} PcIgnoredFilters;

typedef enum
{
  PC_BY_PROCESS,
  PC_BY_THREAD,
  PC_BY_CPU,
} PcGrouping;

const PcTrackInfo *pc_track_get_info (PcTrack *self);
const char *pc_track_get_id (PcTrack *self);
PcTrackKind pc_track_get_kind (PcTrack *self);
PcIgnoredFilters pc_track_get_ignored_filters (PcTrack *self);

/* A lane is one CPU's share, by ascending CPU. A lane with CPU -1 holds what has no known CPU. */
guint pc_track_get_n_lanes (PcTrack *self);
gint32 pc_track_get_lane_cpu (PcTrack *self, guint lane);

/* FALSE if there is no lane for that CPU, as can happen in one part of a stack. */
gboolean pc_track_find_lane (PcTrack *self, gint32 cpu, guint *lane);

/* Whether the unfiltered track's points have CPUs, or tasks. TRUE if it has no points to lack them.
 * Levels and states describe CPUs, so they never know tasks. */
gboolean pc_track_knows_cpus (PcTrack *self);
gboolean pc_track_knows_tasks (PcTrack *self);

/* NULL for a metric or a stack. */
PcSeries *pc_track_get_series (PcTrack *self, guint lane);

/* A stack's parts, or a metric's inputs in its formula's order; otherwise none. */
guint pc_track_get_n_parts (PcTrack *self);
PcTrack *pc_track_get_part (PcTrack *self, guint index);

/* NULL unless it is a metric. */
PcFormula *pc_track_get_formula (PcTrack *self);

/* The name of a metric that is the user's formula; NULL for any other track. */
const char *pc_track_get_formula_name (PcTrack *self);

/* Whether a counter stayed zero, or another kind has no points. */
gboolean pc_track_is_blank (PcTrack *self);

/* The narrowest bucket in which a counter, metric or stack shows steps and not a comb: about the
 * spacing of its samples. 1 for the other kinds. Computed beforehand. */
gint64 pc_track_get_spacing_ns (PcTrack *self);

/* A stack of the `max_parts` busiest processes or threads of a counter, mark or metric track,
 * titled with their names, and one part for the rest. Costs time by points: not for the main
 * thread. NULL if cancelled, or if the track knows no tasks. */
PcTrack *pc_track_split (PcTrack *self, GArray *tasks, PcGrouping grouping, guint max_parts,
                         GCancellable *cancellable);

G_END_DECLS
