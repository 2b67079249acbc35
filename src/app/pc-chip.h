/* A rounded label with a button that takes away what it stands for. Signal: "remove". */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_CHIP (pc_chip_get_type ())
G_DECLARE_FINAL_TYPE (PcChip, pc_chip, PC, CHIP, GtkBox)

/* NULL hides the chip. `tooltip` may be NULL, to repeat the text. */
void pc_chip_set_text (PcChip *self, const char *text, const char *tooltip);

G_END_DECLS
