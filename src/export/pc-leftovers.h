/* Temporary files that must not outlive the process, even if Ctrl+C or another thread ends it. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _PcLeftover PcLeftover;

/* `path` is borrowed until the leftover is forgotten, and its file need not exist yet. Signals that
 * the program handles or ignores are left alone. */
PcLeftover *pc_leftover_add (const char *path);
void pc_leftover_forget (PcLeftover *self);

G_END_DECLS
