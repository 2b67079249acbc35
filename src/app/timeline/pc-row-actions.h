/* A row's "row.*" actions, their keys and their menu. */

#pragma once

#include "app/timeline/pc-row-view.h"

G_BEGIN_DECLS

void pc_row_actions_add_keys (GtkWidgetClass *widget_class);

/* Gives the row its actions, and brings their states into line with its chart. */
void pc_row_actions_update (PcRowView *view);

/* At a point of the row. */
void pc_row_actions_show_menu (PcRowView *view, int x, int y);

G_END_DECLS
