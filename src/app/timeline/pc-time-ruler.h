/* The time axis above the rows. Left of it, above the headers, it says what their values cover. */

#pragma once

#include "app/timeline/pc-scene.h"

G_BEGIN_DECLS

#define PC_RULER_HEIGHT 26

#define PC_TYPE_TIME_RULER (pc_time_ruler_get_type ())
G_DECLARE_FINAL_TYPE (PcTimeRuler, pc_time_ruler, PC, TIME_RULER, GtkWidget)

/* Once. */
void pc_time_ruler_set_document (PcTimeRuler *self, PcDocument *document);

G_END_DECLS
