#pragma once

#include "model/pc-track.h"
#include "series/pc-cpu-set.h"

G_BEGIN_DECLS

struct _PcTrack
{
  GObject parent_instance;

  PcTrackInfo *info;
  PcRange extent;    /* of the recording */
  GArray *lane_cpus; /* gint32, ascending */
  GPtrArray *series; /* PcSeries by lane; NULL for a metric or stack */
  GPtrArray *parts;  /* PcTrack; NULL unless it is a metric or stack */
  PcFormula *formula;
  gboolean is_users;
  gboolean overflows; /* its total does not fit in 64 bits, so no sum can be trusted */

  /* These describe the unfiltered track. */
  PcTrack *unfiltered; /* NULL if this is it */
  gint64 spacing_ns;
  gboolean knows_cpus;
  gboolean knows_tasks;

  PcIgnoredFilters ignored;
};

/* What to keep of a track. NULL keeps all. */
typedef struct
{
  const PcCpuSet *cpus;
  const guint8 *tasks; /* a byte per task */
} PcSelector;

/* These add references to their arguments. `formula` is NULL for a stack. */
PcTrack *pc_track_new (PcTrackInfo *info, PcRange extent, GPtrArray *series);
PcTrack *pc_track_new_composite (PcTrackInfo *info, PcRange extent, GPtrArray *parts,
                                 PcFormula *formula);

PcTrack *pc_track_get_unfiltered (PcTrack *self);

/* The part of a track that passes. `selected` is NULL, or holds by id what the same selector made
 * of other tracks. NULL if cancelled. */
PcTrack *pc_track_select (PcTrack *self, PcSelector selector, GHashTable *selected,
                          GCancellable *cancellable);

/* For the series of one counter. */
gint64 pc_estimate_spacing_ns (GPtrArray *series);

/* For a metric whose spacing is so far that of its sparsest input. */
gint64 pc_widen_metric_spacing_ns (PcTrack *metric);

/* A GListModel that never changes, so any thread may read it. */
GListModel *pc_track_list_new (GPtrArray *tracks);

G_END_DECLS
