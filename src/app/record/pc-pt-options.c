#include "config.h"

#include "app/record/pc-pt-options.h"

#include <glib/gi18n.h>

#include "app/record/pc-record-ui.h"
#include "record/pc-review.h"

struct _PcPtOptions
{
  AdwPreferencesGroup parent_instance;
  GtkListBox *list;
  GtkSwitch *snapshot_switch;
  PcPlan *plan; /* NULL while the switches are being set */
};

G_DEFINE_FINAL_TYPE (PcPtOptions, pc_pt_options, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static void
option_changed (GtkSwitch *control, GParamSpec *property, PcPtOptions *self)
{
  const PcPtOption *option = g_object_get_data (G_OBJECT (control), "option");
  PcListedEvent *event = self->plan ? pc_plan_find_pt (self->plan) : NULL;
  gboolean is_on = gtk_switch_get_active (control);
  g_autofree char *before = NULL;

  if (event == NULL)
    return;
  before = event->text;
  event->text = pc_perf_event_with_term (before, option->term,
                                         is_on                ? "1"
                                         : option->is_default ? "0"
                                                              : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
snapshot_changed (PcPtOptions *self)
{
  if (self->plan == NULL)
    return;
  self->plan->snapshot = gtk_switch_get_active (self->snapshot_switch);
  g_signal_emit (self, changed_signal, 0);
}

void
pc_pt_options_show_plan (PcPtOptions *self, PcPlan *plan, const PcTarget *target)
{
  const PcListedEvent *listed = pc_plan_find_pt (plan);
  g_autoptr (PcPerfEvent) event = pc_perf_event_parse (listed ? listed->text : "");
  guint n_options;
  const PcPtOption *options = pc_pt_option_list (&n_options);

  pc_plan_ref (plan);
  g_clear_pointer (&self->plan, pc_plan_unref);
  for (guint i = 0; i < n_options; i++)
    {
      AdwActionRow *row = ADW_ACTION_ROW (gtk_list_box_get_row_at_index (self->list, i));
      gboolean is_supported = pc_pt_option_is_supported (&options[i], target);
      gboolean is_on =
          pc_perf_event_get_number (event, options[i].term, options[i].is_default && is_supported)
          != 0;

      gtk_switch_set_active (GTK_SWITCH (adw_action_row_get_activatable_widget (row)), is_on);
      adw_action_row_set_subtitle (row, is_supported ? _(options[i].description)
                                                     : _("This CPU lacks it"));
      gtk_widget_set_sensitive (GTK_WIDGET (row), is_supported || is_on);
    }
  gtk_switch_set_active (self->snapshot_switch, plan->snapshot);
  gtk_widget_set_visible (GTK_WIDGET (self), listed != NULL);
  self->plan = plan;
}

static void
pc_pt_options_dispose (GObject *object)
{
  g_clear_pointer (&PC_PT_OPTIONS (object)->plan, pc_plan_unref);
  G_OBJECT_CLASS (pc_pt_options_parent_class)->dispose (object);
}

static void
pc_pt_options_class_init (PcPtOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_pt_options_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-pt-options.ui");
  gtk_widget_class_bind_template_child (widget_class, PcPtOptions, list);
  gtk_widget_class_bind_template_child (widget_class, PcPtOptions, snapshot_switch);
  gtk_widget_class_bind_template_callback (widget_class, snapshot_changed);
  changed_signal = pc_record_ui_add_signal (klass, "changed", FALSE);
}

static void
pc_pt_options_init (PcPtOptions *self)
{
  guint n_options;
  const PcPtOption *options = pc_pt_option_list (&n_options);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < n_options; i++)
    {
      GtkWidget *control = gtk_switch_new ();

      g_object_set_data (G_OBJECT (control), "option", (gpointer) &options[i]);
      g_signal_connect (control, "notify::active", G_CALLBACK (option_changed), self);
      gtk_list_box_insert (self->list, pc_record_ui_new_row (options[i].term, "", control), i);
    }
}
