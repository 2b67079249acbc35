#include "config.h"

#include "app/export/pc-export-button.h"

#include <glib/gi18n.h>

#include "app/export/pc-export-chooser.h"
#include "app/pc-failure-dialog.h"
#include "app/pc-name-button.h"
#include "export/dump/pc-s390-aux.h"
#include "export/pc-export.h"
#include "format/pc-text.h"

/* An export that ends before the first tick shows no progress, so the header bar stays still. */
#define TICK_MS 150

struct _PcExportButton
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkMenuButton *menu_button;
  GtkProgressBar *progress_bar;
  GMenu *menu;
  GMenuModel *data_section;

  PcDocument *document;

  /* One export at a time, from its dialog to its end. */
  PcExportJob *job;
  GtkFileChooserNative *chooser;
  gint64 bucket_ns; /* as the dialog offered it */
  gboolean wants_buckets;
  guint tick;
};

G_DEFINE_FINAL_TYPE (PcExportButton, pc_export_button, ADW_TYPE_BIN)

enum
{
  TOAST,
  TABLE_TEXT,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static const char *const target_actions[] = {
  [PC_TARGET_CSV] = "export.csv",     [PC_TARGET_JSON] = "export.json",
  [PC_TARGET_TRACE] = "export.trace", [PC_TARGET_PNG] = "export.png",
  [PC_TARGET_SVG] = "export.svg",     [PC_TARGET_PDF] = "export.pdf",
  [PC_TARGET_AUX] = "export.aux",     [PC_TARGET_CLIPBOARD] = "export.copy-chart",
};

static void
toast (PcExportButton *self, const char *text)
{
  g_signal_emit (self, signals[TOAST], 0, text);
}

static void
update_actions (PcExportButton *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PcSession *recording = self->document != NULL ? pc_document_get_recording (self->document) : NULL;
  gboolean can_start = recording != NULL && self->job == NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (target_actions); i++)
    gtk_widget_action_set_enabled (
        widget, target_actions[i],
        can_start && (i != PC_TARGET_AUX || pc_s390_aux_is_available (recording)));

  /* A file from perf stat record has no samples to report. */
  gtk_widget_action_set_enabled (widget, "export.copy-command",
                                 recording != NULL
                                     && !pc_session_get_dataset (recording)->header->is_stat);
  gtk_widget_action_set_enabled (widget, "export.copy-table", recording != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->menu_button), recording != NULL);
}

static gboolean
on_tick (gpointer user_data)
{
  PcExportButton *self = user_data;
  double fraction = pc_export_job_get_progress (self->job);

  gtk_stack_set_visible_child_name (self->stack, "progress");
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  return G_SOURCE_CONTINUE;
}

static void
close_chooser (PcExportButton *self)
{
  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
}

/* A job that still runs ends soon, and reports to nobody. */
static void
drop_job (PcExportButton *self)
{
  if (self->job != NULL)
    pc_export_job_cancel (self->job);
  g_clear_object (&self->job);
  g_clear_handle_id (&self->tick, g_source_remove);
  close_chooser (self);

  gtk_stack_set_visible_child_name (self->stack, "menu");
  update_actions (self);
}

/* A toast would cut the reason short, and may be gone before the user looks again. */
static void
show_failure (PcExportButton *self, const char *reason)
{
  pc_failure_dialog_show (GTK_WIDGET (self), _("Export Failed"), reason, NULL);
}

static void
show_success (PcExportButton *self, PcExportJob *job)
{
  if (pc_export_job_get_target (job) == PC_TARGET_CLIPBOARD)
    {
      g_autoptr (GdkContentProvider) content =
          gdk_content_provider_new_for_bytes ("image/png", pc_export_job_get_bytes (job));

      gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), content);
      toast (self, _("Copied the chart"));
    }
  else
    {
      g_autofree char *base = g_path_get_basename (pc_export_job_get_path (job));
      g_autofree char *name = pc_text_from_bytes (base, -1);
      g_autofree char *text = g_strdup_printf (_("Exported to “%s”"), name);

      toast (self, text);
    }
}

static void
on_job_finished (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PcExportButton) self = user_data;
  PcExportJob *job = PC_EXPORT_JOB (source);
  g_autoptr (GError) error = NULL;
  gboolean done = pc_export_job_run_finish (job, result, &error);

  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
  if (job != self->job)
    return;

  drop_job (self);
  if (done)
    show_success (self, job);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    toast (self, _("Export cancelled"));
  else
    show_failure (self, error->message);
}

static void
run_job (PcExportButton *self, const char *path, gint64 interval_ns)
{
  /* If the last window closes, the program waits for the cancelled job to clean up. */
  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());

  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  self->tick = g_timeout_add (TICK_MS, on_tick, self);
  pc_export_job_run_async (self->job, path, interval_ns, on_job_finished, g_object_ref (self));
}

static void
on_chooser_response (PcExportButton *self, int response, GtkFileChooserNative *chooser)
{
  gboolean accepted = response == GTK_RESPONSE_ACCEPT;
  g_autoptr (GFile) file = accepted ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser)) : NULL;
  g_autofree char *path = file != NULL ? g_file_get_path (file) : NULL;

  if (path == NULL)
    {
      drop_job (self);
      if (accepted)
        show_failure (self, _("That place cannot be written as a file. Choose a local folder."));
      return;
    }

  if (pc_export_job_get_target (self->job) <= PC_TARGET_TRACE)
    self->wants_buckets = pc_export_chooser_wants_buckets (chooser);
  close_chooser (self);
  run_job (self, path, self->wants_buckets ? self->bucket_ns : 0);
}

static void
start_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcExportButton *self = PC_EXPORT_BUTTON (widget);
  PcExportTarget target = PC_TARGET_CSV;

  while (target < PC_TARGET_CLIPBOARD && !g_str_equal (action, target_actions[target]))
    target++;

  self->job = pc_export_job_new (self->document, target);
  update_actions (self);
  if (self->job == NULL)
    toast (self, _("The chart is empty. Turn on a track first."));
  else if (target == PC_TARGET_CLIPBOARD)
    run_job (self, NULL, 0);
  else
    {
      self->bucket_ns = pc_viewport_get_bucket_ns (pc_document_get_viewport (self->document));
      self->chooser = pc_export_chooser_new (GTK_WINDOW (gtk_widget_get_root (widget)),
                                             self->document, target, self->wants_buckets);
      g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chooser_response), self);
      gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
    }
}

static void
cancel_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcExportButton *self = PC_EXPORT_BUTTON (widget);

  if (self->job != NULL)
    pc_export_job_cancel (self->job);
}

static void
copy_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcExportButton *self = PC_EXPORT_BUTTON (widget);
  g_autofree char *text = NULL;

  g_signal_emit (self, signals[TABLE_TEXT], 0, &text);
  if (text == NULL || *text == '\0')
    {
      toast (self, _("No table is shown. Open a tab that has one."));
      return;
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  toast (self, _("Copied the table"));
}

static void
copy_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcExportButton *self = PC_EXPORT_BUTTON (widget);
  g_autofree char *command = pc_export_perf_report_command (
      pc_document_get_session (self->document), pc_export_job_range_of (self->document));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), command);
  toast (self, _("Copied the perf report command"));
}

/* The first section's heading says what would be exported. */
static void
prepare_menu (GtkMenuButton *button, gpointer user_data)
{
  PcExportButton *self = user_data;
  g_autofree char *scope =
      self->document != NULL ? pc_export_describe_scope (self->document) : NULL;

  g_menu_remove (self->menu, 0);
  g_menu_insert_section (self->menu, 0, scope, self->data_section);
}

static void
pc_export_button_unroot (GtkWidget *widget)
{
  drop_job (PC_EXPORT_BUTTON (widget));

  GTK_WIDGET_CLASS (pc_export_button_parent_class)->unroot (widget);
}

static void
pc_export_button_dispose (GObject *object)
{
  g_clear_object (&PC_EXPORT_BUTTON (object)->document);

  G_OBJECT_CLASS (pc_export_button_parent_class)->dispose (object);
}

static void
pc_export_button_class_init (PcExportButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_export_button_dispose;
  widget_class->unroot = pc_export_button_unroot;

  signals[TOAST] = g_signal_new ("toast", PC_TYPE_EXPORT_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[TABLE_TEXT] =
      g_signal_new ("table-text", PC_TYPE_EXPORT_BUTTON, G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_STRING, 0);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/export/pc-export-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PcExportButton, stack);
  gtk_widget_class_bind_template_child (widget_class, PcExportButton, menu_button);
  gtk_widget_class_bind_template_child (widget_class, PcExportButton, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, PcExportButton, menu);
  gtk_widget_class_bind_template_child (widget_class, PcExportButton, data_section);

  for (gsize i = 0; i < G_N_ELEMENTS (target_actions); i++)
    gtk_widget_class_install_action (widget_class, target_actions[i], NULL, start_export);
  gtk_widget_class_install_action (widget_class, "export.cancel", NULL, cancel_export);
  gtk_widget_class_install_action (widget_class, "export.copy-table", NULL, copy_table);
  gtk_widget_class_install_action (widget_class, "export.copy-command", NULL, copy_command);
}

static void
pc_export_button_init (PcExportButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, prepare_menu, self, NULL);
  pc_hide_tooltip_while_open (GTK_WIDGET (self->menu_button));
  update_actions (self);
}

void
pc_export_button_set_document (PcExportButton *self, PcDocument *document)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_set_object (&self->document, document);
  if (document != NULL)
    g_signal_connect_object (document, "notify::session", G_CALLBACK (update_actions), self,
                             G_CONNECT_SWAPPED);
  update_actions (self);
}
