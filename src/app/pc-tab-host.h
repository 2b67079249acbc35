/* The tabs under the chart: those of pc-tab.h that apply to the recording. */

#pragma once

#include <adwaita.h>

#include "app/pc-tab.h"

G_BEGIN_DECLS

#define PC_TYPE_TAB_HOST (pc_tab_host_get_type ())
G_DECLARE_FINAL_TYPE (PcTabHost, pc_tab_host, PC, TAB_HOST, AdwBin)

void pc_tab_host_set_document (PcTabHost *self, PcDocument *document);
void pc_tab_host_show_tab (PcTabHost *self, const PcTab *tab);

/* NULL if the visible tab has no table. */
char *pc_tab_host_copy_table (PcTabHost *self);

G_END_DECLS
