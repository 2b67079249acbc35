/* Keys for a list view under a search entry, whose rows hold check boxes and toggle when activated. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Space activates a row, Down leads from the entry into the list, and Tab leaves the list instead of
 * visiting each of its rows. */
void pc_check_list_add_keys (GtkListView *list, GtkWidget *search_entry);

G_END_DECLS
