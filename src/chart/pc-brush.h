/* One curve's buckets, and the shapes that they are painted as. Only pc-plot.c uses this. */

#pragma once

#include "chart/pc-axis.h"
#include "chart/pc-canvas.h"
#include "chart/pc-chart.h"

G_BEGIN_DECLS

typedef struct
{
  PcCurve curve;
  PcFrame frame; /* in the curve's own time */
  PcBuckets *buckets;
} PcTrace;

/* Where a trace is painted, and the bars that are collected for one colour. */
typedef struct
{
  PcCanvas *canvas;
  PcBox box;
  const PcAxis *axis;
  const PcTrace *trace;
  guint n_buckets;
  int height;   /* this and the columns are in device pixels */
  int *columns; /* of the buckets' edges */
  PcBar *bars;
  guint n_bars;
} PcBrush;

void pc_brush_init (PcBrush *self, const PcTrace *trace, PcCanvas *canvas, PcBox box,
                    const PcAxis *axis);
void pc_brush_clear (PcBrush *self);

/* At most two for each bucket, from left to right. */
static inline void
pc_brush_add (PcBrush *self, PcBar bar)
{
  PcBar *last = &self->bars[MAX (self->n_bars, 1) - 1];

  if (bar.left >= bar.right || bar.top >= bar.bottom)
    return;
  if (self->n_bars > 0 && last->right == bar.left && last->top == bar.top
      && last->bottom == bar.bottom)
    last->right = bar.right;
  else
    self->bars[self->n_bars++] = bar;
}

/* Paints the collected bars and forgets them. */
void pc_brush_fill (PcBrush *self, PcColor color);

/* Between two values for each bucket; without `lows`, from zero. */
void pc_brush_paint_area (PcBrush *self, const double *lows, const double *highs, PcColor color);
void pc_brush_paint_band (PcBrush *self, PcColor color);
void pc_brush_paint_line (PcBrush *self, double thickness, PcColor color);
void pc_brush_paint_zeros (PcBrush *self, PcColor color);
void pc_brush_paint_ticks (PcBrush *self, PcColor color);

/* From the top, as far down as each bucket's share in gaps. */
void pc_brush_paint_gaps (PcBrush *self, const float *shares);

/* Each bucket as the shares of its states, the shallowest at the bottom. */
void pc_brush_paint_states (PcBrush *self, const PcChart *chart);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PcBrush, pc_brush_clear)

G_END_DECLS
