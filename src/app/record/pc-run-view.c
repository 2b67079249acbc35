#include "config.h"

#include "app/record/pc-run-view.h"

#include <glib/gi18n.h>

#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "format/pc-reader.h"

#define REFRESH_MS 100
#define MAX_SHOWN_LINES 200
#define MAX_SHOWN_BYTES 8192 /* one endless line would take long to lay out */

struct _PcRunView
{
  AdwBin parent_instance;
  GtkLabel *title, *file_label, *time_label, *size_label;
  GtkWidget *spinner, *stop_button, *open_button, *elevate_button, *figures, *output_box;
  GtkBox *advice_box;
  GtkTextView *output;

  PcRecorder *recorder; /* NULL unless it runs */
  GCancellable *stop, *job;
  guint timer;
  char *shown_output;
  PcOutcome *outcome;
};

G_DEFINE_FINAL_TYPE (PcRunView, pc_run_view, ADW_TYPE_BIN)

static guint finished_signal, elevate_signal;

/* It outlives the view, and keeps the application alive until perf has finished its file. */
typedef struct
{
  GApplication *application;
  PcRecorder *recorder;
  GCancellable *stop;
  GPtrArray *caveats;
  PcOutcome *outcome;
} Run;

static void
run_free (gpointer data)
{
  Run *run = data;

  g_application_release (run->application);
  g_object_unref (run->application);
  g_object_unref (run->recorder);
  g_object_unref (run->stop);
  g_clear_pointer (&run->caveats, g_ptr_array_unref);
  g_clear_pointer (&run->outcome, pc_outcome_free);
  g_free (run);
}

static void
compare_with_file (PcOutcome *outcome)
{
  g_autoptr (GPtrArray) problems = pc_problems_new ();
  g_autoptr (PcSource) source = pc_source_open (outcome->path, NULL, NULL);
  g_autoptr (PcReader) reader = source ? pc_reader_new (source, problems, NULL, NULL) : NULL;
  g_autofree PcRecordedEvent *recorded = NULL;
  GPtrArray *events;

  if (reader == NULL)
    return; /* the window that opens it will say why */
  events = pc_reader_get_header (reader)->events;
  recorded = g_new (PcRecordedEvent, events->len);
  for (guint i = 0; i < events->len; i++)
    {
      const PcAttr *attr = &((PcEvent *) events->pdata[i])->attr;

      recorded[i] = (PcRecordedEvent){ attr->type, attr->config,
                                       (attr->flags & PC_ATTR_EXCLUDE_KERNEL) != 0 };
    }
  pc_outcome_compare (outcome, recorded, events->len);
}

static void
run_in_thread (gpointer data)
{
  Run *run = data;

  run->outcome = pc_recorder_run (run->recorder, run->stop);
  if (run->outcome->path != NULL)
    compare_with_file (run->outcome);
}

static void
show_output (PcRunView *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  g_autofree char *text = pc_recorder_dup_output (self->recorder);
  gsize length = strlen (g_strchomp (text));
  const char *start = text + length;
  const char *limit =
      length > MAX_SHOWN_BYTES ? g_utf8_find_next_char (start - MAX_SHOWN_BYTES, NULL) : text;
  GtkTextIter end;

  if (g_strcmp0 (text, self->shown_output) == 0)
    return;
  for (guint n_lines = 0; start > limit && (start[-1] != '\n' || ++n_lines < MAX_SHOWN_LINES);)
    start--;
  gtk_text_buffer_set_text (buffer, start, -1);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_iter_set_line_offset (&end, 0);
  gtk_text_buffer_place_cursor (buffer, &end);
  gtk_text_view_scroll_to_mark (self->output, gtk_text_buffer_get_insert (buffer), 0, FALSE, 0, 0);
  g_free (self->shown_output);
  self->shown_output = g_steal_pointer (&text);
}

static gboolean
refresh (gpointer data)
{
  PcRunView *self = data;
  int tenths = pc_recorder_get_elapsed_us (self->recorder) / 100000;
  g_autofree char *time = g_strdup_printf ("%d:%04.1f", tenths / 600, tenths % 600 / 10.0);
  g_autofree char *size = g_format_size (pc_recorder_get_file_size (self->recorder));

  gtk_label_set_text (self->time_label, time);
  gtk_label_set_text (self->size_label, size);
  show_output (self);
  return G_SOURCE_CONTINUE;
}

static GApplication *
get_application (PcRunView *self)
{
  return G_APPLICATION (
      gtk_window_get_application (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))));
}

static void
open_recording (PcRunView *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->outcome->path);

  g_application_open (get_application (self), &file, 1, "");
}

static void
show_state (PcRunView *self, const char *title, const char *path)
{
  gboolean is_running = self->recorder != NULL;

  gtk_label_set_text (self->title, title);
  pc_record_ui_set_label (self->file_label, path);
  gtk_widget_set_visible (self->spinner, is_running);
  gtk_widget_set_visible (self->stop_button, is_running);
  gtk_widget_set_visible (self->open_button, !is_running && path != NULL);
  gtk_widget_set_visible (self->figures, is_running || path != NULL);
  gtk_widget_set_visible (self->output_box,
                          is_running || (self->outcome && self->outcome->output[0] != '\0'));
  gtk_widget_set_visible (self->elevate_button, FALSE);
}

static void
add_advice (PcRunView *self, GPtrArray *advice, const PcTarget *target)
{
  pc_record_ui_show_advice (self->advice_box, advice, TRUE);
  if (advice != NULL && target->has_pkexec && pc_advice_root_helps (advice))
    gtk_widget_set_visible (self->elevate_button, TRUE);
}

static void
forget_run (PcRunView *self)
{
  g_cancellable_cancel (self->stop);
  pc_job_cancel (&self->job);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->stop);
  g_clear_object (&self->recorder);
  g_clear_pointer (&self->shown_output, g_free);
  g_clear_pointer (&self->outcome, pc_outcome_free);
}

static void
run_finished (gpointer owner, gpointer data)
{
  PcRunView *self = owner;
  Run *run = data;
  PcOutcome *outcome = g_steal_pointer (&run->outcome);

  refresh (self);
  forget_run (self);
  self->outcome = outcome;
  show_state (self,
              outcome->path ? _("Recording Saved") : _("Nothing Was Recorded"), outcome->path);
  add_advice (self, outcome->advice, outcome->target);
  if (outcome->path != NULL)
    {
      add_advice (self, run->caveats, outcome->target);
      gtk_widget_grab_focus (self->open_button);
      open_recording (self);
    }
  /* An explanation must not hide behind the charts. */
  if (outcome->path != NULL && gtk_widget_get_visible (GTK_WIDGET (self->advice_box)))
    gtk_window_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  g_signal_emit (self, finished_signal, 0);
}

void
pc_run_view_start (PcRunView *self, const PcPlan *plan, PcTarget *target, GPtrArray *caveats)
{
  Run *run = g_new0 (Run, 1);

  forget_run (self);
  self->recorder = pc_recorder_new (plan, target);
  self->stop = g_cancellable_new ();
  run->application = g_object_ref (get_application (self));
  run->recorder = g_object_ref (self->recorder);
  run->stop = g_object_ref (self->stop);
  run->caveats = caveats ? g_ptr_array_ref (caveats) : NULL;
  g_application_hold (run->application);
  pc_job_start (&self->job, self, run_in_thread, run_finished, run, run_free);
  self->timer = g_timeout_add (REFRESH_MS, refresh, self);

  show_state (self, _("Recording…"), NULL);
  pc_record_ui_show_advice (self->advice_box, NULL, FALSE);
  refresh (self);
  gtk_widget_grab_focus (self->stop_button);
}

void
pc_run_view_refuse (PcRunView *self, GPtrArray *advice, const PcTarget *target)
{
  forget_run (self);
  show_state (self, _("Nothing Can Be Recorded"), NULL);
  pc_record_ui_show_advice (self->advice_box, NULL, FALSE);
  add_advice (self, advice, target);
}

const PcOutcome *
pc_run_view_get_outcome (PcRunView *self)
{
  return self->outcome;
}

static void
stop (PcRunView *self)
{
  g_cancellable_cancel (self->stop);
  gtk_label_set_text (self->title, _("Stopping…"));
}

static void
elevate (PcRunView *self)
{
  g_signal_emit (self, elevate_signal, 0);
}

/* A closed window is unrealized at once, but disposed only when nothing refers to it. */
static void
pc_run_view_unrealize (GtkWidget *widget)
{
  forget_run (PC_RUN_VIEW (widget));
  GTK_WIDGET_CLASS (pc_run_view_parent_class)->unrealize (widget);
}

static void
pc_run_view_dispose (GObject *object)
{
  forget_run (PC_RUN_VIEW (object));
  G_OBJECT_CLASS (pc_run_view_parent_class)->dispose (object);
}

static void
pc_run_view_class_init (PcRunViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_run_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-run-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRunView, title);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, file_label);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, time_label);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, size_label);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, open_button);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, elevate_button);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, figures);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, output_box);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, advice_box);
  gtk_widget_class_bind_template_child (widget_class, PcRunView, output);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, open_recording);
  gtk_widget_class_bind_template_callback (widget_class, elevate);
  widget_class->unrealize = pc_run_view_unrealize;
  finished_signal = pc_record_ui_add_signal (klass, "finished", FALSE);
  elevate_signal = pc_record_ui_add_signal (klass, "elevate", FALSE);
}

static void
pc_run_view_init (PcRunView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
