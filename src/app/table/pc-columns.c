#include "config.h"

#include "app/table/pc-columns.h"

#define SORT_COLUMN_KEY "pc-sort-column" /* counts from 1 */

/* GTK asks the sorting column's sorter first, and reverses the answer if the order is descending.
 */
static int
note_sort_column (gconstpointer view, gconstpointer other, gpointer number)
{
  g_object_set_data ((GObject *) view, SORT_COLUMN_KEY, number);
  return -1;
}

void
pc_columns_make_sortable (GtkColumnView *view, guint column)
{
  g_autoptr (GtkColumnViewColumn) object =
      g_list_model_get_item (gtk_column_view_get_columns (view), column);
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (note_sort_column, GUINT_TO_POINTER (column + 1), NULL);

  gtk_column_view_column_set_sorter (object, GTK_SORTER (sorter));
}

int
pc_columns_get_sort (GtkColumnView *view, gboolean *descending)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (view);

  *descending = gtk_sorter_compare (sorter, view, sorter) > 0;
  return GPOINTER_TO_INT (g_object_steal_data (G_OBJECT (view), SORT_COLUMN_KEY)) - 1;
}

/* The view's first child holds a button for each title, and each of those a box. */
void
pc_columns_align_title_to_end (GtkColumnView *view, guint column)
{
  GtkWidget *button = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  GtkWidget *box;

  for (guint i = 0; i < column && button != NULL; i++)
    button = gtk_widget_get_next_sibling (button);
  box = button != NULL ? gtk_widget_get_last_child (button) : NULL;
  if (!GTK_IS_BOX (box))
    return;
  gtk_widget_set_halign (box, GTK_ALIGN_END);

  /* The sort arrow takes up room even while it is not drawn, so it goes in front. */
  gtk_box_reorder_child_after (GTK_BOX (box), gtk_widget_get_last_child (box), NULL);
}
