/* One track in two recordings, for the Selection tab and `stats --baseline`. */

#pragma once

#include "model/pc-query.h"
#include "model/pc-session.h"

G_BEGIN_DECLS

/* The number that stands for a track: total, mean, value, count, or the share of time asleep. */
double pc_summary_get_headline (const PcSummary *self, PcTrack *track);

/* NAN if either is unknown or the baseline is 0. */
double pc_change_percent (double value, double baseline);

/* The part of `baseline` that lies beside `range` of `session` when both start together and the
 * baseline is then moved right by `offset_ns`. The whole session stands for the whole baseline. */
PcRange pc_baseline_range (PcSession *session, PcSession *baseline, PcRange range,
                           gint64 offset_ns);

G_END_DECLS
