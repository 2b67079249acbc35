#include "config.h"

#include "series/pc-gaps.h"

#include <glib/gi18n.h>

#include "series/pc-search.h"

typedef struct
{
  PcRange range;
  gint64 before_ns; /* once sealed: the length of all earlier gaps */
  PcGapCauses causes;
} Gap;

struct _PcGaps
{
  GArray *gaps;
  gboolean sealed;
  gint64 *end_ns; /* a column of its own, for searching */
  PcGapCauses all_causes;
};

static inline Gap *
get_gap (const PcGaps *self, gsize index)
{
  return &g_array_index (self->gaps, Gap, index);
}

PcGaps *
pc_gaps_new (void)
{
  PcGaps *self = g_atomic_rc_box_new0 (PcGaps);

  self->gaps = g_array_new (FALSE, FALSE, sizeof (Gap));
  return self;
}

PcGaps *
pc_gaps_ref (PcGaps *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_gaps (gpointer data)
{
  PcGaps *self = data;

  g_array_unref (self->gaps);
  g_free (self->end_ns);
}

void
pc_gaps_unref (PcGaps *self)
{
  g_atomic_rc_box_release_full (self, clear_gaps);
}

void
pc_gaps_add (PcGaps *self, PcRange range, PcGapCauses causes)
{
  gint64 start_ns = CLAMP (range.start_ns, 0, PC_TIME_MAX);
  Gap gap = { { start_ns, CLAMP (range.end_ns, start_ns + 1, PC_TIME_MAX + 1) }, 0, causes };

  g_assert (!self->sealed);
  g_array_append_val (self->gaps, gap);
}

void
pc_gaps_add_all (PcGaps *self, const PcGaps *other)
{
  g_assert (!self->sealed);
  if (other != NULL)
    g_array_append_vals (self->gaps, other->gaps->data, other->gaps->len);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 a_ns = ((const Gap *) a)->range.start_ns;
  gint64 b_ns = ((const Gap *) b)->range.start_ns;

  return (a_ns > b_ns) - (a_ns < b_ns);
}

/* Gaps that only touch stay apart if their causes differ, so that each keeps its own. */
static gboolean
absorb (Gap *gap, const Gap *next)
{
  if (next->range.start_ns > gap->range.end_ns
      || (next->range.start_ns == gap->range.end_ns && next->causes != gap->causes))
    return FALSE;
  gap->range.end_ns = MAX (gap->range.end_ns, next->range.end_ns);
  gap->causes |= next->causes;
  return TRUE;
}

void
pc_gaps_seal (PcGaps *self)
{
  gint64 before_ns = 0;
  guint n_kept = 0;

  if (self->sealed)
    return;
  self->sealed = TRUE;

  g_array_sort (self->gaps, compare_starts);
  for (guint i = 0; i < self->gaps->len; i++)
    if (n_kept == 0 || !absorb (get_gap (self, n_kept - 1), get_gap (self, i)))
      *get_gap (self, n_kept++) = *get_gap (self, i);
  g_array_set_size (self->gaps, n_kept);

  self->end_ns = g_new (gint64, n_kept);
  for (guint i = 0; i < n_kept; i++)
    {
      Gap *gap = get_gap (self, i);

      gap->before_ns = before_ns;
      before_ns += pc_range_length (gap->range);
      self->end_ns[i] = gap->range.end_ns;
      self->all_causes |= gap->causes;
    }
}

gsize
pc_gaps_get_length (const PcGaps *self)
{
  return self != NULL ? self->gaps->len : 0;
}

PcRange
pc_gaps_get (const PcGaps *self, gsize index, PcGapCauses *causes)
{
  g_assert (index < pc_gaps_get_length (self));
  if (causes != NULL)
    *causes = get_gap (self, index)->causes;
  return get_gap (self, index)->range;
}

PcGapCauses
pc_gaps_get_causes (const PcGaps *self, PcRange range)
{
  gsize length = pc_gaps_get_length (self);
  PcGapCauses causes = 0;

  if (length == 0 || pc_range_length (range) == 0)
    return 0;

  g_assert (self->sealed);
  for (gsize i = pc_search_time (self->end_ns, length, range.start_ns + 1);
       i < length && get_gap (self, i)->range.start_ns < range.end_ns && causes != self->all_causes;
       i++)
    causes |= get_gap (self, i)->causes;
  return causes;
}

static gint64
measure_before_next_edge (const PcGaps *self, PcEdgeWalk *walk)
{
  gint64 edge_ns = pc_grid_edge (walk->grid, walk->next_edge);
  gsize index = pc_edge_walk_next (walk);
  const Gap *gap = get_gap (self, MIN (index, self->gaps->len - 1));

  return gap->before_ns + CLAMP (edge_ns, gap->range.start_ns, gap->range.end_ns)
         - gap->range.start_ns;
}

void
pc_gaps_measure (const PcGaps *self, const PcGrid *grid, gint64 *gap_ns)
{
  PcEdgeWalk walk;
  gint64 before_ns;

  if (pc_gaps_get_length (self) == 0)
    return;

  g_assert (self->sealed);
  pc_edge_walk_init (&walk, self->end_ns, self->gaps->len, grid);
  before_ns = measure_before_next_edge (self, &walk);
  for (guint bucket = 0; bucket < grid->n_buckets; bucket++)
    {
      gint64 after_ns = measure_before_next_edge (self, &walk);

      gap_ns[bucket] = pc_add_saturating (gap_ns[bucket], after_ns - before_ns);
      before_ns = after_ns;
    }
}

char *
pc_gap_causes_describe (PcGapCauses causes)
{
  static const struct
  {
    PcGapCauses cause;
    const char *text;
  } names[] = {
    { PC_GAP_LOST, N_ ("samples lost") },
    { PC_GAP_THROTTLED, N_ ("throttled") },
    { PC_GAP_NOT_COUNTED, N_ ("not counted") },
    { PC_GAP_NOT_TRACED, N_ ("not traced") },
    { PC_GAP_OVERFLOW, N_ ("trace overflow") },
    { PC_GAP_DAMAGED, N_ ("damaged data") },
    { PC_GAP_DOUBTFUL, N_ ("flagged as doubtful") },
  };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (causes & names[i].cause)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", _(names[i].text));
  return g_string_free (text, FALSE);
}
