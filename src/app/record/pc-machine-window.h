/* The small window behind "Record this machine". */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Records five seconds of this machine with whatever works here, or explains why nothing does. */
void pc_machine_window_present (GtkApplication *application);

G_END_DECLS
