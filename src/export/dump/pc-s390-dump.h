/* Counter sets and PAI lists as text, in the wording of perf report -D. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

gboolean pc_s390_dump_is_available (PcSession *session);

/* The samples in `range` that pass the session's filter. `tracks`, of PcTrack, limits the counters
 * that are printed; NULL prints all. */
gboolean pc_s390_dump_write (PcSession *session, PcRange range, GPtrArray *tracks,
                             GOutputStream *stream, GError **error);

G_END_DECLS
