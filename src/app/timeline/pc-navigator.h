/* The "timeline.*" actions that zoom, pan, point and select, and their keys. */

#pragma once

#include "app/timeline/pc-crosshair.h"

G_BEGIN_DECLS

/* Lives as long as `timeline`. Keys that other widgets use too work only within `rows`. */
void pc_navigator_attach (GtkWidget *timeline, GtkWidget *rows, PcCrosshair *crosshair,
                          PcDocument *document);

G_END_DECLS
