#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Asks for a recording, starting beside `near` if that is not NULL. The caller owns the dialog and
 * connects to its "response". The header file of a `--threads` folder stands for the folder. */
GtkFileChooserNative *pc_open_dialog_show (GtkWindow *parent, const char *title, GFile *near);

G_END_DECLS
