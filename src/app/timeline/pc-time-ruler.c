#include "config.h"

#include "app/timeline/pc-time-ruler.h"

#include <glib/gi18n.h>

#include "chart/pc-ruler.h"
#include "model/pc-units.h"

struct _PcTimeRuler
{
  GtkWidget parent_instance;
  PcDocument *document;
  PcCachedImage image;
};

G_DEFINE_FINAL_TYPE (PcTimeRuler, pc_time_ruler, GTK_TYPE_WIDGET)

static void
paint (GtkWidget *widget, PcCanvas *canvas)
{
  PcFrame frame = pc_scene_get_frame (PC_TIME_RULER (widget)->document, widget);

  pc_ruler_paint (&frame, canvas, (PcBox){ PC_AXIS_WIDTH, 0, frame.width, PC_RULER_HEIGHT - 1 },
                  TRUE);
}

static char *
describe_scope (PcDocument *document)
{
  PcViewport *viewport = pc_document_get_viewport (document);
  g_autofree char *length = pc_format_duration (pc_range_length (pc_scene_get_scope (document)));

  if (pc_viewport_get_cursor_ns (viewport) != PC_TIME_NONE)
    return g_strdup (_("At the crosshair"));
  if (pc_viewport_has_selection (viewport))
    return g_strdup_printf (_("Over the %s selected"), length);
  return g_strdup_printf (_("Over the %s in view"), length);
}

static void
pc_time_ruler_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PcTimeRuler *self = PC_TIME_RULER (widget);
  const PcPalette *palette = pc_style_get_palette ();
  g_autofree char *scope = describe_scope (self->document);
  g_autoptr (PangoLayout) layout = pc_scene_create_layout (widget, scope, FALSE);
  int width = gtk_widget_get_width (widget), text_height;
  int left = pc_scene_get_header_width (widget);

  pc_cached_image_snapshot (&self->image, widget, snapshot,
                            (PcBox){ left, 0, width - left, PC_RULER_HEIGHT }, paint);
  pango_layout_set_width (layout, (left + 16) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, NULL, &text_height);
  pc_snapshot_text (snapshot, layout, 16, (PC_RULER_HEIGHT - text_height) / 2 - 1,
                    palette->dim_text);
  pc_snapshot_fill (snapshot, (PcBox){ 0, PC_RULER_HEIGHT - 1, width, 1 }, palette->border);
}

static void
repaint (PcTimeRuler *self)
{
  pc_cached_image_clear (&self->image);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
pc_time_ruler_finalize (GObject *object)
{
  PcTimeRuler *self = PC_TIME_RULER (object);

  pc_cached_image_clear (&self->image);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_time_ruler_parent_class)->finalize (object);
}

static void
pc_time_ruler_class_init (PcTimeRulerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_time_ruler_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pc_time_ruler_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pc_time_ruler_init (PcTimeRuler *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, PC_RULER_HEIGHT);
  pc_style_follow (GTK_WIDGET (self));
}

void
pc_time_ruler_set_document (PcTimeRuler *self, PcDocument *document)
{
  PcViewport *viewport = pc_document_get_viewport (document);

  self->document = g_object_ref (document);
  pc_scene_watch (self, document, "notify::session", G_CALLBACK (repaint));
  pc_scene_watch (self, viewport, "visible-changed", G_CALLBACK (repaint));
  pc_scene_watch (self, viewport, "selection-changed", G_CALLBACK (gtk_widget_queue_draw));
  pc_scene_watch (self, viewport, "cursor-changed", G_CALLBACK (gtk_widget_queue_draw));
}
