#include "config.h"

#include "app/record/pc-plan-row.h"

#include <glib/gi18n.h>

#include "app/record/pc-record-ui.h"

#define MEMBER_INDENT 18

struct _PcPlanRow
{
  GtkListBoxRow parent_instance;
  GtkWidget *labels;
  GtkLabel *name_label, *role_label;
  GtkButton *join_button;
  GtkMenuButton *menu_button;
  guint index;
};

G_DEFINE_FINAL_TYPE (PcPlanRow, pc_plan_row, GTK_TYPE_LIST_BOX_ROW)

static void
move_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  guint index = PC_PLAN_ROW (widget)->index;

  gtk_widget_activate_action (widget, "events.move", "(uu)", index,
                              g_str_equal (action, "row.move-up") ? index - 1 : index + 1);
}

static void
join_clicked (PcPlanRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "events.join", "u", self->index);
}

static void
join_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  join_clicked (PC_PLAN_ROW (widget));
}

static void
remove_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "events.remove", "u", PC_PLAN_ROW (widget)->index);
}

static GdkContentProvider *
prepare_drag (PcPlanRow *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (self->labels);

  gtk_drag_source_set_icon (source, picture, 0, 0);
  return gdk_content_provider_new_typed (PC_TYPE_PLAN_ROW, self);
}

static gboolean
dropped (PcPlanRow *self, const GValue *value)
{
  PcPlanRow *dragged = g_value_get_object (value);

  return gtk_widget_get_parent (GTK_WIDGET (dragged)) == gtk_widget_get_parent (GTK_WIDGET (self))
         && gtk_widget_activate_action (GTK_WIDGET (self), "events.move", "(uu)", dragged->index,
                                        self->index);
}

static void
create_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = NULL;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;
  menu = g_menu_new ();
  g_menu_append (menu, _("Move _Up"), "row.move-up");
  g_menu_append (menu, _("Move _Down"), "row.move-down");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
pc_plan_row_class_init (PcPlanRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-plan-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PcPlanRow, labels);
  gtk_widget_class_bind_template_child (widget_class, PcPlanRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PcPlanRow, role_label);
  gtk_widget_class_bind_template_child (widget_class, PcPlanRow, join_button);
  gtk_widget_class_bind_template_child (widget_class, PcPlanRow, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, join_clicked);
  gtk_widget_class_install_action (widget_class, "row.move-up", NULL, move_activated);
  gtk_widget_class_install_action (widget_class, "row.move-down", NULL, move_activated);
  gtk_widget_class_install_action (widget_class, "row.join", NULL, join_activated);
  gtk_widget_class_install_action (widget_class, "row.remove", NULL, remove_activated);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "row.move-up", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "row.move-down",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_g, GDK_CONTROL_MASK, "row.join", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "row.remove", NULL);
}

static void
pc_plan_row_init (PcPlanRow *self)
{
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (PC_TYPE_PLAN_ROW, GDK_ACTION_MOVE);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, NULL, NULL);
  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (prepare_drag), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

GtkWidget *
pc_plan_row_new (void)
{
  return g_object_new (PC_TYPE_PLAN_ROW, NULL);
}

void
pc_plan_row_show_event (PcPlanRow *self, GPtrArray *events, guint index)
{
  const PcListedEvent *event = events->pdata[index];
  GtkWidget *widget = GTK_WIDGET (self);
  guint size = pc_event_list_get_group_end (events, index) - index;
  g_autoptr (GString) role = g_string_new (NULL);

  if (!event->joined && size > 1)
    g_string_printf (role, ngettext ("Leads a group of %u", "Leads a group of %u", size), size);
  if (event->group_modifiers != NULL)
    g_string_append_printf (role, " :%s", event->group_modifiers);

  self->index = index;
  pc_record_ui_set_label (self->name_label, event->text);
  pc_record_ui_set_label (self->role_label, role->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, event->text,
                                  -1);
  gtk_widget_set_margin_start (self->labels, event->joined ? MEMBER_INDENT : 0);
  gtk_button_set_label (self->join_button,
                        event->joined ? C_ ("events", "Ungroup") : C_ ("events", "Group"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->join_button),
                               event->joined ? _("Part from the Event Above (Ctrl+G)")
                                             : _("Group with the Event Above (Ctrl+G)"));
  gtk_widget_set_visible (GTK_WIDGET (self->join_button), index > 0);
  gtk_widget_action_set_enabled (widget, "row.join", index > 0);
  gtk_widget_action_set_enabled (widget, "row.move-up", index > 0);
  gtk_widget_action_set_enabled (widget, "row.move-down", index + 1 < events->len);
}
