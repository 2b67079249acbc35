#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-chip.h"
#include "app/pc-name-button.h"

struct _PcChip
{
  GtkBox parent_instance;
  GtkLabel *label;
  GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE (PcChip, pc_chip, GTK_TYPE_BOX)

static guint remove_signal;

static void
remove_clicked (PcChip *self)
{
  g_signal_emit (self, remove_signal, 0);
}

static void
pc_chip_class_init (PcChipClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  remove_signal =
      g_signal_new ("remove", PC_TYPE_CHIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/perfchart/Perfchart/window/pc-chip.ui");
  gtk_widget_class_bind_template_child (widget_class, PcChip, label);
  gtk_widget_class_bind_template_child (widget_class, PcChip, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, remove_clicked);
}

static void
pc_chip_init (PcChip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pc_chip_set_text (PcChip *self, const char *text, const char *tooltip)
{
  g_autofree char *action = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  if (text == NULL)
    return;
  action = g_strdup_printf (_("Remove “%s”"), text);
  gtk_label_set_text (self->label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), tooltip != NULL ? tooltip : text);
  pc_name_button (self->remove_button, action);
}
