#include "config.h"

#include "decode/pc-time-bounds.h"

#include <glib/gi18n.h>

#include "format/pc-problems.h"

#define DAY_NS (86400 * PC_NS_PER_SECOND)

/* perf reads every ring buffer in each round, so a record is late by no more than this. */
#define ROUNDS_OF_DELAY 2

/* The cells that are believed, and what they have in common. */
typedef struct
{
  PcRange range;
  guint first_round;
  guint last_round;
  PcRange stated;         /* by the recorder; empty if it did not say */
  gboolean trusts_stated; /* it fits most times; a tool that rewrites a file may leave it stale */
  gboolean is_ordered;
} Core;

void
pc_time_bounds_init (PcTimeBounds *self)
{
  *self = (PcTimeBounds){
    .cells = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free),
    .allowed = { 0, PC_TIME_MAX },
  };
}

void
pc_time_bounds_clear (PcTimeBounds *self)
{
  g_hash_table_unref (self->cells);
}

PcTimeCell *
pc_time_bounds_find_cell (PcTimeBounds *self, gint64 time_ns)
{
  gint64 number = time_ns >> PC_TIME_CELL_SHIFT;
  PcTimeCell *cell = g_hash_table_lookup (self->cells, &number);

  if (cell == NULL)
    {
      cell = g_new (PcTimeCell, 1);
      *cell = (PcTimeCell){ number, 0, time_ns, time_ns, self->round, self->round };
      g_hash_table_insert (self->cells, &cell->number, cell);
    }
  return cell;
}

void
pc_time_bounds_add_disorder (PcTimeBounds *self, gint64 first_ns, gint64 second_ns)
{
  pc_time_bounds_find_cell (self, first_ns)->out_of_order = TRUE;
  pc_time_bounds_find_cell (self, second_ns)->out_of_order = TRUE;
}

static gint
compare_cells (gconstpointer a, gconstpointer b)
{
  const PcTimeCell *first = *(const PcTimeCell *const *) a;
  const PcTimeCell *second = *(const PcTimeCell *const *) b;

  return (first->number > second->number) - (first->number < second->number);
}

static void
believe (Core *core, const PcTimeCell *cell)
{
  core->range.start_ns = MIN (core->range.start_ns, cell->min_ns);
  core->range.end_ns = MAX (core->range.end_ns, cell->max_ns + 1);
  core->first_round = MIN (core->first_round, cell->first_round);
  core->last_round = MAX (core->last_round, cell->last_round);
}

static gint64
times (gint64 length_ns, gint64 factor)
{
  return MIN (length_ns, PC_TIME_MAX / factor) * factor;
}

static gint64
greatest_distance (const Core *core)
{
  return MAX (times (pc_range_length (core->range), 1000), DAY_NS);
}

static gboolean
is_far (PcRange range, const PcTimeCell *cell)
{
  gint64 distance_ns = MAX (cell->min_ns - range.end_ns, range.start_ns - cell->max_ns);

  return distance_ns > MAX (times (pc_range_length (range), 2), 2 * PC_NS_PER_SECOND);
}

/* The recorder states the same damaged time if the kernel gave it one, but then it is far away. */
static gboolean
is_absurd (const Core *core, const PcTimeCell *cell)
{
  gboolean is_late = cell->min_ns >= core->range.end_ns;
  gint64 distance_ns =
      is_late ? cell->min_ns - core->range.end_ns : core->range.start_ns - cell->max_ns;
  gboolean is_stated = cell->max_ns >= core->stated.start_ns && cell->min_ns < core->stated.end_ns;
  gboolean wrong_round = is_late ? cell->last_round + ROUNDS_OF_DELAY < core->last_round
                                 : cell->first_round > core->first_round + ROUNDS_OF_DELAY;

  if (core->trusts_stated && cell->count > cell->n_others && is_far (core->stated, cell))
    return TRUE;
  if (!is_far (core->range, cell))
    return FALSE;
  if (is_stated)
    return distance_ns > MAX (greatest_distance (core), 30 * DAY_NS);
  return distance_ns > greatest_distance (core) || cell->max_ns == 0

         || (core->is_ordered && (wrong_round || cell->out_of_order));
}

static gboolean
is_written_in_order (const PcHeader *header)
{
  for (guint i = 0; i < header->events->len; i++)
    if (((const PcEvent *) header->events->pdata[i])->attr.flags & PC_ATTR_WRITE_BACKWARD)
      return FALSE;
  return TRUE;
}

/* The middle four fifths of all times are believed. */
static void
find_core (GPtrArray *cells, guint *first, guint *last, Core *core)
{
  guint64 total = 0;
  guint64 doubted;

  for (guint i = 0; i < cells->len; i++)
    total += ((PcTimeCell *) cells->pdata[i])->count;
  doubted = MAX (total / 10, total >= 3);

  *first = 0;
  *last = cells->len - 1;
  for (guint64 seen = 0; (seen += ((PcTimeCell *) cells->pdata[*first])->count) <= doubted;)
    ++*first;
  for (guint64 seen = 0; (seen += ((PcTimeCell *) cells->pdata[*last])->count) <= doubted;)
    --*last;
  for (guint i = *first; i <= *last; i++)
    believe (core, cells->pdata[i]);
}

static void
judge (PcTimeBounds *self, GPtrArray *cells, Core *core)
{
  guint first, last;

  find_core (cells, &first, &last, core);
  core->trusts_stated = pc_range_length (pc_range_intersect (core->stated, core->range))
                        > pc_range_length (core->range) / 2;
  while (last + 1 < cells->len && !is_absurd (core, cells->pdata[last + 1]))
    believe (core, cells->pdata[++last]);
  while (first > 0 && !is_absurd (core, cells->pdata[first - 1]))
    believe (core, cells->pdata[--first]);

  self->seen = core->range;
  self->allowed = pc_range_intersect (self->allowed,
                                      (PcRange){ core->range.start_ns - greatest_distance (core),
                                                 core->range.end_ns + greatest_distance (core) });
  for (guint i = 0; i < cells->len; i++)
    {
      const PcTimeCell *cell = cells->pdata[i];

      if (i < first)
        self->allowed.start_ns = MAX (self->allowed.start_ns, cell->max_ns + 1);
      if (i > last)
        self->allowed.end_ns = MIN (self->allowed.end_ns, cell->min_ns);
      if (i < first || i > last)
        self->n_absurd += cell->count;
    }
}

void
pc_time_bounds_finish (PcTimeBounds *self, const PcHeader *header)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  Core core = { { PC_TIME_MAX, 0 }, G_MAXUINT, 0, .is_ordered = is_written_in_order (header) };
  GHashTableIter iter;
  gpointer cell;

  if (header->last_sample_ns > 0)
    core.stated = (PcRange){ header->first_sample_ns, header->last_sample_ns + 1 };
  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, NULL, &cell))
    g_ptr_array_add (cells, cell);
  g_ptr_array_sort (cells, compare_cells);
  if (cells->len > 0)
    judge (self, cells, &core);
}

void
pc_time_bounds_report (GPtrArray *problems, unsigned long long n_absurd)
{
  if (n_absurd > 0)
    pc_problems_add (problems, "timestamp",
                     ngettext ("%llu record has an impossible time and is left out of the tracks.",
                               "%llu records have impossible times and are left out of the tracks.",
                               n_absurd),
                     n_absurd);
}
