/* One event of the picker, with its unit masks, modifiers and encoding. "picked" gives its text. */

#pragma once

#include <adwaita.h>

#include "record/pc-catalogue.h"

G_BEGIN_DECLS

#define PC_TYPE_EVENT_DETAILS (pc_event_details_get_type ())
G_DECLARE_FINAL_TYPE (PcEventDetails, pc_event_details, PC, EVENT_DETAILS, GtkBox)

/* A NULL entry hides the details. */
void pc_event_details_show (PcEventDetails *self, PcCatalogue *catalogue,
                            const PcCatalogueEntry *entry);

/* Emits "picked" once the event is encoded, unless libpfm4 refuses it. */
void pc_event_details_pick (PcEventDetails *self);

G_END_DECLS
