/* Counters keep running totals, so a bucket's sum is the difference of the totals at its edges. An
 * interval that an edge cuts adds the floor of its share, which makes any buckets add up. */

#include "config.h"

#include "series/pc-series-private.h"

/* The intervals that an edge cuts, and where their shares before it go. */
typedef struct
{
  const PcSeries *series;
  gint64 edge_ns;
  gsize first;      /* the first point that does not end before the edge */
  guint64 *by_task; /* may be NULL */
  guint64 sign;     /* 1 or -1, for by_task */
} Cut;

void
pc_series_index_counter (PcSeries *self)
{
  guint64 total = 0;
  gboolean overflows = FALSE;

  if (self->value == NULL)
    return;

  for (gsize i = 0, length = self->timeline->length; i < length; i++)
    {
      overflows |= !g_uint64_checked_add (&total, total, self->value[i]);
      self->value[i] = total;
    }
  self->overflows = overflows;
  if (total == 0 && !overflows)
    g_clear_pointer (&self->value, g_free);
}

void
pc_timeline_index_starts (PcTimeline *self)
{
  gboolean overlap = FALSE;
  gint64 *tree;

  for (gsize i = 1; i < self->length && !overlap; i++)
    overlap = self->start_ns[i] < self->time_ns[i - 1];
  self->first_ns = self->start_ns[0];
  if (!overlap)
    return;

  self->n_leaves = 1;
  while (self->n_leaves * PC_POINTS_PER_LEAF < self->length)
    self->n_leaves *= 2;
  tree = self->earliest_ns = g_new (gint64, 2 * self->n_leaves);

  for (gsize leaf = 0; leaf < self->n_leaves; leaf++)
    {
      gsize end = MIN ((leaf + 1) * PC_POINTS_PER_LEAF, self->length);
      gint64 earliest_ns = G_MAXINT64;

      for (gsize i = leaf * PC_POINTS_PER_LEAF; i < end; i++)
        earliest_ns = MIN (earliest_ns, self->start_ns[i]);
      tree[self->n_leaves + leaf] = earliest_ns;
    }
  for (gsize node = self->n_leaves - 1; node > 0; node--)
    tree[node] = MIN (tree[2 * node], tree[2 * node + 1]);
  self->first_ns = tree[1];
}

gboolean
pc_series_get_total (const PcSeries *self, guint64 *total)
{
  g_assert (self->kind == PC_SERIES_COUNTER);
  *total = pc_series_total_before (self, self->timeline->length);
  return !self->overflows;
}

/* floor (amount × part / whole) for part <= whole < 2^62, without a 128-bit type. */
static guint64
floor_share (guint64 amount, guint64 part, guint64 whole)
{
  guint64 rest = amount % whole;
  guint64 quotient = 0;
  guint64 remainder = 0;
  guint64 product;

  if (g_uint64_checked_mul (&product, rest, part))
    return amount / whole * part + product / whole;

  for (int bit = 61; bit >= 0; bit--)
    {
      quotient *= 2;
      remainder = 2 * remainder + ((part >> bit) & 1) * rest;
      for (; remainder >= whole; remainder -= whole)
        quotient++;
    }
  return amount / whole * part + quotient;
}

static guint64
get_amount_before (PcPoint point, gint64 edge_ns)
{
  if (edge_ns <= point.start_ns)
    return 0;
  if (edge_ns >= point.time_ns)
    return point.value;
  return floor_share (point.value, edge_ns - point.start_ns, point.time_ns - point.start_ns);
}

guint64
pc_point_get_amount (PcPoint point, PcRange range)
{
  if (pc_range_length (range) == 0)
    return 0;
  return get_amount_before (point, range.end_ns) - get_amount_before (point, range.start_ns);
}

static guint64
cut_points (const Cut *cut, gsize from, gsize to)
{
  const PcTimeline *timeline = cut->series->timeline;
  guint64 sum = 0;

  for (gsize i = MAX (from, cut->first); i < MIN (to, timeline->length); i++)
    {
      gint64 start_ns = timeline->start_ns[i];
      guint64 share;

      if (start_ns >= cut->edge_ns)
        continue;
      share = floor_share (pc_series_amount (cut->series, i), cut->edge_ns - start_ns,
                           timeline->time_ns[i] - start_ns);
      sum += share;
      if (cut->by_task != NULL)
        cut->by_task[pc_timeline_get_task (timeline, i)] += cut->sign * share;
    }
  return sum;
}

/* `node` stands for the points [from, to). */
static guint64
cut_node (const Cut *cut, gsize node, gsize from, gsize to)
{
  const PcTimeline *timeline = cut->series->timeline;
  gsize middle = from + (to - from) / 2;

  if (to <= cut->first || timeline->earliest_ns[node] >= cut->edge_ns)
    return 0;
  if (node >= timeline->n_leaves)
    return cut_points (cut, from, to);
  return cut_node (cut, 2 * node, from, middle) + cut_node (cut, 2 * node + 1, middle, to);
}

static guint64
cut_intervals (const Cut *cut)
{
  const PcTimeline *timeline = cut->series->timeline;

  if (timeline->start_ns == NULL)
    return 0;
  if (timeline->earliest_ns == NULL)
    return cut_points (cut, cut->first, cut->first + 1);
  return cut_node (cut, 1, 0, timeline->n_leaves * PC_POINTS_PER_LEAF);
}

static inline guint64
total_at_next_edge (const PcSeries *self, PcEdgeWalk *walk)
{
  guint edge = walk->next_edge;
  gsize first = pc_edge_walk_next (walk);
  guint64 total = pc_series_total_before (self, first);

  if (self->timeline->start_ns != NULL)
    total += cut_intervals (&(Cut){ self, pc_grid_edge (walk->grid, edge), first });
  return total;
}

void
pc_series_sum (const PcSeries *self, const PcGrid *grid, guint64 *sums)
{
  PcEdgeWalk walk;
  guint64 before;

  g_assert (self->kind == PC_SERIES_COUNTER);
  if (self->value == NULL)
    return;

  pc_edge_walk_init (&walk, self->timeline->time_ns, self->timeline->length, grid);
  before = total_at_next_edge (self, &walk);
  for (guint bucket = 0; bucket < grid->n_buckets; bucket++)
    {
      guint64 after = total_at_next_edge (self, &walk);

      sums[bucket] += after - before;
      before = after;
    }
}

void
pc_series_sum_by_task (const PcSeries *self, PcRange range, guint64 *sums)
{
  const PcTimeline *timeline = self->timeline;
  gboolean is_mark = self->kind == PC_SERIES_MARK;
  gsize from = pc_series_find (self, range.start_ns);
  gsize to = pc_series_find (self, range.end_ns);

  g_assert (is_mark || self->kind == PC_SERIES_COUNTER);
  if (self->value == NULL || pc_range_length (range) == 0)
    return;

  for (gsize i = from; i < to; i++)
    sums[pc_timeline_get_task (timeline, i)] += is_mark ? 1 : pc_series_amount (self, i);
  if (is_mark)
    return;
  cut_intervals (&(Cut){ self, range.end_ns, to, sums, 1 });
  cut_intervals (&(Cut){ self, range.start_ns, from, sums, G_MAXUINT64 });
}
