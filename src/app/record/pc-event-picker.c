#include "config.h"

#include "app/record/pc-event-picker.h"

#include <glib/gi18n.h>

#include "app/record/pc-entry-list.h"
#include "app/record/pc-event-details.h"
#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "model/pc-units.h"

#define MAX_SUMMARY 200 /* bytes; more than fit in a row, and far less than some events have */

struct _PcEventPicker
{
  AdwWindow parent_instance;
  AdwToastOverlay *toasts;
  GtkEditable *search_entry;
  GtkDropDown *source_chooser;
  GtkLabel *note_label, *count_label;
  GtkStack *pages;
  GtkWidget *list_page, *empty_page, *list;
  GtkSingleSelection *selection;
  PcEntryList *entries;
  PcEventDetails *details;

  PcCatalogue *catalogue; /* NULL while it is built */
  GCancellable *job;
  char *query; /* of the latest search */
  const PcEventSource *source;
  gboolean wants_first; /* Enter came before the results */
  AdwToast *toast;
};

G_DEFINE_FINAL_TYPE (PcEventPicker, pc_event_picker, ADW_TYPE_WINDOW)

static guint picked_signal;

typedef struct
{
  PcTarget *target;
  PcCatalogue *catalogue;
  const PcEventSource *source;
  char *query;
  GPtrArray *found;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->target, pc_target_unref);
  g_clear_pointer (&job->catalogue, pc_catalogue_unref);
  g_clear_pointer (&job->found, g_ptr_array_unref);
  g_free (job->query);
  g_free (job);
}

static void
set_up_row (PcEventPicker *self, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "margin-top", 3, "margin-bottom", 3, NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "css-classes",
                                (const char *[]){ "dim-label", "caption", NULL }, NULL));
  gtk_list_item_set_child (item, box);
}

static void
bind_row (PcEventPicker *self, GtkListItem *item)
{
  const PcCatalogueEntry *entry =
      pc_entry_list_get (self->entries, gtk_list_item_get_position (item));
  const char *whole = pc_catalogue_entry_get_summary (entry);
  GtkWidget *box = gtk_list_item_get_child (item);
  g_autofree char *summary = g_utf8_make_valid (whole, strnlen (whole, MAX_SUMMARY));
  /* The same name comes once for each CPU. Before the name, the PMU would crowd it out. */
  g_autofree char *detail = entry->source->pfm != NULL || !entry->source->is_on_target
                                ? g_strdup_printf ("%s · %s", entry->source->name, summary)
                                : g_steal_pointer (&summary);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (box)), entry->name);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (box)),
                            g_strdelimit (detail, "\n", ' '));
}

static void
selection_changed (PcEventPicker *self)
{
  if (self->catalogue != NULL)
    pc_event_details_show (
        self->details, self->catalogue,
        pc_entry_list_get (self->entries, gtk_single_selection_get_selected (self->selection)));
}

static void
add_selected (PcEventPicker *self)
{
  pc_event_details_pick (self->details);
}

static void
search_in_thread (gpointer data)
{
  Job *job = data;

  job->found = pc_catalogue_search (job->catalogue, job->source, job->query);
}

static void
show_results (gpointer owner, gpointer data)
{
  PcEventPicker *self = owner;
  Job *job = data;
  guint n_found = job->found->len;
  g_autofree char *number = pc_format_count (n_found);
  g_autofree char *count = g_strdup_printf (ngettext ("%s event", "%s events", n_found), number);

  pc_entry_list_replace (self->entries, job->catalogue, job->found);
  gtk_single_selection_set_selected (self->selection, 0);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), 0);
  gtk_label_set_text (self->count_label, count);
  gtk_stack_set_visible_child (self->pages, n_found > 0 ? self->list_page : self->empty_page);
  selection_changed (self);
  if (self->wants_first)
    add_selected (self);
  self->wants_first = FALSE;
}

static void
search (PcEventPicker *self)
{
  const PcEventSource *source;
  guint chosen;
  Job *job;

  if (self->catalogue == NULL)
    return;
  chosen = gtk_drop_down_get_selected (self->source_chooser);
  source = chosen > 0 && chosen <= self->catalogue->sources->len
               ? self->catalogue->sources->pdata[chosen - 1]
               : NULL;
  if (source == self->source
      && g_strcmp0 (self->query, gtk_editable_get_text (self->search_entry)) == 0)
    return;

  self->source = source;
  g_free (self->query);
  self->query = g_strdup (gtk_editable_get_text (self->search_entry));
  job = g_new (Job, 1);
  *job = (Job){ NULL, pc_catalogue_ref (self->catalogue), source, g_strdup (self->query) };
  pc_job_start (&self->job, self, search_in_thread, show_results, job, job_free);
}

static void
add_first (PcEventPicker *self)
{
  search (self);
  self->wants_first = self->job != NULL;
  if (!self->wants_first)
    add_selected (self);
}

static void
event_picked (PcEventPicker *self, const char *text)
{
  g_autofree char *markup = g_markup_printf_escaped (_("Added %s"), text);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  adw_toast_set_timeout (self->toast, 2);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
  g_signal_emit (self, picked_signal, 0, text);
}

static void
load_in_thread (gpointer data)
{
  Job *job = data;

  job->catalogue = pc_catalogue_new (job->target);
}

static void
show_catalogue (gpointer owner, gpointer data)
{
  PcEventPicker *self = owner;
  PcCatalogue *catalogue = ((Job *) data)->catalogue;
  g_autoptr (GtkStringList) titles = gtk_string_list_new ((const char *[]){ _("All PMUs"), NULL });

  for (guint i = 0; i < catalogue->sources->len; i++)
    {
      const PcEventSource *source = catalogue->sources->pdata[i];
      guint n_boxes = source->pfm ? source->pfm->boxes->len : 1;

      gtk_string_list_take (
          titles, n_boxes > 1
                      ? g_strdup_printf ("%s · %s × %u", source->name, source->title, n_boxes)
                      : g_strdup_printf ("%s · %s", source->name, source->title));
    }
  gtk_drop_down_set_model (self->source_chooser, G_LIST_MODEL (titles));
  gtk_widget_set_sensitive (GTK_WIDGET (self->source_chooser), TRUE);

  if (pc_target_get_core_pmu (catalogue->target) == NULL)
    pc_record_ui_set_label (
        self->note_label, _("This machine has no hardware counters. Software events and "
                              "tracepoints work here; the rest is for commands to copy elsewhere."));
  else if (!catalogue->has_core_table && catalogue->target->vendor != PC_VENDOR_IBM)
    pc_record_ui_set_label (self->note_label,
                            _("libpfm4 has no table for this CPU. perf’s generic events and those "
                              "that the kernel names still work, and come first."));
  self->catalogue = pc_catalogue_ref (catalogue);
  search (self);
}

/* The arrow leads from the search to its results. */
static gboolean
focus_list (GtkWidget *entry, GVariant *arguments, gpointer data)
{
  return gtk_widget_child_focus (PC_EVENT_PICKER (data)->list, GTK_DIR_TAB_FORWARD);
}

static void
pc_event_picker_dispose (GObject *object)
{
  PcEventPicker *self = PC_EVENT_PICKER (object);

  pc_job_cancel (&self->job);
  g_clear_pointer (&self->catalogue, pc_catalogue_unref);
  g_clear_pointer (&self->query, g_free);
  g_clear_weak_pointer (&self->toast);
  G_OBJECT_CLASS (pc_event_picker_parent_class)->dispose (object);
}

static void
pc_event_picker_class_init (PcEventPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_event_picker_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-event-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, toasts);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, source_chooser);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, note_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, count_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, pages);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, list_page);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, empty_page);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, list);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, selection);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, entries);
  gtk_widget_class_bind_template_child (widget_class, PcEventPicker, details);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, add_first);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_bind_template_callback (widget_class, add_selected);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, event_picked);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  picked_signal = pc_record_ui_add_signal (klass, "picked", TRUE);
}

static void
pc_event_picker_init (PcEventPicker *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  g_autoptr (GtkExpression) title =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  g_type_ensure (PC_TYPE_ENTRY_LIST);
  g_type_ensure (PC_TYPE_EVENT_DETAILS);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->source_chooser, title);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Down, 0),
                        gtk_callback_action_new (focus_list, self, NULL)));
  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->search_entry), shortcuts);
}

PcEventPicker *
pc_event_picker_new (GtkWindow *parent, PcTarget *target)
{
  PcEventPicker *self = g_object_new (PC_TYPE_EVENT_PICKER, "transient-for", parent, NULL);
  Job *job = g_new0 (Job, 1);

  job->target = pc_target_ref (target);
  pc_job_start (&self->job, self, load_in_thread, show_catalogue, job, job_free);
  return self;
}
