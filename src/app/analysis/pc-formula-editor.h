/* The dialog in which the user writes, changes and deletes a formula. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_FORMULA_EDITOR (pc_formula_editor_get_type ())
G_DECLARE_FINAL_TYPE (PcFormulaEditor, pc_formula_editor, PC, FORMULA_EDITOR, AdwWindow)

/* `name` is from pc_track_get_formula_name(), or NULL for a new formula. */
void pc_formula_editor_present (GtkWindow *parent, PcDocument *document, const char *name);

G_END_DECLS
