/* Names an ordinary event's track in words, and recognises the events that metrics need. */

#pragma once

#include "decode/pc-track-info.h"
#include "format/pc-header.h"

G_BEGIN_DECLS

PcTrackInfo *pc_counter_info_new (const PcEvent *event, const PcHeader *header);

/* For an event whose amounts the file does not hold. */
void pc_counter_info_count_samples (PcTrackInfo *info, const PcEvent *event);

G_END_DECLS
