#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A button that shows only an icon needs its name both as a tooltip and for screen readers. */
static inline void
pc_name_button (GtkWidget *button, const char *name)
{
  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

G_END_DECLS
