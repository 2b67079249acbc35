#include "config.h"

#include "app/timeline/pc-range-popover.h"

#include <math.h>

#include "chart/pc-plot.h"

struct _PcRangePopover
{
  GtkPopover parent_instance;
  GtkSpinButton *top;
  GtkSpinButton *bottom;
  GtkLabel *top_unit;
  GtkLabel *bottom_unit;
  GtkWidget *warning;
  PcRow *row;
  double unit; /* the y value that a 1 in the fields stands for */
};

G_DEFINE_FINAL_TYPE (PcRangePopover, pc_range_popover, GTK_TYPE_POPOVER)

static void
apply (PcRangePopover *self)
{
  PcRowSettings settings = pc_row_get_settings (self->row);

  settings.y_range = PC_Y_FIXED;
  settings.y_min = gtk_spin_button_get_value (self->bottom) * self->unit;
  settings.y_max = gtk_spin_button_get_value (self->top) * self->unit;
  gtk_widget_set_visible (self->warning, settings.y_max <= settings.y_min);
  if (settings.y_max > settings.y_min)
    pc_row_set_settings (self->row, &settings);
}

static void
pc_range_popover_finalize (GObject *object)
{
  g_clear_object (&PC_RANGE_POPOVER (object)->row);
  G_OBJECT_CLASS (pc_range_popover_parent_class)->finalize (object);
}

static void
pc_range_popover_class_init (PcRangePopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pc_range_popover_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/timeline/pc-range-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRangePopover, top);
  gtk_widget_class_bind_template_child (widget_class, PcRangePopover, bottom);
  gtk_widget_class_bind_template_child (widget_class, PcRangePopover, top_unit);
  gtk_widget_class_bind_template_child (widget_class, PcRangePopover, bottom_unit);
  gtk_widget_class_bind_template_child (widget_class, PcRangePopover, warning);
}

static void
pc_range_popover_init (PcRangePopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The fields count in the unit that the axis is labelled in, such as GHz or M/s. */
static void
choose_unit (PcRangePopover *self, const PcChart *chart, const PcAxis *axis)
{
  double sample = pow (10, floor (log10 (MAX (axis->max, -axis->min))));
  g_autofree char *text = pc_chart_format (chart, sample);
  char *unit;
  double number = g_strtod (text, &unit);

  while (*unit != '\0' && g_unichar_isspace (g_utf8_get_char (unit)))
    unit = g_utf8_next_char (unit);
  self->unit = number > 0 ? sample / number : 1;
  gtk_label_set_text (self->top_unit, unit);
  gtk_label_set_text (self->bottom_unit, unit);
  gtk_spin_button_set_increments (self->top, sample / self->unit / 10, sample / self->unit);
  gtk_spin_button_set_increments (self->bottom, sample / self->unit / 10, sample / self->unit);
}

GtkWidget *
pc_range_popover_new (PcRowView *view)
{
  PcRangePopover *self = g_object_new (PC_TYPE_RANGE_POPOVER, NULL);
  const PcChart *chart = pc_row_view_get_chart (view);
  PcFrame frame = pc_scene_get_frame (pc_row_view_get_document (view), GTK_WIDGET (view));
  g_autoptr (PcPlot) plot = pc_plot_new (chart, &frame, PC_ALL_LANES);
  PcLimits limits = { 0 };
  PcAxis axis;

  pc_plot_widen_limits (plot, &limits);
  axis = pc_axis_new (&limits, &chart->settings, 100);
  self->row = g_object_ref (pc_row_view_get_row (view));
  choose_unit (self, chart, &axis);
  gtk_spin_button_set_value (self->top, axis.max / self->unit);
  gtk_spin_button_set_value (self->bottom, axis.min / self->unit);
  g_signal_connect_object (self->top, "value-changed", G_CALLBACK (apply), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->bottom, "value-changed", G_CALLBACK (apply), self,
                           G_CONNECT_SWAPPED);
  apply (self);
  return GTK_WIDGET (self);
}
