#include "config.h"

#include "decode/counters/pc-counter.h"

void
pc_counter_clear (PcCounter *self)
{
  for (guint i = 0; i < self->n_lanes; i++)
    {
      pc_series_builder_clear (&self->lanes[i].points);
      g_clear_pointer (&self->lanes[i].gaps, pc_gaps_unref);
    }
  g_clear_pointer (&self->lanes, g_free);
  self->n_lanes = 0;
}

void
pc_counter_add_lanes (PcCounter *self, gint32 cpu)
{
  guint n_lanes = MAX ((guint) cpu + 2, MIN (2 * self->n_lanes, PC_MAX_CPUS + 1));

  self->lanes = g_renew (PcCounterLane, self->lanes, n_lanes);
  while (self->n_lanes < n_lanes)
    self->lanes[self->n_lanes++] = (PcCounterLane){ 0 };
}

void
pc_counter_add_gap (PcCounter *self, gint32 cpu, PcRange range, PcGapCauses cause)
{
  PcCounterLane *lane = pc_counter_get_lane (self, cpu);

  if (lane->gaps == NULL)
    lane->gaps = pc_gaps_new ();
  pc_gaps_add (lane->gaps, range, cause);
}
