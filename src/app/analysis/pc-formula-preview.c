#include "config.h"

#include "app/analysis/pc-formula-preview.h"

#include <glib/gi18n.h>

#include "app/pc-painting.h"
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
  PcCachedImage image;
};

G_DEFINE_FINAL_TYPE (PcFormulaPreview, pc_formula_preview, GTK_TYPE_WIDGET)

static void
paint (GtkWidget *widget, PcCanvas *canvas)
{
  PcFormulaPreview *self = PC_FORMULA_PREVIEW (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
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
  PcBox box = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };

  pc_cached_image_snapshot (&PC_FORMULA_PREVIEW (widget)->image, widget, snapshot, box, paint);
}

static void
pc_formula_preview_finalize (GObject *object)
{
  g_clear_object (&PC_FORMULA_PREVIEW (object)->session);
  pc_cached_image_clear (&PC_FORMULA_PREVIEW (object)->image);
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
  pc_style_follow (GTK_WIDGET (self));
}

void
pc_formula_preview_set_track (PcFormulaPreview *self, PcSession *session, PcTrack *track)
{
  g_set_object (&self->session, session);
  self->track = track;
  pc_cached_image_clear (&self->image);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
