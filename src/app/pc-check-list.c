#include "config.h"

#include "app/pc-check-list.h"

/* The list's own child for the focused row; NULL if the focus is on something inside a row. */
static GtkWidget *
get_focused_row (GtkWidget *list)
{
  GtkWidget *row = gtk_widget_get_focus_child (list);

  return row != NULL && gtk_widget_is_focus (row) ? row : NULL;
}

static gboolean
activate_row (GtkWidget *list, GVariant *arguments, gpointer unused)
{
  return get_focused_row (list) != NULL && gtk_widget_activate (get_focused_row (list));
}

static gboolean
leave_list (GtkWidget *list, GVariant *arguments, gpointer direction)
{
  GtkWidget *row = gtk_widget_get_focus_child (list);
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (list));

  /* A row's own button comes first. */
  if (row != NULL && GPOINTER_TO_INT (direction) == GTK_DIR_TAB_FORWARD
      && gtk_widget_child_focus (gtk_widget_get_first_child (row), GTK_DIR_TAB_FORWARD))
    return TRUE;
  gtk_widget_set_can_focus (list, FALSE);
  gtk_widget_child_focus (native, GPOINTER_TO_INT (direction));
  gtk_widget_set_can_focus (list, TRUE);
  return TRUE;
}

static gboolean
enter_list (GtkWidget *entry, GVariant *arguments, gpointer list)
{
  return gtk_widget_child_focus (list, GTK_DIR_TAB_FORWARD);
}

static void
add_key (GtkWidget *widget, const char *key, GtkShortcutFunc callback, gpointer user_data)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (key),
                        gtk_callback_action_new (callback, user_data, NULL)));
  gtk_widget_add_controller (widget, controller);
}

void
pc_check_list_add_keys (GtkListView *list, GtkWidget *search_entry)
{
  add_key (GTK_WIDGET (list), "space", activate_row, NULL);
  add_key (GTK_WIDGET (list), "Tab", leave_list, GINT_TO_POINTER (GTK_DIR_TAB_FORWARD));
  add_key (GTK_WIDGET (list), "<Shift>Tab", leave_list, GINT_TO_POINTER (GTK_DIR_TAB_BACKWARD));
  add_key (search_entry, "Down", enter_list, list);
}

void
pc_check_list_set_checked (GtkWidget *row, GtkCheckButton *check, gboolean checked)
{
  gtk_check_button_set_active (check, checked);
  gtk_accessible_update_state (GTK_ACCESSIBLE (gtk_widget_get_parent (row)),
                               GTK_ACCESSIBLE_STATE_CHECKED, checked, -1);
}

void
pc_check_list_set_name (GtkWidget *row, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (row)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
