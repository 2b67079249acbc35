/* Collects points in any order and turns them into a series. */

#pragma once

#include "series/pc-series.h"

G_BEGIN_DECLS

/* The fields are public for the inline append, and so that decoders can map `task` in place. */
typedef struct
{
  gsize length;
  gsize capacity;
  gint64 *time_ns;
  gint64 *start_ns; /* NULL until an amount is spread */
  guint64 *value;
  guint32 *task;
} PcSeriesBuilder;

/* All zero is an empty builder. Clearing leaves it empty. */
void pc_series_builder_clear (PcSeriesBuilder *self);
void pc_series_builder_grow (PcSeriesBuilder *self);

static inline void
pc_series_builder_add (PcSeriesBuilder *self, gint64 time_ns, guint64 value, guint32 task)
{
  gsize index = self->length;

  if (G_UNLIKELY (index == self->capacity))
    pc_series_builder_grow (self);
  if (self->start_ns != NULL)
    self->start_ns[index] = time_ns;
  self->time_ns[index] = time_ns;
  self->value[index] = value;
  self->task[index] = task;
  self->length++;
}

/* An amount spread over `interval`; its point's time is the end. Intervals may overlap. */
void pc_series_builder_add_spread (PcSeriesBuilder *self, PcRange interval, guint64 amount,
                                   guint32 task);

/* Stable, and nearly free where the points are already in order. */
void pc_series_builder_sort (PcSeriesBuilder *self);

/* Sorts, takes over the arrays and leaves the builder empty. `gaps` is sealed or NULL, and gains a
 * reference. Builders are independent, so threads may finish several at once. */
PcSeries *pc_series_builder_finish (PcSeriesBuilder *self, PcSeriesKind kind, gint32 cpu,
                                    PcGaps *gaps);

/* A counter that shares `model`'s times, tasks, CPU and gaps, for samples that hold hundreds of
 * counters. Takes over `amounts`, one per point in the model's order; NULL means all zero. */
PcSeries *pc_series_new_sibling (PcSeries *model, guint64 *amounts);

/* The indices that sort `time_ns` stably, or NULL if it is in order. */
guint32 *pc_sort_order (const gint64 *time_ns, gsize length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PcSeriesBuilder, pc_series_builder_clear)

G_END_DECLS
