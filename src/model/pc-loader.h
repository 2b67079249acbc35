/* Turns a path into a session: the one way in, for the window and the command line alike. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

#define PC_TYPE_LOADER (pc_loader_get_type ())
G_DECLARE_FINAL_TYPE (PcLoader, pc_loader, PC, LOADER, GObject)

/* Traces of CPUs outside `cpus` are not decoded. Errors are PC_ERROR or G_IO_ERROR_CANCELLED. */
PcLoader *pc_loader_new (const char *path, const PcCpuSet *cpus);

PcSession *pc_loader_load (PcLoader *self, GCancellable *cancellable, GError **error);
void pc_loader_load_async (PcLoader *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);
PcSession *pc_loader_load_finish (PcLoader *self, GAsyncResult *result, GError **error);

/* From 0 to 1; poll it while loading. */
double pc_loader_get_progress (PcLoader *self);

/* After PC_ERROR_NOT_PERMITTED, the shell line that mends it; otherwise NULL. */
const char *pc_loader_get_remedy (PcLoader *self);

G_END_DECLS
