/* A list whose items hold nothing: cells read their row by position. Any number
 * of rows can be selected, and selecting ten million costs no more than selecting one. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PC_TYPE_POSITION_LIST (pc_position_list_get_type ())
G_DECLARE_FINAL_TYPE (PcPositionList, pc_position_list, PC, POSITION_LIST, GObject)

/* A GtkSelectionModel. */
PcPositionList *pc_position_list_new (guint length);

/* Adds or removes rows at the end. */
void pc_position_list_set_length (PcPositionList *self, guint length);

G_END_DECLS
