/* One recording, or the start page. Any widget inside may show a plain-text toast through the
 * action "win.toast". */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_WINDOW (pc_window_get_type ())
G_DECLARE_FINAL_TYPE (PcWindow, pc_window, PC, WINDOW, AdwApplicationWindow)

PcWindow *pc_window_new (GtkApplication *application);

/* Whether it neither shows nor loads a recording. Only such a window can open one. */
gboolean pc_window_is_empty (PcWindow *self);
void pc_window_open (PcWindow *self, GFile *file);

/* Loads the baseline for the recording that is shown. */
void pc_window_compare (PcWindow *self, GFile *file);

/* NULL until a recording is shown, and the same from then on. */
PcDocument *pc_window_get_document (PcWindow *self);

G_END_DECLS
