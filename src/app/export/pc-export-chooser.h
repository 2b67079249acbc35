/* The file dialog of an export. */

#pragma once

#include <gtk/gtk.h>

#include "app/export/pc-export-job.h"

G_BEGIN_DECLS

/* Its title says what is exported. For data it offers every point or the chart's buckets, and
 * `buckets` says which comes first. */
GtkFileChooserNative *pc_export_chooser_new (GtkWindow *parent, PcDocument *document,
                                             PcExportTarget target, gboolean buckets);

gboolean pc_export_chooser_wants_buckets (GtkFileChooserNative *chooser);

/* What an export covers now, such as "Selection (1.20 s)". */
char *pc_export_describe_scope (PcDocument *document);

G_END_DECLS
