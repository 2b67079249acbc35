/* The Counter Sets tab: IBM Z counters over the selection, and the sample picked in the chart. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-search.h"
#include "app/pc-tab.h"
#include "app/s390/pc-s390-report.h"
#include "app/s390/pc-s390-sample-panel.h"
#include "app/table/pc-follower.h"
#include "decode/s390/pc-s390-tracks.h"
#include "export/dump/pc-s390-dump.h"
#include "model/pc-units.h"

#define PC_TYPE_COUNTER_SETS_TAB (pc_counter_sets_tab_get_type ())
G_DECLARE_FINAL_TYPE (PcCounterSetsTab, pc_counter_sets_tab, PC, COUNTER_SETS_TAB, AdwBin)

struct _PcCounterSetsTab
{
  AdwBin parent_instance;
  GtkEditable *search;
  GtkCheckButton *zeros;
  GtkSpinner *spinner;
  GtkWidget *sample_controls;
  GtkLabel *status;
  GtkWidget *previous;
  GtkWidget *next;
  GtkToggleButton *hex;
  PcDataTable *table;
  PcS390SamplePanel *panel;
  GtkColumnViewColumn *sample_column;

  PcDocument *document;
  PcViewport *viewport;
  PcFollower *follower;
  gconstpointer sample_session; /* only to compare */
  gboolean has_sample;
  PcS390Sample sample;
  gint32 cpu;    /* that steps stay on; -1 for any */
  PcClock clock; /* of the time in the panel */
  gboolean is_stepping;
};

G_DEFINE_FINAL_TYPE (PcCounterSetsTab, pc_counter_sets_tab, ADW_TYPE_BIN)

static gpointer
prepare_report (GtkWidget *tab)
{
  PcCounterSetsTab *self = PC_COUNTER_SETS_TAB (tab);
  PcSession *session = pc_document_get_session (self->document);
  PcS390Report report = {
    .session = g_object_ref (session),
    .range = pc_viewport_get_selection (self->viewport),
    .words = pc_search_split (gtk_editable_get_text (self->search)),
    .shows_zeros = gtk_check_button_get_active (self->zeros),
    /* A reload moves the selection before it announces its session. */
    .has_sample = self->has_sample && self->sample_session == session,
    .sample = self->sample,
    .as_hex = gtk_toggle_button_get_active (self->hex),
  };

  return g_atomic_rc_box_dup (sizeof report, &report);
}

static gpointer
fill_report (gpointer report, GCancellable *cancellable)
{
  pc_s390_report_fill (report);
  return g_atomic_rc_box_acquire (report);
}

static void
show_report (GtkWidget *tab, gpointer result)
{
  PcCounterSetsTab *self = PC_COUNTER_SETS_TAB (tab);
  PcS390Report *report = result;

  if (report == NULL)
    {
      pc_data_table_clear (self->table);
      return;
    }
  gtk_column_view_column_set_visible (self->sample_column, report->has_sample);
  pc_data_table_set_empty_text (
      self->table, report->words[0] != NULL
      ? _("No counter matches the search.")
      : _("Every counter stayed zero here. Widen the selection, or remove a filter."));
  pc_data_table_set_rows (self->table, &pc_s390_report_source, report, report->lines->len);
}

static const PcFollowerFuncs follower_funcs = {
  prepare_report, pc_s390_report_unref, fill_report, pc_s390_report_unref, show_report, TRUE,
};

static void
update_table (PcCounterSetsTab *self)
{
  if (self->follower != NULL)
    pc_follower_update (self->follower);
}

/* Without a sample, steps begin at the ends of the selection. */
static gboolean
find_neighbour (PcCounterSetsTab *self, int direction, PcS390Sample *sample)
{
  PcSession *session = pc_document_get_session (self->document);
  PcRange range = pc_viewport_get_selection (self->viewport);

  *sample = self->sample;
  if (self->has_sample)
    return pc_s390_sample_step (session, direction, self->cpu, sample);
  return pc_s390_sample_find (session, direction > 0 ? range.start_ns : range.end_ns, self->cpu,
                              sample);
}

static char *
describe_place (PcSession *session, const PcS390Sample *sample)
{
  gsize n_samples;
  g_autofree char *place = pc_format_count (pc_s390_sample_get_place (session, sample, &n_samples));
  g_autofree char *count = pc_format_count (n_samples);

  return g_strdup_printf (_("Sample %s of %s"), place, count);
}

static void
show_sample (PcCounterSetsTab *self)
{
  PcSession *session = pc_document_get_session (self->document);
  gboolean as_hex = gtk_toggle_button_get_active (self->hex);
  g_autofree char *place = self->has_sample ? describe_place (session, &self->sample) : NULL;
  PcS390Sample other;
  gboolean has_next = find_neighbour (self, 1, &other);

  self->clock = pc_viewport_get_clock (self->viewport);
  gtk_label_set_text (self->status, place != NULL ? place
                                                  : has_next
                                        ? _("Click the chart to pick a sample")
                                        : _("No sample to pick"));
  gtk_widget_set_sensitive (self->next, has_next);
  gtk_widget_set_sensitive (self->previous, find_neighbour (self, -1, &other));
  gtk_widget_set_sensitive (GTK_WIDGET (self->hex), self->has_sample);
  gtk_widget_set_visible (GTK_WIDGET (self->panel), self->has_sample);
  if (self->has_sample)
    pc_s390_sample_panel_show (self->panel, session, &self->sample, self->clock, as_hex);
  update_table (self);
}

static void
follow_document (PcCounterSetsTab *self)
{
  PcSession *session = pc_document_get_session (self->document);
  gint64 time_ns;

  if (self->is_stepping || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  gtk_widget_set_visible (self->sample_controls, pc_s390_dump_is_available (session));

  self->sample_session = session;
  time_ns = pc_viewport_get_pick (self->viewport, &self->cpu);
  self->has_sample =
      time_ns != PC_TIME_NONE && pc_s390_sample_find (session, time_ns, self->cpu, &self->sample);
  if (!self->has_sample)
    self->cpu = -1;
  show_sample (self);
}

static void
follow_clock (PcCounterSetsTab *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && self->clock != pc_viewport_get_clock (self->viewport))
    show_sample (self);
}

static void
step (PcCounterSetsTab *self, GtkWidget *button)
{
  PcS390Sample sample;

  if (!find_neighbour (self, button == self->next ? 1 : -1, &sample))
    return;
  self->sample = sample;
  self->has_sample = TRUE;
  show_sample (self);

  /* The moment alone would not tell samples of different CPUs apart. */
  self->is_stepping = TRUE;
  pc_viewport_pick (self->viewport, sample.row.time_ns, self->cpu);
  pc_viewport_reveal (self->viewport, sample.row.time_ns);
  self->is_stepping = FALSE;
}

static void
pc_counter_sets_tab_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pc_counter_sets_tab_parent_class)->map (widget);
  follow_document (PC_COUNTER_SETS_TAB (widget));
}

static void
pc_counter_sets_tab_dispose (GObject *object)
{
  PcCounterSetsTab *self = PC_COUNTER_SETS_TAB (object);

  g_clear_object (&self->follower);
  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->viewport, self);
      g_signal_handlers_disconnect_by_data (self->document, self);
    }
  G_OBJECT_CLASS (pc_counter_sets_tab_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
pc_counter_sets_tab_class_init (PcCounterSetsTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_counter_sets_tab_dispose;
  widget_class->map = pc_counter_sets_tab_map;
  g_type_ensure (PC_TYPE_DATA_TABLE);
  g_type_ensure (PC_TYPE_S390_SAMPLE_PANEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/s390/pc-counter-sets-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, search);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, zeros);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, spinner);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, sample_controls);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, status);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, previous);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, next);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, hex);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, table);
  gtk_widget_class_bind_template_child (widget_class, PcCounterSetsTab, panel);
  gtk_widget_class_bind_template_callback (widget_class, update_table);
  gtk_widget_class_bind_template_callback (widget_class, show_sample);
  gtk_widget_class_bind_template_callback (widget_class, step);
}

static void
pc_counter_sets_tab_init (PcCounterSetsTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_data_table_set_label (self->table, _("Counters"));
  pc_data_table_add_column (self->table, _("Number"), 4, TRUE);
  pc_data_table_add_column (self->table, _("Name"), 20, FALSE);
  self->sample_column = pc_data_table_add_column (self->table, _("Sample"), 8, TRUE);
  gtk_column_view_column_set_expand (pc_data_table_add_column (self->table, _("Set"), 8, FALSE),
                                                               FALSE);
  pc_data_table_add_column (self->table, _("Total"), 8, TRUE);
  pc_data_table_add_column (self->table, _("Rate"), 7, TRUE);
  gtk_column_view_column_set_visible (self->sample_column, FALSE);
}

static gboolean
applies (PcSession *recording)
{
  GPtrArray *tracks = pc_session_get_dataset (recording)->tracks;
  guint number;

  for (guint i = 0; i < tracks->len; i++)
    if (pc_s390_track_get_number (((PcTrackData *) tracks->pdata[i])->info, &number))
      return TRUE;
  return FALSE;
}

static GtkWidget *
create (PcDocument *document)
{
  PcCounterSetsTab *self = g_object_new (PC_TYPE_COUNTER_SETS_TAB, NULL);

  self->document = g_object_ref (document);
  self->viewport = pc_document_get_viewport (document);
  g_signal_connect_swapped (document, "notify::session", G_CALLBACK (follow_document), self);
  self->follower = pc_follower_new (GTK_WIDGET (self), document, self->spinner, &follower_funcs);
  g_signal_connect_swapped (self->viewport, "picked", G_CALLBACK (follow_document), self);
  g_signal_connect_swapped (self->viewport, "visible-changed", G_CALLBACK (follow_clock), self);
  return GTK_WIDGET (self);
}

static char *
copy_table (GtkWidget *widget)
{
  return pc_data_table_to_text (PC_COUNTER_SETS_TAB (widget)->table);
}

const PcTab pc_counter_sets_tab = { "counter-sets", N_ ("Counter Sets"), applies, create,
                                    copy_table };
