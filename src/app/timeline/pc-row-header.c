#include "config.h"

#include "app/timeline/pc-row-header.h"

#include <glib/gi18n.h>

struct _PcRowHeader
{
  AdwBin parent_instance;
  GtkButton *lanes_button;
  GtkLabel *title;
  GtkInscription *value;
  GtkInscription *detail;
};

G_DEFINE_FINAL_TYPE (PcRowHeader, pc_row_header, ADW_TYPE_BIN)

static void
pc_row_header_class_init (PcRowHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/timeline/pc-row-header.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRowHeader, lanes_button);
  gtk_widget_class_bind_template_child (widget_class, PcRowHeader, title);
  gtk_widget_class_bind_template_child (widget_class, PcRowHeader, value);
  gtk_widget_class_bind_template_child (widget_class, PcRowHeader, detail);
  gtk_widget_class_set_css_name (widget_class, "rowheader");
}

static void
pc_row_header_init (PcRowHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
update_lanes_button (PcRowHeader *self, const PcChart *chart)
{
  GtkWidget *button = GTK_WIDGET (self->lanes_button);
  gboolean has_cpus = pc_chart_has_cpu_lanes (chart->track);
  gboolean is_shown = chart->settings.lanes == PC_LANES_SHOWN;
  const char *action = has_cpus ? _("Show Each CPU") : _("Show the Busiest Threads");

  if (is_shown)
    action = _("Hide the Lanes");
  gtk_widget_set_child_visible (button, has_cpus || pc_chart_has_thread_lanes (chart->track));
  gtk_button_set_icon_name (self->lanes_button,
                            is_shown ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_tooltip_text (button, action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, action,
                                  -1);
}

void
pc_row_header_set_chart (PcRowHeader *self, const PcChart *chart)
{
  const PcTrackInfo *info = pc_track_get_info (chart->track);
  g_autofree char *tooltip =
      g_markup_printf_escaped ("<b>%s</b>\n%s%s<small>%s</small>", info->title,
                               info->description != NULL ? info->description : "",
                               info->description != NULL ? "\n" : "", info->id);

  gtk_label_set_text (self->title, info->title);
  gtk_widget_set_tooltip_markup (GTK_WIDGET (self->title), tooltip);
  update_lanes_button (self, chart);
}

void
pc_row_header_set_value (PcRowHeader *self, const char *value, const char *detail)
{
  gtk_inscription_set_text (self->value, value);
  gtk_inscription_set_text (self->detail, detail != NULL ? detail : "");
}
