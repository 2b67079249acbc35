#include "config.h"

#include "chart/pc-brush.h"

#include <math.h>

#define MIN_GAP_HEIGHT 9
#define GAP_EDGE_HEIGHT 3

void
pc_brush_init (PcBrush *self, const PcTrace *trace, PcCanvas *canvas, PcBox box, const PcAxis *axis)
{
  const PcGrid *grid = &trace->buckets->grid;
  int width = box.width * canvas->scale;

  *self = (PcBrush){
    .canvas = canvas,
    .box = box,
    .axis = axis,
    .trace = trace,
    .n_buckets = grid->n_buckets,
    .height = box.height * canvas->scale,
    .columns = g_new (int, grid->n_buckets + 1),
    .bars = g_new (PcBar, 2 * (gsize) grid->n_buckets + 1),
  };
  for (guint i = 0; i <= grid->n_buckets; i++)
    self->columns[i] = pc_frame_get_column (&trace->frame, pc_grid_edge (grid, i), canvas->scale);

  /* The recording's last bucket can be far narrower than a pixel, and still holds its last mark. */
  if (grid->n_buckets > 0 && grid->range.end_ns <= trace->frame.visible.end_ns)
    for (guint i = grid->n_buckets - 1; i > 0 && i + 3 > grid->n_buckets; i--)
      self->columns[i] = MIN (self->columns[i], MIN (self->columns[i + 1], width) - 1);
}

void
pc_brush_clear (PcBrush *self)
{
  g_free (self->columns);
  g_free (self->bars);
}

void
pc_brush_fill (PcBrush *self, PcColor color)
{
  pc_canvas_fill_bars (self->canvas, self->box, self->bars, self->n_bars, color);
  self->n_bars = 0;
}

/* What lies off the axis lies a little outside the box. */
static inline int
get_y (const PcBrush *self, double value)
{
  double share = pc_axis_get_share (self->axis, value);

  if (share < -1e-9 || share > 1 + PC_AXIS_SLACK)
    return share < 0 ? self->height + 16 : -16;
  return (int) ((1 - MIN (share, 1)) * self->height + 0.5);
}

static inline void
add_bucket (PcBrush *self, guint bucket, int top, int bottom)
{
  pc_brush_add (self, (PcBar){ self->columns[bucket], self->columns[bucket + 1], top, bottom });
}

void
pc_brush_paint_area (PcBrush *self, const double *lows, const double *highs, PcColor color)
{
  int zero = get_y (self, 0);

  for (guint i = 0; i < self->n_buckets; i++)
    if (!isnan (highs[i]))
      {
        int low = lows != NULL ? get_y (self, lows[i]) : zero;
        int high = get_y (self, highs[i]);

        add_bucket (self, i, MIN (low, high), MAX (low, high));
      }
  pc_brush_fill (self, color);
}

void
pc_brush_paint_band (PcBrush *self, PcColor color)
{
  pc_brush_paint_area (self, self->trace->buckets->min, self->trace->buckets->max, color);
}

void
pc_brush_paint_line (PcBrush *self, double thickness, PcColor color)
{
  const double *values = self->trace->buckets->value;
  int size = (int) lround (thickness * self->canvas->scale);
  int previous = G_MININT;

  for (guint i = 0; i < self->n_buckets; i++)
    {
      int left = self->columns[i], right = self->columns[i + 1];
      int y;

      if (isnan (values[i]))
        {
          previous = G_MININT;
          continue;
        }
      y = get_y (self, values[i]);
      if (y >= 0 && y <= self->height)
        y = CLAMP (y - size / 2, 0, self->height - size);
      if (previous != G_MININT && previous != y)
        {
          /* Risers stay thin, or a restless curve would turn into a solid block. */
          int riser_end = MIN (left + self->canvas->scale, right);

          pc_brush_add (self,
                        (PcBar){ left, riser_end, MIN (y, previous), MAX (y, previous) + size });
          left = riser_end;
        }
      pc_brush_add (self, (PcBar){ left, right, y, y + size });
      previous = y;
    }
  pc_brush_fill (self, color);
}

void
pc_brush_paint_zeros (PcBrush *self, PcColor color)
{
  int y = get_y (self, 0);

  for (guint i = 0; i < self->n_buckets; i++)
    if (self->trace->buckets->value[i] == 0)
      add_bucket (self, i, y - self->canvas->scale, y);
  pc_brush_fill (self, color);
}

void
pc_brush_paint_ticks (PcBrush *self, PcColor color)
{
  int size = 2 * self->canvas->scale;
  int taken = G_MININT;

  for (guint i = 0; i < self->n_buckets; i++)
    if (self->trace->buckets->sum[i] > 0)
      {
        int left = MIN (self->columns[i], self->box.width * self->canvas->scale - size);

        pc_brush_add (self, (PcBar){ MAX (left, taken), left + size, 0, self->height });
        taken = left + size;
      }
  pc_brush_fill (self, color);
}

void
pc_brush_paint_gaps (PcBrush *self, const float *shares)
{
  int least = MIN (MIN_GAP_HEIGHT * self->canvas->scale, self->height / 5 + 1);
  int edge = MIN (GAP_EDGE_HEIGHT * self->canvas->scale, least / 3 + 1);

  for (guint i = 0; i < self->n_buckets; i++)
    if (shares[i] > 0)
      add_bucket (self, i, 0, MAX (least, (int) lround ((double) shares[i] * self->height)));
  pc_canvas_hatch_bars (self->canvas, self->box, self->bars, self->n_bars);

  /* A solid edge, since a gap of a pixel or two has no room for stripes. */
  for (guint i = 0; i < self->n_bars; i++)
    self->bars[i].bottom = edge;
  pc_brush_fill (self, self->canvas->palette->dim_text);
}
