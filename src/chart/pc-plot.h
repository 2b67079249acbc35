/* One lane of a chart, or all its lanes together, queried for a frame and ready to paint. Querying
 * and painting are two steps, so that several lanes can share one y axis. */

#pragma once

#include "chart/pc-axis.h"
#include "chart/pc-canvas.h"
#include "chart/pc-chart.h"

G_BEGIN_DECLS

typedef struct _PcPlot PcPlot;

/* The chart must outlive it. */
PcPlot *pc_plot_new (const PcChart *chart, const PcFrame *frame, int lane);
void pc_plot_free (PcPlot *self);

void pc_plot_widen_limits (const PcPlot *self, PcLimits *limits);

/* The data alone. `box` is as wide as the frame. */
void pc_plot_paint_data (const PcPlot *self, PcCanvas *canvas, PcBox box, const PcAxis *axis);

/* Queries and paints all lanes together, or says why there is nothing to paint. The y axis's labels
 * lie left of the box. TRUE if there are gaps. */
gboolean pc_plot_paint_whole (const PcChart *chart, const PcFrame *frame, PcCanvas *canvas,
                              PcBox box);

/* Queries and paints some lanes on one scale. `box` is the first one's, and they follow below. */
void pc_plot_paint_lanes (const PcChart *chart, const PcFrame *frame, guint first, guint n_lanes,
                          PcCanvas *canvas, PcBox box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPlot, pc_plot_free)

G_END_DECLS
