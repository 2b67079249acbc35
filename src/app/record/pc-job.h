/* Work that may wait, done for a widget on another thread. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Runs `work (data)` in a thread and then `done (owner, data)` in this one, unless the job was
 * cancelled. Starting one cancels that in `slot`, which is NULL while none runs; the owner cancels
 * it when disposed. `free_data` runs in this thread. */
typedef void (*PcJobWork) (gpointer data);
typedef void (*PcJobDone) (gpointer owner, gpointer data);

void pc_job_start (GCancellable **slot, gpointer owner, PcJobWork work, PcJobDone done,
                   gpointer data, GDestroyNotify free_data);
void pc_job_cancel (GCancellable **slot);

G_END_DECLS
