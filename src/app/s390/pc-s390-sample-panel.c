#include "config.h"

#include "app/s390/pc-s390-sample-panel.h"

#include <glib/gi18n.h>

#include "chart/pc-ruler.h"
#include "decode/s390/pc-s390-rows.h"
#include "model/pc-units.h"
#include "tables/pc-s390-names.h"

struct _PcS390SamplePanel
{
  AdwBin parent_instance;
  GtkGrid *grid;
  int n_lines;
};

G_DEFINE_FINAL_TYPE (PcS390SamplePanel, pc_s390_sample_panel, ADW_TYPE_BIN)

/* Takes over `text`. */
static GtkWidget *
add_line (PcS390SamplePanel *self, const char *title, char *text)
{
  GtkWidget *heading =
      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "yalign", 0.0, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE,
                                   "max-width-chars", 28, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (heading, "dim-label");
  gtk_widget_add_css_class (label, "numeric");
  gtk_accessible_update_relation (GTK_ACCESSIBLE (label), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                  heading, NULL, -1);
  gtk_grid_attach (self->grid, heading, 0, self->n_lines, 1, 1);
  gtk_grid_attach (self->grid, label, 1, self->n_lines++, 1, 1);
  g_free (text);
  return label;
}

static char *
format_tod (guint64 tod, gboolean as_hex)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  g_autoptr (GDateTime) date = g_date_time_add (epoch, pc_s390_tod_to_unix_us (tod));

  if (as_hex)
    return g_strdup_printf ("0x%016" G_GINT64_MODIFIER "x", tod);
  return g_date_time_format (date, "%F %T.%f UTC");
}

static char *
format_flags (guint8 flags)
{
  /* From the highest bit down. */
  static const char *const names[] = {
    N_ ("TOD base valid"),        N_ ("speed valid"),       N_ ("MT data lost"),
    N_ ("authorization changed"), N_ ("counter data lost"),
  };
  GString *text = g_string_new (NULL);

  /* What is wrong comes first. */
  for (guint i = G_N_ELEMENTS (names); i-- > 0;)
    if ((flags & 0x80 >> i) != 0)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", _(names[i]));
  if (text->len == 0)
    g_string_append (text, _("none"));
  return g_string_free (text, FALSE);
}

static char *
format_machine (guint machine_type)
{
  const char *family = pc_s390_get_family (machine_type);

  if (machine_type == 0)
    return NULL;
  return family != NULL ? g_strdup_printf ("%04x (%s)", machine_type, family)
                        : g_strdup_printf (_("%04x (unknown)"), machine_type);
}

static char *
or_missing (char *text)
{
  return text != NULL ? text : g_strdup (_("not given"));
}

static void
add_trailer (PcS390SamplePanel *self, const PcS390Trailer *trailer, gboolean as_hex)
{
  gint64 duration_ns = pc_s390_trailer_get_duration_ns (trailer);
  gboolean has_speed = (trailer->flags & PC_S390_HAS_SPEED) != 0;
  gboolean has_base = (trailer->flags & PC_S390_HAS_TOD_BASE) != 0;
  GtkWidget *flags;

  add_line (self, _("Interval"),
                     or_missing (duration_ns > 0 ? pc_format_duration (duration_ns) : NULL));
  flags = add_line (self, _("Flags"), format_flags (trailer->flags));
  if ((trailer->flags & (PC_S390_DATA_LOST | PC_S390_MT_DATA_LOST)) != 0)
    gtk_widget_add_css_class (flags, "error");
  add_line (self, _("Machine"), or_missing (format_machine (trailer->machine_type)));
  add_line (self,
            _("Speed"),
               or_missing (has_speed ? g_strdup_printf (_("%u MHz"), trailer->speed_mhz) : NULL));
  add_line (self,
            _("Versions"),
               /* Translators: the first and the second version number of the counter facility. */
               g_strdup_printf (_("first %u, second %u"), trailer->first_version,
                                   trailer->second_version));
  add_line (self, _("TOD start"),
                     or_missing (trailer->start_tod != 0 ? format_tod (trailer->start_tod, as_hex)
                                                         : NULL));
  add_line (self, _("TOD end"), format_tod (trailer->end_tod, as_hex));
  add_line (self, _("TOD base"),
                     or_missing (has_base ? format_tod (trailer->base_tod, as_hex) : NULL));
}

void
pc_s390_sample_panel_show (PcS390SamplePanel *self, PcSession *session, const PcS390Sample *sample,
                           PcClock clock, gboolean as_hex)
{
  const PcEventRow *row = &sample->row;
  const PcTask *task = &g_array_index (pc_session_get_dataset (session)->tasks, PcTask, row->task);
  PcFrame frame = pc_frame_new (session, pc_session_get_range (session), 1, clock);
  PcS390Trailer trailer = pc_s390_row_get_trailer (row);

  for (; self->n_lines > 0; self->n_lines--)
    gtk_grid_remove_row (self->grid, 0);

  add_line (self, _("Time"), pc_ruler_format_time (&frame, row->time_ns, 1000));
  add_line (self, _("CPU"), or_missing (row->cpu >= 0 ? g_strdup_printf ("%d", row->cpu) : NULL));
  add_line (self, _("Thread"),
                     or_missing (row->task != PC_TASK_UNKNOWN ? pc_format_task (task, PC_BY_THREAD)
                                                              : NULL));
  if (row->kind == PC_S390_ROW_COUNTER_SETS)
    add_trailer (self, &trailer, as_hex);
}

static void
pc_s390_sample_panel_class_init (PcS390SamplePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/s390/pc-s390-sample-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PcS390SamplePanel, grid);
}

static void
pc_s390_sample_panel_init (PcS390SamplePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
