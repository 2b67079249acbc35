/* The stretches in which the kernel stopped an event because it interrupted too often. */

#pragma once

#include "decode/counters/pc-counter.h"

G_BEGIN_DECLS

typedef struct _PcThrottles PcThrottles;

PcThrottles *pc_throttles_new (void);
void pc_throttles_free (PcThrottles *self);

/* Takes any record. */
void pc_throttles_add (PcThrottles *self, const PcRecord *record);

/* Adds the gaps, once the counters have their points. `counters` is indexed by event. */
void pc_throttles_finish (PcThrottles *self, PcDecoding *decoding, PcCounter *counters);

G_END_DECLS
