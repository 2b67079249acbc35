/* Lists the running processes. "toggled" gives the id of one as text. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_PROCESS_CHOOSER (pc_process_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PcProcessChooser, pc_process_chooser, PC, PROCESS_CHOOSER, GtkPopover)

/* Marks the processes of a list such as "120,345". */
void pc_process_chooser_set_chosen (PcProcessChooser *self, const char *pids);

G_END_DECLS
