#include "config.h"

#include "app/pc-filter-buttons.h"
#include "app/pc-filter-list.h"
#include "app/pc-name-button.h"

struct _PcFilterButtons
{
  GtkBox parent_instance;
  GtkWidget *cpu_button;
  GtkWidget *task_button;
  PcFilterList *cpus;
  PcFilterList *names;
  PcFilterList *processes;
  PcFilterList *threads;
  GtkStack *task_stack;
  GtkSpinner *spinner;
};

G_DEFINE_FINAL_TYPE (PcFilterButtons, pc_filter_buttons, GTK_TYPE_BOX)

static void
focus_cpu_search (PcFilterButtons *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->cpus));
}

static void
focus_task_search (PcFilterButtons *self)
{
  GtkWidget *list = gtk_stack_get_visible_child (self->task_stack);

  if (list != NULL && gtk_widget_get_mapped (list))
    gtk_widget_grab_focus (list);
}

static void
pc_filter_buttons_class_init (PcFilterButtonsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PC_TYPE_FILTER_LIST);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-filter-buttons.ui");
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, cpu_button);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, task_button);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, cpus);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, names);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, processes);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, threads);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, task_stack);
  gtk_widget_class_bind_template_child (widget_class, PcFilterButtons, spinner);
  gtk_widget_class_bind_template_callback (widget_class, focus_cpu_search);
  gtk_widget_class_bind_template_callback (widget_class, focus_task_search);
}

static void
pc_filter_buttons_init (PcFilterButtons *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_hide_tooltip_while_open (self->cpu_button);
  pc_hide_tooltip_while_open (self->task_button);
}

GtkWidget *
pc_filter_buttons_new (PcDocument *document)
{
  PcFilterButtons *self = g_object_new (PC_TYPE_FILTER_BUTTONS, NULL);

  pc_filter_list_set_document (self->cpus, document, PC_FILTER_CPU);
  pc_filter_list_set_document (self->names, document, PC_FILTER_COMM);
  pc_filter_list_set_document (self->processes, document, PC_FILTER_PID);
  pc_filter_list_set_document (self->threads, document, PC_FILTER_TID);
  g_object_bind_property (document, "busy", self->spinner, "spinning", G_BINDING_SYNC_CREATE);
  return GTK_WIDGET (self);
}
