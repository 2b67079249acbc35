#include "config.h"

#include "chart/pc-picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "chart/pc-sheet.h"

#define DEFAULT_WIDTH 1200
#define MIN_WIDTH 320

/* cairo's limit, and one that keeps an image within 400 MB. */
#define MAX_IMAGE_SIDE 32767
#define MAX_IMAGE_PIXELS 100e6

struct _PcPicture
{
  PcSheet sheet;
  gboolean dark;
  gboolean has_own_width;
};

static PcPicture *
start_picture (PcSession *session, PcRange range, PcClock clock, guint width)
{
  PcPicture *self = g_new0 (PcPicture, 1);

  self->has_own_width = width > 0;
  pc_sheet_init (&self->sheet, session, range, clock,
                 width > 0 ? (int) CLAMP (width, MIN_WIDTH, MAX_IMAGE_SIDE) : DEFAULT_WIDTH);
  return self;
}

PcPicture *
pc_picture_new (PcSession *session, GPtrArray *tracks, PcRange range,
                const PcPictureOptions *options)
{
  PcPicture *self = start_picture (session, range, PC_CLOCK_SINCE_START, options->width);
  PcRowSettings settings = { .lanes = options->per_cpu ? PC_LANES_SHOWN : PC_LANES_DEFAULT };

  self->dark = options->dark;
  self->sheet.frame.fixed_bucket_ns = options->bucket_ns;
  self->sheet.title = g_strdup (options->title);
  for (guint i = 0; i < tracks->len; i++)
    g_ptr_array_add (self->sheet.charts,
                     pc_chart_new (session, g_ptr_array_index (tracks, i), &settings));
  return self;
}

PcPicture *
pc_picture_new_for_document (PcDocument *document, PcRange range)
{
  PcViewport *viewport = pc_document_get_viewport (document);
  PcRows *rows = pc_document_get_rows (document);
  PcPicture *self = start_picture (pc_document_get_session (document), range,
                                   pc_viewport_get_clock (viewport), 0);

  self->sheet.frame.fixed_bucket_ns = pc_viewport_get_fixed_bucket_ns (viewport);
  if (pc_range_length (range) == pc_range_length (pc_viewport_get_visible (viewport)))
    self->sheet.frame.zoom_bucket_ns = pc_viewport_get_bucket_ns (viewport);
  g_set_object (&self->sheet.baseline, pc_document_get_baseline (document));
  self->sheet.baseline_offset_ns = pc_document_get_baseline_offset_ns (document);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (rows)); i++)
    {
      PcChart *chart = pc_chart_new_for_row (document, pc_rows_get (rows, i));

      if (chart != NULL)
        g_ptr_array_add (self->sheet.charts, chart);
    }
  return self;
}

void
pc_picture_free (PcPicture *self)
{
  pc_sheet_clear (&self->sheet);
  g_free (self);
}

static void
split_tracks (PcSheet *sheet, GCancellable *cancellable)
{
  for (guint i = 0; i < sheet->charts->len; i++)
    {
      PcChart *chart = g_ptr_array_index (sheet->charts, i);

      if (chart->processes == NULL && pc_chart_needs_split (chart, PC_BY_PROCESS))
        chart->processes =
            pc_chart_split (sheet->session, chart->track, PC_BY_PROCESS, cancellable);
      if (chart->threads == NULL && pc_chart_needs_split (chart, PC_BY_THREAD))
        chart->threads = pc_chart_split (sheet->session, chart->track, PC_BY_THREAD, cancellable);
    }
}

/* Unhinted, so that text measures the same in every format. */
static PangoContext *
create_pango_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_from_string ("sans-serif 15px");
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_context_set_font_description (context, font);
  cairo_font_options_destroy (options);
  pango_font_description_free (font);
  return context;
}

static cairo_status_t
append_bytes (void *output, const unsigned char *bytes, unsigned int size)
{
  g_string_append_len (output, (const char *) bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean
fits_image (int width, int height, int scale)
{
  return MAX (width, height) <= MAX_IMAGE_SIDE / scale
         && (double) width * height * scale * scale <= MAX_IMAGE_PIXELS;
}

static cairo_surface_t *
create_surface (PcPictureFormat format, int width, int height, int scale, GString *output)
{
  cairo_surface_t *surface;

  if (format == PC_PICTURE_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * scale, height * scale);
  if (format == PC_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, output, width, height);
  surface = cairo_svg_surface_create_for_stream (append_bytes, output, width, height);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

static gboolean
render (PcPicture *self, PcPictureFormat format, PangoContext *pango, GString *output,
        GCancellable *cancellable, GError **error)
{
  const PcPalette *palette = pc_palette_get (self->dark, FALSE);
  g_autoptr (PcCanvas) ruler = pc_canvas_new (NULL, 1, palette, pango);
  g_autoptr (GString) svg_text = g_string_new (NULL);
  int width = self->sheet.width, height = pc_sheet_measure (&self->sheet, ruler);
  int scale =
      format != PC_PICTURE_PNG || (!self->has_own_width && fits_image (width, height, 2)) ? 2 : 1;
  cairo_surface_t *surface;
  cairo_status_t status;
  PcCanvas *canvas;

  if (format == PC_PICTURE_PNG && !fits_image (width, height, 1))
    {
      g_set_error (
          error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
          _("At %d × %d pixels the picture is too large for PNG. Choose fewer tracks or CPUs, or write SVG or PDF."),
             width, height);
      return FALSE;
    }

  surface = create_surface (format, width, height, scale, output);
  canvas = pc_canvas_new (surface, scale, palette, pango);
  canvas->svg_text = format == PC_PICTURE_SVG ? svg_text : NULL;
  pc_sheet_paint (&self->sheet, canvas, cancellable);
  pc_canvas_free (canvas);
  status = format == PC_PICTURE_PNG && !g_cancellable_is_cancelled (cancellable)
               ? cairo_surface_write_to_png_stream (surface, append_bytes, output)
               : CAIRO_STATUS_SUCCESS;
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   _("The picture could not be drawn: %s"), cairo_status_to_string (status));
      return FALSE;
    }
  if (format == PC_PICTURE_SVG)
    g_string_insert (output, g_strrstr (output->str, "</svg>") - output->str, svg_text->str);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
pc_picture_write (PcPicture *self, PcPictureFormat format, GOutputStream *stream,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  PangoContext *pango = create_pango_context ();
  gboolean is_drawn;

  split_tracks (&self->sheet, cancellable);
  is_drawn = render (self, format, pango, output, cancellable, error);
  g_object_unref (pango);
  return is_drawn
         && g_output_stream_write_all (stream, output->str, output->len, NULL, cancellable, error);
}
