#include "config.h"

#include "app/pc-command-box.h"
#include "app/pc-message-box.h"

struct _PcMessageBox
{
  GtkBox parent_instance;
  GtkImage *icon;
  GtkLabel *label;
  PcCommandBox *command;
};

G_DEFINE_FINAL_TYPE (PcMessageBox, pc_message_box, GTK_TYPE_BOX)

static void
pc_message_box_class_init (PcMessageBoxClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PC_TYPE_COMMAND_BOX);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-message-box.ui");
  gtk_widget_class_bind_template_child (widget_class, PcMessageBox, icon);
  gtk_widget_class_bind_template_child (widget_class, PcMessageBox, label);
  gtk_widget_class_bind_template_child (widget_class, PcMessageBox, command);
}

static void
pc_message_box_init (PcMessageBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pc_message_box_new (GtkMessageType type, const char *message, const char *command)
{
  PcMessageBox *self = g_object_new (PC_TYPE_MESSAGE_BOX, NULL);

  if (type == GTK_MESSAGE_WARNING)
    {
      gtk_image_set_from_icon_name (self->icon, "dialog-warning-symbolic");
      gtk_widget_add_css_class (GTK_WIDGET (self->icon), "warning");
    }
  else if (type == GTK_MESSAGE_ERROR)
    {
      gtk_image_set_from_icon_name (self->icon, "dialog-error-symbolic");
      gtk_widget_add_css_class (GTK_WIDGET (self->icon), "error");
    }
  gtk_label_set_text (self->label, message);
  pc_command_box_set_command (self->command, command);
  return GTK_WIDGET (self);
}
