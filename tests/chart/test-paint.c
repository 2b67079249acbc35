/* Paints known data, one second over 1000 × 100 pixels, and reads the pixels back. */

#include "config.h"

#include "chart/pc-plot.h"
#include "model/pc-sketch.h"

#define MS G_GINT64_CONSTANT (1000000)
#define WIDTH 1000
#define HEIGHT 100

typedef struct
{
  cairo_surface_t *surface;
  const PcPalette *palette;
} Image;

static void
clear_image (Image *self)
{
  cairo_surface_destroy (self->surface);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Image, clear_image)

static Image
paint_chart (PcSession *session, const PcChart *chart, int lane, double top, int scale)
{
  Image image = { cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH * scale, HEIGHT * scale),
                  pc_palette_get (FALSE, FALSE) };
  PcFrame frame = pc_frame_new (session, pc_session_get_range (session), WIDTH, PC_CLOCK_PERF);
  PangoContext *pango = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PcCanvas) canvas = pc_canvas_new (image.surface, scale, image.palette, pango);
  g_autoptr (PcPlot) plot = pc_plot_new (chart, &frame, lane);

  pc_plot_paint_data (plot, canvas, (PcBox){ 0, 0, WIDTH, HEIGHT }, &(PcAxis){ 0, top });
  g_object_unref (pango);
  return image;
}

static Image
paint (PcSession *session, const char *id, PcRowSettings settings, double top)
{
  g_autoptr (PcChart) chart =
      pc_chart_new (session, pc_session_find_track (session, id), &settings);

  return paint_chart (session, chart, PC_ALL_LANES, top, 1);
}

/* `y` counts from the bottom, as values do. */
static PcColor
get_pixel (const Image *self, int x, int y)
{
  const guchar *row = cairo_image_surface_get_data (self->surface)
                      + (gsize) (cairo_image_surface_get_height (self->surface) - 1 - y)
                            * cairo_image_surface_get_stride (self->surface);

  return ((const PcColor *) (gconstpointer) row)[x];
}

static int
count_color (const Image *self, int x, PcColor color)
{
  int count = 0;

  for (int y = 0; y < cairo_image_surface_get_height (self->surface); y++)
    count += get_pixel (self, x, y) == color;
  return count;
}

static int
count_ink (const Image *self, int x)
{
  return cairo_image_surface_get_height (self->surface)
         - count_color (self, x, self->palette->background);
}

/* Each millisecond 20 in the first half and 80 in the second, and none from 200 to 300 ms. */
static PcSession *
sketch_steps (gint64 end_ns, gboolean with_gap)
{
  PcSketch *sketch = pc_sketch_new (end_ns);

  pc_sketch_counter (sketch, "event/steps", NULL);
  for (gint64 ms = 0; ms * MS < end_ns; ms++)
    if (ms < 200 || ms >= 300)
      pc_sketch_point (sketch, 0, ms * MS, ms < 500 ? 20 : 80, 0);
  if (with_gap)
    pc_sketch_gap (sketch, 0, (PcRange){ 200 * MS, 300 * MS });
  return pc_sketch_finish (sketch);
}

static void
test_rate (void)
{
  g_autoptr (PcSession) session = sketch_steps (1000 * MS, FALSE);
  g_autoptr (PcChart) chart =
      pc_chart_new (session, pc_session_find_track (session, "event/steps"), &(PcRowSettings){ 0 });
  g_auto (Image) image = paint_chart (session, chart, PC_ALL_LANES, 100e3, 1);
  g_auto (Image) sharp = paint_chart (session, chart, PC_ALL_LANES, 100e3, 2);

  for (int x = 0; x < WIDTH; x++)
    if (x != 200 && x != 300 && x != 500) /* risers */
      g_assert_cmpint (count_ink (&image, x), ==, x > 200 && x < 300 ? 1 : x < 500 ? 20 : 80);
  g_assert_cmphex (get_pixel (&image, 700, 79), ==, image.palette->series[0]);

  /* At scale 2 the edges are as hard, and the line is as thick. */
  g_assert_cmpint (count_ink (&sharp, 999), ==, 41);
  g_assert_cmpint (count_ink (&sharp, 1002), ==, 161);
  g_assert_cmpint (count_color (&sharp, 1400, image.palette->series[0]), ==, 2);
}

static void
test_running_total (void)
{
  g_autoptr (PcSession) session = sketch_steps (1000 * MS, FALSE);
  g_auto (Image) image =
      paint (session, "event/steps", (PcRowSettings){ .running_total = TRUE }, 50000);

  /* 4000, 8000 and 48000 so far; the line adds a pixel. */
  g_assert_cmpint (count_ink (&image, 250), ==, 8 + 1);
  g_assert_cmpint (count_ink (&image, 499), ==, 16 + 1);
  g_assert_cmpint (count_ink (&image, 999), ==, 96 + 1);
}

static void
test_unknown_is_not_zero (void)
{
  g_autoptr (PcSession) session = sketch_steps (1000 * MS, TRUE);
  g_auto (Image) image = paint (session, "event/steps", (PcRowSettings){ 0 }, 100e3);

  for (int x = 200; x < 300; x++)
    {
      g_assert_cmpint (count_color (&image, x, image.palette->series[0]), ==, 0);
      g_assert_cmpint (count_ink (&image, x), ==, HEIGHT);
      g_assert_cmpint (count_color (&image, x, get_pixel (&image, x, 50)), <, HEIGHT - 10);
    }
  g_assert_cmpint (count_ink (&image, 199), ==, 20);
}

/* A recording ends 1 ns after its last sample, which alone would be a rate of 80 billion. */
static void
test_no_cliff_at_the_end (void)
{
  g_autoptr (PcSession) session = sketch_steps (1000 * MS + 1, FALSE);
  g_autoptr (PcChart) chart =
      pc_chart_new (session, pc_session_find_track (session, "event/steps"), &(PcRowSettings){ 0 });
  PcFrame frame = pc_frame_new (session, pc_session_get_range (session), WIDTH, PC_CLOCK_PERF);
  g_autoptr (PcPlot) plot = pc_plot_new (chart, &frame, PC_ALL_LANES);
  PcLimits limits = { 0 };

  pc_plot_widen_limits (plot, &limits);
  g_assert_cmpfloat (limits.max, >=, 80e3);
  g_assert_cmpfloat (limits.max, <=, 100e3);
}

static void
test_bucket_width (void)
{
  g_autoptr (PcSession) session = sketch_steps (1000 * MS, FALSE);
  PcTrack *track = pc_session_find_track (session, "event/steps");
  g_autoptr (PcChart) chart = pc_chart_new (session, track, &(PcRowSettings){ 0 });
  PcFrame frame = pc_frame_new (session, pc_session_get_range (session), 100, PC_CLOCK_PERF);

  g_assert_cmpint (pc_chart_get_bucket_ns (chart, &frame), ==, 50 * MS);
  frame.fixed_bucket_ns = 30 * MS;
  g_assert_cmpint (pc_chart_get_bucket_ns (chart, &frame), ==, 30 * MS);
  frame.fixed_bucket_ns = 1; /* would be a billion buckets */
  g_assert_cmpint (pc_chart_get_bucket_ns (chart, &frame), ==, 10 * MS);

  frame = pc_frame_new (session, (PcRange){ 0, 1000 }, 100, PC_CLOCK_PERF);
  g_assert_cmpint (pc_chart_get_bucket_ns (chart, &frame), >=, pc_track_get_spacing_ns (track));
  g_assert_cmpint (pc_chart_get_bucket_ns (chart, &frame), <=, 5 * MS);
}

static gint64
get_narrowest_bucket_ns (PcSession *session, const char *id)
{
  g_autoptr (PcChart) chart =
      pc_chart_new (session, pc_session_find_track (session, id), &(PcRowSettings){ 0 });
  PcFrame frame = pc_frame_new (session, (PcRange){ 0, 1000 }, 100, PC_CLOCK_PERF);

  return pc_chart_get_bucket_ns (chart, &frame);
}

static void
test_buckets_fit_the_data (void)
{
  PcSketch *sketch = pc_sketch_new (1070 * MS);
  g_autoptr (PcSession) session = NULL;

  /* A desktop wakes for three samples in each frame of 16.7 ms. */
  pc_sketch_counter (sketch, "frames", NULL);
  for (gint64 i = 0; i < 180; i++)
    pc_sketch_point (sketch, 0, i / 3 * 16667000 + i % 3 * MS, 1000, 0);

  /* Rounds of perf stat -I 100 take a little longer, and some much longer. */
  pc_sketch_counter (sketch, "rounds", NULL);
  for (gint64 i = 0, at_ns = 0; i < 10; i++)
    {
      PcRange round = { at_ns, at_ns + (i % 5 == 0 ? 130 : 101) * MS };

      pc_sketch_spread (sketch, 0, round, 5, 0);
      at_ns = round.end_ns;
    }
  pc_sketch_counter (sketch, "once", NULL);
  pc_sketch_spread (sketch, 0, (PcRange){ 0, 1070 * MS }, 34100, 0);
  session = pc_sketch_finish (sketch);

  g_assert_cmpint (get_narrowest_bucket_ns (session, "frames"), >=, 16667000);
  g_assert_cmpint (get_narrowest_bucket_ns (session, "rounds"), ==, 100 * MS);
  g_assert_cmpint (get_narrowest_bucket_ns (session, "once"), >=, 1000 * MS);
  g_assert_cmpint (get_narrowest_bucket_ns (session, "once"), <=, 1070 * MS);
}

static void
test_level (void)
{
  PcSketch *sketch = pc_sketch_new (1000 * MS);
  g_autoptr (PcSession) session = NULL;
  g_auto (Image) image = { 0 };

  pc_sketch_track (sketch, PC_TRACK_LEVEL, "pt/frequency");
  pc_sketch_point (sketch, 0, 0, 3000, 0);
  pc_sketch_point (sketch, 0, 400 * MS + 10, 800, 0); /* for one nanosecond */
  pc_sketch_point (sketch, 0, 400 * MS + 11, 3000, 0);
  pc_sketch_point (sketch, 0, 600 * MS, PC_VALUE_NONE, 0);
  session = pc_sketch_finish (sketch);
  image = paint (session, "pt/frequency", (PcRowSettings){ 0 }, 4000);

  g_assert_cmpint (count_ink (&image, 399), ==, 2);
  g_assert_cmphex (get_pixel (&image, 399, 75), !=, image.palette->background);
  g_assert_cmphex (get_pixel (&image, 400, 20), !=, image.palette->background);
  g_assert_cmphex (get_pixel (&image, 400, 19), ==, image.palette->background);
  g_assert_cmpint (count_ink (&image, 700), ==, 0);
}

static void
test_states (void)
{
  PcSketch *sketch = pc_sketch_new (1000 * MS);
  PcTrackInfo *info = pc_sketch_track (sketch, PC_TRACK_STATE, "pt/cstate");
  const PcPalette *palette = pc_palette_get (FALSE, FALSE);
  PcColor shallow = palette->sleep[0], deep = palette->sleep[PC_N_SLEEP_COLORS - 1];
  g_autoptr (PcSession) session = NULL;
  g_auto (Image) image = { 0 };

  pc_track_info_add_state (info, "C6", 6);
  pc_track_info_add_state (info, "C0", 0);
  pc_track_info_add_state (info, "C1", 1);
  pc_sketch_point (sketch, 0, 0, 1, 0);
  pc_sketch_point (sketch, 0, 100 * MS + 10, 2, 0); /* for one nanosecond */
  pc_sketch_point (sketch, 0, 100 * MS + 11, 1, 0);
  for (gint64 ms = 300; ms < 400; ms++) /* asleep for three quarters of each pixel */
    {
      pc_sketch_point (sketch, 0, ms * MS, 0, 0);
      pc_sketch_point (sketch, 0, ms * MS + 3 * MS / 4, 1, 0);
    }
  pc_sketch_point (sketch, 0, 800 * MS, PC_VALUE_NONE, 0);
  session = pc_sketch_finish (sketch);
  image = paint (session, "pt/cstate", (PcRowSettings){ 0 }, 1);

  g_assert_cmpint (count_color (&image, 99, palette->running), ==, HEIGHT);
  g_assert_cmpint (count_color (&image, 100, shallow), ==, 2);
  g_assert_cmpint (count_color (&image, 350, deep), ==, 75);
  g_assert_cmpint (count_color (&image, 350, palette->running), ==, 25);
  g_assert_cmphex (get_pixel (&image, 350, 0), ==, palette->running);
  g_assert_cmpint (count_ink (&image, 900), ==, 0);
}

static void
test_marks (void)
{
  PcSketch *sketch = pc_sketch_new (1000 * MS);
  g_autoptr (PcSession) session = NULL;
  g_auto (Image) few = { 0 };
  g_auto (Image) many = { 0 };

  pc_sketch_track (sketch, PC_TRACK_MARK, "pt/few");
  pc_sketch_point (sketch, 0, 250 * MS, 0, 0);
  pc_sketch_point (sketch, 1, 1000 * MS - 1, 0, 0);
  pc_sketch_track (sketch, PC_TRACK_MARK, "pt/many");
  for (gint64 time_ns = 0; time_ns < 500 * MS; time_ns += MS / 4)
    pc_sketch_point (sketch, 0, time_ns, 0, 0);
  session = pc_sketch_finish (sketch);
  few = paint (session, "pt/few", (PcRowSettings){ 0 }, 1);
  many = paint (session, "pt/many", (PcRowSettings){ 0 }, 10000);

  for (int x = 0; x < WIDTH; x++)
    g_assert_cmpint (count_ink (&few, x), ==, x == 250 || x == 251 || x >= 998 ? HEIGHT : 0);
  g_assert_cmpint (count_ink (&many, 252), ==, 40);
}

/* In the first second "make" takes 1 M cycles, and throughout "worker" 2 × 2 M a second. */
static void
test_stack_by_process (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 2000);
  PcTrack *track = pc_session_find_track (session, "event/cycles");
  g_autoptr (PcChart) chart = pc_chart_new (
      session, track, &(PcRowSettings){ .by_process = TRUE, .lanes = PC_LANES_SHOWN });
  g_auto (Image) all = { 0 };
  g_auto (Image) lane = { 0 };

  chart->processes = pc_chart_split (session, track, PC_BY_PROCESS, NULL);
  all = paint_chart (session, chart, PC_ALL_LANES, 10e6, 1);
  lane = paint_chart (session, chart, 0, 10e6, 1);

  g_assert_cmpint (count_color (&all, 250, all.palette->series[0]), ==, 40);
  g_assert_cmpint (count_color (&all, 250, all.palette->series[1]), ==, 10);
  g_assert_cmphex (get_pixel (&all, 250, 45), ==, all.palette->series[1]);
  g_assert_cmpint (count_ink (&all, 750), ==, 40);
  g_assert_cmpint (count_color (&lane, 250, all.palette->series[1]), ==, 10);
  g_assert_cmpint (count_ink (&lane, 250), ==, 10);
}

static void
test_baseline_is_shifted (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 500);
  g_autoptr (PcSession) before = pc_sketch_build_run ("worker", 200, 3000);
  g_autoptr (PcDocument) document = pc_document_new (session);
  g_autoptr (PcRow) row = pc_row_new ("event/cycles");
  g_autoptr (PcChart) chart = NULL;
  g_auto (Image) image = { 0 };

  pc_document_set_baseline (document, before);
  pc_document_set_baseline_offset_ns (document, 400 * MS);
  while (pc_document_get_busy (document))
    g_main_context_iteration (NULL, TRUE);
  chart = pc_chart_new_for_row (document, row);
  image = paint_chart (session, chart, PC_ALL_LANES, 10e6, 1);

  /* Its drop from 7 M to 6 M a second now lies at 1.4 s. */
  g_assert_cmpint (count_color (&image, 195, image.palette->baseline), ==, 0);
  g_assert_cmphex (get_pixel (&image, 205, 69), ==, image.palette->baseline);
  g_assert_cmphex (get_pixel (&image, 695, 69), ==, image.palette->baseline);
  g_assert_cmphex (get_pixel (&image, 705, 59), ==, image.palette->baseline);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paint/rate", test_rate);
  g_test_add_func ("/paint/running-total", test_running_total);
  g_test_add_func ("/paint/unknown-is-not-zero", test_unknown_is_not_zero);
  g_test_add_func ("/paint/no-cliff-at-the-end", test_no_cliff_at_the_end);
  g_test_add_func ("/paint/bucket-width", test_bucket_width);
  g_test_add_func ("/paint/buckets-fit-the-data", test_buckets_fit_the_data);
  g_test_add_func ("/paint/level", test_level);
  g_test_add_func ("/paint/states", test_states);
  g_test_add_func ("/paint/marks", test_marks);
  g_test_add_func ("/paint/stack-by-process", test_stack_by_process);
  g_test_add_func ("/paint/baseline-is-shifted", test_baseline_is_shifted);
  return g_test_run ();
}
