#pragma once

#include "format/pc-header.h"

G_BEGIN_DECLS

/* The name of an event that its file does not name, spelled as perf would take it. */
char *pc_event_make_name (const PcEvent *event, const PcHeader *header);

G_END_DECLS
