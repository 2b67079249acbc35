#include "config.h"

#include "app/power/pc-residency-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/power/pc-frequency-histogram.h"
#include "app/power/pc-residency-table.h"
#include "model/pc-units.h"

/* The grid has a line for each wake reason, and then this one. */
#define DEMOTED_LINE PC_N_WAKE_REASONS
#define N_LINES (DEMOTED_LINE + 1)

enum
{
  CELL_NAME,
  CELL_COUNT,
  CELL_SHARE,
  N_CELLS,
};

struct _PcResidencyPanel
{
  AdwBin parent_instance;
  GtkWidget *frequency_box;
  GtkLabel *frequency_title;
  PcFrequencyHistogram *histogram;
  GtkWidget *sleep_box;
  GtkLabel *sleep_title;
  GtkGrid *grid;
  GtkLabel *cells[N_LINES][N_CELLS];
};

G_DEFINE_FINAL_TYPE (PcResidencyPanel, pc_residency_panel, ADW_TYPE_BIN)

static void
set_line (PcResidencyPanel *self, guint line, guint64 count, guint64 whole)
{
  g_autofree char *number = pc_format_count (count);
  g_autofree char *share = whole > 0 ? g_strdup_printf (_("%.1f %%"), 100.0 * count / whole)
                                     : pc_format_value (NAN, "");

  gtk_label_set_text (self->cells[line][CELL_COUNT], number);
  gtk_label_set_text (self->cells[line][CELL_SHARE], share);
}

void
pc_residency_panel_set_row (PcResidencyPanel *self, PcResidency *residency, guint index)
{
  const PcResidencyRow *row = pc_residency_get_row (residency, index);
  g_autofree char *name = pc_residency_name_row (residency, index);
  /* Translators: %s is “All CPUs” or a name such as “CPU 3”. */
  g_autofree char *frequency_title = g_strdup_printf (_("%s: time at each frequency"), name);
  /* Translators: %s is “All CPUs” or a name such as “CPU 3”. */
  g_autofree char *sleep_title = g_strdup_printf (_("%s: wake reasons"), name);

  gtk_widget_set_visible (GTK_WIDGET (self),
                          residency->frequency != NULL || residency->has_sleep_details);
  gtk_widget_set_visible (self->frequency_box, residency->frequency != NULL);
  gtk_label_set_text (self->frequency_title, frequency_title);
  pc_frequency_histogram_set_row (self->histogram, residency, index);

  gtk_widget_set_visible (self->sleep_box, residency->has_sleep_details);
  gtk_label_set_text (self->sleep_title, sleep_title);
  for (guint bit = 0; bit < PC_N_WAKE_REASONS; bit++)
    set_line (self, bit, row->n_wakes_by_reason[bit], row->n_wakes);
  set_line (self, DEMOTED_LINE, row->n_demoted, row->n_requests);
}

void
pc_residency_panel_append_text (PcResidencyPanel *self, GString *text)
{
  g_autofree char *bars = pc_frequency_histogram_to_text (self->histogram);

  if (gtk_widget_get_visible (self->frequency_box))
    g_string_append_printf (text, "\n%s\n%s", gtk_label_get_text (self->frequency_title), bars);
  if (!gtk_widget_get_visible (self->sleep_box))
    return;

  g_string_append_printf (text, "\n%s\n", gtk_label_get_text (self->sleep_title));
  for (guint line = 0; line < N_LINES; line++)
    for (guint cell = 0; cell < N_CELLS; cell++)
      g_string_append_printf (text, "%s%c", gtk_label_get_text (self->cells[line][cell]),
                              cell + 1 < N_CELLS ? '\t' : '\n');
}

static void
pc_residency_panel_class_init (PcResidencyPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PC_TYPE_FREQUENCY_HISTOGRAM);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/power/pc-residency-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, frequency_box);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, frequency_title);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, sleep_box);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, sleep_title);
  gtk_widget_class_bind_template_child (widget_class, PcResidencyPanel, grid);
}

static void
pc_residency_panel_init (PcResidencyPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint line = 0; line < N_LINES; line++)
    {
      for (guint cell = 0; cell < N_CELLS; cell++)
        {
          GtkWidget *label = g_object_new (
              GTK_TYPE_LABEL, "xalign", cell == CELL_NAME ? 0.0 : 1.0, "hexpand", cell == CELL_NAME,
              "ellipsize", cell == CELL_NAME ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
              "margin-top", line == DEMOTED_LINE ? 6 : 0, NULL);

          gtk_widget_add_css_class (label, "numeric");
          gtk_grid_attach (self->grid, label, cell, line, 1, 1);
          self->cells[line][cell] = GTK_LABEL (label);
        }
      gtk_label_set_text (self->cells[line][CELL_NAME],
                          line == DEMOTED_LINE ? _("Shallower than requested")
                                               : pc_wake_reason_get_name (line));
    }
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->cells[DEMOTED_LINE][CELL_NAME]),
                               _("Sleeps that were granted a shallower state than was requested"));
}
