#include "config.h"

#include "app/record/pc-event-details.h"

#include <glib/gi18n.h>

#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "record/pc-perf-event.h"

#define ROWS_PER_STEP 2 /* an event can have a hundred unit masks, too many for one frame */

struct _PcEventDetails
{
  GtkBox parent_instance;
  GtkScrolledWindow *scroller;
  GtkLabel *name_label, *description_label, *facts_label;
  GtkLabel *result_label, *encoding_label, *refusal_label;
  GtkWidget *masks_title, *modifiers_title, *modifiers_note, *add_button;
  GtkListBox *masks, *modifiers;
  GtkDropDown *box_chooser;

  PcCatalogue *catalogue;
  const PcCatalogueEntry *entry;
  PcPfmEvent *event; /* NULL while it is read; made up for an event that is not libpfm4's */
  guint64 *values;   /* of the unit masks, then of the modifiers; 0 is not set */
  guint n_rows, row_source;
  char *text; /* NULL if it is refused */
  GCancellable *job;
  gboolean wants_pick;
};

G_DEFINE_FINAL_TYPE (PcEventDetails, pc_event_details, GTK_TYPE_BOX)

static guint picked_signal;

typedef struct
{
  PcCatalogue *catalogue;
  const PcCatalogueEntry *entry;
  PcPfmEvent *event;
  char *text, *encoding;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  pc_catalogue_unref (job->catalogue);
  g_clear_pointer (&job->event, pc_pfm_event_free);
  g_free (job->text);
  g_free (job->encoding);
  g_clear_error (&job->error);
  g_free (job);
}

static void
start_job (PcEventDetails *self, PcJobWork work, PcJobDone done, char *text)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ pc_catalogue_ref (self->catalogue), self->entry, .text = text };
  pc_job_start (&self->job, self, work, done, job, job_free);
}

static const PcPfmAttribute *
get_attribute (PcEventDetails *self, guint row)
{
  GArray *masks = self->event->unit_masks;

  return row < masks->len
             ? &g_array_index (masks, PcPfmAttribute, row)
             : &g_array_index (self->event->modifiers, PcPfmAttribute, row - masks->len);
}

static guint
count_attributes (PcEventDetails *self)
{
  return self->event->unit_masks->len + self->event->modifiers->len;
}

static char *
compose_text (PcEventDetails *self)
{
  const PcPfmPmu *pmu = self->entry->source->pfm;
  guint box = gtk_drop_down_get_selected (self->box_chooser);
  PcCatalogueEntry bare = *self->entry;
  g_autofree char *start = NULL;
  GString *text;

  bare.name = self->event->about.name;
  start = pc_catalogue_entry_get_text (
      &bare, pmu != NULL && box > 0 && box <= pmu->boxes->len ? pmu->boxes->pdata[box - 1] : NULL);
  text = g_string_new (start);
  for (guint i = 0; i < count_attributes (self); i++)
    if (self->values[i] != 0)
      {
        const PcPfmAttribute *attribute = get_attribute (self, i);

        /* perf's letters follow each other without a colon. */
        g_string_append_printf (text, "%s%s", pmu != NULL || text->len == strlen (start) ? ":" : "",
                                attribute->name);
        if (attribute->is_number)
          g_string_append_printf (text, "=%" G_GUINT64_FORMAT, self->values[i]);
      }
  return g_string_free (text, FALSE);
}

static void
encode_in_thread (gpointer data)
{
  Job *job = data;
  g_autoptr (PcPerfEvent) perf = pc_perf_event_parse (job->text);
  PcPfmEncoding encoding;

  if (job->entry->source->pfm == NULL)
    job->encoding = perf->generic ? g_strdup_printf ("type=%u,config=0x%" G_GINT64_MODIFIER "x",
                                                     perf->generic->type, perf->generic->config)
                                  : NULL;
  else if (pc_pfm_encode (job->text, &encoding, &job->error))
    job->encoding =
        pc_pfm_event_to_stock (job->text, &encoding, job->catalogue->target, &job->error);
}

static void
show_encoding (gpointer owner, gpointer data)
{
  PcEventDetails *self = owner;
  Job *job = data;

  pc_record_ui_set_label (self->result_label, job->text);
  pc_record_ui_set_label (self->encoding_label, job->encoding);
  pc_record_ui_set_label (self->refusal_label, job->error ? job->error->message : NULL);
  gtk_widget_set_sensitive (self->add_button, job->error == NULL);
  g_free (self->text);
  self->text = job->error ? NULL : g_steal_pointer (&job->text);
  if (self->wants_pick)
    pc_event_details_pick (self);
}

static void
encode (PcEventDetails *self)
{
  if (self->event != NULL)
    start_job (self, encode_in_thread, show_encoding, compose_text (self));
}

static void
control_changed (GtkWidget *control, GParamSpec *property, PcEventDetails *self)
{
  guint row = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (control), "row"));
  gboolean is_active;

  if (self->event == NULL)
    return;
  if (GTK_IS_SPIN_BUTTON (control))
    self->values[row] = gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  else
    {
      g_object_get (control, "active", &is_active, NULL);
      self->values[row] = is_active;
    }
  encode (self);
}

static char *
describe_mask (const PcPfmAttribute *mask)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", mask->code);
  if (mask->is_default)
    g_string_append_printf (text, " · %s", C_ ("unit mask", "default"));
  if (mask->is_precise)
    g_string_append_printf (text, " · %s", _("can be precise"));
  if (mask->equivalent != NULL)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, _("same as %s"), mask->equivalent);
    }
  g_string_append_printf (text, "\n%s", mask->description);
  return g_string_free (text, FALSE);
}

static void
add_row (PcEventDetails *self, guint row)
{
  const PcPfmAttribute *attribute = get_attribute (self, row);
  gboolean is_mask = row < self->event->unit_masks->len;
  g_autofree char *subtitle =
      is_mask ? describe_mask (attribute) : g_strdup (attribute->description);
  GtkWidget *control;

  if (attribute->is_number)
    {
      control = gtk_spin_button_new_with_range (0, 1e15, 1);
      gtk_editable_set_width_chars (GTK_EDITABLE (control), 8);
      gtk_editable_set_max_width_chars (GTK_EDITABLE (control), 8);
    }
  else
    control = g_object_new (is_mask ? GTK_TYPE_CHECK_BUTTON : GTK_TYPE_SWITCH, "active",
                            self->values[row] != 0, NULL);
  g_object_set_data (G_OBJECT (control), "row", GUINT_TO_POINTER (row));
  g_signal_connect (control, attribute->is_number ? "notify::value" : "notify::active",
                    G_CALLBACK (control_changed), self);
  gtk_list_box_append (is_mask ? self->masks : self->modifiers,
                       pc_record_ui_new_row (attribute->name, subtitle, control));
}

static gboolean
add_rows (gpointer data)
{
  PcEventDetails *self = data;

  for (guint i = 0; i < ROWS_PER_STEP && self->n_rows < count_attributes (self); i++)
    add_row (self, self->n_rows++);
  if (self->n_rows < count_attributes (self))
    return G_SOURCE_CONTINUE;
  self->row_source = 0;
  return G_SOURCE_REMOVE;
}

static void
describe_in_thread (gpointer data)
{
  Job *job = data;
  const PcCatalogueEntry *entry = job->entry;
  g_autoptr (PcPerfEvent) perf = pc_perf_event_parse (entry->name);
  const PcPfmAttribute levels[] = { { "u", _("Count in user space") },
                                      { "k", _("Count in the kernel") } };

  if (entry->source->pfm != NULL)
    {
      job->event = pc_pfm_describe (entry->source->pfm, entry->pfm_index);
      return;
    }
  job->event = g_new0 (PcPfmEvent, 1);
  job->event->about = (PcPfmAttribute){ entry->name, entry->description,
                                        perf->generic ? perf->generic->alias : NULL };
  job->event->unit_masks = g_array_new (FALSE, FALSE, sizeof (PcPfmAttribute));
  job->event->modifiers = g_array_new (FALSE, FALSE, sizeof (PcPfmAttribute));
  if (perf->generic != NULL)
    g_array_append_vals (job->event->modifiers, levels, G_N_ELEMENTS (levels));
}

static void
show_facts (PcEventDetails *self)
{
  const PcPfmAttribute *about = &self->event->about;
  const PcPfmPmu *pmu = self->entry->source->pfm;
  g_autoptr (GString) facts = g_string_new (self->entry->source->title);
  g_autoptr (GtkStringList) boxes = gtk_string_list_new ((const char *[]){ _("All boxes"), NULL });

  if (pmu != NULL)
    {
      g_string_append (facts, " · ");
      g_string_append_printf (facts, _("code 0x%llx"), (unsigned long long) about->code);
    }
  if (about->is_precise)
    g_string_append_printf (facts, " · %s", _("can be precise"));
  if (about->equivalent != NULL)
    {
      g_string_append (facts, " · ");
      g_string_append_printf (facts, _("same as %s"), about->equivalent);
    }
  pc_record_ui_set_label (self->name_label, about->name);
  pc_record_ui_set_label (self->description_label, about->description);
  pc_record_ui_set_label (self->facts_label, facts->str);

  for (guint i = 0; pmu != NULL && i < pmu->boxes->len; i++)
    gtk_string_list_append (boxes, pmu->boxes->pdata[i]);
  gtk_drop_down_set_model (self->box_chooser,
                           pmu != NULL && pmu->boxes->len > 1 ? G_LIST_MODEL (boxes) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->box_chooser), pmu != NULL && pmu->boxes->len > 1);
}

static void
empty_list (GtkListBox *list, GtkWidget *title, gboolean will_have_rows)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (list), will_have_rows);
  gtk_widget_set_visible (title, will_have_rows);
}

static void
show_event (gpointer owner, gpointer data)
{
  PcEventDetails *self = owner;
  Job *job = data;

  g_return_if_fail (job->event != NULL);

  empty_list (self->masks, self->masks_title, job->event->unit_masks->len > 0);
  empty_list (self->modifiers, self->modifiers_title, job->event->modifiers->len > 0);
  gtk_widget_set_visible (self->modifiers_note, job->event->modifiers->len > 0);
  self->event = g_steal_pointer (&job->event);
  self->values = g_new0 (guint64, count_attributes (self) + 1);
  for (guint i = 0; i < self->event->unit_masks->len; i++)
    self->values[i] = g_strcmp0 (get_attribute (self, i)->name, self->entry->unit_mask) == 0;

  show_facts (self);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->n_rows = 0;
  self->row_source = pc_record_ui_add_paced (add_rows, self);
  encode (self);
}

static void
forget_event (PcEventDetails *self)
{
  pc_job_cancel (&self->job);
  g_clear_handle_id (&self->row_source, g_source_remove);
  g_clear_pointer (&self->event, pc_pfm_event_free);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->catalogue, pc_catalogue_unref);
  self->wants_pick = FALSE;
}

void
pc_event_details_show (PcEventDetails *self, PcCatalogue *catalogue, const PcCatalogueEntry *entry)
{
  if (entry == self->entry)
    return;
  forget_event (self);
  self->entry = entry;
  if (entry == NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }
  self->catalogue = pc_catalogue_ref (catalogue);
  start_job (self, describe_in_thread, show_event, NULL);
}

void
pc_event_details_pick (PcEventDetails *self)
{
  self->wants_pick = self->job != NULL;
  if (self->job == NULL && self->text != NULL)
    g_signal_emit (self, picked_signal, 0, self->text);
}

static void
pc_event_details_dispose (GObject *object)
{
  forget_event (PC_EVENT_DETAILS (object));
  G_OBJECT_CLASS (pc_event_details_parent_class)->dispose (object);
}

static void
pc_event_details_class_init (PcEventDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_event_details_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-event-details.ui");
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, scroller);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, name_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, description_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, facts_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, result_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, encoding_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, refusal_label);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, masks_title);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, modifiers_title);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, modifiers_note);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, add_button);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, masks);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, modifiers);
  gtk_widget_class_bind_template_child (widget_class, PcEventDetails, box_chooser);
  gtk_widget_class_bind_template_callback (widget_class, encode);
  gtk_widget_class_bind_template_callback (widget_class, pc_event_details_pick);
  picked_signal = pc_record_ui_add_signal (klass, "picked", TRUE);
}

static void
pc_event_details_init (PcEventDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
