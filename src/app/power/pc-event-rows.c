#include "config.h"

#include "app/power/pc-event-rows.h"

#include "app/power/pc-event-search.h"
#include "app/power/pc-event-words.h"
#include "chart/pc-ruler.h"
#include "model/pc-units.h"

#define ROWS_PER_CANCEL_CHECK 4096

/* How far to look, in rows each way, for one on the CPU that was asked for. */
#define CPU_REACH 50000

struct _PcEventRows
{
  PcSession *session;
  PcEventTable *table;
  guint length;

  /* Table indices. Without `passing` they run on from `first`; without `sorted` they are in time
   * order. */
  guint first;
  guint32 *passing;
  guint32 *sorted;

  PcEventColumn sort_column;
  gboolean descending;
  guint32 *task_ranks;
};

static GArray *
get_tasks (const PcEventRows *self)
{
  return pc_session_get_dataset (self->session)->tasks;
}

static guint
get_index_by_time (const PcEventRows *self, guint rank)
{
  return self->passing != NULL ? self->passing[rank] : self->first + rank;
}

static PcEventRow
get_row (const PcEventRows *self, guint index)
{
  PcEventRow row;

  pc_event_table_get_row (self->table, index, &row);
  return row;
}

static gboolean
is_cancelled (guint step, GCancellable *cancellable)
{
  return step % ROWS_PER_CANCEL_CHECK == 0 && g_cancellable_is_cancelled (cancellable);
}

static void
filter (PcEventRows *self, const PcEventQuery *query, GCancellable *cancellable)
{
  g_autoptr (PcEventSearch) search = pc_event_search_new (query->search, get_tasks (self));
  guint n_passing = 0;

  if (search == NULL && (query->kinds & PC_PT_ALL_KINDS) == PC_PT_ALL_KINDS)
    return;

  self->passing = g_new (guint32, self->length);
  for (guint i = 0; i < self->length && !is_cancelled (i, cancellable); i++)
    {
      PcEventRow row = get_row (self, self->first + i);

      if (query->kinds >> pc_pt_event_from_row (&row).kind & 1
          && (search == NULL || pc_event_search_matches (search, &row)))
        self->passing[n_passing++] = self->first + i;
    }
  self->length = n_passing;
  self->passing = g_renew (guint32, self->passing, n_passing);
}

static int
compare_tasks (gconstpointer a, gconstpointer b, gpointer tasks)
{
  const PcTask *first = &g_array_index ((GArray *) tasks, PcTask, *(const guint32 *) a);
  const PcTask *second = &g_array_index ((GArray *) tasks, PcTask, *(const guint32 *) b);
  int by_name = g_ascii_strcasecmp (first->name, second->name);

  return by_name != 0 ? by_name : (first->tid > second->tid) - (first->tid < second->tid);
}

static guint32 *
rank_tasks (GArray *tasks)
{
  g_autofree guint32 *order = g_new (guint32, tasks->len);
  guint32 *ranks = g_new (guint32, tasks->len);

  for (guint i = 0; i < tasks->len; i++)
    order[i] = i;
  /* The unknown task stays first. */
  g_qsort_with_data (order + 1, (int) tasks->len - 1, sizeof *order, compare_tasks, tasks);
  for (guint i = 0; i < tasks->len; i++)
    ranks[order[i]] = i;
  return ranks;
}

static guint
count_keys (const PcEventRows *self)
{
  return self->sort_column == PC_EVENT_COLUMN_THREAD ? get_tasks (self)->len : PC_MAX_CPUS + 1;
}

static guint
get_key (const PcEventRows *self, guint index)
{
  PcEventRow row = get_row (self, index);
  guint key = pc_pt_event_from_row (&row).kind;

  if (self->sort_column == PC_EVENT_COLUMN_CPU)
    key = row.cpu + 1;
  else if (self->sort_column == PC_EVENT_COLUMN_THREAD)
    key = self->task_ranks[row.task];
  return self->descending ? count_keys (self) - 1 - key : key;
}

/* Keys are few, so two passes do: one counts each key's rows, and one puts them in place. */
static void
sort (PcEventRows *self, GCancellable *cancellable)
{
  guint n_keys = count_keys (self);
  g_autofree guint32 *starts = g_new0 (guint32, n_keys + 1);

  if (self->sort_column == PC_EVENT_COLUMN_THREAD)
    self->task_ranks = rank_tasks (get_tasks (self));
  self->sorted = g_new (guint32, self->length);

  for (guint i = 0; i < self->length && !is_cancelled (i, cancellable); i++)
    starts[get_key (self, get_index_by_time (self, i)) + 1]++;
  for (guint key = 0; key < n_keys; key++)
    starts[key + 1] += starts[key];
  for (guint i = 0; i < self->length && !is_cancelled (i, cancellable); i++)
    {
      guint index = get_index_by_time (self, i);

      self->sorted[starts[get_key (self, index)]++] = index;
    }
}

PcEventRows *
pc_event_rows_new (const PcEventQuery *query, GCancellable *cancellable)
{
  g_autoptr (PcEventRows) self = g_new0 (PcEventRows, 1);

  self->session = g_object_ref (query->session);
  self->table = pc_session_find_table (query->session, PC_PT_TABLE_ID);
  self->sort_column = query->sort_column;
  self->descending = query->descending;
  if (self->table == NULL)
    return g_steal_pointer (&self);

  self->length = pc_event_table_get_length (self->table);
  if (pc_range_length (query->range) > 0)
    {
      self->first = pc_event_table_find (self->table, query->range.start_ns);
      self->length = pc_event_table_find (self->table, query->range.end_ns) - self->first;
    }

  filter (self, query, cancellable);
  if (self->sort_column != PC_EVENT_COLUMN_TIME)
    sort (self, cancellable);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
pc_event_rows_free (PcEventRows *self)
{
  g_object_unref (self->session);
  g_free (self->passing);
  g_free (self->sorted);
  g_free (self->task_ranks);
  g_free (self);
}

guint
pc_event_rows_get_length (const PcEventRows *self)
{
  return self->length;
}

PcEventRow
pc_event_rows_get (const PcEventRows *self, guint position)
{
  if (self->sorted != NULL)
    return get_row (self, self->sorted[position]);
  return get_row (
      self, get_index_by_time (self, self->descending ? self->length - 1 - position : position));
}

/* The number of rows before that time. */
static guint
count_earlier (const PcEventRows *self, gint64 time_ns)
{
  guint low = 0;

  for (guint high = self->length; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (get_row (self, get_index_by_time (self, middle)).time_ns < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Walks from `rank` in one direction, and improves `*best` with the first row on that CPU. */
static void
look_for_cpu (const PcEventRows *self, gint64 rank, int step, gint64 time_ns, gint32 cpu,
              guint *best, gint64 *distance_ns)
{
  for (guint i = 0; i < CPU_REACH && rank >= 0 && rank < self->length; i++, rank += step)
    {
      PcEventRow row = get_row (self, get_index_by_time (self, rank));

      if (row.time_ns == PC_TIME_NONE || ABS (row.time_ns - time_ns) >= *distance_ns)
        return;
      if (cpu < 0 || row.cpu == cpu)
        {
          *best = rank;
          *distance_ns = ABS (row.time_ns - time_ns);
          return;
        }
    }
}

static guint
get_position (const PcEventRows *self, guint rank)
{
  guint index = get_index_by_time (self, rank);
  guint low = 0;
  guint key;

  if (self->sorted == NULL)
    return self->descending ? self->length - 1 - rank : rank;

  key = get_key (self, index);
  for (guint high = self->length; low < high;)
    {
      guint middle = low + (high - low) / 2;
      guint middle_key = get_key (self, self->sorted[middle]);

      if (middle_key < key || (middle_key == key && self->sorted[middle] < index))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
pc_event_rows_find (const PcEventRows *self, gint64 time_ns, gint32 cpu, guint *position)
{
  gint64 next = count_earlier (self, time_ns);
  gint64 distance_ns = G_MAXINT64;
  guint rank = 0;

  look_for_cpu (self, next, 1, time_ns, cpu, &rank, &distance_ns);
  look_for_cpu (self, next - 1, -1, time_ns, cpu, &rank, &distance_ns);
  if (distance_ns == G_MAXINT64)
    return cpu >= 0 && pc_event_rows_find (self, time_ns, -1, position);

  *position = get_position (self, rank);
  return TRUE;
}

char *
pc_event_rows_format (const PcEventRows *self, guint position, PcEventColumn column, PcClock clock)
{
  PcEventRow row = pc_event_rows_get (self, position);
  PcPtEvent event = pc_pt_event_from_row (&row);
  GString *details;

  if (column == PC_EVENT_COLUMN_TIME && row.time_ns != PC_TIME_NONE)
    {
      PcFrame frame = pc_frame_new (self->session, pc_session_get_range (self->session), 1, clock);

      return pc_ruler_format_time (&frame, row.time_ns, 1);
    }
  if (column == PC_EVENT_COLUMN_CPU && row.cpu >= 0)
    return g_strdup_printf ("%d", row.cpu);
  if (column == PC_EVENT_COLUMN_THREAD && row.task != PC_TASK_UNKNOWN)
    return pc_format_task (&g_array_index (get_tasks (self), PcTask, row.task), PC_BY_THREAD);
  if (column == PC_EVENT_COLUMN_KIND)
    return g_strdup (pc_pt_kind_get_title (event.kind));
  if (column != PC_EVENT_COLUMN_DETAILS)
    return g_strdup ("–");

  details = g_string_new (NULL);
  pc_pt_event_append_details (&event, details);
  return g_string_free (details, FALSE);
}
