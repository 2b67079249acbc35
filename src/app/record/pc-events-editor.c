#include "config.h"

#include "app/record/pc-events-editor.h"

#include <glib/gi18n.h>

#include "app/record/pc-event-picker.h"
#include "app/record/pc-plan-row.h"
#include "app/record/pc-pt-options.h"
#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"

struct _PcEventsEditor
{
  GtkBox parent_instance;
  GtkWidget *add_button, *empty_label;
  GtkListBox *list;
  GtkEntry *paste_entry;
  GtkLabel *refusal_label;
  PcPtOptions *pt_options;

  PcPlan *plan;
  PcTarget *target;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (PcEventsEditor, pc_events_editor, GTK_TYPE_BOX)

static guint changed_signal;

/* Rows stay where they are and show other events, so none is destroyed while it is being used. */
static void
fill_rows (PcEventsEditor *self)
{
  GPtrArray *events = self->plan->events;
  GtkListBoxRow *row;

  for (guint i = 0; i < events->len; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, i) == NULL)
        gtk_list_box_append (self->list, pc_plan_row_new ());
      row = gtk_list_box_get_row_at_index (self->list, i);
      pc_plan_row_show_event (PC_PLAN_ROW (row), events, i);
    }
  while ((row = gtk_list_box_get_row_at_index (self->list, events->len)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (self->list), events->len > 0);
  gtk_widget_set_visible (self->empty_label, events->len == 0);
  pc_pt_options_show_plan (self->pt_options, self->plan, self->target);
}

static void
events_changed (PcEventsEditor *self)
{
  fill_rows (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
focus_row (PcEventsEditor *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);

  gtk_widget_grab_focus (row ? GTK_WIDGET (row) : self->add_button);
}

static void
move_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcEventsEditor *self = PC_EVENTS_EDITOR (widget);
  guint from, to;

  g_variant_get (parameter, "(uu)", &from, &to);
  pc_event_list_move (self->plan->events, from, to);
  events_changed (self);
  focus_row (self, to);
}

static void
join_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcEventsEditor *self = PC_EVENTS_EDITOR (widget);
  guint index = g_variant_get_uint32 (parameter);
  const PcListedEvent *event = self->plan->events->pdata[index];

  pc_event_list_set_joined (self->plan->events, index, !event->joined);
  events_changed (self);
}

static void
remove_activated (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcEventsEditor *self = PC_EVENTS_EDITOR (widget);
  int index = g_variant_get_uint32 (parameter);

  pc_event_list_remove (self->plan->events, index);
  focus_row (self, MIN (index, (int) self->plan->events->len - 1));
  events_changed (self);
}

static void
event_picked (PcEventsEditor *self, const char *text)
{
  pc_event_list_add (self->plan->events, text, FALSE);
  events_changed (self);
}

static void
show_picker (PcEventsEditor *self)
{
  PcEventPicker *picker =
      pc_event_picker_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->target);

  g_signal_connect_object (picker, "picked", G_CALLBACK (event_picked), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (picker));
}

typedef struct
{
  char *text;
  PcTarget *target;
  GPtrArray *events;
  PcListSpan place;
  GError *error;
} Paste;

static void
paste_free (gpointer data)
{
  Paste *paste = data;

  g_free (paste->text);
  pc_target_unref (paste->target);
  g_clear_pointer (&paste->events, g_ptr_array_unref);
  g_clear_error (&paste->error);
  g_free (paste);
}

static void
parse_in_thread (gpointer data)
{
  Paste *paste = data;

  paste->events =
      pc_event_list_parse (paste->text, PC_LIST_ANY, paste->target, &paste->place, &paste->error);
}

static void
mark_refusal (PcEventsEditor *self, const Paste *paste)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *underline = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);
  glong start = g_utf8_strlen (paste->text, paste->place.start);
  glong end = MAX (g_utf8_strlen (paste->text, paste->place.end), start + 1);

  underline->start_index = paste->place.start;
  underline->end_index = g_utf8_offset_to_pointer (paste->text, end) - paste->text;
  pango_attr_list_insert (attributes, underline);
  gtk_entry_set_attributes (self->paste_entry, attributes);
  gtk_editable_select_region (GTK_EDITABLE (self->paste_entry), start, end);
  gtk_widget_add_css_class (GTK_WIDGET (self->paste_entry), "error");
  pc_record_ui_set_label (self->refusal_label, paste->error->message);
}

static void
list_parsed (gpointer owner, gpointer data)
{
  PcEventsEditor *self = owner;
  Paste *paste = data;

  if (paste->events == NULL)
    {
      mark_refusal (self, paste);
      return;
    }
  pc_event_list_extend (self->plan->events, paste->events);
  gtk_editable_set_text (GTK_EDITABLE (self->paste_entry), "");
  events_changed (self);
}

static void
add_list (PcEventsEditor *self)
{
  Paste *paste = g_new0 (Paste, 1);

  paste->text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->paste_entry)));
  paste->target = pc_target_ref (self->target);
  pc_job_start (&self->job, self, parse_in_thread, list_parsed, paste, paste_free);
}

static void
clear_refusal (PcEventsEditor *self)
{
  g_autoptr (PangoAttrList) none = pango_attr_list_new ();

  pc_job_cancel (&self->job);
  gtk_entry_set_attributes (self->paste_entry, none);
  gtk_widget_remove_css_class (GTK_WIDGET (self->paste_entry), "error");
  pc_record_ui_set_label (self->refusal_label, NULL);
}

static void
forget_plan (PcEventsEditor *self)
{
  g_clear_pointer (&self->plan, pc_plan_unref);
  g_clear_pointer (&self->target, pc_target_unref);
}

void
pc_events_editor_show_plan (PcEventsEditor *self, PcPlan *plan, PcTarget *target)
{
  forget_plan (self);
  self->plan = pc_plan_ref (plan);
  self->target = pc_target_ref (target);
  fill_rows (self);
}

static void
pc_events_editor_dispose (GObject *object)
{
  PcEventsEditor *self = PC_EVENTS_EDITOR (object);

  pc_job_cancel (&self->job);
  forget_plan (self);
  G_OBJECT_CLASS (pc_events_editor_parent_class)->dispose (object);
}

static void
pc_events_editor_class_init (PcEventsEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_events_editor_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-events-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, add_button);
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, empty_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, list);
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, paste_entry);
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, refusal_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventsEditor, pt_options);
  gtk_widget_class_bind_template_callback (widget_class, show_picker);
  gtk_widget_class_bind_template_callback (widget_class, add_list);
  gtk_widget_class_bind_template_callback (widget_class, clear_refusal);
  gtk_widget_class_bind_template_callback (widget_class, events_changed);
  gtk_widget_class_install_action (widget_class, "events.move", "(uu)", move_activated);
  gtk_widget_class_install_action (widget_class, "events.join", "u", join_activated);
  gtk_widget_class_install_action (widget_class, "events.remove", "u", remove_activated);
  changed_signal = pc_record_ui_add_signal (klass, "changed", FALSE);
}

static void
pc_events_editor_init (PcEventsEditor *self)
{
  g_type_ensure (PC_TYPE_PT_OPTIONS);
  gtk_widget_init_template (GTK_WIDGET (self));
}
