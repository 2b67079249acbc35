/* The card beside the crosshair. GTK's own tooltips come late, do not follow the pointer, and
 * cannot follow the keyboard. */

#pragma once

#include "app/timeline/pc-scene.h"

G_BEGIN_DECLS

/* `lines` holds PcReadoutLine, the heading first. The card keeps clear of the point. */
void pc_tooltip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, GArray *lines, int x, int y);

G_END_DECLS
