#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-command-box.h"

struct _PcCommandBox
{
  GtkBox parent_instance;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (PcCommandBox, pc_command_box, GTK_TYPE_BOX)

void
pc_copy_command (GtkWidget *widget, const char *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), command);
  gtk_widget_activate_action (widget, "win.toast", "s", _("Command copied"));
}

static void
copy_clicked (PcCommandBox *self)
{
  pc_copy_command (GTK_WIDGET (self), gtk_label_get_text (self->label));
}

static void
pc_command_box_class_init (PcCommandBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-command-box.ui");
  gtk_widget_class_bind_template_child (widget_class, PcCommandBox, label);
  gtk_widget_class_bind_template_callback (widget_class, copy_clicked);
}

static void
pc_command_box_init (PcCommandBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pc_command_box_new (const char *command)
{
  PcCommandBox *self = g_object_new (PC_TYPE_COMMAND_BOX, NULL);

  pc_command_box_set_command (self, command);
  return GTK_WIDGET (self);
}

void
pc_command_box_set_command (PcCommandBox *self, const char *command)
{
  g_autofree char *text = g_utf8_make_valid (command != NULL ? command : "", -1);

  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (GTK_WIDGET (self), command != NULL);
}
