/* Builds a perf command and runs it. Finished recordings go to g_application_open(). */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows the application's Record window, making it if there is none. */
void pc_record_window_present (GtkApplication *application);

G_END_DECLS
