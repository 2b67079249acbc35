/* Chooses, saves and deletes presets. Emits "applied" when it has changed the plan. */

#pragma once

#include <adwaita.h>

#include "record/pc-plan.h"

G_BEGIN_DECLS

#define PC_TYPE_PRESET_ROW (pc_preset_row_get_type ())
G_DECLARE_FINAL_TYPE (PcPresetRow, pc_preset_row, PC, PRESET_ROW, AdwComboRow)

/* The row keeps `label` filled with what the chosen preset will show. */
void pc_preset_row_set_plan (PcPresetRow *self, PcPlan *plan, PcTarget *target, GtkLabel *label);

/* Applies a preset by name. NULL only says that the plan is the user's own now. */
void pc_preset_row_choose (PcPresetRow *self, const char *name);

G_END_DECLS
