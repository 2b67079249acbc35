/* Stretches whose data is missing or doubtful. Immutable once sealed, and shared between series. */

#pragma once

#include "series/pc-range.h"

G_BEGIN_DECLS

typedef enum
{
  PC_GAP_LOST = 1 << 0,
  PC_GAP_THROTTLED = 1 << 1,
  PC_GAP_NOT_COUNTED = 1 << 2, /* multiplexed out */
  PC_GAP_NOT_TRACED = 1 << 3,
  PC_GAP_OVERFLOW = 1 << 4,
  PC_GAP_DAMAGED = 1 << 5,
  PC_GAP_DOUBTFUL = 1 << 6, /* has values, but the file flags them */
} PcGapCauses;

typedef struct _PcGaps PcGaps;

PcGaps *pc_gaps_new (void);
PcGaps *pc_gaps_ref (PcGaps *self);
void pc_gaps_unref (PcGaps *self);

/* In any order, overlapping or not. An empty range counts as one nanosecond. */
void pc_gaps_add (PcGaps *self, PcRange range, PcGapCauses causes);
void pc_gaps_add_all (PcGaps *self, const PcGaps *other);

/* Sorts and merges. Call it before the functions below, which take NULL for "no gaps". */
void pc_gaps_seal (PcGaps *self);

gsize pc_gaps_get_length (const PcGaps *self);
PcRange pc_gaps_get (const PcGaps *self, gsize index, PcGapCauses *causes);
PcGapCauses pc_gaps_get_causes (const PcGaps *self, PcRange range);

/* Adds to gap_ns[b] how much of bucket b lies in gaps. */
void pc_gaps_measure (const PcGaps *self, const PcGrid *grid, gint64 *gap_ns);

/* Translated, such as "samples lost, throttled". */
char *pc_gap_causes_describe (PcGapCauses causes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcGaps, pc_gaps_unref)

G_END_DECLS
