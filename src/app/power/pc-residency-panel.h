/* One row of a residency in detail: time at each frequency, wake reasons and demotions. */

#pragma once

#include <adwaita.h>

#include "app/power/pc-residency.h"

G_BEGIN_DECLS

#define PC_TYPE_RESIDENCY_PANEL (pc_residency_panel_get_type ())
G_DECLARE_FINAL_TYPE (PcResidencyPanel, pc_residency_panel, PC, RESIDENCY_PANEL, AdwBin)

void pc_residency_panel_set_row (PcResidencyPanel *self, PcResidency *residency, guint index);

/* What it shows, as tab-separated text. */
void pc_residency_panel_append_text (PcResidencyPanel *self, GString *text);

G_END_DECLS
