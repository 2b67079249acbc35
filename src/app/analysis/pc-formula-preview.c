#include "config.h"

#include "app/analysis/pc-formula-preview.h"

#include <glib/gi18n.h>

#include "chart/pc-plot.h"
#include "chart/pc-ruler.h"

#define AXIS_WIDTH 64
#define RULER_HEIGHT 24
#define MARGIN 14

struct _PcFormulaPreview
{
  GtkWidget parent_instance;
  PcSession *session;
  PcTrack *track;
};

G_DEFINE_FINAL_TYPE (PcFormulaPreview, pc_formula_preview, GTK_TYPE_WIDGET)

static void
paint (PcFormulaPreview *self, PcCanvas *canvas, int width, int height)
{
  PcBox plot = { AXIS_WIDTH, MARGIN, MAX (width - AXIS_WIDTH - MARGIN, 1),
                 MAX (height - MARGIN - RULER_HEIGHT, 1) };
  g_autoptr (PcChart) chart = NULL;
  PcFrame frame;

  if (self->track == NULL)
    {
      pc_canvas_draw_text (canvas, _("The curve appears here once the formula is complete."),
                                      width / 2.0, height / 2.0,
                                      (PcTextStyle){ .color = canvas->palette->dim_text,
                                                     .x_align = 0.5,
                                                     .max_width = width });
      return;
    }

  chart = pc_chart_new (self->session, self->track, &(PcRowSettings){ 0 });
  frame = pc_frame_new (self->session, pc_session_get_range (self->session), plot.width,
                        PC_CLOCK_SINCE_START);
  pc_plot_paint_whole (chart, &frame, canvas, plot);
  if (pc_frame_has_duration (&frame))
    pc_ruler_paint (&frame, canvas,
                    (PcBox){ plot.x, plot.y + plot.height, plot.width, RULER_HEIGHT }, FALSE);
}

static void
pc_formula_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  const PcPalette *palette = pc_palette_get (adw_style_manager_get_dark (style),
                                             adw_style_manager_get_high_contrast (style));
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale, height * scale);
  PcCanvas *canvas = pc_canvas_new (image, scale, palette, gtk_widget_get_pango_context (widget));
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));

  paint (PC_FORMULA_PREVIEW (widget), canvas, width, height);
  pc_canvas_free (canvas);

  cairo_surface_set_device_scale (image, scale, scale);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
}

static void
pc_formula_preview_finalize (GObject *object)
{
  g_clear_object (&PC_FORMULA_PREVIEW (object)->session);
  G_OBJECT_CLASS (pc_formula_preview_parent_class)->finalize (object);
}

static void
pc_formula_preview_class_init (PcFormulaPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_formula_preview_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pc_formula_preview_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pc_formula_preview_init (PcFormulaPreview *self)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void
pc_formula_preview_set_track (PcFormulaPreview *self, PcSession *session, PcTrack *track)
{
  g_set_object (&self->session, session);
  self->track = track;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
