/* Times what the window does for a screen full of lanes: query, paint and label them.
 * Usage: bench-paint RECORDING [TRACK-ID...] */

#include "config.h"

#include <stdlib.h>
#include <time.h>

#include "chart/pc-plot.h"
#include "model/pc-loader.h"

#define N_LANES 32
#define WIDTH 1600
#define AXIS_WIDTH 62
#define LANE_HEIGHT 32
#define N_FRAMES 31

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Painting never waits, so CPU time is what an idle machine would take, also on a busy one. */
static double
get_cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* A track with fewer lanes is painted again and again. */
static double
time_frame_ms (const PcChart *chart, const PcFrame *frame, cairo_surface_t *surface,
               PangoContext *pango)
{
  double start_ms = get_cpu_ms ();
  PcCanvas *canvas = pc_canvas_new (surface, 1, pc_palette_get (FALSE, FALSE), pango);
  guint n_own = pc_chart_get_n_lanes (chart);

  for (guint done = 0; done < N_LANES; done += MAX (n_own, 1))
    {
      PcBox box = { AXIS_WIDTH, (int) done * LANE_HEIGHT, WIDTH, LANE_HEIGHT };

      if (n_own > 0)
        pc_plot_paint_lanes (chart, frame, 0, MIN (n_own, N_LANES - done), canvas, box);
      else
        pc_plot_paint_whole (chart, frame, canvas, box);
    }
  pc_canvas_free (canvas);
  return get_cpu_ms () - start_ms;
}

/* Each frame shows another part of the recording, so that no cache helps. */
static void
time_track (PcSession *session, PcTrack *track, cairo_surface_t *surface, PangoContext *pango)
{
  g_autoptr (PcChart) chart =
      pc_chart_new (session, track, &(PcRowSettings){ .lanes = PC_LANES_SHOWN });
  PcRange extent = pc_session_get_range (session);

  for (gint64 zoom = 1; zoom <= 1000000 && chart->message == NULL; zoom *= zoom < 100 ? 10 : 100)
    {
      gint64 length_ns = MAX (pc_range_length (extent) / zoom, 1);
      double times_ms[N_FRAMES];

      for (int i = -1; i < N_FRAMES; i++) /* the first loads the fonts */
        {
          gint64 start_ns =
              extent.start_ns + (pc_range_length (extent) - length_ns) / N_FRAMES * (i + 1);
          PcFrame frame = pc_frame_new (session, (PcRange){ start_ns, start_ns + length_ns }, WIDTH,
                                        PC_CLOCK_SINCE_START);

          times_ms[MAX (i, 0)] = time_frame_ms (chart, &frame, surface, pango);
        }
      qsort (times_ms, N_FRAMES, sizeof (double), compare_doubles);
      g_print ("%-32s %-8s %8" G_GINT64_FORMAT " %10.2f %10.2f\n", pc_track_get_id (track),
               pc_track_kind_to_string (pc_track_get_kind (track)), zoom, times_ms[N_FRAMES / 2],
               times_ms[N_FRAMES - 1]);
    }
}

static void
time_tracks (PcSession *session, GPtrArray *tracks)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, AXIS_WIDTH + WIDTH, N_LANES * LANE_HEIGHT);
  PangoContext *pango = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string ("sans-serif 11");

  pango_context_set_font_description (pango, font);
  g_print ("%-32s %-8s %8s %10s %10s\n", "track", "kind", "zoom", "median_ms", "worst_ms");
  for (guint i = 0; i < tracks->len; i++)
    time_track (session, g_ptr_array_index (tracks, i), surface, pango);
  pango_font_description_free (font);
  g_object_unref (pango);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcLoader) loader = NULL;
  g_autoptr (PcSession) session = NULL;
  g_autoptr (GPtrArray) tracks = NULL;

  if (argc < 2)
    {
      g_printerr ("Usage: bench-paint RECORDING [TRACK-ID...]\n");
      return 2;
    }
  loader = pc_loader_new (argv[1], NULL);
  session = pc_loader_load (loader, NULL, &error);
  if (session == NULL)
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }
  tracks = argc > 2 ? g_ptr_array_new () : pc_session_pick_first_screen (session);
  for (int i = 2; i < argc; i++)
    {
      PcTrack *track = pc_session_find_track (session, argv[i]);

      if (track == NULL)
        {
          g_printerr ("The recording has no track %s.\n", argv[i]);
          return 1;
        }
      g_ptr_array_add (tracks, track);
    }
  time_tracks (session, tracks);
  return 0;
}
