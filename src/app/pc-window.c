#include "config.h"

#include <glib/gi18n.h>

#include "app/export/pc-export-button.h"
#include "app/pc-document-view.h"
#include "app/pc-duration.h"
#include "app/pc-error-page.h"
#include "app/pc-failure-dialog.h"
#include "app/pc-files.h"
#include "app/pc-loading-page.h"
#include "app/pc-name-button.h"
#include "app/pc-open-dialog.h"
#include "app/pc-recent-list.h"
#include "app/pc-release.h"
#include "app/pc-settings.h"
#include "app/pc-start-page.h"
#include "app/pc-window.h"
#include "app/record/pc-machine-window.h"
#include "app/record/pc-record-window.h"
#include "model/pc-formula-store.h"
#include "model/pc-units.h"

/* A load that ends sooner never shows its page, which would only flash. */
#define LOADING_PAGE_DELAY_MS 150

struct _PcWindow
{
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  PcExportButton *export_button;
  GtkWidget *sidebar_button;
  GtkWidget *tabs_button;
  GtkWidget *open_button;
  GtkWidget *menu_button;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  PcLoadingPage *loading_page;
  PcErrorPage *error_page;
  PcDocumentView *view;

  GFile *file; /* that is shown, is being opened or failed to open */
  PcDocument *document;
  GtkFileChooserNative *dialog;

  GCancellable *cancellable; /* not NULL while loading */
  gboolean loads_baseline;
  guint loading_page_id;
};

G_DEFINE_FINAL_TYPE (PcWindow, pc_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_toast (PcWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

/* "build7 · 8 CPUs · 12.4 s", as far as the file says. */
static char *
make_subtitle (PcWindow *self)
{
  const PcDataset *dataset = pc_session_get_dataset (pc_document_get_recording (self->document));
  const PcHeader *header = dataset->header;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (pc_file_is_example (self->file))
    g_ptr_array_add (parts, g_strdup (_("Simulated example")));
  else if (header->hostname != NULL)
    g_ptr_array_add (parts, g_strdup (header->hostname));
  if (header->n_cpus > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%u CPU", "%u CPUs", header->n_cpus), header->n_cpus));
  if (pc_has_duration (dataset))
    g_ptr_array_add (parts, pc_format_duration (pc_range_length (dataset->range)));
  return parts->len > 0 ? g_strjoinv (" · ", (char **) parts->pdata) : g_strdup ("");
}

static void
enable_action (PcWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
show_page (PcWindow *self, const char *page)
{
  gboolean shows_document = g_str_equal (page, "document");
  gboolean can_reload = self->file != NULL && !pc_file_is_stream (self->file);
  g_autofree char *title = self->file != NULL ? pc_file_get_title (self->file) : NULL;
  g_autofree char *folder = can_reload ? pc_file_get_folder_title (self->file) : NULL;
  g_autofree char *subtitle = self->document != NULL ? make_subtitle (self) : NULL;

  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_window_set_title (GTK_WINDOW (self), title != NULL ? title : "Perfchart");
  adw_window_title_set_subtitle (self->title, subtitle != NULL ? subtitle : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), folder);
  gtk_widget_set_visible (GTK_WIDGET (self->export_button), self->document != NULL);
  gtk_widget_set_visible (self->sidebar_button, self->document != NULL);
  gtk_widget_set_visible (self->tabs_button, self->document != NULL);
  enable_action (self, "reload", can_reload);
  enable_action (self, "compare", shows_document);
  enable_action (self, "find-track", shows_document);
}

static void
stop_loading (PcWindow *self)
{
  if (self->cancellable == NULL)
    return;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->loading_page_id, g_source_remove);
  pc_loading_page_watch (self->loading_page, NULL, NULL);
}

/* A window that has a recording keeps it, so a failed reload or comparison loses nothing. */
static void
show_failure (PcWindow *self, const GError *error, const char *remedy)
{
  const char *heading = self->loads_baseline ? _("Cannot Compare") : _("Cannot Reload");

  if (self->document == NULL)
    {
      pc_error_page_set_error (self->error_page, error, remedy);
      show_page (self, "error");
      return;
    }
  show_page (self, "document");
  pc_failure_dialog_show (GTK_WIDGET (self), heading, error->message, remedy);
}

static void
report_formula_problem (PcWindow *self)
{
  PcFormulaStore *store = pc_formula_store_get_default ();

  if (pc_formula_store_get_problem (store) == NULL)
    return;
  g_signal_handlers_disconnect_by_func (store, report_formula_problem, self);
  show_toast (self, pc_formula_store_get_problem (store));
}

static void
show_first_recording (PcWindow *self, PcSession *recording)
{
  self->document = pc_document_new (recording);
  pc_release_sessions_in_background (self->document);
  pc_document_view_set_document (self->view, self->document);
  pc_document_view_add_actions (self->view, G_ACTION_MAP (self));
  pc_export_button_set_document (self->export_button, self->document);
  show_page (self, "document");
  pc_document_view_focus_chart (self->view);
  g_signal_connect_object (pc_formula_store_get_default (), "changed",
                           G_CALLBACK (report_formula_problem), self, G_CONNECT_SWAPPED);
  report_formula_problem (self);
  if (!pc_file_is_stream (self->file) && !pc_file_is_example (self->file))
    pc_settings_add_recent (self->file);
}

static void
load_finished (GObject *loader, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcSession) recording = pc_loader_load_finish (PC_LOADER (loader), result, &error);
  PcWindow *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) /* `self` may be gone */
    return;
  stop_loading (self);

  if (recording == NULL)
    show_failure (self, error, pc_loader_get_remedy (PC_LOADER (loader)));
  else if (self->document == NULL)
    show_first_recording (self, recording);
  else
    {
      if (self->loads_baseline)
        pc_document_set_baseline (self->document, recording);
      else
        pc_document_replace_recording (self->document, recording);
      show_page (self, "document");
    }
}

static void
show_loading_page (gpointer user_data)
{
  PcWindow *self = user_data;

  self->loading_page_id = 0;
  show_page (self, "loading");
}

static void
load (PcWindow *self, GFile *file, gboolean as_baseline)
{
  const char *path = g_file_peek_path (file);
  g_autoptr (PcLoader) loader = NULL;

  stop_loading (self);
  self->loads_baseline = as_baseline;
  if (path == NULL)
    {
      g_autofree char *uri = g_file_get_uri (file);
      g_autoptr (GError) error =
          g_error_new (PC_ERROR, PC_ERROR_IO, _("“%s” is not a local file."), uri);

      show_failure (self, error, NULL);
      return;
    }
  loader = pc_loader_new (g_str_equal (path, PC_STDIN_PATH) ? "-" : path, NULL);
  self->cancellable = g_cancellable_new ();
  self->loading_page_id = g_timeout_add_once (LOADING_PAGE_DELAY_MS, show_loading_page, self);
  pc_loading_page_watch (self->loading_page, loader, file);
  pc_loader_load_async (loader, self->cancellable, load_finished, self);
}

static void
open_here_or_beside (PcWindow *self, GFile *file)
{
  if (pc_window_is_empty (self))
    pc_window_open (self, file);
  else
    g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (self))), &file, 1,
                        "");
}

static GFile *
finish_dialog (PcWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) dialog = g_steal_pointer (&self->dialog);

  if (response != GTK_RESPONSE_ACCEPT)
    return NULL;
  return gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
}

static void
open_answered (PcWindow *self, int response)
{
  g_autoptr (GFile) file = finish_dialog (self, response);

  if (file != NULL)
    open_here_or_beside (self, file);
}

static void
compare_answered (PcWindow *self, int response)
{
  g_autoptr (GFile) file = finish_dialog (self, response);

  if (file != NULL)
    pc_window_compare (self, file);
}

static void
ask_for_file (PcWindow *self, const char *title, void (*answered) (PcWindow *, int))
{
  if (self->dialog != NULL)
    return;
  self->dialog = pc_open_dialog_show (GTK_WINDOW (self), title, self->file);
  g_signal_connect_object (self->dialog, "response", G_CALLBACK (answered), self,
                           G_CONNECT_SWAPPED);
}

static void
open_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_file (self, _("Open a Recording"), open_answered);
}

static void
compare_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_file (self, _("Compare With a Baseline"), compare_answered);
}

static void
open_uri_activated (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_here_or_beside (self, file);
}

static void
reload_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  load (self, PC_WINDOW (self)->file, FALSE);
}

static void
cancel_load_activated (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PcWindow *self = user_data;

  stop_loading (self);
  if (self->document == NULL)
    g_clear_object (&self->file);
  show_page (self, self->document != NULL ? "document" : "start");
}

static void
find_track_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pc_document_view_focus_search (PC_WINDOW (self)->view);
}

static void
record_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pc_record_window_present (gtk_window_get_application (self));
}

static void
record_machine_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pc_machine_window_present (gtk_window_get_application (self));
}

static void
toast_activated (GSimpleAction *action, GVariant *text, gpointer self)
{
  show_toast (self, g_variant_get_string (text, NULL));
}

static gboolean
files_dropped (PcWindow *self, const GValue *value)
{
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));

  for (GSList *link = files; link != NULL; link = link->next)
    open_here_or_beside (self, link->data);
  return files != NULL;
}

static char *
copy_table (PcWindow *self)
{
  return pc_document_view_copy_table (self->view);
}

static gboolean
pc_window_close_request (GtkWindow *window)
{
  PcWindow *self = PC_WINDOW (window);
  GSettings *settings = pc_settings_get ();
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", width);
  g_settings_set_int (settings, "window-height", height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
  if (self->document != NULL)
    pc_document_view_save_state (self->view);
  return GTK_WINDOW_CLASS (pc_window_parent_class)->close_request (window);
}

/* Work ends here and not in dispose, which waits for whoever still holds the window. */
static void
pc_window_unrealize (GtkWidget *widget)
{
  stop_loading (PC_WINDOW (widget));
  GTK_WIDGET_CLASS (pc_window_parent_class)->unrealize (widget);
}

static void
pc_window_dispose (GObject *object)
{
  PcWindow *self = PC_WINDOW (object);

  stop_loading (self);
  if (self->dialog != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->dialog));
  g_clear_object (&self->dialog);
  /* These hold their panes, and GTK can keep the window's actions after the window is gone. */
  g_action_map_remove_action (G_ACTION_MAP (self), "show-sidebar");
  g_action_map_remove_action (G_ACTION_MAP (self), "show-tabs");
  G_OBJECT_CLASS (pc_window_parent_class)->dispose (object);
  g_clear_object (&self->document);
  g_clear_object (&self->file);
}

static void
pc_window_class_init (PcWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_window_dispose;
  widget_class->unrealize = pc_window_unrealize;
  GTK_WINDOW_CLASS (klass)->close_request = pc_window_close_request;

  g_type_ensure (PC_TYPE_DOCUMENT_VIEW);
  g_type_ensure (PC_TYPE_ERROR_PAGE);
  g_type_ensure (PC_TYPE_EXPORT_BUTTON);
  g_type_ensure (PC_TYPE_LOADING_PAGE);
  g_type_ensure (PC_TYPE_RECENT_LIST);
  g_type_ensure (PC_TYPE_START_PAGE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PcWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, sidebar_button);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, tabs_button);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, error_page);
  gtk_widget_class_bind_template_child (widget_class, PcWindow, view);
  gtk_widget_class_bind_template_callback (widget_class, show_toast);
  gtk_widget_class_bind_template_callback (widget_class, copy_table);
}

static void
pc_window_init (PcWindow *self)
{
  static const GActionEntry actions[] = {
    { "cancel-load", cancel_load_activated },
    { "compare", compare_activated },
    { "find-track", find_track_activated },
    { "open", open_activated },
    { "open-uri", open_uri_activated, "s" },
    { "record", record_activated },
    { "record-machine", record_machine_activated },
    { "reload", reload_activated },
    { "toast", toast_activated, "s" },
  };
  GSettings *settings = pc_settings_get ();
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  pc_name_button (gtk_widget_get_last_child (self->open_button), _("Recent Files"));
  pc_hide_tooltip_while_open (gtk_widget_get_last_child (self->open_button));
  pc_hide_tooltip_while_open (self->menu_button);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (files_dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self->pages), GTK_EVENT_CONTROLLER (drop_target));

  gtk_window_set_default_size (GTK_WINDOW (self),
                               MAX (g_settings_get_int (settings, "window-width"), 1),
                               MAX (g_settings_get_int (settings, "window-height"), 1));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  if (pc_settings_are_newer ())
    show_toast (self, _("The settings are from a newer Perfchart, so changes will not be saved."));
  show_page (self, "start");
}

PcWindow *
pc_window_new (GtkApplication *application)
{
  return g_object_new (PC_TYPE_WINDOW, "application", application, NULL);
}

gboolean
pc_window_is_empty (PcWindow *self)
{
  return self->document == NULL && self->cancellable == NULL;
}

void
pc_window_open (PcWindow *self, GFile *file)
{
  g_return_if_fail (pc_window_is_empty (self));

  g_set_object (&self->file, file);
  load (self, file, FALSE);
  /* The start page must not flash in a window that opens for this file. */
  if (self->cancellable != NULL && !gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_page (self, "blank");
}

void
pc_window_compare (PcWindow *self, GFile *file)
{
  g_return_if_fail (self->document != NULL);

  load (self, file, TRUE);
}

PcDocument *
pc_window_get_document (PcWindow *self)
{
  return self->document;
}
