/* Search results as a list model that a GtkListView can follow at every key press.
 *
 * The view keeps about 200 rows, and shaping their text takes several frames, so new results
 * appear a few rows at a time. Items are bare objects: ask for the entry at their position. */

#pragma once

#include "record/pc-catalogue.h"

G_BEGIN_DECLS

#define PC_TYPE_ENTRY_LIST (pc_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (PcEntryList, pc_entry_list, PC, ENTRY_LIST, GObject)

/* `entries` holds PcCatalogueEntry of that catalogue. */
void pc_entry_list_replace (PcEntryList *self, PcCatalogue *catalogue, GPtrArray *entries);

/* NULL past the end. */
const PcCatalogueEntry *pc_entry_list_get (PcEntryList *self, guint position);

G_END_DECLS
