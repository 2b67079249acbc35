/* One ordinary event's amounts on their way into a track. */

#pragma once

#include "decode/pc-decoder.h"

G_BEGIN_DECLS

typedef struct
{
  PcSeriesBuilder points; /* with threads in place of tasks */
  PcGaps *gaps;           /* NULL until there is one */
  gint32 cpu;
} PcCounterLane;

typedef struct
{
  PcCounterLane *lanes; /* only those in use, in no order */
  guint n_lanes;
  guint n_places;
  guint16 *places;     /* at cpu + 1: the lane's index + 1, or 0 */
  gboolean is_read;    /* its amounts are differences of running totals, and periods mean nothing */
  gboolean is_untimed; /* its points' times are 0 */
  gboolean never_counted;
  gboolean is_unknown; /* one gap, and nothing else */
} PcCounter;

/* What the kernel reports of a counter: three running totals. */
typedef struct
{
  guint64 value;
  guint64 enabled_ns;
  guint64 running_ns;
} PcReading;

void pc_counter_clear (PcCounter *self);

/* A lane is valid until the next one is added. */
PcCounterLane *pc_counter_add_lane (PcCounter *self, gint32 cpu);

static inline PcCounterLane *
pc_counter_find_lane (const PcCounter *self, gint32 cpu)
{
  guint place = (guint) (cpu + 1) < self->n_places ? self->places[cpu + 1] : 0;

  return place > 0 ? &self->lanes[place - 1] : NULL;
}

static inline PcCounterLane *
pc_counter_get_lane (PcCounter *self, gint32 cpu)
{
  PcCounterLane *lane = pc_counter_find_lane (self, cpu);

  return G_LIKELY (lane != NULL) ? lane : pc_counter_add_lane (self, cpu);
}

void pc_counter_add_gap (PcCounter *self, gint32 cpu, PcRange range, PcGapCauses cause);

/* The amount counted between two readings. With `scale`, it is extrapolated over the time in which
 * the counter was multiplexed out, as perf does. FALSE if it was out all the time. */
static inline gboolean
pc_reading_step (PcReading before, PcReading now, gboolean scale, guint64 *amount)
{
  gboolean restarted = now.value < before.value; /* as when a tid is used again */
  guint64 enabled_ns, running_ns;

  if (restarted)
    before = (PcReading){ 0 };
  *amount = now.value - before.value;
  if (now.enabled_ns <= before.enabled_ns || now.running_ns < before.running_ns)
    return TRUE;

  enabled_ns = now.enabled_ns - before.enabled_ns;
  running_ns = now.running_ns - before.running_ns;
  if (scale && running_ns > 0 && running_ns < enabled_ns)
    {
      double scaled = (double) *amount * (double) enabled_ns / (double) running_ns;

      *amount = scaled < 0x1p64 ? (guint64) scaled : G_MAXUINT64;
    }
  return running_ns > 0 || *amount > 0;
}

G_END_DECLS
