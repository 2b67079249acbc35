/* The chart: toolbar, overview, time ruler and the document's rows. It follows the document by
 * itself. Grabbing the focus gives it to a row.
 *
 * Actions and their keys. Letters, Escape and the zoom keys work in the whole window, the others
 * while a row has the focus:
 *   timeline.zoom-in            W, Ctrl+plus
 *   timeline.zoom-out           S, Ctrl+minus
 *   timeline.zoom-all           Ctrl+0
 *   timeline.zoom-selection     F, Enter
 *   timeline.pan-left, -right   A, D, Left, Right
 *   timeline.pan-start, -end    Home, End
 *   timeline.cursor-left, …     Ctrl+Left, Ctrl+Right: moves the crosshair
 *   timeline.select-left, …     Shift+Left, Shift+Right: selects from the crosshair
 *   timeline.clear-selection    Escape
 * Keys of the row that has the focus, which Up and Down move:
 *   row.pick                    Space: picks the moment at the crosshair
 *   row.lanes                   E: shows or hides its lanes
 *   row.running-total           T: rate or running total
 *   row.move-up, -down          Alt+Up, Alt+Down
 *   row.taller, row.shorter     Ctrl+Down, Ctrl+Up
 *   row.hide                    Delete
 *   row.menu                    Menu, Shift+F10
 * Pointer: Ctrl+wheel or pinch zooms; Shift+wheel, sideways scrolling, a middle or Shift drag and
 * the overview's handle pan; a drag selects; a click picks. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_TIMELINE (pc_timeline_get_type ())
G_DECLARE_FINAL_TYPE (PcTimeline, pc_timeline, PC, TIMELINE, AdwBin)

GtkWidget *pc_timeline_new (PcDocument *document);

/* A place at the start of the toolbar, for the filter's controls. */
void pc_timeline_set_toolbar_child (PcTimeline *self, GtkWidget *child);

G_END_DECLS
