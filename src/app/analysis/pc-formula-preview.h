/* A metric's curve over the whole recording, painted as the chart would. */

#pragma once

#include <adwaita.h>

#include "model/pc-session.h"

G_BEGIN_DECLS

#define PC_TYPE_FORMULA_PREVIEW (pc_formula_preview_get_type ())
G_DECLARE_FINAL_TYPE (PcFormulaPreview, pc_formula_preview, PC, FORMULA_PREVIEW, GtkWidget)

/* `track` belongs to `session`. Both are NULL while there is nothing to show. */
void pc_formula_preview_set_track (PcFormulaPreview *self, PcSession *session, PcTrack *track);

G_END_DECLS
