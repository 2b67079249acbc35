/* Everything that the decoders made of one recording. Immutable once pc_decode() returns it. */

#pragma once

#include "decode/pc-track-info.h"
#include "format/pc-header.h"
#include "format/pc-problems.h"
#include "format/pc-source.h"
#include "series/pc-event-table.h"

G_BEGIN_DECLS

typedef struct
{
  PcTrackInfo *info;
  GPtrArray *series; /* PcSeries, by CPU; may be empty, as for a stack */
} PcTrackData;

typedef struct
{
  guint64 n_samples;
  gboolean has_total; /* FALSE if the event only carries other data, or never counted */
  guint64 total;      /* in the stored unit */
} PcEventTotal;

/* Why something that a user may look for is absent, although nothing is wrong with the file. */
typedef struct
{
  const char *topic; /* static: the id of the absent track, or a word such as "interval" */
  char *message;
  char *command; /* the shell line that records it, or NULL */
} PcHint;

typedef struct
{
  PcSource *source;
  PcHeader *header;
  GArray *event_totals; /* PcEventTotal, parallel to header->events */

  gboolean has_time;
  PcRange range; /* holds every point, so it ends 1 ns after the last; [0, 1) without time */

  GArray *tasks;       /* PcTask */
  GPtrArray *tracks;   /* PcTrackData */
  GPtrArray *tables;   /* PcEventTable, sealed */
  GPtrArray *problems; /* PcProblem */
  GPtrArray *hints;    /* PcHint */

  /* Static strings: the metric table's families that apply besides "generic", such as "z16". */
  GPtrArray *metric_families;
} PcDataset;

PcDataset *pc_dataset_new (PcSource *source);
PcDataset *pc_dataset_ref (PcDataset *self);
void pc_dataset_unref (PcDataset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcDataset, pc_dataset_unref)

G_END_DECLS
