#include "config.h"

#include "app/timeline/pc-bucket-button.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "chart/pc-axis.h"
#include "model/pc-units.h"

#define N_UNITS 3

struct _PcBucketButton
{
  AdwBin parent_instance;
  GtkLabel *label;
  GtkCheckButton *follows;
  GtkCheckButton *fixed;
  GtkSpinButton *width;
  GtkToggleButton *units[N_UNITS];
  PcViewport *viewport;
  gboolean is_loading;
};

G_DEFINE_FINAL_TYPE (PcBucketButton, pc_bucket_button, ADW_TYPE_BIN)

static const double unit_ns[N_UNITS] = { 1e3, 1e6, 1e9 };

static void
load (PcBucketButton *self)
{
  double width_ns = (double) pc_viewport_get_bucket_ns (self->viewport);
  int unit = N_UNITS - 1;

  while (unit > 0 && width_ns < unit_ns[unit])
    unit--;
  self->is_loading = TRUE;
  gtk_toggle_button_set_active (self->units[unit], TRUE);
  gtk_spin_button_set_value (self->width, width_ns / unit_ns[unit]);
  gtk_check_button_set_active (
      pc_viewport_get_fixed_bucket_ns (self->viewport) > 0 ? self->fixed : self->follows, TRUE);
  self->is_loading = FALSE;
}

static void
apply (PcBucketButton *self)
{
  gint64 width_ns = 0;

  if (self->is_loading || self->viewport == NULL)
    return;
  for (int unit = 0; unit < N_UNITS && gtk_check_button_get_active (self->fixed); unit++)
    if (gtk_toggle_button_get_active (self->units[unit]))
      width_ns = MAX (llround (gtk_spin_button_get_value (self->width) * unit_ns[unit]), 1);
  pc_viewport_set_fixed_bucket_ns (self->viewport, width_ns);
}

/* Whoever edits the width wants it fixed. */
static void
on_edited (PcBucketButton *self)
{
  if (self->is_loading || self->viewport == NULL)
    return;
  gtk_check_button_set_active (self->fixed, TRUE);
  apply (self);
}

static void
pc_bucket_button_dispose (GObject *object)
{
  g_clear_object (&PC_BUCKET_BUTTON (object)->viewport);
  G_OBJECT_CLASS (pc_bucket_button_parent_class)->dispose (object);
}

static void
pc_bucket_button_class_init (PcBucketButtonClass *klass)
{
  static const char *const unit_ids[N_UNITS] = { "microseconds", "milliseconds", "seconds" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_bucket_button_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/timeline/pc-bucket-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PcBucketButton, label);
  gtk_widget_class_bind_template_child (widget_class, PcBucketButton, follows);
  gtk_widget_class_bind_template_child (widget_class, PcBucketButton, fixed);
  gtk_widget_class_bind_template_child (widget_class, PcBucketButton, width);
  for (int unit = 0; unit < N_UNITS; unit++)
    gtk_widget_class_bind_template_child_full (widget_class, unit_ids[unit], FALSE,
                                               G_STRUCT_OFFSET (PcBucketButton, units)
                                                   + unit * (gssize) sizeof (gpointer));
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, apply);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

static void
pc_bucket_button_init (PcBucketButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
format_width (gint64 width_ns)
{
  return pc_trim_zeros (pc_format_duration (width_ns));
}

/* "20–50 ms", or "500 µs–2 ms". */
static char *
format_widths (const char *narrowest, const char *widest)
{
  static const char figures[] = "0123456789.,";
  int n_figures = (int) strspn (narrowest, figures);

  if (g_str_equal (narrowest, widest))
    return g_strdup (widest);
  if (g_str_equal (narrowest + n_figures, widest + strspn (widest, figures)))
    return g_strdup_printf ("%.*s–%s", n_figures, narrowest, widest);
  return g_strdup_printf ("%s–%s", narrowest, widest);
}

void
pc_bucket_button_show (PcBucketButton *self, PcViewport *viewport, gint64 narrowest_ns,
                       gint64 widest_ns)
{
  gint64 fixed_ns = pc_viewport_get_fixed_bucket_ns (viewport);
  g_autofree char *fixed = format_width (fixed_ns);
  g_autofree char *narrowest = format_width (narrowest_ns);
  g_autofree char *widest = format_width (widest_ns);
  g_autofree char *widths = format_widths (narrowest, widest);
  g_autofree char *text = NULL;

  if (fixed_ns > 0 && widest_ns > fixed_ns)
    text = g_strdup_printf (_("Buckets: %s, drawn as %s"), fixed, widest);
  else if (fixed_ns > 0)
    text = g_strdup_printf (_("Buckets: %s, fixed"), fixed);
  else
    text = g_strdup_printf (_("Buckets: %s"), widths);
  g_set_object (&self->viewport, viewport);
  gtk_label_set_text (self->label, text);
}
