#include "config.h"

#include "app/s390/pc-s390-sample.h"

#include "decode/s390/pc-s390-events.h"
#include "decode/s390/pc-s390-rows.h"
#include "decode/s390/pc-s390-tracks.h"

/* Past this many samples in one nanosecond, their values are not told apart. */
#define MAX_TIES 1024

static const char *const table_ids[] = { PC_S390_COUNTER_SET_TABLE, PC_S390_PAI_TABLE };

/* The first sample of a table on that CPU, from `boundary` on or, going back, before it. */
static gboolean
scan (PcSession *session, guint table_index, gsize boundary, int direction, gint32 cpu,
      PcS390Sample *sample)
{
  PcEventTable *table = pc_session_find_table (session, table_ids[table_index]);

  /* Going back from 0 wraps to past the end. */
  for (gsize i = boundary - (direction < 0); i < pc_event_table_get_length (table); i += direction)
    {
      *sample = (PcS390Sample){ table_index, i };
      pc_event_table_get_row (table, i, &sample->row);
      if (sample->row.time_ns == PC_TIME_NONE)
        return FALSE;
      if (cpu < 0 || sample->row.cpu < 0 || sample->row.cpu == cpu)
        return TRUE;
    }
  return FALSE;
}

static gint64
get_distance_ns (const PcEventRow *row, gint64 time_ns)
{
  PcS390Trailer trailer = pc_s390_row_get_trailer (row);

  if (time_ns > row->time_ns)
    return time_ns - row->time_ns;
  return MAX (row->time_ns - pc_s390_trailer_get_duration_ns (&trailer) - time_ns, 0);
}

gboolean
pc_s390_sample_find (PcSession *session, gint64 time_ns, gint32 cpu, PcS390Sample *sample)
{
  gint64 least_ns = G_MAXINT64;

  for (guint i = 0; i < G_N_ELEMENTS (table_ids); i++)
    {
      PcEventTable *table = pc_session_find_table (session, table_ids[i]);
      PcS390Sample other;

      for (int direction = 1; table != NULL && direction >= -1; direction -= 2)
        if (scan (session, i, pc_event_table_find (table, time_ns), direction, cpu, &other)
            && get_distance_ns (&other.row, time_ns) < least_ns)
          {
            least_ns = get_distance_ns (&other.row, time_ns);
            *sample = other;
          }
    }
  return least_ns != G_MAXINT64;
}

/* How many rows of that table come before the sample. */
static gsize
count_before (const PcEventTable *table, guint table_index, const PcS390Sample *sample)
{
  if (table_index == sample->table)
    return sample->index;
  return pc_event_table_find (table, sample->row.time_ns + (table_index < sample->table));
}

gboolean
pc_s390_sample_step (PcSession *session, int direction, gint32 cpu, PcS390Sample *sample)
{
  PcS390Sample from = *sample;
  gboolean found = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (table_ids); i++)
    {
      PcEventTable *table = pc_session_find_table (session, table_ids[i]);
      PcS390Sample other;

      if (table == NULL
          || !scan (session, i, count_before (table, i, &from) + (i == from.table && direction > 0),
                    direction, cpu, &other))
        continue;
      if (!found || (other.row.time_ns < sample->row.time_ns) == (direction > 0))
        *sample = other;
      found = TRUE;
    }
  return found;
}

gsize
pc_s390_sample_get_place (PcSession *session, const PcS390Sample *sample, gsize *n_samples)
{
  gsize place = 1;

  *n_samples = 0;
  for (guint i = 0; i < G_N_ELEMENTS (table_ids); i++)
    {
      PcEventTable *table = pc_session_find_table (session, table_ids[i]);

      if (table == NULL)
        continue;
      place += count_before (table, i, sample);
      *n_samples += pc_event_table_get_length (table);
    }
  return place;
}

static PcS390RowKind
get_row_kind (guint number)
{
  if (number < PC_S390_PAI_CRYPTO)
    return PC_S390_ROW_COUNTER_SETS;
  return number < PC_S390_PAI_NNPA ? PC_S390_ROW_PAI_CRYPTO : PC_S390_ROW_PAI_NNPA;
}

/* How many samples share this one's time, CPU, task and kind, and how many of them come first. */
static gsize
count_twins (PcSession *session, const PcS390Sample *sample, gsize *n_earlier)
{
  PcEventTable *table = pc_session_find_table (session, table_ids[sample->table]);
  gsize first = pc_event_table_find (table, sample->row.time_ns);
  gsize end = pc_event_table_find (table, sample->row.time_ns + 1);
  gsize count = 0;

  *n_earlier = 0;
  for (gsize i = first; i < end && end - first <= MAX_TIES; i++)
    {
      PcEventRow row;

      pc_event_table_get_row (table, i, &row);
      if (row.cpu != sample->row.cpu || row.task != sample->row.task
          || row.kind != sample->row.kind)
        continue;
      count++;
      *n_earlier += i < sample->index;
    }
  return count;
}

static PcSeries *
find_series (PcTrack *track, gint32 cpu)
{
  for (guint lane = 0; lane < pc_track_get_n_lanes (track); lane++)
    if (pc_track_get_lane_cpu (track, lane) == cpu)
      return pc_track_get_series (track, lane);
  return NULL;
}

gboolean
pc_s390_sample_get_value (PcSession *session, const PcS390Sample *sample, PcTrack *counter,
                          guint64 *value)
{
  const PcEventRow *row = &sample->row;
  PcSeries *series = find_series (counter, row->cpu);
  gsize n_points = 0;
  gsize n_earlier;
  gsize n_twins;
  guint number;
  gsize end;

  if (series == NULL || !pc_s390_track_get_number (pc_track_get_info (counter), &number)
      || get_row_kind (number) != row->kind)
    return FALSE;
  n_twins = count_twins (session, sample, &n_earlier);
  if (n_twins == 0)
    return FALSE;

  *value = 0;
  end = pc_series_find (series, row->time_ns + 1);
  for (gsize i = pc_series_find (series, row->time_ns); i < end; i++)
    {
      PcPoint point = pc_series_get_point (series, i);

      if (point.task == row->task && n_points++ == n_earlier)
        *value = point.value;
    }
  /* A PAI list leaves out what is zero. */
  return n_points == n_twins || (n_points == 0 && row->kind != PC_S390_ROW_COUNTER_SETS);
}
