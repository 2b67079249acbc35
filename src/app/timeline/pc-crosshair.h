/* What lies over the ruler and the rows: the selection, the picked moment, the crosshair and its
 * tooltip. It is a widget of its own, so that moving the pointer paints no chart again. */

#pragma once

#include "app/timeline/pc-row-view.h"

G_BEGIN_DECLS

#define PC_TYPE_CROSSHAIR (pc_crosshair_get_type ())
G_DECLARE_FINAL_TYPE (PcCrosshair, pc_crosshair, PC, CROSSHAIR, GtkWidget)

/* Once. `rows` holds the PcRowView widgets, and scrolls with `scroll`. */
void pc_crosshair_attach (PcCrosshair *self, PcDocument *document, GtkWidget *rows,
                          GtkAdjustment *scroll);

/* The tooltip describes the lane that is at this height of the widget, also after the rows have
 * scrolled. Negative hides it. */
void pc_crosshair_set_spot (PcCrosshair *self, double y);

/* Where a dragged row would land; negative for nowhere. */
void pc_crosshair_set_drop_y (PcCrosshair *self, int y);

G_END_DECLS
