/* One planned event. It asks for changes through the actions events.move, events.join and
 * events.remove. */

#pragma once

#include <adwaita.h>

#include "record/pc-event-list.h"

G_BEGIN_DECLS

#define PC_TYPE_EVENT_ROW (pc_event_row_get_type ())
G_DECLARE_FINAL_TYPE (PcEventRow, pc_event_row, PC, EVENT_ROW, GtkListBoxRow)

GtkWidget *pc_event_row_new (void);
void pc_event_row_show_event (PcEventRow *self, GPtrArray *events, guint index);

G_END_DECLS
