/* Search results as a list model. An item is a bare object that exists only while it is used. */

#pragma once

#include "record/pc-catalogue.h"

G_BEGIN_DECLS

#define PC_TYPE_ENTRY_LIST (pc_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (PcEntryList, pc_entry_list, PC, ENTRY_LIST, GObject)

/* `entries` holds PcCatalogueEntry of that catalogue. */
GListModel *pc_entry_list_new (PcCatalogue *catalogue, GPtrArray *entries);

/* NULL for NULL. */
const PcCatalogueEntry *pc_entry_list_unwrap (gpointer item);

G_END_DECLS
