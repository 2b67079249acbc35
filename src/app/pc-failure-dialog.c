#include "config.h"

#include "app/pc-failure-dialog.h"

#include <glib/gi18n.h>

#include "app/pc-command-box.h"

void
pc_failure_dialog_show (GtkWidget *widget, const char *heading, const char *reason,
                        const char *remedy)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (widget));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, reason));

  if (remedy != NULL)
    adw_message_dialog_set_extra_child (dialog, pc_command_box_new (remedy));
  adw_message_dialog_add_response (dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}
