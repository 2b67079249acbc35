#include "config.h"

#include "app/power/pc-frequency-histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/pc-painting.h"
#include "chart/pc-axis.h"
#include "chart/pc-frame.h"
#include "model/pc-units.h"

/* In logical pixels. */
#define LEFT_MARGIN 42
#define RIGHT_MARGIN 6
#define TOP_MARGIN 8
#define BOTTOM_MARGIN 20
#define MAX_BAR_WIDTH 28
#define LABEL_SPACING 60

/* Room beside a lone bar. */
#define LONE_STEP_MHZ 100

struct _PcFrequencyHistogram
{
  GtkWidget parent_instance;
  PcResidency *residency; /* NULL at first */
  const PcResidencyRow *row;
  PcCachedImage image;
};

G_DEFINE_FINAL_TYPE (PcFrequencyHistogram, pc_frequency_histogram, GTK_TYPE_WIDGET)

/* The axis is that of all CPUs, so that it stands still from row to row. */
typedef struct
{
  PcBox box;
  double min_mhz;
  double max_mhz;
  int bar_width;
} Layout;

static double
get_middle_mhz (PcFrequencyHistogram *self, guint bin)
{
  return self->residency->bin_mhz[bin] + self->residency->bin_width_mhz / 2;
}

static double
get_x (const Layout *layout, double mhz)
{
  return layout->box.x
         + layout->box.width * (mhz - layout->min_mhz) / (layout->max_mhz - layout->min_mhz);
}

static double
get_percent (PcFrequencyHistogram *self, guint bin)
{
  return 100.0 * self->row->bin_ns[bin] / self->row->clocked_ns;
}

static gboolean
has_bars (PcFrequencyHistogram *self)
{
  return self->residency != NULL && self->row->clocked_ns > 0;
}

static Layout
lay_out (PcFrequencyHistogram *self)
{
  guint n_bins = self->residency->n_bins;
  double step_mhz = n_bins > 1 ? INFINITY : LONE_STEP_MHZ;
  Layout layout = { {
      LEFT_MARGIN,
      TOP_MARGIN,
      MAX (gtk_widget_get_width (GTK_WIDGET (self)) - LEFT_MARGIN - RIGHT_MARGIN, 1),
      MAX (gtk_widget_get_height (GTK_WIDGET (self)) - TOP_MARGIN - BOTTOM_MARGIN, 1),
  } };

  for (guint i = 1; i < n_bins; i++)
    step_mhz = MIN (step_mhz, get_middle_mhz (self, i) - get_middle_mhz (self, i - 1));
  step_mhz = MAX (step_mhz, 0.001);
  layout.min_mhz = get_middle_mhz (self, 0) - step_mhz;
  layout.max_mhz = get_middle_mhz (self, n_bins - 1) + step_mhz;
  layout.bar_width = (int) CLAMP (
      0.8 * layout.box.width * step_mhz / (layout.max_mhz - layout.min_mhz), 2, MAX_BAR_WIDTH);
  return layout;
}

static void
paint_axes (PcCanvas *canvas, const Layout *layout, double top_percent)
{
  PcBox box = layout->box;
  PcTextStyle style = { PC_TEXT_SMALL, canvas->palette->dim_text, 1 };
  double step_mhz = pc_round_up ((layout->max_mhz - layout->min_mhz) * LABEL_SPACING / box.width);
  double first_mhz = ceil (layout->min_mhz / step_mhz) * step_mhz;

  for (int i = 0; i <= 2; i++)
    {
      int y = box.y + box.height - box.height * i / 2;
      g_autofree char *label = pc_trim_zeros (pc_format_value (top_percent * i / 2, "%"));

      pc_canvas_fill_box (canvas, (PcBox){ box.x, y, box.width, 1 },
                          i == 0 ? canvas->palette->border : canvas->palette->grid);
      pc_canvas_draw_text (canvas, label, box.x - 5, y, style);
    }

  for (int i = 0; i <= box.width / LABEL_SPACING && first_mhz + i * step_mhz <= layout->max_mhz;
       i++)
    {
      double x = get_x (layout, first_mhz + i * step_mhz);
      g_autofree char *label = pc_trim_zeros (pc_format_value (first_mhz + i * step_mhz, "MHz"));
      int width = pc_canvas_measure_text (canvas, label, style.size);

      /* The last label stays inside the widget. */
      style.x_align = MAX (0.5, 1 - (box.x + box.width + RIGHT_MARGIN - x) / width);
      pc_canvas_fill_box (canvas, (PcBox){ (int) x, box.y + box.height, 1, 4 },
                          canvas->palette->border);
      pc_canvas_draw_text (canvas, label, x, box.y + box.height + 12, style);
    }
}

static void
paint_bars (PcFrequencyHistogram *self, PcCanvas *canvas)
{
  Layout layout = lay_out (self);
  double top_percent = 0;

  for (guint i = 0; i < self->residency->n_bins; i++)
    top_percent = MAX (top_percent, get_percent (self, i));
  top_percent = pc_round_up (top_percent);

  paint_axes (canvas, &layout, top_percent);
  for (guint i = 0; i < self->residency->n_bins; i++)
    {
      int height = (int) ceil (layout.box.height * get_percent (self, i) / top_percent);
      int x = (int) round (get_x (&layout, get_middle_mhz (self, i)) - layout.bar_width / 2.0);

      pc_canvas_fill_box (
          canvas, (PcBox){ x, layout.box.y + layout.box.height - height, layout.bar_width, height },
          canvas->palette->series[0]);
    }
}

static void
paint (GtkWidget *widget, PcCanvas *canvas)
{
  PcFrequencyHistogram *self = PC_FREQUENCY_HISTOGRAM (widget);
  const char *message = _("No time awake at a known frequency");
  int width = gtk_widget_get_width (widget);

  if (has_bars (self))
    paint_bars (self, canvas);
  else
    pc_canvas_draw_text (canvas, message, width / 2.0, gtk_widget_get_height (widget) / 2.0,
                         (PcTextStyle){ PC_TEXT_SMALL, canvas->palette->dim_text, 0.5, width });
}

static void
pc_frequency_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PcBox box = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };

  pc_cached_image_snapshot (&PC_FREQUENCY_HISTOGRAM (widget)->image, widget, snapshot, box, paint);
}

static void
append_bin (PcFrequencyHistogram *self, guint bin, const char *separator, GString *text)
{
  double mhz = self->residency->bin_mhz[bin];
  g_autofree char *time = pc_format_duration (self->row->bin_ns[bin]);
  g_autofree char *share = pc_format_value (get_percent (self, bin), "%");

  if (self->residency->bin_width_mhz > 0)
    g_string_append_printf (text, _("%.7g to %.7g MHz"), mhz,
                                     mhz + self->residency->bin_width_mhz);
  else
    g_string_append_printf (text, _("%.7g MHz"), mhz);
  g_string_append_printf (text, "%s%s%s%s", separator, time, separator, share);
}

static gboolean
pc_frequency_histogram_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                      GtkTooltip *tooltip)
{
  PcFrequencyHistogram *self = PC_FREQUENCY_HISTOGRAM (widget);
  g_autoptr (GString) text = g_string_new (NULL);
  guint nearest = 0;
  Layout layout;

  if (!has_bars (self))
    return FALSE;

  layout = lay_out (self);
  for (guint i = 1; i < self->residency->n_bins; i++)
    if (x > get_x (&layout, (get_middle_mhz (self, i - 1) + get_middle_mhz (self, i)) / 2))
      nearest = i;
  append_bin (self, nearest, " · ", text);
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

char *
pc_frequency_histogram_to_text (PcFrequencyHistogram *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; has_bars (self) && i < self->residency->n_bins; i++)
    if (self->row->bin_ns[i] > 0)
      {
        append_bin (self, i, "\t", text);
        g_string_append_c (text, '\n');
      }
  return g_string_free (text, FALSE);
}

void
pc_frequency_histogram_set_row (PcFrequencyHistogram *self, PcResidency *residency, guint row)
{
  PcResidency *old = self->residency;
  g_autofree char *description = NULL;

  self->residency = pc_residency_ref (residency);
  self->row = pc_residency_get_row (residency, row);
  g_clear_pointer (&old, pc_residency_unref);
  description = pc_frequency_histogram_to_text (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  pc_cached_image_clear (&self->image);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
pc_frequency_histogram_finalize (GObject *object)
{
  g_clear_pointer (&PC_FREQUENCY_HISTOGRAM (object)->residency, pc_residency_unref);
  pc_cached_image_clear (&PC_FREQUENCY_HISTOGRAM (object)->image);
  G_OBJECT_CLASS (pc_frequency_histogram_parent_class)->finalize (object);
}

static void
pc_frequency_histogram_class_init (PcFrequencyHistogramClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_frequency_histogram_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pc_frequency_histogram_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = pc_frequency_histogram_query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pc_frequency_histogram_init (PcFrequencyHistogram *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  pc_style_follow (GTK_WIDGET (self));
}
