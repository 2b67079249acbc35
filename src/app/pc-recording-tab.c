#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-command-box.h"
#include "app/pc-message-box.h"
#include "app/pc-tab.h"
#include "format/pc-text.h"
#include "model/pc-units.h"
#include "record/pc-perf-command.h"

#define PC_TYPE_RECORDING_VIEW (pc_recording_view_get_type ())
G_DECLARE_FINAL_TYPE (PcRecordingView, pc_recording_view, PC, RECORDING_VIEW, AdwBin)

struct _PcRecordingView
{
  AdwBin parent_instance;
  GtkBox *problems;
  GtkBox *hints;
  GtkGrid *facts;
  GtkWidget *command_section;
  PcCommandBox *command;
  GtkColumnView *events;
  GtkStringList *event_rows; /* cells separated by tabs, which names cannot hold */

  PcDocument *document;
  GWeakRef shown; /* PcSession */
  int n_facts;
};

G_DEFINE_FINAL_TYPE (PcRecordingView, pc_recording_view, ADW_TYPE_BIN)

static const char *const column_titles[] = { N_("Event"), N_("Samples"), N_("Total") };

static void
add_fact (PcRecordingView *self, const char *name, const char *value)
{
  GtkWidget *name_label, *value_label;

  if (value == NULL || *value == '\0')
    return;
  name_label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "yalign", 0.0, NULL);
  value_label = g_object_new (GTK_TYPE_LABEL, "label", value, "xalign", 0.0, "hexpand", TRUE,
                              "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 20,
                              "max-width-chars", 24, "selectable", TRUE, NULL);
  gtk_widget_set_focusable (value_label, FALSE);
  gtk_widget_add_css_class (name_label, "dim-label");
  gtk_grid_attach (self->facts, name_label, 0, self->n_facts, 1, 1);
  gtk_grid_attach (self->facts, value_label, 1, self->n_facts++, 1, 1);
}

static const char *
describe_format (const PcHeader *header)
{
  if (header->is_stat)
    return _("Counts from perf stat");
  if (header->container == PC_CONTAINER_DIRECTORY)
    return header->is_compressed ? _("Compressed folder") : _("Folder");
  if (header->container == PC_CONTAINER_PIPE)
    return header->is_compressed ? _("Compressed pipe stream") : _("Pipe stream");
  return header->is_compressed ? _("Compressed file") : _("File");
}

static char *
format_start (const PcDataset *dataset)
{
  gint64 start_s = dataset->range.start_ns / PC_NS_PER_SECOND;
  g_autoptr (GDateTime) start = NULL;

  if (dataset->has_time && dataset->header->has_wall_clock)
    start = g_date_time_new_from_unix_local (start_s
                                             + dataset->header->wall_offset_ns / PC_NS_PER_SECOND);
  return start != NULL ? g_date_time_format (start, "%c") : NULL;
}

static void
fill_facts (PcRecordingView *self, const PcDataset *dataset)
{
  const PcHeader *header = dataset->header;
  g_autofree char *n_cpus = header->n_cpus > 0 ? pc_format_count (header->n_cpus) : NULL;
  g_autofree char *start = format_start (dataset);
  g_autofree char *duration =
      dataset->has_time ? pc_format_duration (pc_range_length (dataset->range)) : NULL;
  g_autofree char *path = pc_text_from_bytes (pc_source_get_path (dataset->source), -1);
  g_autofree char *size = g_format_size (pc_source_get_size (dataset->source));
  g_autofree char *format = g_strdup_printf ("%s · %s", describe_format (header), size);

  for (; self->n_facts > 0; self->n_facts--)
    gtk_grid_remove_row (self->facts, 0);
  add_fact (self, _("Host"), header->hostname);
  add_fact (self, _("Processor"), header->cpu_description);
  add_fact (self, _("Processor ID"), header->cpuid);
  add_fact (self, _("CPUs"), n_cpus);
  add_fact (self, _("Architecture"), header->arch);
  add_fact (self, _("Kernel"), header->os_release);
  add_fact (self, _("perf version"), header->perf_version);
  add_fact (self, _("Started"), start);
  add_fact (self, _("Duration"), duration);
  add_fact (self, _("Location"), path);
  add_fact (self, _("Format"), format);
}

static char *
format_total (PcSession *recording, const PcEvent *event, const PcEventTotal *total)
{
  g_autofree char *id = g_strconcat ("event/", event->name, NULL);
  PcTrack *track = pc_session_find_track (recording, id);
  const PcTrackInfo *info = track != NULL ? pc_track_get_info (track) : NULL;

  if (!total->has_total)
    return g_strdup ("–");
  if (info != NULL && *info->unit != '\0')
    return pc_format_value (total->total * info->scale, info->unit);
  return pc_format_count (total->total);
}

static void
fill_events (PcRecordingView *self, const PcDataset *dataset)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < dataset->event_totals->len; i++)
    {
      const PcEvent *event = dataset->header->events->pdata[i];
      const PcEventTotal *total = &g_array_index (dataset->event_totals, PcEventTotal, i);
      g_autofree char *samples = pc_format_count (total->n_samples);
      g_autofree char *amount =
          format_total (pc_document_get_recording (self->document), event, total);

      g_ptr_array_add (rows, g_strjoin ("\t", event->name, samples, amount, NULL));
    }
  gtk_string_list_splice (self->event_rows, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->event_rows)),
                          (const char *const *) rows->pdata);
}

/* A section is its heading and then its messages. */
static void
reset_section (GtkBox *section, guint n_messages)
{
  GtkWidget *heading = gtk_widget_get_first_child (GTK_WIDGET (section));

  while (gtk_widget_get_next_sibling (heading) != NULL)
    gtk_box_remove (section, gtk_widget_get_next_sibling (heading));
  gtk_widget_set_visible (GTK_WIDGET (section), n_messages > 0);
}

static void
fill_messages (PcRecordingView *self, const PcDataset *dataset)
{
  reset_section (self->problems, dataset->problems->len);
  for (guint i = 0; i < dataset->problems->len; i++)
    {
      const PcProblem *problem = dataset->problems->pdata[i];

      gtk_box_append (self->problems,
                      pc_message_box_new (GTK_MESSAGE_WARNING, problem->message, NULL));
    }
  reset_section (self->hints, dataset->hints->len);
  for (guint i = 0; i < dataset->hints->len; i++)
    {
      const PcHint *hint = dataset->hints->pdata[i];

      gtk_box_append (self->hints,
                      pc_message_box_new (GTK_MESSAGE_INFO, hint->message, hint->command));
    }
}

static void
update (PcRecordingView *self)
{
  g_autoptr (PcSession) shown = g_weak_ref_get (&self->shown);
  PcSession *recording = pc_document_get_recording (self->document);
  const PcDataset *dataset = pc_session_get_dataset (recording);
  GStrv words = dataset->header->command_line;
  g_autofree char *command = NULL;

  if (shown == recording || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  g_weak_ref_set (&self->shown, recording);
  if (words != NULL && words[0] != NULL)
    command = pc_shell_join ((const char *const *) words);
  pc_command_box_set_command (self->command, command);
  gtk_widget_set_visible (self->command_section, command != NULL);
  fill_facts (self, dataset);
  fill_events (self, dataset);
  fill_messages (self, dataset);
}

static void
setup_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  gboolean is_name = column == NULL;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", is_name ? 0.0 : 1.0, "width-chars", is_name ? 14 : 8,
                    "ellipsize", is_name ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL);

  gtk_widget_add_css_class (label, "numeric");
  gtk_list_item_set_child (item, label);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  g_auto (GStrv) cells =
      g_strsplit (gtk_string_object_get_string (gtk_list_item_get_item (item)), "\t", -1);
  GtkWidget *label = gtk_list_item_get_child (item);

  gtk_label_set_text (GTK_LABEL (label), cells[GPOINTER_TO_UINT (column)]);
  if (column == NULL)
    gtk_widget_set_tooltip_text (label, cells[0]);
}

static void
pc_recording_view_dispose (GObject *object)
{
  PcRecordingView *self = PC_RECORDING_VIEW (object);

  G_OBJECT_CLASS (pc_recording_view_parent_class)->dispose (object);
  g_weak_ref_set (&self->shown, NULL);
  g_clear_object (&self->document);
}

static void
pc_recording_view_class_init (PcRecordingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_recording_view_dispose;
  g_type_ensure (PC_TYPE_COMMAND_BOX);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-recording-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, problems);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, hints);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, facts);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, command_section);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, command);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, events);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, event_rows);
}

/* GtkColumnView has no call for this. Its first child holds a button for each title. */
static void
align_number_titles (GtkColumnView *view)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (view)));

  while ((title = gtk_widget_get_next_sibling (title)) != NULL)
    gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

static void
pc_recording_view_init (PcRecordingView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (column_titles); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column =
          gtk_column_view_column_new (_(column_titles[i]), factory);

      g_signal_connect (factory, "setup", G_CALLBACK (setup_cell), GUINT_TO_POINTER (i));
      g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), GUINT_TO_POINTER (i));
      gtk_column_view_column_set_expand (column, i == 0);
      gtk_column_view_append_column (self->events, column);
    }
  align_number_titles (self->events);
}

static gboolean
applies (PcSession *recording)
{
  return TRUE;
}

static GtkWidget *
create (PcDocument *document)
{
  PcRecordingView *self = g_object_new (PC_TYPE_RECORDING_VIEW, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (document, "notify::session", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static char *
copy_table (GtkWidget *widget)
{
  GtkStringList *rows = PC_RECORDING_VIEW (widget)->event_rows;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s\t%s\t%s\n",
                   _(column_titles[0]), _(column_titles[1]), _(column_titles[2]));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (rows)); i++)
    g_string_append_printf (text, "%s\n", gtk_string_list_get_string (rows, i));
  return g_string_free (text, FALSE);
}

const PcTab pc_recording_tab = { "recording", N_("Recording"), applies, create, copy_table };
