/* Edits the events of a plan, and emits "changed". */

#pragma once

#include <adwaita.h>

#include "record/pc-plan.h"

G_BEGIN_DECLS

#define PC_TYPE_EVENTS_EDITOR (pc_events_editor_get_type ())
G_DECLARE_FINAL_TYPE (PcEventsEditor, pc_events_editor, PC, EVENTS_EDITOR, GtkBox)

/* Call it again when either has changed elsewhere. */
void pc_events_editor_show_plan (PcEventsEditor *self, PcPlan *plan, PcTarget *target);

G_END_DECLS
