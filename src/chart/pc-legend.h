/* The key above a chart: its colours, its reference line, and notes on how to read it. */

#pragma once

#include "chart/pc-canvas.h"
#include "chart/pc-chart.h"

G_BEGIN_DECLS

#define PC_LEGEND_LINE_HEIGHT 17

/* For a key that wraps at `width`; 0 if the chart needs none. */
int pc_legend_measure (const PcChart *chart, PcCanvas *canvas, int width);
void pc_legend_paint (const PcChart *chart, PcCanvas *canvas, int x, int y, int width);

/* The key to hatching, on one line. Returns its width. */
int pc_legend_paint_gap (PcCanvas *canvas, int x, int y);

G_END_DECLS
