/* One planned event. It asks for changes through the actions events.move, events.join and
 * events.remove. */

#pragma once

#include <adwaita.h>

#include "record/pc-event-list.h"

G_BEGIN_DECLS

#define PC_TYPE_PLAN_ROW (pc_plan_row_get_type ())
G_DECLARE_FINAL_TYPE (PcPlanRow, pc_plan_row, PC, PLAN_ROW, GtkListBoxRow)

GtkWidget *pc_plan_row_new (void);
void pc_plan_row_show_event (PcPlanRow *self, GPtrArray *events, guint index);

G_END_DECLS
