/* Small recordings of every kind, to be damaged by tests and fuzzers. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

guint pc_specimens_count (void);
const char *pc_specimen_get_name (guint index);
GBytes *pc_specimen_build (guint index);

G_END_DECLS
