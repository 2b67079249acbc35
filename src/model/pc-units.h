/* Numbers for people, in the user's locale. Exports do not use these. NAN reads "–". */

#pragma once

#include "model/pc-track.h"

G_BEGIN_DECLS

/* Every digit, grouped: "2,213,124". */
char *pc_format_count (guint64 count);

/* Three or four significant digits with a fitting prefix: "2.21 M", "2.90 GHz", "1.42", "12.4 ms"
 * for "ns", "3.1 %". */
char *pc_format_value (double value, const char *unit);

/* The same per second: "2.21 M/s". Nanoseconds per second read as CPUs in use: "1.95 CPUs". */
char *pc_format_rate (double rate, const char *unit);

char *pc_format_duration (gint64 duration_ns);

/* One of PcBuckets' values, as that kind of track reads. */
char *pc_format_track_value (PcTrack *track, double value);

/* "make (1234)" for a process, "cc1 (1235)" for a thread. */
char *pc_format_task (const PcTask *task, PcGrouping grouping);

G_END_DECLS
