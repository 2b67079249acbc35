/* The sidebar: every track of the document by group, to search and to turn on and off. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_SIDEBAR (pc_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (PcSidebar, pc_sidebar, PC, SIDEBAR, GtkBox)

void pc_sidebar_set_document (PcSidebar *self, PcDocument *document);
void pc_sidebar_focus_search (PcSidebar *self);

G_END_DECLS
