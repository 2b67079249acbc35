/* Samples that carry running totals, as those of a group recorded with ":S" do. */

#pragma once

#include "decode/counters/pc-counter.h"

G_BEGIN_DECLS

typedef struct _PcGroupReads PcGroupReads;

PcGroupReads *pc_group_reads_new (void);
void pc_group_reads_free (PcGroupReads *self);

void pc_group_reads_add_thread_map (PcGroupReads *self, const PcRecord *record);
void pc_group_reads_add (PcGroupReads *self, const PcRecord *record, guint32 thread);

/* Turns the totals into amounts. `counters` is indexed by event. */
void pc_group_reads_finish (PcGroupReads *self, PcDecoding *decoding, PcCounter *counters);

G_END_DECLS
