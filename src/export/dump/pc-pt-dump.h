/* Intel PT events as text, in the wording of perf script. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

/* What perf's --itrace letters ask for. */
typedef struct
{
  guint32 kinds; /* a bit per kind of event */
  guint64 skip;
} PcItrace;

/* NULL gives the default. A letter that needs the traced binaries is refused by name. */
gboolean pc_itrace_parse (const char *letters, PcItrace *itrace, GError **error);

gboolean pc_pt_dump_is_available (PcSession *session);

/* The events in `range` that pass the session's filter. `tracks`, of PcTrack, keeps only the events
 * behind those tracks; NULL keeps all. */
gboolean pc_pt_dump_write (PcSession *session, PcRange range, GPtrArray *tracks,
                           const PcItrace *itrace, GOutputStream *stream, GError **error);

G_END_DECLS
