/* How narrow a counter's buckets may get, judged from a fixed number of its points. */

#include "config.h"

#include <stdlib.h>

#include "model/pc-track-private.h"

#define MAX_PROBES 128

/* With n samples in a bucket, one more or less is a ripple of 1/n. A little under 4, so that
 * rounding up to a round width does not double it. */
#define SAMPLES_PER_BUCKET 3.5

/* How many pauses in a row are measured together. Samples that come in bursts of fewer than this
 * cannot show a burst's shape, and buckets then span the pause between bursts. */
#define RUN_LENGTH 4

/* A chart may round the spacing down by a tenth, and a bucket must still hold a sample. */
#define PAUSE_MARGIN 1.12

/* A short recording rather keeps this many buckets than that many samples in each.
 * Rounding up to a round width can halve their number. */
#define MIN_BUCKETS 24

/* Events that are sampled apart from each other need more samples before their ratio settles. */
#define UNPAIRED_FACTOR 3

/* A spread amount is divided in whole counts, so this many to a bucket keep a step flat. */
#define COUNTS_PER_BUCKET 64

typedef struct
{
  gint64 width_ns[MAX_PROBES];
  guint length;
} Widths;

typedef struct
{
  Widths pauses; /* between samples */
  Widths runs;   /* the mean of RUN_LENGTH pauses in a row */
  Widths intervals;
  Widths slices; /* of intervals */
} Probes;

static void
add_width (Widths *widths, gint64 width_ns)
{
  if (width_ns > 0)
    widths->width_ns[widths->length++] = width_ns;
}

static void
probe (Probes *probes, const PcSeries *series, gsize index)
{
  PcPoint point = pc_series_get_point (series, index);
  gint64 interval_ns = point.time_ns - point.start_ns;
  gsize run = MIN (index, RUN_LENGTH);

  if (interval_ns > 0 && point.value > 0)
    {
      /* A single reading has no steps that narrower buckets could show. */
      double share =
          pc_series_get_length (series) > 1 ? (double) COUNTS_PER_BUCKET / point.value : 1;

      add_width (&probes->intervals, interval_ns);
      add_width (&probes->slices, MAX (interval_ns * MIN (1.0, share), 1));
    }
  else if (interval_ns == 0 && index > 0)
    {
      add_width (&probes->pauses, point.time_ns - pc_series_get_point (series, index - 1).time_ns);
      add_width (&probes->runs, (point.time_ns - pc_series_get_point (series, index - run).time_ns)
                                    / (gint64) run);
    }
}

/* Every point is as likely to be probed as any other, so a nearly idle CPU counts for little. */
static void
probe_all (Probes *probes, GPtrArray *series, guint64 n_points)
{
  guint n_probes = MIN (n_points, MAX_PROBES);
  guint64 lane_start = 0;
  guint lane = 0;

  for (guint i = 0; i < n_probes; i++)
    {
      /* Scattered within its stride, so as not to fall in step with a pattern. */
      guint64 at = i * n_points / n_probes + (i * i * 2654435761U >> 8) % (n_points / n_probes);

      while (at - lane_start >= pc_series_get_length (series->pdata[lane]))
        lane_start += pc_series_get_length (series->pdata[lane++]);
      probe (probes, series->pdata[lane], at - lane_start);
    }
}

static int
compare_widths (const void *a, const void *b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gint64
get_quantile (Widths *widths, double share)
{
  if (widths->length == 0)
    return 0;
  qsort (widths->width_ns, widths->length, sizeof (gint64), compare_widths);
  return widths->width_ns[(guint) (share * widths->length)];
}

gint64
pc_estimate_spacing_ns (GPtrArray *series)
{
  PcRange span = { PC_TIME_MAX, 0 };
  Probes probes = { 0 };
  guint64 n_points = 0;
  gint64 smooth_ns;
  gint64 usual_ns;
  gint64 slice_ns;

  for (guint i = 0; i < series->len; i++)
    if (pc_series_get_length (series->pdata[i]) > 0)
      {
        PcRange range = pc_series_get_range (series->pdata[i]);

        span = (PcRange){ MIN (span.start_ns, range.start_ns), MAX (span.end_ns, range.end_ns) };
        n_points += pc_series_get_length (series->pdata[i]);
      }
  if (n_points == 0)
    return 1;

  probe_all (&probes, series, n_points);
  slice_ns = MIN (get_quantile (&probes.slices, 0.9), get_quantile (&probes.intervals, 0.5));
  if (probes.slices.length > probes.pauses.length)
    return MAX (slice_ns, 1);
  if (probes.pauses.length == 0)
    return MAX (pc_range_length (span) / (gint64) n_points, 1);

  /* The longest pauses lie between bursts, and should show as such. */
  usual_ns = PAUSE_MARGIN * get_quantile (&probes.pauses, 0.8);
  smooth_ns = MIN (SAMPLES_PER_BUCKET * get_quantile (&probes.runs, 0.5),
                   (double) pc_range_length (span) / MIN_BUCKETS);
  return MAX (usual_ns, smooth_ns);
}

static guint64
count_points (PcTrack *counter)
{
  guint64 n_points = 0;

  for (guint i = 0; i < counter->series->len; i++)
    n_points += pc_series_get_length (counter->series->pdata[i]);
  return n_points;
}

gint64
pc_widen_metric_spacing_ns (PcTrack *metric)
{
  gint64 widest_ns = pc_range_length (metric->extent) / MIN_BUCKETS;

  /* Counters that are read together have equally many points. */
  for (guint i = 1; i < metric->parts->len && metric->spacing_ns < widest_ns; i++)
    if (count_points (metric->parts->pdata[i]) != count_points (metric->parts->pdata[0]))
      return MIN (UNPAIRED_FACTOR * metric->spacing_ns, widest_ns);
  return metric->spacing_ns;
}
