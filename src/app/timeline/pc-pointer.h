/* What the mouse, the touchpad and fingers do on the ruler and the rows. */

#pragma once

#include "app/timeline/pc-crosshair.h"

G_BEGIN_DECLS

/* Lives as long as `area`, which holds the ruler and the rows and is as large as the crosshair. */
void pc_pointer_attach (GtkWidget *area, GtkWidget *rows, PcCrosshair *crosshair,
                        PcDocument *document);

G_END_DECLS
