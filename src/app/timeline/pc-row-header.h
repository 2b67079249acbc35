/* The left end of a row: its title, its value, and the buttons for its lanes and its menu. */

#pragma once

#include <adwaita.h>

#include "chart/pc-chart.h"

G_BEGIN_DECLS

#define PC_TYPE_ROW_HEADER (pc_row_header_get_type ())
G_DECLARE_FINAL_TYPE (PcRowHeader, pc_row_header, PC, ROW_HEADER, AdwBin)

void pc_row_header_set_chart (PcRowHeader *self, const PcChart *chart);

/* `detail` may be NULL. */
void pc_row_header_set_value (PcRowHeader *self, const char *value, const char *detail);

G_END_DECLS
