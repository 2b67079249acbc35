/* One CPU's points of one quantity, in plain arrays in time order. Immutable, so any thread may
 * query it. A query costs time by buckets, not by points, and adds to its output, so that several
 * CPUs accumulate in one array. */

#pragma once

#include "series/pc-gaps.h"
#include "series/pc-tasks.h"

G_BEGIN_DECLS

typedef enum
{
  PC_SERIES_COUNTER, /* value: an amount, at time_ns or spread over [start_ns, time_ns) */
  PC_SERIES_LEVEL,   /* value: holds until the next point */
  PC_SERIES_STATE,   /* the same; PC_STATE_INDEX (value) is the state, the rest is the decoder's */
  PC_SERIES_MARK,    /* value: the decoder's */
} PcSeriesKind;

/* A level or state has no value from such a point on, before its first point and after its last.
 * That alone is not drawn as a gap: a sleeping CPU has no frequency, and nothing is missing. */
#define PC_VALUE_NONE G_MAXUINT64

#define PC_MAX_STATES 64
#define PC_STATE_INDEX(value) ((guint) ((value) &0xff))

/* Flags a state point that goes on with a stay, or resumes it after a gap: it is no entry. */
#define PC_STATE_CONTINUED (G_GUINT64_CONSTANT (1) << 8)

typedef struct _PcSeries PcSeries;

typedef struct
{
  gint64 start_ns; /* equals time_ns unless the amount is spread */
  gint64 time_ns;
  guint64 value;
  guint32 task;
} PcPoint;

/* All zero is "nothing yet". */
typedef struct
{
  double integral; /* value × ns */
  gint64 known_ns;
  guint64 min; /* valid if known_ns > 0 */
  guint64 max;
} PcLevelStats;

typedef struct
{
  gint64 time_ns;
  guint64 entries;
} PcStateStats;

PcSeries *pc_series_ref (PcSeries *self);
void pc_series_unref (PcSeries *self);

PcSeriesKind pc_series_get_kind (const PcSeries *self);
gint32 pc_series_get_cpu (const PcSeries *self); /* -1: unknown */
const PcGaps *pc_series_get_gaps (const PcSeries *self);
gsize pc_series_get_length (const PcSeries *self);
PcPoint pc_series_get_point (const PcSeries *self, gsize index);

/* Index of the first point whose time_ns is at least the one given; the length if there is none. */
gsize pc_series_find (const PcSeries *self, gint64 time_ns);

/* From the earliest start to just past the last point; empty without points. */
PcRange pc_series_get_range (const PcSeries *self);

/* A counter's sum of all amounts; FALSE if it does not fit in 64 bits. */
gboolean pc_series_get_total (const PcSeries *self, guint64 *total);

/* Each output has one item per bucket; `stats` of states has n_states per bucket. */
void pc_series_sum (const PcSeries *self, const PcGrid *grid, guint64 *sums);
void pc_series_count (const PcSeries *self, const PcGrid *grid, guint64 *counts);
void pc_series_measure_level (const PcSeries *self, const PcGrid *grid, PcLevelStats *stats);
void pc_series_measure_states (const PcSeries *self, const PcGrid *grid, guint n_states,
                               PcStateStats *stats);

/* The part of a counter's point that pc_series_sum() counts in `range`. */
guint64 pc_point_get_amount (PcPoint point, PcRange range);

/* Whether any point has a known task. */
gboolean pc_series_has_tasks (const PcSeries *self);

/* These two are for counters and marks, take an array with an item per task, and cost time by
 * points. The selection keeps the points whose item is nonzero. A mark's amount is 1. */
PcSeries *pc_series_select_tasks (PcSeries *self, const guint8 *passes);
void pc_series_sum_by_task (const PcSeries *self, PcRange range, guint64 *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcSeries, pc_series_unref)

G_END_DECLS
