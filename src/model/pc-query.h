/* The one query behind charts, tooltips, tables and exports. It costs time by buckets and lanes. */

#pragma once

#include "model/pc-track.h"

G_BEGIN_DECLS

#define PC_ALL_LANES (-1)

/* Arrays have one item per bucket and are NULL where the kind has no such thing. Doubles are in the
 * track's unit, and NAN where unknown. */
typedef struct
{
  PcGrid grid;

  /* Counter: rate per second. Level: mean. Mark: count. Metric: the formula of the sums.
   * State: the share of known time spent below depth 0. Stack: the sum of its parts.
   * A counter is unknown where it has no amount and every lane is in a gap throughout, and so
   * is a mark. A metric is unknown where an input is. All are unknown outside the recording. */
  double *value;

  guint64 *sum; /* counter: the amount in the stored unit; mark: the count */
  double *min;  /* level */
  double *max;

  guint n_states;
  PcStateStats *states; /* n_states per bucket, summed over lanes */
  gint64 lane_count;    /* a bucket's length × this, less its states' times, is unknown */

  /* The share of the bucket that lies in gaps, from 0 to 1, averaged over lanes. Never NULL. */
  float *gap_share;
} PcBuckets;

/* A track over one range. Doubles are in its unit, and NAN where unknown or not applicable. */
typedef struct
{
  gboolean known;
  guint64 sum;  /* counter, in the stored unit; mark: the count. Print this where scale is 1 */
  double total; /* sum × scale */
  double rate;  /* total per second */
  double value; /* metric */
  double mean;  /* level, by time */
  double min;
  double max;
  guint n_states;
  PcStateStats states[PC_MAX_STATES];
  gint64 unknown_ns; /* state, summed over lanes */
  double gap_share;
  PcGapCauses gap_causes;
} PcSummary;

PcBuckets *pc_track_query (PcTrack *self, int lane, const PcGrid *grid);
void pc_buckets_free (PcBuckets *self);

/* An untimed track gives its whole total for any range, and no rate. */
void pc_track_summarize (PcTrack *self, int lane, PcRange range, PcSummary *summary);

/* Sets a counter's or metric's mean, min and max from buckets of that width, without gaps. */
void pc_track_summarize_buckets (PcTrack *self, int lane, const PcGrid *grid, PcSummary *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcBuckets, pc_buckets_free)

G_END_DECLS
