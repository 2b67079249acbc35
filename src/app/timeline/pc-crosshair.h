/* What lies over the ruler and the rows: the selection, the picked moment, the crosshair and its
 * tooltip. It is a widget of its own, so that moving the pointer paints no chart again. */

#pragma once

#include "app/timeline/pc-row-view.h"

G_BEGIN_DECLS

#define PC_TYPE_CROSSHAIR (pc_crosshair_get_type ())
G_DECLARE_FINAL_TYPE (PcCrosshair, pc_crosshair, PC, CROSSHAIR, GtkWidget)

/* Once. */
void pc_crosshair_set_document (PcCrosshair *self, PcDocument *document);

/* The lane that the tooltip describes, and its height in this widget. NULL hides the tooltip. */
void pc_crosshair_set_spot (PcCrosshair *self, PcRowView *view, int lane, double y);

/* Where a dragged row would land; negative for nowhere. */
void pc_crosshair_set_drop_y (PcCrosshair *self, int y);

G_END_DECLS
