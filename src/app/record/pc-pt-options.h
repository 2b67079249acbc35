/* Switches for the Intel PT event of a plan, hidden if it has none. Emits "changed". */

#pragma once

#include <adwaita.h>

#include "record/pc-plan.h"

G_BEGIN_DECLS

#define PC_TYPE_PT_OPTIONS (pc_pt_options_get_type ())
G_DECLARE_FINAL_TYPE (PcPtOptions, pc_pt_options, PC, PT_OPTIONS, AdwPreferencesGroup)

void pc_pt_options_show_plan (PcPtOptions *self, PcPlan *plan, const PcTarget *target);

G_END_DECLS
