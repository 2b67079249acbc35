/* The table of the Power Events tab. It shows rows in the order given, and only says how its
 * headers ask for them to be sorted.
 *
 * Signals: "sort-changed", and "row-chosen" (guint position) when the user selects a single row. */

#pragma once

#include <adwaita.h>

#include "app/power/pc-event-rows.h"

G_BEGIN_DECLS

#define PC_TYPE_EVENT_VIEW (pc_event_view_get_type ())
G_DECLARE_FINAL_TYPE (PcEventView, pc_event_view, PC, EVENT_VIEW, AdwBin)

/* Takes over `rows`, which may be NULL. */
void pc_event_view_set_rows (PcEventView *self, PcEventRows *rows);
const PcEventRows *pc_event_view_get_rows (PcEventView *self);

void pc_event_view_set_clock (PcEventView *self, PcClock clock);
PcEventColumn pc_event_view_get_sort (PcEventView *self, gboolean *descending);

/* Selects the row and scrolls to it, without "row-chosen". */
void pc_event_view_reveal (PcEventView *self, guint position);

/* The titles and all rows as tab-separated text. A last line says if there were too many. */
char *pc_event_view_to_text (PcEventView *self);

G_END_DECLS
