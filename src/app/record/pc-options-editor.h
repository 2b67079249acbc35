/* Edits what a plan watches, how, and where it is saved. Emits "changed". */

#pragma once

#include <adwaita.h>

#include "record/pc-plan.h"

G_BEGIN_DECLS

#define PC_TYPE_OPTIONS_EDITOR (pc_options_editor_get_type ())
G_DECLARE_FINAL_TYPE (PcOptionsEditor, pc_options_editor, PC, OPTIONS_EDITOR, GtkBox)

/* Call it again when the plan has changed elsewhere. */
void pc_options_editor_show_plan (PcOptionsEditor *self, PcPlan *plan, gboolean is_local);

void pc_options_editor_focus_command (PcOptionsEditor *self);

/* Takes in numbers that are still being typed. */
void pc_options_editor_commit (PcOptionsEditor *self);

/* Why the command that was typed cannot be split into words, or NULL. */
const char *pc_options_editor_get_mistake (PcOptionsEditor *self);

G_END_DECLS
