#include "config.h"

#include "app/pc-painting.h"

#include <string.h>

const PcPalette *
pc_style_get_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return pc_palette_get (adw_style_manager_get_dark (style),
                         adw_style_manager_get_high_contrast (style));
}

void
pc_style_follow (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

static GdkTexture *
paint_texture (const PcCachedImage *self, GtkWidget *widget, PcPaintFunc paint)
{
  int width = self->box.width * self->scale, height = self->box.height * self->scale;
  gsize stride = (gsize) width * 4;
  guchar *pixels = g_malloc (stride * height);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, stride * height);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32,
                                                                  width, height, (int) stride);
  PcCanvas *canvas =
      pc_canvas_new (surface, self->scale, self->palette, gtk_widget_get_pango_context (widget));

  paint (widget, canvas);
  pc_canvas_free (canvas);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

void
pc_cached_image_snapshot (PcCachedImage *self, GtkWidget *widget, GtkSnapshot *snapshot, PcBox box,
                          PcPaintFunc paint)
{
  PcCachedImage wanted = { NULL, box, gtk_widget_get_scale_factor (widget), pc_style_get_palette (),
                           pango_context_get_serial (gtk_widget_get_pango_context (widget)) };

  if (box.width <= 0 || box.height <= 0)
    return;
  if (self->texture == NULL || memcmp (&self->box, &box, sizeof box) != 0
      || self->scale != wanted.scale || self->palette != wanted.palette
      || self->font_serial != wanted.font_serial)
    {
      pc_cached_image_clear (self);
      *self = wanted;
      self->texture = paint_texture (self, widget, paint);
    }
  gtk_snapshot_append_texture (snapshot, self->texture,
                               &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height));
}

void
pc_cached_image_clear (PcCachedImage *self)
{
  g_clear_object (&self->texture);
}
