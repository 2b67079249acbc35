#include "config.h"

#include "app/export/pc-export-chooser.h"

#include <glib/gi18n.h>

#include "app/pc-duration.h"
#include "app/pc-files.h"
#include "format/pc-text.h"
#include "model/pc-units.h"

#define ROWS_CHOICE "rows"

static const char *const titles[] = {
  /* Translators: %s is what is exported, such as "Selection (1.20 s)". */
  [PC_TARGET_CSV] = N_ ("Export as CSV: %s"),     [PC_TARGET_JSON] = N_ ("Export as JSON: %s"),
  [PC_TARGET_TRACE] = N_ ("Export as Trace: %s"), [PC_TARGET_PNG] = N_ ("Export as PNG: %s"),
  [PC_TARGET_SVG] = N_ ("Export as SVG: %s"),     [PC_TARGET_PDF] = N_ ("Export as PDF: %s"),
};

static const char *const extensions[] = {
  [PC_TARGET_CSV] = ".csv", [PC_TARGET_JSON] = ".json", [PC_TARGET_TRACE] = ".trace.json",
  [PC_TARGET_PNG] = ".png", [PC_TARGET_SVG] = ".svg",   [PC_TARGET_PDF] = ".pdf",
};

char *
pc_export_describe_scope (PcDocument *document)
{
  PcSession *session = pc_document_get_session (document);
  gint64 length_ns = pc_range_length (pc_export_job_range_of (document));
  g_autofree char *length = pc_format_duration (length_ns);

  if (!pc_has_duration (pc_session_get_dataset (session)))
    return g_strdup (_("Whole Recording"));
  if (pc_viewport_has_selection (pc_document_get_viewport (document)))
    return g_strdup_printf (_("Selection (%s)"), length);
  if (length_ns < pc_range_length (pc_session_get_range (session)))
    return g_strdup_printf (_("Visible Range (%s)"), length);
  return g_strdup_printf (_("Whole Recording (%s)"), length);
}

static char *
suggest_name (const char *recording, const char *extension)
{
  gboolean is_stream = g_str_equal (recording, "-") || pc_path_is_stream (recording);
  g_autofree char *base = g_path_get_basename (is_stream ? "perf" : recording);
  g_autofree char *stem = pc_text_from_bytes (base, -1);

  if (g_str_has_suffix (stem, ".data"))
    stem[strlen (stem) - strlen (".data")] = '\0';
  return g_strconcat (stem, extension, NULL);
}

static void
add_rows_choice (GtkFileChooser *chooser, gint64 bucket_ns, gboolean buckets)
{
  g_autofree char *width = pc_format_duration (bucket_ns);
  g_autofree char *label = g_strdup_printf (_("The chart’s buckets (%s)"), width);
  const char *options[] = { "points", "buckets", NULL };
  const char *labels[] = { _("Every point"), label, NULL };

  gtk_file_chooser_add_choice (chooser, ROWS_CHOICE, _("Rows:"), options, labels);
  gtk_file_chooser_set_choice (chooser, ROWS_CHOICE, options[buckets ? 1 : 0]);
}

static GtkFileChooserNative *
new_file_chooser (GtkWindow *parent, PcDocument *document, PcExportTarget target,
                  const char *recording)
{
  g_autofree char *scope = pc_export_describe_scope (document);
  g_autofree char *title = g_strdup_printf (_(titles[target]), scope);
  g_autofree char *name = suggest_name (recording, extensions[target]);
  g_autofree char *pattern = g_strconcat ("*", extensions[target], NULL);
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), _("_Cancel"));

  gtk_file_filter_set_name (filter, pattern);
  gtk_file_filter_add_pattern (filter, pattern);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  return chooser;
}

GtkFileChooserNative *
pc_export_chooser_new (GtkWindow *parent, PcDocument *document, PcExportTarget target,
                       gboolean buckets)
{
  const PcDataset *dataset = pc_session_get_dataset (pc_document_get_session (document));
  const char *recording = pc_source_get_path (dataset->source);
  gint64 bucket_ns = pc_viewport_get_bucket_ns (pc_document_get_viewport (document));
  g_autoptr (GFile) file = g_file_new_for_path (recording);
  g_autoptr (GFile) folder = pc_file_get_work_folder (file);
  GtkFileChooserNative *chooser =
      target != PC_TARGET_AUX
          ? new_file_chooser (parent, document, target, recording)
          : gtk_file_chooser_native_new (_("Export the Aux Files of the Whole Recording"), parent,
                                            GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                            _("_Export"), _("_Cancel"));

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  if (target <= PC_TARGET_TRACE && pc_has_duration (dataset) && bucket_ns > 0)
    add_rows_choice (GTK_FILE_CHOOSER (chooser), bucket_ns, buckets);
  return chooser;
}

gboolean
pc_export_chooser_wants_buckets (GtkFileChooserNative *chooser)
{
  return g_strcmp0 (gtk_file_chooser_get_choice (GTK_FILE_CHOOSER (chooser), ROWS_CHOICE),
                    "buckets")
         == 0;
}
