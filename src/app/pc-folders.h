/* Where the program's own files are: in the build folder if it runs from there, or else installed.
 */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

char *pc_folders_get_examples (void);
char *pc_folders_get_locale (void);
char *pc_folders_get_schemas (void);

G_END_DECLS
