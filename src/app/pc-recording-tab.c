#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/pc-command-box.h"
#include "app/pc-duration.h"
#include "app/pc-message-box.h"
#include "app/pc-tab.h"
#include "app/table/pc-data-table.h"
#include "format/pc-text.h"
#include "model/pc-units.h"
#include "record/pc-perf-command.h"

#define MAX_TABLE_HEIGHT 420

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
  PcDataTable *events;

  PcDocument *document;

  int n_facts;
};

G_DEFINE_FINAL_TYPE (PcRecordingView, pc_recording_view, ADW_TYPE_BIN)

enum
{
  COLUMN_EVENT,
  COLUMN_SAMPLES,
  COLUMN_TOTAL,
};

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
      pc_has_duration (dataset) ? pc_format_duration (pc_range_length (dataset->range)) : NULL;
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

static const PcEventTotal *
get_total (gconstpointer recording, guint row)
{
  return &g_array_index (pc_session_get_dataset ((PcSession *) recording)->event_totals,
                         PcEventTotal, row);
}

static char *
get_event_text (gconstpointer data, guint row, guint column, gboolean exact)
{
  PcSession *recording = (PcSession *) data;
  const PcEvent *event = pc_session_get_dataset (recording)->header->events->pdata[row];

  if (column == COLUMN_EVENT)
    return g_strdup (event->name);
  if (column == COLUMN_SAMPLES)
    return pc_format_count (get_total (recording, row)->n_samples);
  return format_total (recording, event, get_total (recording, row));
}

static double
get_event_number (gconstpointer recording, guint row, guint column)
{
  const PcEventTotal *total = get_total (recording, row);

  if (column == COLUMN_SAMPLES)
    return total->n_samples;
  return total->has_total ? (double) total->total : NAN;
}

static const PcTableSource event_source = { get_event_text, get_event_number, g_object_unref };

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

  PcSession *recording = pc_document_get_recording (self->document);
  const PcDataset *dataset = pc_session_get_dataset (recording);
  GStrv words = dataset->header->command_line;
  g_autofree char *command = NULL;

  if (pc_data_table_get_data (self->events) == recording)
    return;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      pc_data_table_clear (self->events);
      return;
    }
  if (words != NULL && words[0] != NULL)
    command = pc_shell_join ((const char *const *) words);
  pc_command_box_set_command (self->command, command);
  gtk_widget_set_visible (self->command_section, command != NULL);
  fill_facts (self, dataset);
  pc_data_table_set_rows (self->events, &event_source, g_object_ref (recording),
                          dataset->event_totals->len);
  fill_messages (self, dataset);
}

static void
pc_recording_view_dispose (GObject *object)
{
  PcRecordingView *self = PC_RECORDING_VIEW (object);

  G_OBJECT_CLASS (pc_recording_view_parent_class)->dispose (object);

  g_clear_object (&self->document);
}

static void
pc_recording_view_class_init (PcRecordingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_recording_view_dispose;
  g_type_ensure (PC_TYPE_COMMAND_BOX);
  g_type_ensure (PC_TYPE_DATA_TABLE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-recording-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, problems);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, hints);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, facts);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, command_section);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, command);
  gtk_widget_class_bind_template_child (widget_class, PcRecordingView, events);
}

static void
pc_recording_view_init (PcRecordingView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_data_table_set_label (self->events, _("Events"));
  pc_data_table_set_max_height (self->events, MAX_TABLE_HEIGHT);
  pc_data_table_add_column (self->events, _("Event"), 18, FALSE);
  pc_data_table_add_column (self->events, _("Samples"), 8, TRUE);
  pc_data_table_add_column (self->events, _("Total"), 8, TRUE);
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
  return pc_data_table_to_text (PC_RECORDING_VIEW (widget)->events);
}

const PcTab pc_recording_tab = { "recording", N_ ("Recording"), applies, create, copy_table };
