/* Finds the stretches of time whose records were lost, damaged or cut off. */

#pragma once

#include "decode/pc-time-bounds.h"
#include "format/pc-problems.h"
#include "format/pc-record.h"
#include "series/pc-gaps.h"

G_BEGIN_DECLS

/* One CPU's records, in file order. Those of no known CPU count as one more. */
typedef struct
{
  gint64 last_ns; /* 0 before the first */
  guint n_damages;
  GArray *holes;
} PcLossTrack;

typedef struct
{
  PcLossTrack by_cpu[PC_MAX_CPUS + 1]; /* at cpu + 1 */
  GArray *last_ns_by_thread;           /* of samples that have no CPU */
  guint n_damages;
  gint64 last_ns;
  gint64 damage_ns; /* the time before the last damage, until a time follows it */

  gint64 round_end_ns[2]; /* the last time before the latest two FINISHED_ROUND records */
  gboolean in_round;
  gboolean is_cut;

  guint64 n_lost_records;
  guint64 n_closing_samples;
  guint64 n_discarded_samples;

  /* Of all holes, set by pc_losses_finish(). */
  gsize n_holes;
  PcRange span;
  PcGapCauses causes;

  gsize *n_copies; /* atomic: the holes that series have asked for */
} PcLosses;

void pc_losses_init (PcLosses *self);
void pc_losses_clear (PcLosses *self);

void pc_losses_add_unusual_time (PcLosses *self, const PcRecord *record, guint32 thread,
                                 PcTimeBounds *bounds);

/* For every record that has a time, after pc_losses_add_record() and pc_time_bounds_add(). */
static inline void
pc_losses_add_time (PcLosses *self, const PcRecord *record, guint32 thread, PcTimeBounds *bounds)
{
  PcLossTrack *track = &self->by_cpu[record->cpu + 1];

  if (G_UNLIKELY (record->type != PC_RECORD_SAMPLE))
    pc_time_bounds_note_other (bounds);
  if (G_UNLIKELY (record->cpu < 0 || record->time_ns < track->last_ns
                  || track->n_damages != self->n_damages))
    pc_losses_add_unusual_time (self, record, thread, bounds);
  self->last_ns = track->last_ns = record->time_ns;
  self->in_round = TRUE;
}

/* For every record but samples. */
void pc_losses_add_record (PcLosses *self, const PcRecord *record, guint32 thread);

/* `range` holds the recording's plausible times. */
void pc_losses_finish (PcLosses *self, PcRange range, GPtrArray *problems);

/* A CPU gets its own holes and those of no known CPU; -1 gets all. Once series have taken too many
 * copies, each further one gets a single gap over all holes. */
void pc_losses_add_gaps (const PcLosses *self, gint32 cpu, PcGaps *gaps);

G_END_DECLS
