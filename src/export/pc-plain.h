/* Numbers and strings for programs to read: the same in every locale, and quick to write. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

void pc_plain_append_count (GString *text, guint64 count);

/* With 15 significant digits, or with all of a whole number below 2^53. `value` is finite. */
void pc_plain_append_real (GString *text, double value);

/* count / 10^decimals with every decimal, such as nanoseconds as "12.000000500" seconds. */
void pc_plain_append_fixed (GString *text, guint64 count, guint decimals);

/* With its quotes. */
void pc_plain_append_json_string (GString *text, const char *string);

/* "641.256845844" */
char *pc_plain_seconds (gint64 time_ns);

G_END_DECLS
