/* Counts from perf stat record: running totals, each batch followed by the time of its round. */

#pragma once

#include "decode/counters/pc-counter.h"

G_BEGIN_DECLS

typedef struct _PcStatRounds PcStatRounds;

PcStatRounds *pc_stat_rounds_new (PcDecoding *decoding);
void pc_stat_rounds_free (PcStatRounds *self);

/* Takes any record. */
void pc_stat_rounds_add (PcStatRounds *self, const PcRecord *record);

/* `counters` is indexed by event. */
void pc_stat_rounds_finish (PcStatRounds *self, PcCounter *counters);

G_END_DECLS
