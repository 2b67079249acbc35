#include "config.h"

#include "decode/counters/pc-counter.h"

#include "format/pc-error.h"

void
pc_counter_clear (PcCounter *self)
{
  for (guint i = 0; i < self->n_lanes; i++)
    {
      pc_series_builder_clear (&self->lanes[i].points);
      g_clear_pointer (&self->lanes[i].gaps, pc_gaps_unref);
    }
  g_clear_pointer (&self->lanes, g_free);
  g_clear_pointer (&self->places, g_free);
  self->n_lanes = self->n_places = 0;
}

PcCounterLane *
pc_counter_add_lane (PcCounter *self, gint32 cpu)
{
  guint n_places = cpu + 2;

  G_STATIC_ASSERT (PC_MAX_CPUS < G_MAXUINT16);
  if (n_places > self->n_places)
    {
      self->places = g_renew (guint16, self->places, n_places);
      memset (self->places + self->n_places, 0, (n_places - self->n_places) * sizeof *self->places);
      self->n_places = n_places;
    }
  /* The array is full at each power of two. */
  if ((self->n_lanes & (self->n_lanes - 1)) == 0)
    self->lanes = g_renew (PcCounterLane, self->lanes, MAX (2 * self->n_lanes, 1));
  self->lanes[self->n_lanes] = (PcCounterLane){ .cpu = cpu };
  self->places[cpu + 1] = ++self->n_lanes;
  return &self->lanes[self->n_lanes - 1];
}

void
pc_counter_add_gap (PcCounter *self, gint32 cpu, PcRange range, PcGapCauses cause)
{
  PcCounterLane *lane = pc_counter_get_lane (self, cpu);

  if (lane->gaps == NULL)
    lane->gaps = pc_gaps_new ();
  pc_gaps_add (lane->gaps, range, cause);
}
