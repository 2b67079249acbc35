/* The whole recording in one strip, with a handle that shows and moves the view. */

#pragma once

#include "app/timeline/pc-scene.h"

G_BEGIN_DECLS

#define PC_TYPE_OVERVIEW (pc_overview_get_type ())
G_DECLARE_FINAL_TYPE (PcOverview, pc_overview, PC, OVERVIEW, GtkWidget)

/* Once. */
void pc_overview_set_document (PcOverview *self, PcDocument *document);

G_END_DECLS
