/* Says why something failed, in a window that keeps what it shows. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Over the window of `widget`. `remedy` is a shell line, or NULL. */
void pc_failure_dialog_show (GtkWidget *widget, const char *heading, const char *reason,
                             const char *remedy);

G_END_DECLS
