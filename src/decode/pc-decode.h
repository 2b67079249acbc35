#pragma once

#include "decode/pc-dataset.h"
#include "series/pc-cpu-set.h"

G_BEGIN_DECLS

/* Reads the whole recording on the calling thread. Traces of CPUs outside `cpus` are not decoded.
 * `progress_permille`, if not NULL, is set atomically for another thread to read. */
PcDataset *pc_decode (PcSource *source, const PcCpuSet *cpus, int *progress_permille,
                      GCancellable *cancellable, GError **error);

G_END_DECLS
