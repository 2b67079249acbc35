/* How the window names the files that it opens. None of this touches the disk. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* What the argument "-" becomes. */
#define PC_STDIN_PATH "/dev/stdin"

/* Whether the path means something only in this process, as for "-" and a shell's <(…). */
gboolean pc_path_is_stream (const char *path);

gboolean pc_file_is_stream (GFile *file);
gboolean pc_file_is_example (GFile *file);

/* Printable text, for labels. */
char *pc_file_get_title (GFile *file);
char *pc_file_get_folder_title (GFile *file);

/* Where dialogs about the file begin. NULL for a stream or an example. */
GFile *pc_file_get_work_folder (GFile *file);

G_END_DECLS
