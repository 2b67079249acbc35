/* Tells the recording's real stretch of time from timestamps that damage has made absurd.
 *
 * Distance alone proves little: a rare event may well come an hour after all others. So a few far
 * times are rejected only if the file contradicts them too, or if they are days away. */

#pragma once

#include "format/pc-header.h"
#include "series/pc-range.h"

G_BEGIN_DECLS

/* Times are counted in cells of about a second. */
#define PC_TIME_CELL_SHIFT 30

typedef struct
{
  gint64 number;
  guint64 count;
  gint64 min_ns;
  gint64 max_ns;
  guint first_round;
  guint last_round;
  gboolean out_of_order;
  guint64 n_others; /* of `count`: the times of records that are no samples */
} PcTimeCell;

typedef struct
{
  GHashTable *cells;
  PcTimeCell *cell; /* of the last time */
  guint round;      /* FINISHED_ROUND records so far */

  /* Set by pc_time_bounds_finish(). */
  PcRange seen;    /* holds the plausible times of records */
  PcRange allowed; /* holds every plausible time */
  guint64 n_absurd;
} PcTimeBounds;

void pc_time_bounds_init (PcTimeBounds *self);
void pc_time_bounds_clear (PcTimeBounds *self);

PcTimeCell *pc_time_bounds_find_cell (PcTimeBounds *self, gint64 time_ns);

static inline void
pc_time_bounds_add (PcTimeBounds *self, gint64 time_ns)
{
  PcTimeCell *cell = self->cell;

  if (G_UNLIKELY (cell == NULL || cell->number != time_ns >> PC_TIME_CELL_SHIFT))
    cell = self->cell = pc_time_bounds_find_cell (self, time_ns);
  cell->count++;
  cell->min_ns = MIN (cell->min_ns, time_ns);
  cell->max_ns = MAX (cell->max_ns, time_ns);
  cell->last_round = self->round;
}

/* The last time was not a sample's, so the recorder's first and last sample time say nothing of it.
 */
static inline void
pc_time_bounds_note_other (PcTimeBounds *self)
{
  self->cell->n_others++;
}

/* One ring buffer gave these two added times in the wrong order, so one of them is suspect. */
void pc_time_bounds_add_disorder (PcTimeBounds *self, gint64 first_ns, gint64 second_ns);

void pc_time_bounds_finish (PcTimeBounds *self, const PcHeader *header);

/* Adds the problem of that many records with impossible times, if there are any. */
void pc_time_bounds_report (GPtrArray *problems, unsigned long long n_absurd);

G_END_DECLS
