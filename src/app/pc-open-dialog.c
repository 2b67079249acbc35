#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-files.h"
#include "app/pc-open-dialog.h"

static void
add_filters (GtkFileChooser *chooser)
{
  g_autoptr (GtkFileFilter) recordings = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) everything = gtk_file_filter_new ();

  gtk_file_filter_set_name (recordings, _("perf Recordings"));
  gtk_file_filter_add_mime_type (recordings, "application/x-perf-data");
  gtk_file_filter_add_pattern (recordings, "*.data");
  gtk_file_filter_add_pattern (recordings, "*.data.*");
  gtk_file_filter_add_pattern (recordings, "data");
  gtk_file_chooser_add_filter (chooser, recordings);

  gtk_file_filter_set_name (everything, _("All Files"));
  gtk_file_filter_add_pattern (everything, "*");
  gtk_file_chooser_add_filter (chooser, everything);
}

GtkFileChooserNative *
pc_open_dialog_show (GtkWindow *parent, const char *title, GFile *near)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GFile) folder = near != NULL ? pc_file_get_work_folder (near) : NULL;

  add_filters (GTK_FILE_CHOOSER (dialog));
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
  return dialog;
}
