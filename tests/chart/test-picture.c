#include "config.h"

#include <cairo.h>

#include "chart/pc-picture.h"
#include "model/pc-sketch.h"

#define HOSTILE_NAME "<b>&\"x\""

static char *
write_picture (PcPicture *picture, PcPictureFormat format, const char *name)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  g_autoptr (GError) error = NULL;

  pc_picture_write (picture, format, stream, NULL, &error);
  g_assert_no_error (error);
  return pc_test_write_bytes (g_memory_output_stream_get_data (memory),
                              g_memory_output_stream_get_data_size (memory), name);
}

static PcPicture *
picture_cycles (PcSession *session, guint n_copies, PcPictureOptions options)
{
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();

  for (guint i = 0; i < n_copies; i++)
    g_ptr_array_add (tracks, pc_session_find_track (session, "event/cycles"));
  return pc_picture_new (session, tracks, pc_session_get_range (session), &options);
}

static int
measure_png (PcSession *session, PcPictureOptions options, int width, guint32 background)
{
  g_autoptr (PcPicture) picture = picture_cycles (session, 1, options);
  g_autofree char *path = write_picture (picture, PC_PICTURE_PNG, "chart.png");
  cairo_surface_t *image = cairo_image_surface_create_from_png (path);
  int height = cairo_image_surface_get_height (image);

  g_assert_cmpint (cairo_image_surface_get_width (image), ==, width);
  g_assert_cmphex (*(guint32 *) (gpointer) cairo_image_surface_get_data (image) & 0xffffff, ==,
                   background);
  cairo_surface_destroy (image);
  return height;
}

static void
test_png (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 2000);
  int height = measure_png (session, (PcPictureOptions){ .width = 800 }, 800, 0xffffff);

  g_assert_cmpint (measure_png (session, (PcPictureOptions){ .dark = TRUE }, 2400, 0x1e1e1e), ==,
                   2 * height);
}

static void
test_pdf (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 2000);
  g_autoptr (PcPicture) picture = picture_cycles (session, 1, (PcPictureOptions){ 0 });
  g_autofree char *path = write_picture (picture, PC_PICTURE_PDF, "chart.pdf");
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_true (g_str_has_prefix (bytes, "%PDF-"));
  g_assert_cmpstr (bytes + size - 6, ==, "%%EOF\n");
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer texts,
         GError **error)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), "text") == 0)
    g_hash_table_add (texts, g_strndup (text, length));
}

/* The picture is well-formed SVG, and has each of `expected` as a text element. */
static void
assert_svg_texts (PcPicture *picture, const char *const *expected)
{
  static const GMarkupParser parser = { .text = on_text };
  g_autoptr (GHashTable) texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);
  g_autofree char *path = write_picture (picture, PC_PICTURE_SVG, "chart.svg");
  g_autofree char *svg = NULL;

  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  for (; *expected != NULL; expected++)
    if (!g_hash_table_contains (texts, *expected))
      g_test_fail_printf ("The picture lacks the text “%s”", *expected);
}

static void
test_svg (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 2000);
  g_autoptr (PcPicture) picture = picture_cycles (
      session, 1, (PcPictureOptions){ .per_cpu = TRUE, .title = HOSTILE_NAME "\033\xff" });

  assert_svg_texts (picture, (const char *[]){ (HOSTILE_NAME "\\x1b\\xff"), "4 M/s", "1.0 s",
                                               "CPU 0", "CPU 2", "Time since start", NULL });
}

static void
test_document (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run (HOSTILE_NAME, 200, 2000);
  g_autoptr (PcDocument) document = pc_document_new (session);
  g_autoptr (PcPicture) picture = NULL;

  pc_document_set_baseline (document, session);
  while (pc_document_get_busy (document))
    g_main_context_iteration (NULL, TRUE);
  pc_rows_set_shown (pc_document_get_rows (document), "event/cycles", TRUE);
  pc_row_set_settings (pc_rows_find (pc_document_get_rows (document), "event/cycles", NULL),
                       &(PcRowSettings){ .by_process = TRUE });
  pc_viewport_set_clock (pc_document_get_viewport (document), PC_CLOCK_PERF);
  pc_viewport_set_bucket_ns (pc_document_get_viewport (document), 20000000);
  picture = pc_picture_new_for_document (document, pc_session_get_range (session));
  g_clear_object (&document);

  assert_svg_texts (picture,
                    (const char *[]){ (HOSTILE_NAME " (200)"), "make (100)", "Baseline",
                                      "Time on perf’s clock",
                                      "4.50 M/s · total 9.00 M · buckets of 20 ms", NULL });
}

static void
test_refusals (void)
{
  g_autoptr (PcSession) session = pc_sketch_build_run ("worker", 200, 2000);
  g_autoptr (PcPicture) tall = picture_cycles (session, 300, (PcPictureOptions){ 0 });
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_false (pc_picture_write (tall, PC_PICTURE_PNG, stream, NULL, &error));
  g_assert_nonnull (strstr (error->message, "too large for PNG"));
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_false (pc_picture_write (tall, PC_PICTURE_SVG, stream, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (stream)), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/picture/png", test_png);
  g_test_add_func ("/picture/pdf", test_pdf);
  g_test_add_func ("/picture/svg", test_svg);
  g_test_add_func ("/picture/document", test_document);
  g_test_add_func ("/picture/refusals", test_refusals);
  return g_test_run ();
}
