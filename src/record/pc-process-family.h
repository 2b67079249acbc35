/* The processes that one run of perf has started: those of its session, and their descendants. */

#pragma once

#include "record/pc-host.h"

G_BEGIN_DECLS

typedef struct _PcProcessFamily PcProcessFamily;

/* `child` is ours and leads a session. Inside Flatpak it only stands in for perf, which is then
 * recognised on the host by its `argv`. */
PcProcessFamily *pc_process_family_new (pid_t child, const char *const *argv);
void pc_process_family_free (PcProcessFamily *self);

/* Notes who belongs now, so that they are still known once their parents are gone. */
void pc_process_family_update (PcProcessFamily *self);

/* Signals all but perf itself, and returns how many there were. */
guint pc_process_family_signal (PcProcessFamily *self, int signal_number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcProcessFamily, pc_process_family_free)

G_END_DECLS
