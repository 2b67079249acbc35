/* Intel PT events in the window's words. Free of GTK; any thread may call this. */

#pragma once

#include "decode/pt/pc-pt-event.h"

G_BEGIN_DECLS

/* Translated, with perf's name: "Wake (pwrx)". */
const char *pc_pt_kind_get_title (PcPtKind kind);

void pc_pt_event_append_details (const PcPtEvent *event, GString *text);

G_END_DECLS
