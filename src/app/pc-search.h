/* Search as the window's lists do it: every word must occur, in any letter case. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Empty for a query without words. */
GStrv pc_search_split (const char *query);

/* `folded_text` comes from g_utf8_casefold(). */
gboolean pc_search_matches (GStrv words, const char *folded_text);

G_END_DECLS
