#include "config.h"

#include "app/analysis/pc-formula-preview.h"

#include <glib/gi18n.h>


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
pc_formula_preview_finalize (GObject *object)
{
  g_clear_object (&PC_FORMULA_PREVIEW (object)->session);
  G_OBJECT_CLASS (pc_formula_preview_parent_class)->finalize (object);
}

static void
pc_formula_preview_class_init (PcFormulaPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_formula_preview_finalize;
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
