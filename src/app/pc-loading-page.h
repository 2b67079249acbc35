/* The progress of a load. Its button activates "win.cancel-load". */

#pragma once

#include <adwaita.h>

#include "model/pc-loader.h"

G_BEGIN_DECLS

#define PC_TYPE_LOADING_PAGE (pc_loading_page_get_type ())
G_DECLARE_FINAL_TYPE (PcLoadingPage, pc_loading_page, PC, LOADING_PAGE, AdwBin)

/* A NULL loader ends the watch. */
void pc_loading_page_watch (PcLoadingPage *self, PcLoader *loader, GFile *file);

G_END_DECLS
