/* Fixes a row's y range, starting from the one that it shows, and lets the user change it. */

#pragma once

#include "app/timeline/pc-row-view.h"

G_BEGIN_DECLS

#define PC_TYPE_RANGE_POPOVER (pc_range_popover_get_type ())
G_DECLARE_FINAL_TYPE (PcRangePopover, pc_range_popover, PC, RANGE_POPOVER, GtkPopover)

GtkWidget *pc_range_popover_new (PcRowView *view);

G_END_DECLS
