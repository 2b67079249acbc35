/* The time axis: ticks at round times of the frame's clock, and their labels. */

#pragma once

#include "chart/pc-canvas.h"
#include "chart/pc-frame.h"

G_BEGIN_DECLS

/* From the first tick in view, `step_ns` apart. */
typedef struct
{
  gint64 first_ns;
  gint64 step_ns;
} PcTimeTicks;

/* As close as their labels allow. */
PcTimeTicks pc_ruler_get_ticks (const PcFrame *frame);

/* With the digits that tell times `step_ns` apart: "2.5 s", "641.256 845 s", "14:03:22.250". */
char *pc_ruler_format_time (const PcFrame *frame, gint64 time_ns, gint64 step_ns);

/* What the times mean, such as "Time since start". */
char *pc_ruler_describe_clock (const PcFrame *frame);

/* `box` is as wide as the frame; the ticks point up or down, to the chart. */
void pc_ruler_paint (const PcFrame *frame, PcCanvas *canvas, PcBox box, gboolean above_chart);

/* A line down the box at each tick. */
void pc_ruler_paint_grid (const PcFrame *frame, PcCanvas *canvas, PcBox box);

G_END_DECLS
