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

/* The focus goes to the button inside a drop-down, to which GTK 4.8 gives no name. */
static inline void
pc_name_drop_down (GtkDropDown *drop_down)
{
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_first_child (GTK_WIDGET (drop_down))),
      GTK_ACCESSIBLE_PROPERTY_LABEL, gtk_widget_get_tooltip_text (GTK_WIDGET (drop_down)), -1);
}

/* GTK 4.8 shows a menu button's tooltip over its open popover. */
static inline void
pc_hide_tooltip_while_open (GtkWidget *menu_button)
{
  g_object_bind_property (gtk_widget_get_first_child (menu_button), "active", menu_button,
                          "has-tooltip", G_BINDING_INVERT_BOOLEAN);
}

G_END_DECLS
