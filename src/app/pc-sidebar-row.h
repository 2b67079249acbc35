/* Shows one line of the track list. */

#pragma once

#include <adwaita.h>

#include "app/pc-track-outline.h"

G_BEGIN_DECLS

#define PC_TYPE_SIDEBAR_ROW (pc_sidebar_row_get_type ())
G_DECLARE_FINAL_TYPE (PcSidebarRow, pc_sidebar_row, PC, SIDEBAR_ROW, GtkBox)

GtkWidget *pc_sidebar_row_new (PcDocument *document);
void pc_sidebar_row_set_line (PcSidebarRow *self, PcOutlineLine *line);

/* Does what a click on the row means for a track or a hint. */
void pc_sidebar_row_activate (PcSidebarRow *self);

G_END_DECLS
