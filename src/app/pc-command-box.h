/* A shell line with a button that copies it. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_COMMAND_BOX (pc_command_box_get_type ())
G_DECLARE_FINAL_TYPE (PcCommandBox, pc_command_box, PC, COMMAND_BOX, GtkBox)

GtkWidget *pc_command_box_new (const char *command);

/* NULL hides the box. */
void pc_command_box_set_command (PcCommandBox *self, const char *command);

/* Puts the command on the clipboard and says so in the window of `widget`. */
void pc_copy_command (GtkWidget *widget, const char *command);

G_END_DECLS
