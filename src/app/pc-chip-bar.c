#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/pc-chip-bar.h"
#include "app/pc-chip.h"
#include "app/pc-files.h"
#include "format/pc-text.h"
#include "model/pc-units.h"

/* A chip names so many processes or threads; beyond that it counts them. */
#define MAX_NAMED 3
#define NS_PER_MS 1e6

struct _PcChipBar
{
  AdwBin parent_instance;
  GtkWidget *filter_child;
  GtkWidget *filter_box;
  GtkWidget *baseline_child;
  PcChip *baseline_chip;
  GtkWidget *baseline_warning;
  GtkLabel *caveats;
  GtkSpinButton *offset;

  PcDocument *document;
  PcChip *chips[PC_FILTER_N_PARTS];
};

G_DEFINE_FINAL_TYPE (PcChipBar, pc_chip_bar, ADW_TYPE_BIN)

static char *
name_task (GArray *tasks, PcFilterPart part, const char *item)
{
  gint64 id = g_ascii_strtoll (item, NULL, 10);

  for (guint i = tasks->len - 1; part != PC_FILTER_COMM && i > PC_TASK_UNKNOWN; i--)
    {
      const PcTask *task = &g_array_index (tasks, PcTask, i);

      if ((part == PC_FILTER_PID ? task->pid : task->tid) == id)
        return pc_format_task (task, part == PC_FILTER_PID ? PC_BY_PROCESS : PC_BY_THREAD);
    }
  return g_strdup (item);
}

static char *
count_tasks (PcFilterPart part, guint n_items)
{
  if (part == PC_FILTER_PID)
    return g_strdup_printf (ngettext ("%u process", "%u processes", n_items), n_items);
  if (part == PC_FILTER_TID)
    return g_strdup_printf (ngettext ("%u thread", "%u threads", n_items), n_items);
  return g_strdup_printf (ngettext ("%u name", "%u names", n_items), n_items);
}

static char *
describe_part (PcChipBar *self, PcFilterPart part)
{
  const char *list = pc_filter_get (pc_document_get_filter (self->document), part);
  GArray *tasks = pc_session_get_dataset (pc_document_get_recording (self->document))->tasks;
  g_auto (GStrv) items = NULL;
  g_autofree char *names = NULL;
  guint n_items;

  if (list == NULL)
    return NULL;
  if (part == PC_FILTER_CPU)
    return g_strdup_printf (strpbrk (list, ",-") != NULL ? _("CPUs %s") : _("CPU %s"), list);

  items = pc_filter_split_names (list);
  n_items = g_strv_length (items);
  if (n_items > MAX_NAMED)
    return count_tasks (part, n_items);
  for (guint i = 0; i < n_items; i++)
    {
      g_autofree char *item = items[i];

      items[i] = name_task (tasks, part, item);
    }
  names = g_strjoinv (", ", items);
  if (part == PC_FILTER_PID)
    return g_strdup_printf (ngettext ("Process %s", "Processes %s", n_items), names);
  if (part == PC_FILTER_TID)
    return g_strdup_printf (ngettext ("Thread %s", "Threads %s", n_items), names);
  /* Translators: a filter that keeps the processes with these names, such as "make, cc1". */
  return g_strdup_printf (_("Named %s"), names);
}

static void
update_visibility (PcChipBar *self)
{
  gboolean has_filter = !pc_filter_is_empty (pc_document_get_filter (self->document));
  gboolean has_baseline = pc_document_get_baseline (self->document) != NULL;

  gtk_widget_set_visible (self->filter_child, has_filter);
  gtk_widget_set_visible (self->baseline_child, has_baseline);
  gtk_widget_set_visible (GTK_WIDGET (self), has_filter || has_baseline);
}

/* What keeps the baseline's numbers from being a fair match; NULL if nothing does. */
static char *
list_caveats (PcChipBar *self, PcSession *baseline)
{
  GPtrArray *problems = pc_session_get_dataset (baseline)->problems;
  GListModel *tracks = pc_session_get_tracks (baseline);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean shares_track = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (tracks) && !shares_track; i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      shares_track =
          pc_session_find_track (pc_document_get_session (self->document), pc_track_get_id (track))
          != NULL;
    }
  if (!shares_track)
    g_string_append_printf (text, "\n%s", _("The two recordings have no track in common."));
  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (text, "\n%s", ((PcProblem *) problems->pdata[i])->message);
  return text->len > 0 ? g_strdup (text->str + 1) : NULL;
}

static void
follow_offset (PcChipBar *self)
{
  gtk_spin_button_set_value (self->offset,
                             pc_document_get_baseline_offset_ns (self->document) / NS_PER_MS);
}

static void
offset_changed (PcChipBar *self)
{
  pc_document_set_baseline_offset_ns (
      self->document, llround (gtk_spin_button_get_value (self->offset) * NS_PER_MS));
}

/* The baseline can slide until the two just touch, in round steps of about a 200th. */
static void
fit_offset (PcChipBar *self, PcSession *baseline)
{
  PcRange range = pc_session_get_range (pc_document_get_recording (self->document));
  double length_ms = pc_range_length (range) / NS_PER_MS;
  double baseline_ms = pc_range_length (pc_session_get_range (baseline)) / NS_PER_MS;
  int exponent = MAX (round (log10 (length_ms / 200)), -3);

  gtk_spin_button_set_digits (self->offset, MAX (-exponent, 0));
  gtk_spin_button_set_increments (self->offset, pow (10, exponent), pow (10, exponent + 1));
  gtk_spin_button_set_range (self->offset, -ceil (baseline_ms), ceil (length_ms));
  follow_offset (self);
}

static void
update_baseline (PcChipBar *self, PcSession *baseline)
{
  const char *path = pc_source_get_path (pc_session_get_dataset (baseline)->source);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = pc_file_get_title (file);
  g_autofree char *text = g_strdup_printf (_("Baseline %s"), name);
  g_autofree char *full_name = pc_text_from_bytes (path, -1);
  g_autofree char *caveats = list_caveats (self, baseline);

  pc_chip_set_text (self->baseline_chip, text, full_name);
  gtk_widget_set_visible (self->baseline_warning, caveats != NULL);
  gtk_label_set_text (self->caveats, caveats != NULL ? caveats : "");
  fit_offset (self, baseline);
}

static void
update (PcChipBar *self)
{
  PcSession *baseline = pc_document_get_baseline (self->document);

  for (PcFilterPart part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      g_autofree char *text = describe_part (self, part);

      pc_chip_set_text (self->chips[part], text, NULL);
    }
  if (baseline != NULL)
    update_baseline (self, baseline);
  update_visibility (self);
}

static void
remove_part (PcChipBar *self, PcChip *chip)
{
  for (PcFilterPart part = 0; part < PC_FILTER_N_PARTS; part++)
    if (self->chips[part] == chip)
      {
        g_autoptr (PcFilter) filter =
            pc_filter_with (pc_document_get_filter (self->document), part, NULL, NULL);

        pc_document_set_filter (self->document, filter);
      }
}

static void
remove_baseline (PcChipBar *self)
{
  pc_document_set_baseline (self->document, NULL);
}

static void
pc_chip_bar_dispose (GObject *object)
{
  G_OBJECT_CLASS (pc_chip_bar_parent_class)->dispose (object);
  g_clear_object (&PC_CHIP_BAR (object)->document);
}

static void
pc_chip_bar_class_init (PcChipBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_chip_bar_dispose;
  g_type_ensure (PC_TYPE_CHIP);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-chip-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, filter_child);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, filter_box);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, baseline_child);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, baseline_chip);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, baseline_warning);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, caveats);
  gtk_widget_class_bind_template_child (widget_class, PcChipBar, offset);
  gtk_widget_class_bind_template_callback (widget_class, offset_changed);
  gtk_widget_class_bind_template_callback (widget_class, remove_baseline);
}

static void
pc_chip_bar_init (PcChipBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (PcFilterPart part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      self->chips[part] = g_object_new (PC_TYPE_CHIP, NULL);
      g_signal_connect_swapped (self->chips[part], "remove", G_CALLBACK (remove_part), self);
      gtk_box_append (GTK_BOX (self->filter_box), GTK_WIDGET (self->chips[part]));
    }
}

void
pc_chip_bar_set_document (PcChipBar *self, PcDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::filter", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::baseline", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::baseline-offset", G_CALLBACK (follow_offset), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
