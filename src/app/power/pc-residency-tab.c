/* The Residency tab: how each CPU spent the selection. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-name-button.h"
#include "app/pc-tab.h"
#include "app/table/pc-follower.h"
#include "app/power/pc-power-hints.h"
#include "app/power/pc-residency-panel.h"
#include "app/power/pc-residency-table.h"
#include "decode/pt/pc-pt-event.h"
#include "decode/tracepoints/pc-power-tracepoints.h"
#include "model/pc-units.h"

#define PC_TYPE_RESIDENCY_VIEW (pc_residency_view_get_type ())
G_DECLARE_FINAL_TYPE (PcResidencyView, pc_residency_view, PC, RESIDENCY_VIEW, AdwBin)

struct _PcResidencyView
{
  AdwBin parent_instance;
  GtkDropDown *source;
  GtkDropDown *measure;
  GtkSpinner *spinner;
  GtkLabel *summary;
  AdwBin *hint;
  AdwBin *table_bin;
  PcResidencyPanel *panel;

  PcDocument *document;
  PcFollower *follower;
  PcResidency *residency; /* NULL at first */
  guint chosen_row;
};

G_DEFINE_FINAL_TYPE (PcResidencyView, pc_residency_view, ADW_TYPE_BIN)

typedef struct
{
  const char *states_id;
  const char *frequency_id;
} Source;

/* In the drop-down's order. */
static const Source sources[] = {
  { PC_PT_CSTATE_TRACK, PC_PT_FREQUENCY_TRACK },
  { PC_KERNEL_IDLE_TRACK, PC_KERNEL_FREQUENCY_TRACK },
};

typedef struct
{
  PcSession *session;
  const Source *source;
  PcRange range;
} Job;

static gboolean
has_source (PcSession *session, const Source *source)
{
  return pc_session_find_track (session, source->states_id) != NULL
         || pc_session_find_track (session, source->frequency_id) != NULL;
}

static const Source *
get_source (PcResidencyView *self)
{
  PcSession *session = pc_document_get_session (self->document);
  guint chosen = gtk_drop_down_get_selected (self->source);

  return &sources[has_source (session, &sources[chosen]) ? chosen : !chosen];
}

static PcDataTable *
get_table (PcResidencyView *self)
{
  return PC_DATA_TABLE (adw_bin_get_child (self->table_bin));
}

static gpointer
prepare_job (GtkWidget *tab)
{
  PcResidencyView *self = PC_RESIDENCY_VIEW (tab);
  Job job = { g_object_ref (pc_document_get_session (self->document)), get_source (self),
              pc_viewport_get_selection (pc_document_get_viewport (self->document)) };

  return g_memdup2 (&job, sizeof job);
}

static void
free_job (gpointer job)
{
  g_object_unref (((Job *) job)->session);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  return pc_residency_new (pc_session_find_track (job->session, job->source->states_id),
                           pc_session_find_track (job->session, job->source->frequency_id),
                           job->range, cancellable);
}

static void
choose_row (PcResidencyView *self, guint row)
{
  self->chosen_row = row < self->residency->rows->len ? row : 0;
  pc_residency_panel_set_row (self->panel, self->residency, self->chosen_row);
}

static void
fill_table (PcResidencyView *self)
{
  if (self->residency != NULL)
    pc_residency_table_fill (get_table (self), self->residency,
                             gtk_drop_down_get_selected (self->measure));
}

static void
show_summary (PcResidencyView *self)
{
  PcViewport *viewport = pc_document_get_viewport (self->document);
  PcSession *session = pc_document_get_session (self->document);
  g_autofree char *length =
      pc_format_duration (pc_range_length (pc_viewport_get_selection (viewport)));
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, pc_viewport_has_selection (viewport) ? _("Selection, %s")
                                                              : _("Whole recording, %s"), length);
  if (pc_filter_get (pc_session_get_filter (session), PC_FILTER_PID) != NULL
      || pc_filter_get (pc_session_get_filter (session), PC_FILTER_TID) != NULL
      || pc_filter_get (pc_session_get_filter (session), PC_FILTER_COMM) != NULL)
    g_string_append_printf (text, " · %s", _("all processes"));
  if (get_source (self) != &sources[0])
    g_string_append_printf (text, " · %s", _("the kernel’s view"));
  if (self->residency->states != NULL)
    g_string_append_printf (text, " · %s", self->residency->states->legend_note);
  gtk_label_set_text (self->summary, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), text->str);
}

/* For the first result, and after a reload or a change of source. */
static void
rebuild (PcResidencyView *self)
{
  PcSession *session = pc_document_get_session (self->document);
  PcDataTable *table = pc_residency_table_new (self->residency);
  GtkWidget *hint = pc_power_hint_new (session, get_source (self)->states_id);

  g_signal_connect_object (table, "row-activated", G_CALLBACK (choose_row), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (self->table_bin, GTK_WIDGET (table));
  adw_bin_set_child (self->hint, hint);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), hint != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->measure), self->residency->states != NULL);
}

static void
show_residency (GtkWidget *tab, gpointer result)
{
  PcResidencyView *self = PC_RESIDENCY_VIEW (tab);
  PcSession *session = pc_document_get_session (self->document);
  g_autoptr (PcResidency) old = NULL;

  /* A residency does not keep its session alive. */
  if (result == NULL)
    return;

  old = self->residency;
  self->residency = result;
  if (old == NULL || old->states != self->residency->states
      || old->frequency != self->residency->frequency)
    rebuild (self);
  gtk_widget_set_visible (GTK_WIDGET (self->source),
                          has_source (session, &sources[0]) && has_source (session, &sources[1]));
  fill_table (self);
  choose_row (self,
              old != NULL && old->rows->len == self->residency->rows->len ? self->chosen_row : 0);
  show_summary (self);
}

static const PcFollowerFuncs follower_funcs = {
  prepare_job, free_job, run_job, (GDestroyNotify) pc_residency_unref, show_residency, TRUE,
};

static void
on_source_changed (PcResidencyView *self)
{
  if (self->follower != NULL)
    pc_follower_update (self->follower);
}

static void
pc_residency_view_dispose (GObject *object)
{
  PcResidencyView *self = PC_RESIDENCY_VIEW (object);

  g_clear_object (&self->follower);
  g_clear_object (&self->document);
  g_clear_pointer (&self->residency, pc_residency_unref);
  G_OBJECT_CLASS (pc_residency_view_parent_class)->dispose (object);
}

static void
pc_residency_view_class_init (PcResidencyViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_residency_view_dispose;
  g_type_ensure (PC_TYPE_RESIDENCY_PANEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/power/pc-residency-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, source);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, measure);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, summary);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, hint);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, table_bin);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyView, panel);
  gtk_widget_class_bind_template_callback (widget_class, on_source_changed);
  gtk_widget_class_bind_template_callback (widget_class, fill_table);
}

static void
pc_residency_view_init (PcResidencyView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_name_drop_down (self->source);
  pc_name_drop_down (self->measure);
}

static gboolean
applies (PcSession *recording)
{
  return has_source (recording, &sources[0]) || has_source (recording, &sources[1]);
}

static GtkWidget *
create (PcDocument *document)
{
  PcResidencyView *self = g_object_new (PC_TYPE_RESIDENCY_VIEW, NULL);

  self->document = g_object_ref (document);
  self->follower = pc_follower_new (GTK_WIDGET (self), document, self->spinner, &follower_funcs);
  return GTK_WIDGET (self);
}

static char *
copy_table (GtkWidget *widget)
{
  PcResidencyView *self = PC_RESIDENCY_VIEW (widget);
  g_autofree char *table =
      self->residency != NULL ? pc_data_table_to_text (get_table (self)) : NULL;
  GString *text;

  if (table == NULL)
    return NULL;
  text = g_string_new (table);
  pc_residency_panel_append_text (self->panel, text);
  return g_string_free (text, FALSE);
}

const PcTab pc_residency_tab = { "residency", N_ ("Residency"), applies, create, copy_table };
