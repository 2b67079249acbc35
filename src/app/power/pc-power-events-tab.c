/* The Power Events tab: every Intel PT event of the selection, linked to the chart. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-name-button.h"
#include "app/pc-tab.h"
#include "app/power/pc-event-view.h"
#include "app/power/pc-event-words.h"
#include "app/table/pc-follower.h"
#include "app/power/pc-power-hints.h"
#include "model/pc-units.h"

#define PC_TYPE_POWER_EVENTS (pc_power_events_get_type ())
G_DECLARE_FINAL_TYPE (PcPowerEvents, pc_power_events, PC, POWER_EVENTS, GtkBox)

struct _PcPowerEvents
{
  GtkBox parent_instance;
  GtkDropDown *kinds;
  GtkEditable *search;
  GtkSpinner *spinner;
  GtkLabel *count;
  PcEventView *view;
  AdwBin *empty;

  PcDocument *document;
  PcFollower *follower;
  gboolean picking;
  gboolean missed_pick; /* while it was hidden */
};

G_DEFINE_FINAL_TYPE (PcPowerEvents, pc_power_events, GTK_TYPE_BOX)

/* The drop-down's items. One without a title is a single kind. */
static const struct
{
  guint32 kinds;
  const char *track_id; /* whose hint explains an empty list */
  const char *title;
} choices[] = {
  { PC_PT_ALL_KINDS, NULL, N_ ("All events") },
  { PC_PT_KIND_BIT (CBR) },
  { PC_PT_SLEEP_KINDS, PC_PT_CSTATE_TRACK, N_ ("All C-state events") },
  { PC_PT_KIND_BIT (MWAIT), PC_PT_CSTATE_TRACK },
  { PC_PT_KIND_BIT (PWRE), PC_PT_CSTATE_TRACK },
  { PC_PT_KIND_BIT (EXSTOP), PC_PT_CSTATE_TRACK },
  { PC_PT_KIND_BIT (PWRX), PC_PT_CSTATE_TRACK },
  { PC_PT_KIND_BIT (PTWRITE), PC_PT_PTWRITE_TRACK },
  { PC_PT_KIND_BIT (TRANSACTION) },
  { PC_PT_KIND_BIT (ERROR) },
  { PC_PT_KIND_BIT (PSB) },
};

static PcViewport *
get_viewport (PcPowerEvents *self)
{
  return pc_document_get_viewport (self->document);
}

/* The link to the chart */

static void
on_row_chosen (PcPowerEvents *self, guint position)
{
  PcEventRow row = pc_event_rows_get (pc_event_view_get_rows (self->view), position);

  if (row.time_ns == PC_TIME_NONE)
    return;
  self->picking = TRUE;
  pc_viewport_pick (get_viewport (self), row.time_ns, row.cpu);
  pc_viewport_reveal (get_viewport (self), row.time_ns);
  self->picking = FALSE;
}

static void
follow_pick (PcPowerEvents *self)
{
  const PcEventRows *rows = pc_event_view_get_rows (self->view);
  gint32 cpu;
  gint64 time_ns = pc_viewport_get_pick (get_viewport (self), &cpu);
  guint position;

  self->missed_pick = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (!self->picking && !self->missed_pick && rows != NULL && time_ns != PC_TIME_NONE
      && pc_event_rows_find (rows, time_ns, cpu, &position))
    pc_event_view_reveal (self->view, position);
}

static void
on_map (PcPowerEvents *self)
{
  if (self->missed_pick)
    follow_pick (self);
}

static void
follow_clock (PcPowerEvents *self)
{
  pc_event_view_set_clock (self->view, pc_viewport_get_clock (get_viewport (self)));
}

/* The rows */

static gpointer
prepare_query (GtkWidget *tab)
{
  PcPowerEvents *self = PC_POWER_EVENTS (tab);
  PcEventQuery *query = g_new0 (PcEventQuery, 1);

  query->session = g_object_ref (pc_document_get_session (self->document));
  if (pc_viewport_has_selection (get_viewport (self)))
    query->range = pc_viewport_get_selection (get_viewport (self));
  query->kinds = choices[gtk_drop_down_get_selected (self->kinds)].kinds;
  query->search = g_strdup (gtk_editable_get_text (self->search));
  query->sort_column = pc_event_view_get_sort (self->view, &query->descending);
  return query;
}

static void
free_query (gpointer data)
{
  PcEventQuery *query = data;

  g_object_unref (query->session);
  g_free (query->search);
  g_free (query);
}

static gpointer
run_query (gpointer query, GCancellable *cancellable)
{
  return pc_event_rows_new (query, cancellable);
}

static const char *
explain_emptiness (PcPowerEvents *self)
{
  PcSession *session = pc_document_get_session (self->document);

  if (*gtk_editable_get_text (self->search) != '\0')
    return _("No event matches the search.");
  if (pc_viewport_has_selection (get_viewport (self)))
    return _("The selection holds no such event. Widen it, or clear it with Esc.");
  if (!pc_filter_is_empty (pc_session_get_filter (session)))
    return _("No such event passes the filter.");
  return _("The trace holds no such event.");
}

static GtkWidget *
create_placeholder (PcPowerEvents *self)
{
  GtkWidget *hint = pc_power_hint_new (pc_document_get_session (self->document),
                                       choices[gtk_drop_down_get_selected (self->kinds)].track_id);

  if (hint != NULL)
    return hint;
  return g_object_new (GTK_TYPE_LABEL, "label", explain_emptiness (self), "wrap", TRUE,
                       "css-classes", (const char *[]){ "dim-label", NULL }, NULL);
}

static void
show_rows (GtkWidget *tab, gpointer rows)
{
  PcPowerEvents *self = PC_POWER_EVENTS (tab);
  guint length = rows != NULL ? pc_event_rows_get_length (rows) : 0;
  g_autofree char *number = pc_format_count (length);
  g_autofree char *count = g_strdup_printf (
      pc_viewport_has_selection (get_viewport (self))
          ? ngettext ("%s event in the selection", "%s events in the selection", length)
          : ngettext ("%s event", "%s events", length),
      number);

  pc_event_view_set_rows (self->view, rows);
  gtk_label_set_text (self->count, rows != NULL ? count : "");
  adw_bin_set_child (self->empty, rows != NULL && length == 0 ? create_placeholder (self) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->empty), adw_bin_get_child (self->empty) != NULL);
  follow_pick (self);
}

static const PcFollowerFuncs follower_funcs = {
  prepare_query, free_query, run_query, (GDestroyNotify) pc_event_rows_free, show_rows,
};

static void
update (PcPowerEvents *self)
{
  if (self->follower != NULL)
    pc_follower_update (self->follower);
}

static void
on_copy_clicked (PcPowerEvents *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->view), "events.copy", NULL);
}

/* The widget */

static void
pc_power_events_dispose (GObject *object)
{
  PcPowerEvents *self = PC_POWER_EVENTS (object);

  g_clear_object (&self->follower);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_power_events_parent_class)->dispose (object);
}

static void
pc_power_events_class_init (PcPowerEventsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_power_events_dispose;
  g_type_ensure (PC_TYPE_EVENT_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/power/pc-power-events.ui");
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, kinds);
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, search);
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, spinner);
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, count);
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, view);
  gtk_widget_class_bind_template_child (widget_class, PcPowerEvents, empty);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
}

static void
pc_power_events_init (PcPowerEvents *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  pc_name_drop_down (self->kinds);
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    gtk_string_list_append (titles, choices[i].title != NULL
                            ? _(choices[i].title)
                            : pc_pt_kind_get_title (g_bit_nth_lsf (choices[i].kinds, -1)));
  gtk_drop_down_set_model (self->kinds, G_LIST_MODEL (titles));
}

static gboolean
applies (PcSession *recording)
{
  PcEventTable *table = pc_session_find_table (recording, PC_PT_TABLE_ID);

  return table != NULL && pc_event_table_get_length (table) > 0;
}

static GtkWidget *
create (PcDocument *document)
{
  PcPowerEvents *self = g_object_new (PC_TYPE_POWER_EVENTS, NULL);

  self->document = g_object_ref (document);
  self->follower = pc_follower_new (GTK_WIDGET (self), document, self->spinner, &follower_funcs);
  g_signal_connect_object (get_viewport (self), "picked", G_CALLBACK (follow_pick), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_viewport (self), "visible-changed", G_CALLBACK (follow_clock), self,
                           G_CONNECT_SWAPPED);
  follow_clock (self);
  return GTK_WIDGET (self);
}

static char *
copy_table (GtkWidget *widget)
{
  return pc_event_view_to_text (PC_POWER_EVENTS (widget)->view);
}

const PcTab pc_power_events_tab = { "power-events", N_ ("Power Events"), applies, create,
                                    copy_table };
