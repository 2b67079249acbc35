#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-check-list.h"
#include "app/pc-filter-choices.h"
#include "app/pc-filter-list.h"

/* Enter chooses every match, up to as many as a filter can sensibly list. */
#define MAX_CHOSEN_AT_ONCE 8192

struct _PcFilterList
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkStack *stack;
  GtkListView *list;
  GtkNoSelection *selection;
  GtkLabel *empty_label;
  GtkWidget *clear_button;

  PcDocument *document;
  PcFilterPart part;
  GWeakRef recording; /* that the choices are for, or are being made for */
  GCancellable *cancellable;
  PcFilterChoices *choices;
  GHashTable *chosen; /* their items that the filter holds */
  GPtrArray *bound;   /* GtkListItem */
};

G_DEFINE_FINAL_TYPE (PcFilterList, pc_filter_list, GTK_TYPE_BOX)

static void
update_check (PcFilterList *self, GtkListItem *list_item)
{
  g_autofree char *item =
      pc_filter_choices_get_item (self->choices, gtk_list_item_get_position (list_item));
  GtkWidget *check = gtk_list_item_get_child (list_item);

  pc_check_list_set_checked (check, GTK_CHECK_BUTTON (check),
                             g_hash_table_contains (self->chosen, item));
}

static void
follow_filter (PcFilterList *self)
{
  PcFilter *filter = pc_document_get_filter (self->document);

  gtk_widget_set_sensitive (self->clear_button, pc_filter_get (filter, self->part) != NULL);
  if (self->choices == NULL)
    return;
  g_clear_pointer (&self->chosen, g_hash_table_unref);
  self->chosen = pc_filter_choices_collect_chosen (self->choices, filter);
  for (guint i = 0; i < self->bound->len; i++)
    update_check (self, self->bound->pdata[i]);
}

static void
apply_chosen (PcFilterList *self)
{
  g_autofree gpointer *items = g_hash_table_get_keys_as_array (self->chosen, NULL);
  g_autofree char *list = items[0] != NULL ? g_strjoinv (",", (char **) items) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (self->document), self->part, list, &error);

  if (filter != NULL)
    pc_document_set_filter (self->document, filter);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
  follow_filter (self);
}

static void
choice_activated (PcFilterList *self, guint position)
{
  g_autofree char *item = pc_filter_choices_get_item (self->choices, position);

  if (!g_hash_table_remove (self->chosen, item))
    g_hash_table_add (self->chosen, g_steal_pointer (&item));
  apply_chosen (self);
}

static void
pop_down (PcFilterList *self)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER)));
}

static void
clear_clicked (PcFilterList *self)
{
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (self->document), self->part, NULL, NULL);

  pop_down (self);
  pc_document_set_filter (self->document, filter);
}

static void
search_changed (PcFilterList *self)
{
  const char *query = gtk_editable_get_text (self->search);
  gboolean has_matches;

  if (self->choices == NULL)
    return;
  pc_filter_choices_search (self->choices, query);
  has_matches = g_list_model_get_n_items (G_LIST_MODEL (self->choices)) > 0;
  gtk_stack_set_visible_child_name (self->stack, has_matches ? "list" : "empty");
  if (*query != '\0')
    gtk_label_set_text (self->empty_label, _("Nothing matches."));
  else if (self->part == PC_FILTER_CPU)
    gtk_label_set_text (
        self->empty_label,
        _("This recording does not say which CPU did what. Record with “--sample-cpu” or “-a” to get that."));
  else
    gtk_label_set_text (
        self->empty_label,
        _("This recording does not say which process did what. Samples from “perf record” do."));
}

static void
search_activated (PcFilterList *self)
{
  guint n_matches;

  if (self->choices == NULL || *gtk_editable_get_text (self->search) == '\0')
    return;
  search_changed (self);
  n_matches = g_list_model_get_n_items (G_LIST_MODEL (self->choices));
  if (n_matches == 0 || n_matches > MAX_CHOSEN_AT_ONCE)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  g_hash_table_remove_all (self->chosen);
  for (guint i = 0; i < n_matches; i++)
    g_hash_table_add (self->chosen, pc_filter_choices_get_item (self->choices, i));
  pop_down (self);
  apply_chosen (self);
}

/* The row takes clicks and keys; the check box only shows the state. */
static void
setup_row (PcFilterList *self, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL);

  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "can-target",
                                               FALSE, "can-focus", FALSE, NULL));
}

static void
bind_row (PcFilterList *self, GtkListItem *item)
{
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_check_button_get_child (check)), text);
  pc_check_list_set_name (GTK_WIDGET (check), text);
  g_ptr_array_add (self->bound, item);
  update_check (self, item);
}

static void
unbind_row (PcFilterList *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
collect_in_thread (GTask *task, gpointer source, gpointer recording, GCancellable *cancellable)
{
  PcFilterPart part = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (task), "part"));

  g_task_return_pointer (task, pc_filter_choices_new (recording, part, cancellable),
                         g_object_unref);
}

static void
choices_collected (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PcFilterChoices *choices = g_task_propagate_pointer (G_TASK (result), NULL);
  PcFilterList *self = user_data;

  if (choices == NULL) /* cancelled, so `self` may be gone */
    return;
  self->choices = choices;
  follow_filter (self);
  search_changed (self);
  gtk_no_selection_set_model (self->selection, G_LIST_MODEL (choices));
}

static void
drop_choices (PcFilterList *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  if (self->choices != NULL)
    gtk_no_selection_set_model (self->selection, NULL);
  g_clear_object (&self->choices);
}

/* The choices are collected when they are first needed, and again after a reload. */
static void
collect_choices (PcFilterList *self)
{
  g_autoptr (PcSession) collected = g_weak_ref_get (&self->recording);
  PcSession *recording = pc_document_get_recording (self->document);
  g_autoptr (GTask) task = NULL;

  if (collected == recording)
    return;
  drop_choices (self);
  g_weak_ref_set (&self->recording, recording);
  gtk_stack_set_visible_child_name (self->stack, "busy");
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, choices_collected, self);
  g_object_set_data (G_OBJECT (task), "part", GUINT_TO_POINTER (self->part));
  g_task_set_task_data (task, g_object_ref (recording), g_object_unref);
  g_task_run_in_thread (task, collect_in_thread);
}

static void
pc_filter_list_map (GtkWidget *widget)
{
  PcFilterList *self = PC_FILTER_LIST (widget);

  collect_choices (self);
  GTK_WIDGET_CLASS (pc_filter_list_parent_class)->map (widget);
}

static gboolean
pc_filter_list_grab_focus (GtkWidget *widget)
{
  PcFilterList *self = PC_FILTER_LIST (widget);

  gtk_editable_select_region (self->search, 0, -1);
  return gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
pc_filter_list_dispose (GObject *object)
{
  PcFilterList *self = PC_FILTER_LIST (object);

  drop_choices (self);
  G_OBJECT_CLASS (pc_filter_list_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
pc_filter_list_finalize (GObject *object)
{
  PcFilterList *self = PC_FILTER_LIST (object);

  g_weak_ref_clear (&self->recording);
  g_clear_pointer (&self->chosen, g_hash_table_unref);
  g_ptr_array_unref (self->bound);
  G_OBJECT_CLASS (pc_filter_list_parent_class)->finalize (object);
}

static void
pc_filter_list_class_init (PcFilterListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_filter_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = pc_filter_list_finalize;
  widget_class->map = pc_filter_list_map;
  widget_class->grab_focus = pc_filter_list_grab_focus;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-filter-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, search);
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, stack);
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, list);
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, selection);
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, empty_label);
  gtk_widget_class_bind_template_child (widget_class, PcFilterList, clear_button);
  gtk_widget_class_bind_template_callback (widget_class, setup_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row);
  gtk_widget_class_bind_template_callback (widget_class, choice_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, pop_down);
  gtk_widget_class_bind_template_callback (widget_class, clear_clicked);
}

static void
pc_filter_list_init (PcFilterList *self)
{
  self->bound = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_check_list_add_keys (self->list, GTK_WIDGET (self->search));
}

void
pc_filter_list_set_document (PcFilterList *self, PcDocument *document, PcFilterPart part)
{
  static const char *const prompts[] = {
    [PC_FILTER_CPU] = N_ ("CPUs, such as 0,2-3"),
    [PC_FILTER_PID] = N_ ("Process name or PID"),
    [PC_FILTER_TID] = N_ ("Thread name or TID"),
    [PC_FILTER_COMM] = N_ ("Command name"),
  };

  self->document = g_object_ref (document);
  self->part = part;
  g_object_set (self->search, "placeholder-text", _(prompts[part]), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _(prompts[part]), -1);
  g_signal_connect_object (document, "notify::filter", G_CALLBACK (follow_filter), self,
                           G_CONNECT_SWAPPED);
  follow_filter (self);
}
