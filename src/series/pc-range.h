/* Stretches of time, and their division into buckets. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Every time lies in [0, PC_TIME_MAX], so sums and differences of two cannot overflow. */
#define PC_TIME_MAX ((G_GINT64_CONSTANT (1) << 62) - 1)
#define PC_TIME_NONE G_MININT64
#define PC_NS_PER_SECOND G_GINT64_CONSTANT (1000000000)

/* Half-open: [start_ns, end_ns). */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
} PcRange;

/* Buckets `width_ns` wide from the start of `range`. The last one ends with it and may be short. */
typedef struct
{
  PcRange range;
  gint64 width_ns;
  guint n_buckets;
} PcGrid;

static inline gint64
pc_range_length (PcRange range)
{
  return MAX (range.end_ns - range.start_ns, 0);
}

/* For lengths summed over CPUs, which a damaged file can push past 64 bits. Both are >= 0. */
static inline gint64
pc_add_saturating (gint64 a_ns, gint64 b_ns)
{
  return MIN ((guint64) a_ns + (guint64) b_ns, (guint64) G_MAXINT64);
}

static inline PcRange
pc_range_intersect (PcRange a, PcRange b)
{
  gint64 start_ns = MAX (a.start_ns, b.start_ns);
  gint64 end_ns = MIN (a.end_ns, b.end_ns);

  return (PcRange){ start_ns, MAX (start_ns, end_ns) };
}

/* The caller keeps the number of buckets within a guint. */
static inline PcGrid
pc_grid_new (PcRange range, gint64 width_ns)
{
  return (PcGrid){ range, width_ns, (pc_range_length (range) + width_ns - 1) / width_ns };
}

/* One bucket, even if the range is empty. */
static inline PcGrid
pc_grid_whole (PcRange range)
{
  return (PcGrid){ range, MAX (pc_range_length (range), 1), 1 };
}

/* `edge` runs from 0 to n_buckets. */
static inline gint64
pc_grid_edge (const PcGrid *self, guint edge)
{
  return MIN (self->range.start_ns + edge * self->width_ns, self->range.end_ns);
}

static inline PcRange
pc_grid_bucket (const PcGrid *self, guint bucket)
{
  return (PcRange){ pc_grid_edge (self, bucket), pc_grid_edge (self, bucket + 1) };
}

G_END_DECLS
