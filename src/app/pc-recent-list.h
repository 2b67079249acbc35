/* The recent files. Choosing one activates "win.open-uri". */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_RECENT_LIST (pc_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (PcRecentList, pc_recent_list, PC, RECENT_LIST, AdwBin)

void pc_recent_list_set_max_files (PcRecentList *self, guint max_files);

G_END_DECLS
