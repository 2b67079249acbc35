/* What an empty window offers: opening, recording, recent files and examples. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_START_PAGE (pc_start_page_get_type ())
G_DECLARE_FINAL_TYPE (PcStartPage, pc_start_page, PC, START_PAGE, AdwBin)

G_END_DECLS
