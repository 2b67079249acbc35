#include "config.h"

#include "decode/counters/pc-throttles.h"

#include <glib/gi18n.h>

#include "series/pc-search.h"

typedef struct
{
  guint64 stream_id;
  gint64 time_ns;
  const PcEvent *event;
  gint32 cpu;
  gboolean stops;
} Change;

struct _PcThrottles
{
  GArray *changes;
};

PcThrottles *
pc_throttles_new (void)
{
  PcThrottles *self = g_new (PcThrottles, 1);

  self->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  return self;
}

void
pc_throttles_free (PcThrottles *self)
{
  g_array_unref (self->changes);
  g_free (self);
}

void
pc_throttles_add (PcThrottles *self, const PcRecord *record)
{
  Change change = { 0, record->time_ns, record->event, record->cpu,
                    record->type == PC_RECORD_THROTTLE };

  if ((!change.stops && record->type != PC_RECORD_UNTHROTTLE) || record->event == NULL)
    return;
  change.stream_id = record->throttle.stream_id;
  g_array_append_val (self->changes, change);
}

static gint
compare_changes (gconstpointer a, gconstpointer b)
{
  const Change *first = a;
  const Change *second = b;

  if (first->stream_id != second->stream_id)
    return first->stream_id < second->stream_id ? -1 : 1;
  return (first->time_ns > second->time_ns) - (first->time_ns < second->time_ns);
}

/* The points are sorted. */
static gint64
find_next_time (const PcSeriesBuilder *points, gint64 time_ns)
{
  gsize next = pc_search_time (points->time_ns, points->length, time_ns + 1);

  return next < points->length ? points->time_ns[next] : PC_TIME_MAX;
}

/* A record can know its CPU although the event's samples do not. */
static gint32
find_lane (const PcCounter *counter, gint32 cpu)
{
  const PcCounterLane *of_no_cpu = pc_counter_find_lane (counter, -1);

  return of_no_cpu != NULL && of_no_cpu->points.length > 0 ? -1 : cpu;
}

/* The closing record never comes if the task exits first; the next sample then ends the stretch.
 * The kernel writes the sample that trips the limit just after the record, hence the allowance. */
static PcRange
find_stretch (const Change *change, const Change *next, PcCounter *counter)
{
  const gint64 allowance_ns = 20000;
  PcCounterLane *lane = pc_counter_get_lane (counter, find_lane (counter, change->cpu));

  if (next != NULL && next->stream_id == change->stream_id && !next->stops)
    return (PcRange){ change->time_ns, next->time_ns };
  return (PcRange){ change->time_ns,
                    find_next_time (&lane->points, change->time_ns + allowance_ns) };
}

/* Each real pause comes with a sample, so a member has no more pauses than readings, lost ones
 * aside. Holding to that keeps a file from asking for pauses times members. */
static gboolean
follows_leader (const PcCounter *member, gint32 cpu)
{
  const PcCounterLane *lane = pc_counter_find_lane (member, find_lane (member, cpu));

  return member->is_read && lane != NULL
         && pc_gaps_get_length (lane->gaps) < 4 * lane->points.length;
}

/* Members that are read through their leader stand still with it. */
static void
add_gap (const PcHeader *header, PcCounter *counters, const Change *change, PcRange stretch)
{
  for (guint i = change->event->index; i < header->events->len; i++)
    {
      const PcEvent *event = header->events->pdata[i];

      if (event != change->event
          && (event->leader != change->event->index || !follows_leader (&counters[i], change->cpu)))
        break;
      pc_counter_add_gap (&counters[i], find_lane (&counters[i], change->cpu), stretch,
                          PC_GAP_THROTTLED);
    }
}

void
pc_throttles_finish (PcThrottles *self, PcDecoding *decoding, PcCounter *counters)
{
  PcDataset *dataset = pc_decoding_get_dataset (decoding);
  const Change *changes = (const Change *) self->changes->data;
  guint n_stops = 0;

  for (guint i = 0; self->changes->len > 0 && i < dataset->header->events->len; i++)
    for (guint lane = 0; lane < counters[i].n_lanes; lane++)
      pc_series_builder_sort (&counters[i].lanes[lane].points);
  g_array_sort (self->changes, compare_changes);

  for (guint i = 0; i < self->changes->len; i++)
    if (changes[i].stops)
      {
        PcRange stretch =
            find_stretch (&changes[i], i + 1 < self->changes->len ? &changes[i + 1] : NULL,
                          &counters[changes[i].event->index]);

        add_gap (dataset->header, counters, &changes[i],
                 pc_range_intersect (stretch, pc_decoding_get_record_range (decoding)));
        n_stops++;
      }

  if (n_stops > 0)
    pc_problems_add (
        dataset->problems, "throttled",
        ngettext (
            "The kernel paused sampling %u time because it was too frequent, so totals are too low.",
            "The kernel paused sampling %u times because it was too frequent, so totals are too low.",
            n_stops),
        n_stops);
}
