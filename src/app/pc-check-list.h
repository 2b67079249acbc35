/* A list view under a search entry, whose rows hold check boxes and toggle when activated. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Space activates a row, Down leads from the entry into the list, and Tab leaves the list instead
 * of visiting each of its rows. */
void pc_check_list_add_keys (GtkListView *list, GtkWidget *search_entry);

/* The list item around `row` takes the focus, so that is where screen readers look for these. */
void pc_check_list_set_checked (GtkWidget *row, GtkCheckButton *check, gboolean checked);
void pc_check_list_set_name (GtkWidget *row, const char *name);

G_END_DECLS
