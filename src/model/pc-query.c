#include "config.h"

#include "model/pc-query.h"

#include <math.h>
#include <float.h>

#include "model/pc-track-private.h"

/* A part's lane where it has none for the CPU that is asked for. */
#define NO_LANE (-2)

typedef struct
{
  guint first;
  guint end;
} Lanes;

static PcBuckets *query (PcTrack *self, int lane, const PcGrid *grid);

static Lanes
get_lanes (PcTrack *self, int lane)
{
  if (lane == PC_ALL_LANES)
    return (Lanes){ 0, pc_track_get_n_lanes (self) };
  g_assert (lane >= 0 && (guint) lane < pc_track_get_n_lanes (self));
  return (Lanes){ lane, lane + 1 };
}

static int
get_part_lane (PcTrack *self, int lane, PcTrack *part)
{
  guint found;

  if (lane == PC_ALL_LANES)
    return lane;
  return pc_track_find_lane (part, pc_track_get_lane_cpu (self, lane), &found) ? (int) found
                                                                               : NO_LANE;
}

static double
to_seconds (gint64 time_ns)
{
  return (double) time_ns / PC_NS_PER_SECOND;
}

static gint64
get_bucket_ns (const PcGrid *grid, guint bucket)
{
  return pc_range_length (pc_grid_bucket (grid, bucket));
}

/* A share is 1 only if every lane is in a gap throughout, however the float rounds. One nanosecond
 * may be left, since a range that includes both ends of a gap is that much longer. */
static void
measure_gaps (PcTrack *self, Lanes lanes, PcBuckets *buckets)
{
  const PcGrid *grid = &buckets->grid;
  g_autofree gint64 *gap_ns = NULL;

  for (guint lane = lanes.first; lane < lanes.end; lane++)
    {
      const PcGaps *gaps = pc_series_get_gaps (pc_track_get_series (self, lane));

      if (pc_gaps_get_length (gaps) == 0)
        continue;
      if (gap_ns == NULL)
        gap_ns = g_new0 (gint64, grid->n_buckets);
      pc_gaps_measure (gaps, grid, gap_ns);
    }

  for (guint i = 0; gap_ns != NULL && i < grid->n_buckets; i++)
    if (gap_ns[i] > 0)
      {
        gint64 bucket_ns = get_bucket_ns (grid, i);
        float share = (double) gap_ns[i] / bucket_ns / buckets->lane_count;

        buckets->gap_share[i] = gap_ns[i] / buckets->lane_count >= MAX (bucket_ns - 1, 1)
                                    ? 1
                                    : MIN (share, 1 - FLT_EPSILON);
      }
}

/* Leaves totals as the values; pc_track_query() makes rates of them. */
static void
query_amounts (PcTrack *self, Lanes lanes, PcBuckets *buckets)
{
  const PcGrid *grid = &buckets->grid;

  buckets->sum = g_new0 (guint64, grid->n_buckets);
  if (self->overflows)
    return;

  for (guint lane = lanes.first; lane < lanes.end; lane++)
    if (self->info->kind == PC_TRACK_COUNTER)
      pc_series_sum (pc_track_get_series (self, lane), grid, buckets->sum);
    else
      pc_series_count (pc_track_get_series (self, lane), grid, buckets->sum);

  for (guint i = 0; i < grid->n_buckets; i++)
    if (buckets->sum[i] > 0 || buckets->gap_share[i] < 1)
      buckets->value[i] = buckets->sum[i] * self->info->scale;
}

static void
query_level (PcTrack *self, Lanes lanes, PcBuckets *buckets)
{
  guint n_buckets = buckets->grid.n_buckets;
  g_autofree PcLevelStats *stats = g_new0 (PcLevelStats, n_buckets);

  for (guint lane = lanes.first; lane < lanes.end; lane++)
    pc_series_measure_level (pc_track_get_series (self, lane), &buckets->grid, stats);

  buckets->min = g_new (double, n_buckets);
  buckets->max = g_new (double, n_buckets);
  for (guint i = 0; i < n_buckets; i++)
    {
      double scale = stats[i].known_ns > 0 ? self->info->scale : NAN;
      double mean = stats[i].integral / MAX (stats[i].known_ns, 1);

      buckets->min[i] = stats[i].min * scale;
      buckets->max[i] = stats[i].max * scale;
      buckets->value[i] = CLAMP (mean, stats[i].min, stats[i].max) * scale;
    }
}

static void
query_states (PcTrack *self, Lanes lanes, PcBuckets *buckets)
{
  GArray *infos = self->info->states;

  buckets->n_states = infos->len;
  buckets->states = g_new0 (PcStateStats, (gsize) buckets->grid.n_buckets * infos->len + 1);
  for (guint lane = lanes.first; lane < lanes.end; lane++)
    pc_series_measure_states (pc_track_get_series (self, lane), &buckets->grid, infos->len,
                              buckets->states);

  for (gsize i = 0; i < buckets->grid.n_buckets; i++)
    {
      double known_ns = 0;
      double asleep_ns = 0;

      for (guint state = 0; state < infos->len; state++)
        {
          double time_ns = buckets->states[i * infos->len + state].time_ns;

          known_ns += time_ns;
          if (g_array_index (infos, PcStateInfo, state).depth > 0)
            asleep_ns += time_ns;
        }
      if (known_ns > 0)
        buckets->value[i] = asleep_ns / known_ns;
    }
}

/* NULL where the part lacks the lane. A gap in any part is a gap in the whole. */
static PcBuckets *
query_part (PcTrack *self, int lane, guint index, PcBuckets *whole)
{
  PcTrack *part = self->parts->pdata[index];
  int part_lane = get_part_lane (self, lane, part);
  PcBuckets *buckets;

  if (part_lane == NO_LANE)
    return NULL;
  buckets = query (part, part_lane, &whole->grid);
  for (guint i = 0; i < whole->grid.n_buckets; i++)
    whole->gap_share[i] = MAX (whole->gap_share[i], buckets->gap_share[i]);
  return buckets;
}

/* The totals of each bucket's inputs, one bucket after another. */
static double *
query_inputs (PcTrack *self, int lane, PcBuckets *buckets)
{
  guint n_inputs = self->parts->len;
  double *inputs = g_new (double, (gsize) buckets->grid.n_buckets *n_inputs + 1);

  for (guint input = 0; input < n_inputs; input++)
    {
      g_autoptr (PcBuckets) part = query_part (self, lane, input, buckets);

      for (gsize i = 0; i < buckets->grid.n_buckets; i++)
        inputs[i * n_inputs + input] = part != NULL ? part->value[i] : NAN;
    }
  return inputs;
}

static void
query_metric (PcTrack *self, int lane, PcBuckets *buckets)
{
  g_autofree double *inputs = query_inputs (self, lane, buckets);

  for (gsize i = 0; i < buckets->grid.n_buckets; i++)
    {
      double duration_s =
          self->info->untimed ? NAN : to_seconds (get_bucket_ns (&buckets->grid, i));

      buckets->value[i] =
          pc_formula_evaluate (self->formula, inputs + i * self->parts->len, duration_s);
    }
}

/* The kind of a track, or of a stack's parts. */
static PcTrackKind
get_value_kind (PcTrack *self)
{
  if (self->info->kind == PC_TRACK_STACK)
    return pc_track_get_kind (self->parts->pdata[0]);
  return self->info->kind;
}

static void
query_stack (PcTrack *self, int lane, PcBuckets *buckets)
{
  guint n_buckets = buckets->grid.n_buckets;

  for (guint i = 0; i < n_buckets; i++)
    buckets->value[i] = 0;
  if (get_value_kind (self) != PC_TRACK_METRIC)
    buckets->sum = g_new0 (guint64, n_buckets);

  for (guint index = 0; index < self->parts->len; index++)
    {
      g_autoptr (PcBuckets) part = query_part (self, lane, index, buckets);

      for (guint i = 0; part != NULL && i < n_buckets; i++)
        {
          buckets->value[i] += part->value[i];
          if (buckets->sum != NULL && part->sum != NULL)
            buckets->sum[i] += part->sum[i];
        }
    }
}

static PcBuckets *
new_buckets (const PcGrid *grid, Lanes lanes)
{
  PcBuckets *buckets = g_new0 (PcBuckets, 1);

  buckets->grid = *grid;
  buckets->lane_count = lanes.end - lanes.first;
  buckets->gap_share = g_new0 (float, MAX (grid->n_buckets, 1));
  buckets->value = g_new (double, MAX (grid->n_buckets, 1));
  for (guint i = 0; i < MAX (grid->n_buckets, 1); i++)
    buckets->value[i] = NAN;
  return buckets;
}

static PcBuckets *
query (PcTrack *self, int lane, const PcGrid *grid)
{
  Lanes lanes = get_lanes (self, lane);
  PcBuckets *buckets = new_buckets (grid, lanes);

  if (self->series != NULL)
    measure_gaps (self, lanes, buckets);

  switch (self->info->kind)
    {
    case PC_TRACK_COUNTER:
    case PC_TRACK_MARK:
      query_amounts (self, lanes, buckets);
      break;
    case PC_TRACK_LEVEL:
      query_level (self, lanes, buckets);
      break;
    case PC_TRACK_STATE:
      query_states (self, lanes, buckets);
      break;
    case PC_TRACK_METRIC:
      query_metric (self, lane, buckets);
      break;
    case PC_TRACK_STACK:
      query_stack (self, lane, buckets);
      break;
    }
  return buckets;
}

static double
get_rate (PcTrack *self, double total, gint64 duration_ns)
{
  return duration_ns > 0 && !self->info->untimed ? total * PC_NS_PER_SECOND / duration_ns : NAN;
}

PcBuckets *
pc_track_query (PcTrack *self, int lane, const PcGrid *grid)
{
  PcBuckets *buckets = query (self, lane, grid);
  gboolean is_rate = get_value_kind (self) == PC_TRACK_COUNTER;

  for (guint i = 0; i < grid->n_buckets; i++)
    {
      PcRange bucket = pc_grid_bucket (grid, i);

      if (pc_range_length (pc_range_intersect (bucket, self->extent)) == 0)
        buckets->value[i] = NAN;
      else if (is_rate)
        buckets->value[i] = get_rate (self, buckets->value[i], pc_range_length (bucket));
    }
  return buckets;
}

void
pc_buckets_free (PcBuckets *self)
{
  if (self == NULL)
    return;
  g_free (self->value);
  g_free (self->sum);
  g_free (self->min);
  g_free (self->max);
  g_free (self->states);
  g_free (self->gap_share);
  g_free (self);
}

static PcGapCauses
find_gap_causes (PcTrack *self, int lane, PcRange range)
{
  PcGapCauses causes = 0;
  Lanes lanes;

  if (lane == NO_LANE)
    return 0;

  lanes = get_lanes (self, lane);
  for (guint i = lanes.first; self->series != NULL && i < lanes.end; i++)
    causes |= pc_gaps_get_causes (pc_series_get_gaps (pc_track_get_series (self, i)), range);
  for (guint i = 0; i < pc_track_get_n_parts (self); i++)
    causes |= find_gap_causes (self->parts->pdata[i],
                               get_part_lane (self, lane, self->parts->pdata[i]), range);
  return causes;
}

static void
summarize_states (const PcBuckets *buckets, PcSummary *summary)
{
  guint64 all_ns;

  if (!g_uint64_checked_mul (&all_ns, pc_range_length (buckets->grid.range), buckets->lane_count))
    all_ns = G_MAXUINT64;
  summary->unknown_ns = MIN (all_ns, (guint64) G_MAXINT64);
  summary->n_states = MIN (buckets->n_states, PC_MAX_STATES);
  for (guint i = 0; i < summary->n_states; i++)
    {
      summary->states[i] = buckets->states[i];
      summary->unknown_ns = MAX (summary->unknown_ns - buckets->states[i].time_ns, 0);
    }
}

void
pc_track_summarize (PcTrack *self, int lane, PcRange range, PcSummary *summary)
{
  PcGrid grid = pc_grid_whole (self->info->untimed ? self->extent : range);
  g_autoptr (PcBuckets) buckets = query (self, lane, &grid);
  double value = buckets->value[0];

  *summary = (PcSummary){
    .known = !isnan (value),
    .total = NAN,
    .rate = NAN,
    .value = NAN,
    .mean = NAN,
    .min = NAN,
    .max = NAN,
    .gap_share = buckets->gap_share[0],
    .gap_causes = find_gap_causes (self, lane, grid.range),
  };

  if (buckets->sum != NULL)
    {
      summary->sum = buckets->sum[0];
      summary->total = value;
      /* A range of one nanosecond is a moment, such as that of a lone sample. */
      if (pc_range_length (range) > 1)
        summary->rate = get_rate (self, value, pc_range_length (range));
    }
  else if (buckets->min != NULL)
    {
      summary->mean = value;
      summary->min = buckets->min[0];
      summary->max = buckets->max[0];
    }
  else
    summary->value = value;

  if (buckets->states != NULL)
    summarize_states (buckets, summary);
}

static gboolean
is_gapless (PcTrack *self, const PcBuckets *buckets, guint index)
{
  return buckets->gap_share[index] == 0
         && pc_range_length (
                pc_range_intersect (pc_grid_bucket (&buckets->grid, index), self->extent))
                > 0;
}

/* The formula of the sums over the buckets without gaps, never a mean of ratios. */
static double
find_metric_mean (PcTrack *self, int lane, PcBuckets *buckets)
{
  guint n_inputs = self->parts->len;
  g_autofree double *inputs = query_inputs (self, lane, buckets);
  g_autofree double *totals = g_new0 (double, n_inputs + 1);
  gint64 duration_ns = 0;
  double n_buckets;

  for (gsize i = 0; i < buckets->grid.n_buckets; i++)
    if (is_gapless (self, buckets, i))
      {
        duration_ns += get_bucket_ns (&buckets->grid, i);
        for (guint input = 0; input < n_inputs; input++)
          totals[input] += inputs[i * n_inputs + input];
      }
  if (duration_ns == 0)
    return NAN;

  /* Brought to the size of one bucket, so that a formula like a + b is in scale with min and max.
   */
  n_buckets = MAX ((double) duration_ns / buckets->grid.width_ns, 1);
  for (guint input = 0; input < n_inputs; input++)
    totals[input] /= n_buckets;
  return pc_formula_evaluate (self->formula, totals, to_seconds (duration_ns) / n_buckets);
}

/* One sample in a sliver at the end would pass for the peak, so it joins the bucket before. */
static void
join_last_sliver (PcTrack *self, int lane, PcBuckets *buckets)
{
  const PcGrid *grid = &buckets->grid;
  guint last = grid->n_buckets - 1;
  g_autoptr (PcBuckets) both = NULL;
  PcGrid tail;

  if (grid->n_buckets < 2 || get_bucket_ns (grid, last) >= grid->width_ns / 2)
    return;
  tail = pc_grid_whole ((PcRange){ pc_grid_edge (grid, last - 1), grid->range.end_ns });
  both = pc_track_query (self, lane, &tail);
  for (guint i = last - 1; i <= last; i++)
    {
      buckets->value[i] = both->value[0];
      buckets->gap_share[i] = both->gap_share[0];
    }
}

void
pc_track_summarize_buckets (PcTrack *self, int lane, const PcGrid *grid, PcSummary *summary)
{
  g_autoptr (PcBuckets) buckets = NULL;
  double integral = 0;
  gint64 duration_ns = 0;

  if (self->info->kind != PC_TRACK_COUNTER && self->parts == NULL)
    return;
  summary->mean = summary->min = summary->max = NAN;
  if (self->info->untimed)
    return;

  buckets = pc_track_query (self, lane, grid);
  join_last_sliver (self, lane, buckets);
  for (guint i = 0; i < grid->n_buckets; i++)
    {
      gint64 bucket_ns = get_bucket_ns (grid, i);

      if (!is_gapless (self, buckets, i) || isnan (buckets->value[i]))
        continue;
      integral += buckets->value[i] * bucket_ns;
      duration_ns += bucket_ns;
      summary->min = fmin (summary->min, buckets->value[i]);
      summary->max = fmax (summary->max, buckets->value[i]);
    }

  if (self->formula != NULL)
    summary->mean = find_metric_mean (self, lane, buckets);
  else if (duration_ns > 0)
    summary->mean = integral / duration_ns;
}
