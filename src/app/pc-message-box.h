/* A problem or a hint in full, with the command that helps. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_MESSAGE_BOX (pc_message_box_get_type ())
G_DECLARE_FINAL_TYPE (PcMessageBox, pc_message_box, PC, MESSAGE_BOX, GtkBox)

/* `command` may be NULL. */
GtkWidget *pc_message_box_new (GtkMessageType type, const char *message, const char *command);

G_END_DECLS
