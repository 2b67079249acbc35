#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The bytes up to the first NUL or `size` (-1: no limit) as printable UTF-8: control characters and
 * invalid bytes become \xNN. Every name from a file passes through here once, so later layers need
 * only the quoting of their own format. */
char *pc_text_from_bytes (const void *bytes, gssize size);

G_END_DECLS
