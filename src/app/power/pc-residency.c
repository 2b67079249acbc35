#include "config.h"

#include "app/power/pc-residency.h"

#include <math.h>

#include "chart/pc-frame.h"

#define POINTS_PER_CANCEL_CHECK 16384

/* The frequencies of a range, as stored. */
typedef struct
{
  guint n_values; /* stops at one more than fit */
  guint64 values[PC_MAX_FREQUENCY_BINS + 1];
  guint64 min;
  guint64 max;
  guint64 width; /* 0 if each value has a bin */
} Bins;

/* Walks over the stretches in which a level has a value. */
typedef struct
{
  const PcSeries *series;
  PcRange range;
  GCancellable *cancellable;
  gsize next;
  guint64 value;
  gint64 length_ns;
} Steps;

static gboolean
is_cancelled (gsize step, GCancellable *cancellable)
{
  return step % POINTS_PER_CANCEL_CHECK == 0 && g_cancellable_is_cancelled (cancellable);
}

static Steps
start_steps (const PcSeries *series, PcRange range, GCancellable *cancellable)
{
  return (Steps){ series, range, cancellable, MAX (pc_series_find (series, range.start_ns), 1) };
}

static gboolean
next_step (Steps *self)
{
  while (self->next < pc_series_get_length (self->series)
         && !is_cancelled (self->next, self->cancellable))
    {
      PcPoint point = pc_series_get_point (self->series, self->next - 1);
      PcRange step = { point.time_ns, pc_series_get_point (self->series, self->next++).time_ns };

      if (point.time_ns >= self->range.end_ns)
        break;
      self->value = point.value;
      self->length_ns = pc_range_length (pc_range_intersect (step, self->range));
      if (self->value != PC_VALUE_NONE && self->length_ns > 0)
        return TRUE;
    }
  return FALSE;
}

/* The number of values below `value`. */
static guint
locate (const Bins *self, guint64 value)
{
  guint low = 0;

  for (guint high = self->n_values; low < high;)
    if (self->values[(low + high) / 2] < value)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static void
add_value (Bins *self, guint64 value)
{
  guint at = locate (self, value);

  self->min = MIN (self->min, value);
  self->max = MAX (self->max, value);
  if (self->n_values > PC_MAX_FREQUENCY_BINS || (at < self->n_values && self->values[at] == value))
    return;
  memmove (self->values + at + 1, self->values + at, (self->n_values++ - at) * sizeof value);
  self->values[at] = value;
}

static Bins
choose_bins (PcTrack *frequency, PcRange range, GCancellable *cancellable)
{
  Bins bins = { .min = G_MAXUINT64 };

  for (guint lane = 0; lane < pc_track_get_n_lanes (frequency); lane++)
    for (Steps steps = start_steps (pc_track_get_series (frequency, lane), range, cancellable);
         next_step (&steps);)
      add_value (&bins, steps.value);

  if (bins.n_values > PC_MAX_FREQUENCY_BINS)
    {
      bins.width = pc_round_up_ns ((bins.max - bins.min) / (PC_MAX_FREQUENCY_BINS - 2) + 1);
      bins.n_values = bins.max / bins.width - bins.min / bins.width + 1;
      for (guint i = 0; i < bins.n_values; i++)
        bins.values[i] = (bins.min / bins.width + i) * bins.width;
    }
  return bins;
}

/* Leaves the integral over time in `mean_mhz`. */
static void
add_frequencies (PcResidencyRow *row, Steps steps, const Bins *bins, double scale)
{
  while (next_step (&steps))
    {
      guint bin =
          locate (bins, bins->width != 0 ? steps.value - steps.value % bins->width : steps.value);

      /* A cancelled search for bins may have missed this one. */
      row->bin_ns[MIN (bin, PC_MAX_FREQUENCY_BINS - 1)] += steps.length_ns;
      row->clocked_ns += steps.length_ns;
      row->mean_mhz += (double) steps.value * scale * steps.length_ns;
    }
}

static void
add_sleep_details (PcResidencyRow *row, const PcSeries *series, PcRange range,
                   GCancellable *cancellable)
{
  gsize end = pc_series_find (series, range.end_ns);

  for (gsize i = pc_series_find (series, range.start_ns); i < end && !is_cancelled (i, cancellable);
       i++)
    {
      guint64 value = pc_series_get_point (series, i).value;
      PcSleep sleep = pc_sleep_unpack (value);

      if (value == PC_VALUE_NONE || !(sleep.flags & PC_SLEEP_FIRST))
        continue;
      row->n_requests += (sleep.flags & PC_SLEEP_REQUESTED) != 0;
      row->n_demoted += (sleep.flags & PC_SLEEP_DEMOTED) != 0;
      row->n_wakes += (sleep.flags & PC_SLEEP_WOKE) != 0;
      for (guint bit = 0; bit < PC_N_WAKE_REASONS; bit++)
        row->n_wakes_by_reason[bit] += sleep.wake_reasons >> bit & 1;
    }
}

static void
add_states (const PcResidency *self, PcResidencyRow *row, const PcSeries *series, PcRange range,
            GCancellable *cancellable)
{
  PcStateStats stats[PC_MAX_STATES] = { 0 };
  PcGrid grid = pc_grid_whole (range);

  pc_series_measure_states (series, &grid, self->n_states, stats);
  for (guint i = 0; i < self->n_states; i++)
    row->stays[i] = (PcStay){ stats[i].time_ns, stats[i].entries };
  if (self->has_sleep_details)
    add_sleep_details (row, series, range, cancellable);
}

static void
add_to_total (PcResidencyRow *total, const PcResidencyRow *row)
{
  total->span_ns += row->span_ns;
  for (guint i = 0; i < PC_MAX_STATES; i++)
    {
      total->stays[i].time_ns += row->stays[i].time_ns;
      total->stays[i].entries += row->stays[i].entries;
    }
  total->n_requests += row->n_requests;
  total->n_demoted += row->n_demoted;
  total->n_wakes += row->n_wakes;
  for (guint i = 0; i < PC_N_WAKE_REASONS; i++)
    total->n_wakes_by_reason[i] += row->n_wakes_by_reason[i];
  for (guint i = 0; i < PC_MAX_FREQUENCY_BINS; i++)
    total->bin_ns[i] += row->bin_ns[i];
  total->clocked_ns += row->clocked_ns;
  total->mean_mhz += row->mean_mhz;
}

/* Rounds down, and gives what is left over to the shares that lost most by it. */
static void
round_shares (PcStay *stays, guint n_stays, guint64 span_ns)
{
  double remainders[PC_MAX_STATES + 1] = { 0 };
  guint sum = 0;

  for (guint i = 0; i < n_stays; i++)
    {
      double exact = 1000.0 * stays[i].time_ns / span_ns;

      stays[i].permille = (guint) MIN (exact, 1000);
      remainders[i] = exact - stays[i].permille;
      sum += stays[i].permille;
    }
  for (; sum < 1000; sum++)
    {
      guint largest = 0;

      for (guint i = 1; i < n_stays; i++)
        if (remainders[i] > remainders[largest])
          largest = i;
      stays[largest].permille++;
      remainders[largest] -= 1;
    }
}

static void
finish_row (PcResidencyRow *row, guint n_states)
{
  PcStay *unknown = &row->stays[n_states];

  unknown->time_ns = row->span_ns;
  for (guint i = 0; i < n_states; i++)
    unknown->time_ns -= row->stays[i].time_ns;
  if (row->span_ns > 0)
    round_shares (row->stays, n_states + 1, row->span_ns);
  row->mean_mhz = row->clocked_ns > 0 ? row->mean_mhz / row->clocked_ns : NAN;
}

/* G_MAXINT32 past the last lane. */
static gint32
get_cpu (PcTrack *track, guint lane)
{
  return track != NULL && lane < pc_track_get_n_lanes (track) ? pc_track_get_lane_cpu (track, lane)
                                                              : G_MAXINT32;
}

PcResidency *
pc_residency_new (PcTrack *states, PcTrack *frequency, PcRange range, GCancellable *cancellable)
{
  g_autoptr (PcResidency) self = g_atomic_rc_box_new0 (PcResidency);
  Bins bins = frequency != NULL ? choose_bins (frequency, range, cancellable) : (Bins){ 0 };
  double scale = frequency != NULL ? pc_track_get_info (frequency)->scale : 1;
  PcResidencyRow total = { 0 };
  guint state_lane = 0;
  guint frequency_lane = 0;
  gint32 cpu;

  if (states != NULL)
    {
      self->states = pc_track_info_ref ((PcTrackInfo *) pc_track_get_info (states));
      self->n_states = self->states->states->len;
      self->has_sleep_details = self->states->describe == pc_sleep_describe;
    }
  if (frequency != NULL)
    self->frequency = pc_track_info_ref ((PcTrackInfo *) pc_track_get_info (frequency));
  self->n_bins = bins.n_values;
  self->bin_width_mhz = bins.width * scale;
  for (guint i = 0; i < bins.n_values; i++)
    self->bin_mhz[i] = bins.values[i] * scale;

  self->rows = g_array_new (FALSE, FALSE, sizeof (PcResidencyRow));
  while ((cpu = MIN (get_cpu (states, state_lane), get_cpu (frequency, frequency_lane)))
         != G_MAXINT32)
    {
      PcResidencyRow row = { cpu, pc_range_length (range) };

      if (get_cpu (states, state_lane) == cpu)
        add_states (self, &row, pc_track_get_series (states, state_lane++), range, cancellable);
      if (get_cpu (frequency, frequency_lane) == cpu)
        add_frequencies (
            &row,
            start_steps (pc_track_get_series (frequency, frequency_lane++), range, cancellable),
            &bins, scale);
      add_to_total (&total, &row);
      finish_row (&row, self->n_states);
      g_array_append_val (self->rows, row);
    }
  finish_row (&total, self->n_states);
  g_array_prepend_val (self->rows, total);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

PcResidency *
pc_residency_ref (PcResidency *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PcResidency *self = data;

  g_clear_pointer (&self->states, pc_track_info_unref);
  g_clear_pointer (&self->frequency, pc_track_info_unref);
  g_array_unref (self->rows);
}

void
pc_residency_unref (PcResidency *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

double
pc_stay_get_mean_ns (const PcStay *self)
{
  return self->entries > 0 ? (double) self->time_ns / self->entries : NAN;
}
