/* What changes the view of the recording: a removable chip for each part of the filter and for the
 * baseline. Hidden while there is none. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_CHIP_BAR (pc_chip_bar_get_type ())
G_DECLARE_FINAL_TYPE (PcChipBar, pc_chip_bar, PC, CHIP_BAR, AdwBin)

void pc_chip_bar_set_document (PcChipBar *self, PcDocument *document);

G_END_DECLS
