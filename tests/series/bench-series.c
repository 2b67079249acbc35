/* Prints the CPU time to build 32 lanes of random points, and to query 1600 buckets of each.
 * Usage: bench-series [MILLIONS_OF_POINTS] */

#include "config.h"

#include <time.h>

#include "series/pc-series-builder.h"

#define N_LANES 32
#define N_BUCKETS 1600
#define N_STATES 8
#define N_QUERIES 10

static double
get_cpu_ms (void)
{
  return 1000.0 * clock () / CLOCKS_PER_SEC;
}

static PcSeries *
build (PcSeriesKind kind, gsize n_points, guint64 noise)
{
  PcSeriesBuilder builder = { 0 };
  gint64 time_ns = 0;

  for (gsize i = 0; i < n_points; i++)
    {
      noise = noise * 6364136223846793005U + 1442695040888963407U;
      time_ns += 1 + (noise >> 45);
      pc_series_builder_add (&builder, time_ns, (noise >> 30) % N_STATES, i / 100 % 50);
    }
  return pc_series_builder_finish (&builder, kind, 0, NULL);
}

static void
query (PcSeries *series, const PcGrid *grid)
{
  g_autofree gpointer output = g_new0 (PcStateStats, N_BUCKETS * N_STATES);

  if (pc_series_get_kind (series) == PC_SERIES_COUNTER)
    pc_series_sum (series, grid, output);
  else if (pc_series_get_kind (series) == PC_SERIES_LEVEL)
    pc_series_measure_level (series, grid, output);
  else
    pc_series_measure_states (series, grid, N_STATES, output);
}

/* Every query has other edges, so that none finds its points in the cache. */
static double
time_queries (PcSeries **lanes, gint64 zoom)
{
  gint64 width_ns = pc_series_get_range (lanes[0]).end_ns / zoom / N_BUCKETS;
  double start_ms = get_cpu_ms ();

  for (guint i = 0; i < N_QUERIES; i++)
    {
      gint64 start_ns = i * width_ns * (N_BUCKETS * (zoom - 1) + 1) / N_QUERIES;
      PcGrid grid = pc_grid_new ((PcRange){ start_ns, start_ns + width_ns * N_BUCKETS }, width_ns);

      for (guint lane = 0; lane < N_LANES; lane++)
        query (lanes[lane], &grid);
    }
  return (get_cpu_ms () - start_ms) / N_QUERIES;
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "counter", "level", "state" };
  gsize n_points =
      1000000 * (argc > 1 ? CLAMP (g_ascii_strtoull (argv[1], NULL, 10), 1, 1000) : 40);

  for (PcSeriesKind kind = PC_SERIES_COUNTER; kind <= PC_SERIES_STATE; kind++)
    {
      PcSeries *lanes[N_LANES];
      double start_ms = get_cpu_ms ();

      for (guint lane = 0; lane < N_LANES; lane++)
        lanes[lane] = build (kind, n_points / N_LANES, lane);
      g_print ("%-8s build %.0f ms", names[kind], get_cpu_ms () - start_ms);
      for (int zoom = 1; zoom <= 1000; zoom *= 10)
        g_print (", zoom %d: %.1f ms", zoom, time_queries (lanes, zoom));
      g_print ("\n");
      for (guint lane = 0; lane < N_LANES; lane++)
        pc_series_unref (lanes[lane]);
    }
  return 0;
}
