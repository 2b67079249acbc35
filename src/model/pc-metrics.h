/* Makes metric tracks from a recording's unfiltered counters. */

#pragma once

#include "decode/pc-dataset.h"
#include "model/pc-track.h"

G_BEGIN_DECLS

#define PC_METRIC_ID_PREFIX "metric/"
#define PC_METRIC_MAX_NAME_LENGTH 80 /* characters */

/* PcTrack: the rows of the metric table whose counters the recording has. */
GPtrArray *pc_metrics_find_built_in (const PcDataset *dataset, GPtrArray *counters);

PcTrack *pc_metric_new_users (const PcDataset *dataset, GPtrArray *counters, const char *name,
                              const char *text, PcTextSpan *error_place, GError **error);

gboolean pc_metric_check_name (const char *name, GError **error);

G_END_DECLS
