/* The titles and values left of a row's lanes. They are not widgets, as there can be thousands. */

#pragma once

#include "app/timeline/pc-row-view.h"

G_BEGIN_DECLS

/* From `first` to `last`, both included, with their values over `range`. */
void pc_lane_labels_snapshot (PcRowView *view, GtkSnapshot *snapshot, int first, int last,
                              PcRange range);

G_END_DECLS
