#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

/* FALSE for a recording without times, and for one of a single moment, which would read "1 ns". */
static inline gboolean
pc_has_duration (const PcDataset *dataset)
{
  return dataset->has_time && pc_range_length (dataset->range) > 1;
}

G_END_DECLS
