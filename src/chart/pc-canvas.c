#include "config.h"

#include "chart/pc-canvas.h"

#include <math.h>

#define HATCH_PERIOD 6

static void
set_color (PcCanvas *self, PcColor color)
{
  cairo_set_source_rgba (self->cr, pc_color_get_channel (color, 2), pc_color_get_channel (color, 1),
                         pc_color_get_channel (color, 0), pc_color_get_channel (color, 3));
}

static gboolean
is_image (PcCanvas *self)
{
  return cairo_surface_get_type (cairo_get_target (self->cr)) == CAIRO_SURFACE_TYPE_IMAGE;
}

PcCanvas *
pc_canvas_new (cairo_surface_t *surface, int scale, const PcPalette *palette, PangoContext *pango)
{
  PcCanvas *self = g_new0 (PcCanvas, 1);

  self->palette = palette;
  self->scale = scale;
  self->pango = g_object_ref (pango);
  for (int i = 0; i < PC_N_TEXT_SIZES; i++)
    self->layouts[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  if (surface == NULL)
    return self;

  if (cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE)
    cairo_surface_set_device_scale (surface, scale, scale);
  self->cr = cairo_create (surface);
  set_color (self, palette->background);
  cairo_paint (self->cr);
  return self;
}

void
pc_canvas_free (PcCanvas *self)
{
  for (int i = 0; i < PC_N_TEXT_SIZES; i++)
    g_hash_table_unref (self->layouts[i]);
  g_clear_pointer (&self->cr, cairo_destroy);
  g_object_unref (self->pango);
  g_free (self);
}

void
pc_canvas_fill_box (PcCanvas *self, PcBox box, PcColor color)
{
  PcBar bar = { 0, box.width * self->scale, 0, box.height * self->scale };

  pc_canvas_fill_bars (self, box, &bar, 1, color);
}

/* FALSE if nothing is left. */
static inline gboolean
clip_bar (PcBar *bar, PcBar limits)
{
  bar->left = MAX (bar->left, limits.left);
  bar->right = MIN (bar->right, limits.right);
  bar->top = MAX (bar->top, limits.top);
  bar->bottom = MIN (bar->bottom, limits.bottom);
  return bar->left < bar->right && bar->top < bar->bottom;
}

/* Over an opaque pixel, two channels at a time. */
static inline guint32
blend (guint32 under, PcColor color)
{
  guint32 alpha = color >> 24;
  guint32 red_blue = ((color & 0xff00ff) * alpha + (under & 0xff00ff) * (256 - alpha)) >> 8;
  guint32 green = ((color & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >> 8;

  return 0xff000000 | (red_blue & 0xff00ff) | (green & 0xff00);
}

static inline void
write_bar (guint32 *pixels, gssize stride, PcBar bar, PcColor color)
{
  guint32 *row = pixels + bar.top * stride;
  const guint32 *end = pixels + bar.bottom * stride;

  if (color >> 24 != 0xff)
    for (; row < end; row += stride)
      for (int x = bar.left; x < bar.right; x++)
        row[x] = blend (row[x], color);
  else if (bar.right - bar.left == 1)
    for (; row < end; row += stride)
      row[bar.left] = color;
  else
    for (; row < end; row += stride)
      for (int x = bar.left; x < bar.right; x++)
        row[x] = color;
}

static void
write_hatch (guint32 *pixels, gssize stride, PcBar bar, PcColor color, int scale)
{
  int period = HATCH_PERIOD * scale;

  for (int y = bar.top; y < bar.bottom; y++)
    for (int stripe = bar.left - (bar.left + y) % period; stripe < bar.right; stripe += period)
      for (int x = MAX (stripe, bar.left); x < MIN (stripe + scale, bar.right); x++)
        pixels[y * stride + x] = blend (pixels[y * stride + x], color);
}

static void
write_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars, PcColor color,
            gboolean hatched)
{
  cairo_surface_t *image = cairo_get_target (self->cr);
  guint32 *pixels = (guint32 *) (gpointer) cairo_image_surface_get_data (image);
  gssize stride = cairo_image_surface_get_stride (image) / 4;
  int x = box.x * self->scale, y = box.y * self->scale;
  PcBar limits = { x, x + box.width * self->scale, y, y + box.height * self->scale };

  if (pixels == NULL
      || !clip_bar (&limits, (PcBar){ 0, cairo_image_surface_get_width (image), 0,
                                      cairo_image_surface_get_height (image) }))
    return;

  cairo_surface_flush (image);
  for (guint i = 0; i < n_bars; i++)
    {
      PcBar bar = { bars[i].left + x, bars[i].right + x, bars[i].top + y, bars[i].bottom + y };

      if (!clip_bar (&bar, limits))
        continue;
      if (hatched)
        write_hatch (pixels, stride, bar, color, self->scale);
      else
        write_bar (pixels, stride, bar, color);
    }
  cairo_surface_mark_dirty (image);
}

/* Along the tops and back along the bottoms. */
static void
outline_run (cairo_t *cr, GArray *run)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < run->len; i++)
    {
      const PcBar *bar = &g_array_index (run, PcBar, i);

      cairo_line_to (cr, bar->left, bar->top);
      cairo_line_to (cr, bar->right, bar->top);
    }
  for (guint i = run->len; i-- > 0;)
    {
      const PcBar *bar = &g_array_index (run, PcBar, i);

      cairo_line_to (cr, bar->right, bar->bottom);
      cairo_line_to (cr, bar->left, bar->bottom);
    }
  cairo_close_path (cr);
  g_array_set_size (run, 0);
}

/* Bars that touch share one outline, since viewers show seams between separate ones. */
static void
outline_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars)
{
  g_autoptr (GArray) run = g_array_new (FALSE, FALSE, sizeof (PcBar));
  PcBar limits = { 0, box.width * self->scale, 0, box.height * self->scale };

  cairo_save (self->cr);
  cairo_translate (self->cr, box.x, box.y);
  cairo_scale (self->cr, 1.0 / self->scale, 1.0 / self->scale);
  for (guint i = 0; i < n_bars; i++)
    {
      PcBar bar = bars[i];

      if (!clip_bar (&bar, limits))
        continue;
      if (run->len > 0 && g_array_index (run, PcBar, run->len - 1).right != bar.left)
        outline_run (self->cr, run);
      g_array_append_val (run, bar);
    }
  if (run->len > 0)
    outline_run (self->cr, run);
  cairo_restore (self->cr);
}

void
pc_canvas_fill_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars, PcColor color)
{
  if (is_image (self))
    {
      write_bars (self, box, bars, n_bars, color, FALSE);
      return;
    }
  outline_bars (self, box, bars, n_bars);
  set_color (self, color);
  cairo_fill (self->cr);
}

void
pc_canvas_hatch_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars)
{
  if (n_bars == 0)
    return;
  pc_canvas_fill_bars (self, box, bars, n_bars, pc_color_with_alpha (self->palette->dim_text, 0.2));
  if (is_image (self))
    {
      write_bars (self, box, bars, n_bars, self->palette->hatch, TRUE);
      return;
    }
  cairo_save (self->cr);
  outline_bars (self, box, bars, n_bars);
  cairo_clip (self->cr);
  for (int x = box.x; x < box.x + box.width + box.height; x += HATCH_PERIOD)
    {
      cairo_move_to (self->cr, x, box.y);
      cairo_rel_line_to (self->cr, -box.height, box.height);
    }
  set_color (self, self->palette->hatch);
  cairo_set_line_width (self->cr, 0.7);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

/* Kept, because lanes repeat the same few labels hundreds of times. */
static PangoLayout *
get_layout (PcCanvas *self, const char *text, PcTextSize size, int max_width)
{
  static const double factors[PC_N_TEXT_SIZES] = { 0.8, 0.95, 1.25 };
  PangoLayout *layout = g_hash_table_lookup (self->layouts[size], text);

  if (layout == NULL)
    {
      PangoFontDescription *font =
          pango_font_description_copy (pango_context_get_font_description (self->pango));
      double font_size = pango_font_description_get_size (font) * factors[size];

      if (pango_font_description_get_size_is_absolute (font))
        pango_font_description_set_absolute_size (font, font_size);
      else
        pango_font_description_set_size (font, (int) font_size);
      if (size != PC_TEXT_SMALL)
        pango_font_description_set_weight (font, PANGO_WEIGHT_BOLD);
      layout = pango_layout_new (self->pango);
      pango_layout_set_font_description (layout, font);
      pango_layout_set_single_paragraph_mode (layout, TRUE);
      pango_layout_set_auto_dir (layout, FALSE);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_text (layout, text, -1);
      pango_font_description_free (font);
      g_hash_table_insert (self->layouts[size], g_strdup (text), layout);
    }
  pango_layout_set_width (layout, max_width > 0 ? max_width * PANGO_SCALE : -1);
  return layout;
}

int
pc_canvas_measure_text (PcCanvas *self, const char *text, PcTextSize size)
{
  int width;

  pango_layout_get_pixel_size (get_layout (self, text, size, 0), &width, NULL);
  return width;
}

/* cairo would write the glyphs' outlines, which nobody can search or edit. The length holds the
 * text in its place where the viewer has another font. */
static void
append_svg_text (PcCanvas *self, PangoLayout *layout, PcBox box, PcColor color)
{
  const PangoFontDescription *font = pango_layout_get_font_description (layout);
  g_autofree char *element = g_markup_printf_escaped (
      "<text x=\"%d\" y=\"%d\" textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\" "
      "font-family=\"%s\" font-size=\"%d\" font-weight=\"%d\" fill=\"#%06x\">%s</text>\n",
      box.x, box.y + PANGO_PIXELS (pango_layout_get_baseline (layout)), box.width,
      pango_font_description_get_family (font),
      PANGO_PIXELS (pango_font_description_get_size (font)),
      (int) pango_font_description_get_weight (font), color & 0xffffff,
      pango_layout_get_text (layout));

  g_string_append (self->svg_text, element);
}

int
pc_canvas_draw_text (PcCanvas *self, const char *text, double x, double y, PcTextStyle style)
{
  PangoLayout *layout = get_layout (self, text, style.size, style.max_width);
  PcBox box;

  pango_layout_get_pixel_size (layout, &box.width, &box.height);
  box.x = (int) lround (x - box.width * style.x_align);
  box.y = (int) lround (y - box.height / 2.0);
  if (self->svg_text != NULL && !pango_layout_is_ellipsized (layout))
    {
      append_svg_text (self, layout, box, style.color);
      return box.width;
    }
  set_color (self, style.color);
  cairo_move_to (self->cr, box.x, box.y);
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
  return box.width;
}
