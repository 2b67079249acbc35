/* Times as users type them. They are read as decimal digits: a double would lose nanoseconds.
 * Errors are G_OPTION_ERROR. */

#pragma once

#include "series/pc-range.h"

G_BEGIN_DECLS

/* "START,END" in seconds. Either may be empty, and the range includes both. */
gboolean pc_parse_time_range (const char *text, PcRange *range, GError **error);

/* "10ms", "-1.5s". `option` is for the message. */
gboolean pc_parse_duration (const char *option, const char *text, gint64 *duration_ns,
                            GError **error);

G_END_DECLS
