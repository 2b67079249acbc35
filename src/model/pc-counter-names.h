/* How formulas name counters. `counters` holds PcTrack. */

#pragma once

#include "model/pc-track.h"

G_BEGIN_DECLS

/* The id without its source: "cycles:u". */
const char *pc_counter_get_name (PcTrack *counter);

/* Borrowed. Tries the id, the name, the name without PMU and modifiers, and the role, each in any
 * letter case. The error lists the candidates. */
PcTrack *pc_counters_find (GPtrArray *counters, const char *name, GError **error);

/* What to type for exactly this counter, with quotes if it needs them. */
char *pc_counters_spell (GPtrArray *counters, PcTrack *counter);

/* Up to `limit` borrowed counters whose name or title holds `text`; names that start with it first.
 */
GPtrArray *pc_counters_complete (GPtrArray *counters, const char *text, guint limit);

G_END_DECLS
