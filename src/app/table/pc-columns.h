/* What GtkColumnView lacks in GTK 4.8, for tables that sort their own rows. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Lets the user sort by the column. Only the view's sorter changes, and no row moves. */
void pc_columns_make_sortable (GtkColumnView *view, guint column);

/* The column that the user sorts by, or -1. */
int pc_columns_get_sort (GtkColumnView *view, gboolean *descending);

/* Puts the title above the last digits of a column of numbers. */
void pc_columns_align_title_to_end (GtkColumnView *view, guint column);

G_END_DECLS
