/* The line in which a formula is typed, above the counters that fit the name at the cursor. */

#pragma once

#include <adwaita.h>

#include "model/pc-track.h"

G_BEGIN_DECLS

#define PC_TYPE_FORMULA_ENTRY (pc_formula_entry_get_type ())
G_DECLARE_FINAL_TYPE (PcFormulaEntry, pc_formula_entry, PC, FORMULA_ENTRY, GtkBox)

GtkEditable *pc_formula_entry_get_editable (PcFormulaEntry *self);

/* `counters` holds PcTrack, and gains a reference. */
void pc_formula_entry_set_counters (PcFormulaEntry *self, GPtrArray *counters);

/* The line under the entry. With a place, it is an error and that place is marked. */
void pc_formula_entry_set_message (PcFormulaEntry *self, const char *message,
                                   const PcTextSpan *error_place);

G_END_DECLS
