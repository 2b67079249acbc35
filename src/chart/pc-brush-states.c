#include "config.h"

#include "chart/pc-brush.h"

#define LABEL_MARGIN 5
#define MIN_LABEL_HEIGHT 14
#define MIXED (-1)

/* The chart's states that this track has, shallowest first. */
typedef struct
{
  guint n_states;
  guint index[PC_MAX_STATES]; /* the track's */
  guint place[PC_MAX_STATES]; /* the chart's */
} Order;

static void
order_states (Order *order, const PcChart *chart, const PcTrace *trace)
{
  GArray *states = pc_track_get_info (trace->curve.track)->states;
  guint n_states = MIN (states->len, trace->buckets->n_states);
  int places[PC_MAX_STATES];

  order->n_states = 0;
  for (guint i = 0; i < n_states; i++)
    places[i] = pc_chart_find_state (chart, &g_array_index (states, PcStateInfo, i));
  for (guint place = 0; place < chart->states->len; place++)
    for (guint i = 0; i < n_states; i++)
      if (places[i] == (int) place)
        {
          order->index[order->n_states] = i;
          order->place[order->n_states++] = place;
        }
}

/* The height that any state in the bucket gets. A thin lane has no pixel to spare for each of many
 * states, where they would crowd out the main one. */
static int
get_least_height (const PcBrush *self, const PcStateStats *stats)
{
  const PcBuckets *buckets = self->trace->buckets;
  int n_present = 0;

  if (self->box.height >= MIN_LABEL_HEIGHT)
    return self->canvas->scale * (buckets->lane_count == 1 && self->box.height >= 16 ? 2 : 1);
  for (guint i = 0; i < buckets->n_states; i++)
    n_present += stats[i].time_ns > 0;
  return n_present <= 2 ? self->canvas->scale : 0;
}

/* Shares out a bucket's pixels. Every state that occurs gets some, at the cost of the longest.
 * Returns the state that fills the bucket alone, or MIXED. */
static int
divide_bucket (const PcBrush *self, const Order *order, guint bucket, guint16 *heights)
{
  const PcBuckets *buckets = self->trace->buckets;
  const PcStateStats *stats = &buckets->states[(gsize) bucket * buckets->n_states];
  double density = self->height
                   / ((double) pc_range_length (pc_grid_bucket (&buckets->grid, bucket))
                      * (double) MAX (buckets->lane_count, 1));
  int least = get_least_height (self, stats);
  int used = 0, tallest = 0;
  double known = 0;

  for (guint i = 0; i < order->n_states; i++)
    {
      double height = (double) stats[order->index[i]].time_ns * density;

      heights[i] = height > 0 ? MAX (least, (int) (height + 0.5)) : 0;
      known += height;
      used += heights[i];
      if (heights[i] > heights[tallest])
        tallest = (int) i;
    }
  heights[tallest] = MAX (heights[tallest] + (int) (known + 0.5) - used, used > 0 ? least : 0);
  return heights[tallest] == self->height && used == self->height ? tallest : MIXED;
}

/* A column that only holds the border between two long spans goes to one of them, so that the
 * border is a straight line. */
static void
straighten_borders (const PcBrush *self, guint n_states, int *alone, guint16 *heights)
{
  for (guint i = 1; i + 1 < self->n_buckets; i++)
    {
      guint16 *column = &heights[(gsize) i * n_states];
      int before = alone[i - 1], after = alone[i + 1];

      if (alone[i] != MIXED || before == MIXED || after == MIXED || before == after
          || self->columns[i + 1] - self->columns[i] > 2 * self->canvas->scale
          || column[before] + column[after] != self->height)
        continue;
      alone[i] = column[before] > column[after] ? before : after;
      column[before] = column[after] = 0;
      column[alone[i]] = self->height;
    }
}

static void
label_spans (PcBrush *self, const PcChart *chart, const Order *order, const int *alone)
{
  int scale = self->canvas->scale;

  for (guint first = 0, end = 0; first < self->n_buckets; first = end)
    {
      const PcStateInfo *state;
      guint place;
      int left, right;

      while (end < self->n_buckets && alone[end] == alone[first])
        end++;
      left = MAX (self->columns[first] / scale, 0);
      right = MIN (self->columns[end] / scale, self->box.width);
      if (alone[first] == MIXED || right - left < 6 * LABEL_MARGIN)
        continue;
      place = order->place[alone[first]];
      state = g_ptr_array_index (chart->states, place);
      if (pc_canvas_measure_text (self->canvas, state->name, PC_TEXT_SMALL) + 2 * LABEL_MARGIN
          <= right - left)
        {
          PcColor color = pc_chart_get_state_color (chart, place, self->canvas->palette);

          pc_canvas_draw_text (self->canvas, state->name, self->box.x + (left + right) / 2.0,
                               self->box.y + self->box.height / 2.0,
                               (PcTextStyle){ .color = pc_color_get_ink (color), .x_align = 0.5 });
        }
    }
}

void
pc_brush_paint_states (PcBrush *self, const PcChart *chart)
{
  gboolean is_one_lane = self->trace->buckets->lane_count == 1;
  g_autofree guint16 *heights = NULL;
  g_autofree int *alone = NULL;
  g_autofree int *stacked = NULL;
  Order order;

  order_states (&order, chart, self->trace);
  if (order.n_states == 0 || self->n_buckets == 0)
    return;
  heights = g_new0 (guint16, (gsize) self->n_buckets * order.n_states);
  alone = g_new0 (int, self->n_buckets);
  stacked = g_new0 (int, self->n_buckets);
  for (guint i = 0; i < self->n_buckets; i++)
    alone[i] = divide_bucket (self, &order, i, &heights[(gsize) i * order.n_states]);
  if (is_one_lane)
    straighten_borders (self, order.n_states, alone, heights);

  for (guint state = 0; state < order.n_states; state++)
    {
      for (guint i = 0; i < self->n_buckets; i++)
        {
          int bottom = self->height - stacked[i];

          stacked[i] += heights[(gsize) i * order.n_states + state];
          pc_brush_add (self, (PcBar){ self->columns[i], self->columns[i + 1],
                                       self->height - stacked[i], bottom });
        }
      pc_brush_fill (self,
                     pc_chart_get_state_color (chart, order.place[state], self->canvas->palette));
    }
  if (is_one_lane && self->box.height >= MIN_LABEL_HEIGHT)
    label_spans (self, chart, &order, alone);
}
