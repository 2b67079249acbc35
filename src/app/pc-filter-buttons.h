/* The chart toolbar's buttons that filter by CPU, process and thread, and the busy sign. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_FILTER_BUTTONS (pc_filter_buttons_get_type ())
G_DECLARE_FINAL_TYPE (PcFilterButtons, pc_filter_buttons, PC, FILTER_BUTTONS, GtkBox)

GtkWidget *pc_filter_buttons_new (PcDocument *document);

G_END_DECLS
