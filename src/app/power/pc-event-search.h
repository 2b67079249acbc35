/* Tests rows against a search. Most events repeat, so each text is made and searched once. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

typedef struct _PcEventSearch PcEventSearch;

/* NULL for a query without words. */
PcEventSearch *pc_event_search_new (const char *query, GArray *tasks);
void pc_event_search_free (PcEventSearch *self);

gboolean pc_event_search_matches (PcEventSearch *self, const PcEventRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcEventSearch, pc_event_search_free)

G_END_DECLS
