/* The files aux.ctr.## and aux.smp.##, as perf report --itrace=d writes them. */

#pragma once

#include "model/pc-progress.h"
#include "model/pc-session.h"

G_BEGIN_DECLS

gboolean pc_s390_aux_is_available (PcSession *session);

/* Reads the recording again, so not for the main thread. Makes `folder` if it is missing. */
gboolean pc_s390_aux_write (PcSession *session, const char *folder, PcProgress *progress,
                            GError **error);

G_END_DECLS
