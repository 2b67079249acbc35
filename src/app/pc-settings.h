/* What is remembered between runs. Main thread only. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

GSettings *pc_settings_get (void);

/* TRUE if a later version wrote the settings. Changes then last only until the program ends. */
gboolean pc_settings_are_newer (void);

/* "recent-files" holds URIs, newest first. */
void pc_settings_add_recent (GFile *file);
void pc_settings_remove_recent (GFile *file);

G_END_DECLS
