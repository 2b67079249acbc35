/* The result of `stats`, and its two ways of being printed. */

#pragma once

#include "model/pc-query.h"

G_BEGIN_DECLS

typedef struct
{
  PcTrack *track; /* borrowed; NULL where the baseline lacks it */
  PcSummary summary;
} PcTrackStats;

typedef struct
{
  PcTrackStats own;
  PcTrackStats baseline;
  double change_percent;
} PcStatsRow;

typedef struct
{
  GArray *rows; /* PcStatsRow */
  gboolean has_time;
  PcRange range;
  gboolean has_buckets; /* counters and metrics have a mean, min and max */
  gboolean has_baseline;
} PcStats;

void pc_stats_append_json (const PcStats *self, GString *text);
void pc_stats_append_text (const PcStats *self, GString *text);

G_END_DECLS
