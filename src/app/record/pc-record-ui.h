/* What the widgets for recording share. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_RECORD_UI "/io/github/perfchart/Perfchart/record/"

/* A signal with no arguments, or with one string. */
guint pc_record_ui_add_signal (gpointer klass, const char *name, gboolean with_text);

/* Replaces the box's children by the PcAdvice, after those that it has if `keep` is set. */
void pc_record_ui_show_advice (GtkBox *box, GPtrArray *advice, gboolean keep);

/* Hides the label if the text is NULL or empty. */
void pc_record_ui_set_label (GtkLabel *label, const char *text);

/* A row whose texts are no markup, with a control that carries its title as accessible name. */
GtkWidget *pc_record_ui_new_row (const char *title, const char *subtitle, GtkWidget *control);

/* Gives the window the action win.toast. */
void pc_record_ui_add_toasts (GtkWindow *window, AdwToastOverlay *toasts);

/* Calls `step` about once a frame. An idle handler would run many times between two frames, and the
 * next frame would have to lay out all that it has added. */
guint pc_record_ui_add_paced (GSourceFunc step, gpointer data);

G_END_DECLS
