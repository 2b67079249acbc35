#include "config.h"

#include "app/timeline/pc-scene.h"

PcFrame
pc_scene_get_frame (PcDocument *document, GtkWidget *widget)
{
  PcViewport *viewport = pc_document_get_viewport (document);
  PcFrame frame = pc_frame_new (
      pc_document_get_session (document), pc_viewport_get_visible (viewport),
      gtk_widget_get_width (widget) - pc_scene_get_plot_left (widget) - PC_PLOT_MARGIN,
      pc_viewport_get_clock (viewport));

  frame.fixed_bucket_ns = pc_viewport_get_fixed_bucket_ns (viewport);
  return frame;
}

PcRange
pc_scene_get_scope (PcDocument *document)
{
  PcViewport *viewport = pc_document_get_viewport (document);

  return pc_viewport_has_selection (viewport) ? pc_viewport_get_selection (viewport)
                                              : pc_viewport_get_visible (viewport);
}

void
pc_scene_watch (gpointer self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED);
}

static GdkRGBA
to_rgba (PcColor color)
{
  return (GdkRGBA){ pc_color_get_channel (color, 2), pc_color_get_channel (color, 1),
                    pc_color_get_channel (color, 0), pc_color_get_channel (color, 3) };
}

void
pc_snapshot_fill (GtkSnapshot *snapshot, PcBox box, PcColor color)
{
  GdkRGBA rgba = to_rgba (color);

  if (box.width > 0 && box.height > 0)
    gtk_snapshot_append_color (snapshot, &rgba,
                               &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height));
}

void
pc_snapshot_fill_rounded (GtkSnapshot *snapshot, PcBox box, float radius, PcColor color)
{
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (
      &outline, &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height), radius);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  pc_snapshot_fill (snapshot, box, color);
  gtk_snapshot_pop (snapshot);
}

PangoLayout *
pc_scene_create_layout (GtkWidget *widget, const char *text, gboolean bold)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, text);
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (0.85));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_attr_list_unref (attributes);
  return layout;
}

void
pc_snapshot_text (GtkSnapshot *snapshot, PangoLayout *layout, int x, int y, PcColor color)
{
  GdkRGBA rgba = to_rgba (color);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
}
