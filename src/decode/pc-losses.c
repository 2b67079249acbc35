#include "config.h"

#include "decode/pc-losses.h"

#include <glib/gi18n.h>

/* Holes times series can be far more than the file's size, so their copies have a budget. */
#define FREE_COPIES 1000000
#define COPIES_PER_HOLE 16

typedef struct
{
  PcRange range;
  PcGapCauses cause;
} Hole;

void
pc_losses_init (PcLosses *self)
{
  self->last_ns_by_thread = g_array_new (FALSE, TRUE, sizeof (gint64));
  self->damage_ns = PC_TIME_NONE;
  self->span = (PcRange){ PC_TIME_MAX, 0 };
  self->n_copies = g_new0 (gsize, 1);
}

void
pc_losses_clear (PcLosses *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->by_cpu); i++)
    g_clear_pointer (&self->by_cpu[i].holes, g_array_unref);
  g_array_unref (self->last_ns_by_thread);
  g_free (self->n_copies);
}

/* Between two records, whose own times are not part of it. */
static void
add_hole (PcLossTrack *track, gint64 one_ns, gint64 other_ns, PcGapCauses cause)
{
  gint64 end_ns = MAX (one_ns, other_ns);
  Hole hole = { { MIN (MIN (one_ns, other_ns) + 1, end_ns), end_ns }, cause };

  if (track->holes == NULL)
    track->holes = g_array_new (FALSE, FALSE, sizeof (Hole));
  g_array_append_val (track->holes, hole);
}

static gint64 *
find_thread_time (PcLosses *self, guint32 thread)
{
  if (thread >= self->last_ns_by_thread->len)
    g_array_set_size (self->last_ns_by_thread, thread + 1);
  return &g_array_index (self->last_ns_by_thread, gint64, thread);
}

void
pc_losses_add_unusual_time (PcLosses *self, const PcRecord *record, guint32 thread,
                            PcTimeBounds *bounds)
{
  PcLossTrack *track = &self->by_cpu[record->cpu + 1];

  if (record->cpu < 0)
    *find_thread_time (self, thread) = record->time_ns;
  else if (record->time_ns < track->last_ns - PC_NS_PER_SECOND)
    pc_time_bounds_add_disorder (bounds, track->last_ns, record->time_ns);

  /* The skipped bytes may have held any CPU's records. */
  if (track->n_damages != self->n_damages)
    add_hole (track, track->last_ns, record->time_ns, PC_GAP_DAMAGED);
  track->n_damages = self->n_damages;
  self->damage_ns = PC_TIME_NONE;
}

/* The ring buffer was full from its last record on. Where records have no CPU, the last one of the
 * same thread is the best guess at it. */
static void
add_loss (PcLosses *self, const PcRecord *record, guint32 thread)
{
  PcLossTrack *track = &self->by_cpu[record->cpu + 1];
  gint64 since_ns = record->cpu >= 0 ? track->last_ns : 0;

  if (since_ns == 0)
    since_ns = *find_thread_time (self, thread);
  if (since_ns == 0 && record->cpu < 0)
    since_ns = track->last_ns;
  if (record->time_ns != 0)
    add_hole (track, MIN (since_ns, record->time_ns), record->time_ns, PC_GAP_LOST);
}

static void
add_count (guint64 *sum, guint64 count)
{
  *sum += MIN (count, G_MAXUINT64 / 2 - *sum);
}

void
pc_losses_add_record (PcLosses *self, const PcRecord *record, guint32 thread)
{
  if (record->type == PC_RECORD_LOST)
    {
      add_count (&self->n_lost_records, record->lost.count);
      add_loss (self, record, thread);
    }
  else if (record->type == PC_RECORD_LOST_SAMPLES && !(record->misc & PC_MISC_LOST_BY_FILTER))
    {
      add_count (record->time_ns == 0 ? &self->n_closing_samples : &self->n_discarded_samples,
                 record->lost.count);
      add_loss (self, record, thread);
    }
  else if (record->type == PC_RECORD_DAMAGE)
    {
      self->n_damages++;
      self->damage_ns = self->last_ns;
    }
  else if (record->type == PC_RECORD_FINISHED_ROUND)
    {
      self->round_end_ns[1] = self->round_end_ns[0];
      self->round_end_ns[0] = self->last_ns;
      self->in_round = FALSE;
    }
  else if (record->type == PC_RECORD_CUT)
    self->is_cut = self->in_round;
}

/* A file that ends inside a round has some CPUs' records for a time for which it lacks others'. */
static void
add_closing_holes (PcLosses *self, PcRange range)
{
  gboolean ends_in_damage = self->damage_ns != PC_TIME_NONE;

  for (guint i = 1; i < G_N_ELEMENTS (self->by_cpu) && (self->is_cut || ends_in_damage); i++)
    {
      PcLossTrack *track = &self->by_cpu[i];
      gint64 since_ns = MAX (track->last_ns, self->round_end_ns[1]);

      if (track->last_ns != 0 && since_ns + 1 < range.end_ns)
        add_hole (track, since_ns, range.end_ns, ends_in_damage ? PC_GAP_DAMAGED : PC_GAP_LOST);
    }
  if (ends_in_damage && self->by_cpu[0].last_ns != 0)
    add_hole (&self->by_cpu[0], self->damage_ns, range.end_ns, PC_GAP_DAMAGED);
}

void
pc_losses_finish (PcLosses *self, PcRange range, GPtrArray *problems)
{
  /* perf's closing totals repeat the LOST records. */
  unsigned long long n_lost =
      MAX (self->n_lost_records, self->n_closing_samples) + self->n_discarded_samples;

  add_closing_holes (self, range);
  for (guint i = 0; i < G_N_ELEMENTS (self->by_cpu); i++)
    {
      GArray *holes = self->by_cpu[i].holes;

      for (guint k = 0; holes != NULL && k < holes->len; k++)
        {
          Hole *hole = &g_array_index (holes, Hole, k);

          hole->range = pc_range_intersect (hole->range, range);
          self->span.start_ns = MIN (self->span.start_ns, hole->range.start_ns);
          self->span.end_ns = MAX (self->span.end_ns, hole->range.end_ns);
          self->causes |= hole->cause;
          self->n_holes++;
        }
    }
  if (n_lost > 0)
    pc_problems_add (problems, "lost",
                     ngettext ("%llu record was lost while recording, so totals may be too low.",
                               "%llu records were lost while recording, so totals may be too low.",
                               n_lost),
                     n_lost);
}

static gsize
count_holes (const PcLossTrack *track)
{
  return track->holes != NULL ? track->holes->len : 0;
}

static void
add_holes_as_gaps (const PcLossTrack *track, PcGaps *gaps)
{
  for (guint i = 0; i < count_holes (track); i++)
    {
      const Hole *hole = &g_array_index (track->holes, Hole, i);

      pc_gaps_add (gaps, hole->range, hole->cause);
    }
}

void
pc_losses_add_gaps (const PcLosses *self, gint32 cpu, PcGaps *gaps)
{
  gsize n_holes = cpu >= 0 ? count_holes (&self->by_cpu[0]) + count_holes (&self->by_cpu[cpu + 1])
                           : self->n_holes;

  if (n_holes == 0)
    return;
  if ((gsize) g_atomic_pointer_add (self->n_copies, n_holes)
      > FREE_COPIES + COPIES_PER_HOLE * self->n_holes)
    {
      pc_gaps_add (gaps, self->span, self->causes);
      return;
    }

  add_holes_as_gaps (&self->by_cpu[0], gaps);
  if (cpu >= 0)
    add_holes_as_gaps (&self->by_cpu[cpu + 1], gaps);
  else
    for (guint i = 1; i < G_N_ELEMENTS (self->by_cpu); i++)
      add_holes_as_gaps (&self->by_cpu[i], gaps);
}
