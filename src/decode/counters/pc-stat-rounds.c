#include "config.h"

#include "decode/counters/pc-stat-rounds.h"

#include <glib/gi18n.h>

#include "decode/pc-decoding.h"

/* One event on one CPU for one thread. */
typedef struct
{
  const PcEventId *id;
  gint32 cpu;
  guint32 mapped_thread;
  PcReading reading; /* the last one that was used, and its round's time */
  gint64 time_ns;

  guint last_row; /* its index */
} Source;

typedef struct
{
  Source *source;
  guint round;
  PcReading reading;
} Row;

struct _PcStatRounds
{
  PcDecoding *decoding;
  gboolean scale;
  GArray *threads;  /* guint32: the thread of each entry of the thread map */
  GHashTable *pids; /* those on the command line */
  GHashTable *sources;
  GArray *rows;
  GArray *round_times_ns;
  gboolean has_intervals;
};

static guint
source_hash (gconstpointer data)
{
  const Source *source = data;

  return (source->id->index * 65599U + source->mapped_thread) * 8209U + (guint) source->cpu;
}

static gboolean
source_equal (gconstpointer a, gconstpointer b)
{
  const Source *first = a;
  const Source *second = b;

  return first->id == second->id && first->cpu == second->cpu
         && first->mapped_thread == second->mapped_thread;
}

/* The list after -p or --pid among perf's own words; NULL if there is none. */
static const char *
find_pid_list (const PcHeader *header)
{
  for (GStrv word = header->command_line;
       word != NULL && *word != NULL && !g_str_equal (*word, "--"); word++)
    if (g_str_equal (*word, "-p") || g_str_equal (*word, "--pid"))
      return word[1];
    else if (g_str_has_prefix (*word, "-p") || g_str_has_prefix (*word, "--pid="))
      return *word + strcspn (*word, "0123456789");
  return NULL;
}

static GHashTable *
list_pids (const PcHeader *header)
{
  const char *list = find_pid_list (header);
  g_auto (GStrv) items = g_strsplit (list != NULL ? list : "", ",", -1);
  GHashTable *pids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; items[i] != NULL; i++)
    g_hash_table_add (pids, GINT_TO_POINTER ((gint32) g_ascii_strtoll (items[i], NULL, 10)));
  return pids;
}

PcStatRounds *
pc_stat_rounds_new (PcDecoding *decoding)
{
  PcStatRounds *self = g_new0 (PcStatRounds, 1);

  self->decoding = decoding;
  self->scale = TRUE;
  self->pids = list_pids (decoding->dataset->header);
  self->threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->sources = g_hash_table_new_full (source_hash, source_equal, g_free, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->round_times_ns = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

void
pc_stat_rounds_free (PcStatRounds *self)
{
  g_array_unref (self->threads);
  g_hash_table_unref (self->pids);
  g_hash_table_unref (self->sources);
  g_array_unref (self->rows);
  g_array_unref (self->round_times_ns);
  g_free (self);
}

/* The map has no pids. A lone thread is the workload, whose tid is its pid. Otherwise the map lists
 * each process that the command line names, from its main thread on. */
static void
add_thread_map (PcStatRounds *self, const PcRecord *record)
{
  PcThreads *threads = &self->decoding->threads;
  gint32 pid = -1;

  g_array_set_size (self->threads, 0);
  for (guint i = 0; i < record->thread_map.n_threads; i++)
    {
      const PcMappedThread *mapped = &record->thread_map.threads[i];
      guint32 thread;

      if (record->thread_map.n_threads == 1
          || g_hash_table_contains (self->pids, GINT_TO_POINTER (mapped->tid)))
        pid = mapped->tid;
      thread = pc_threads_find (threads, pid, mapped->tid);
      pc_threads_add_name (threads, thread, 0, mapped->comm, sizeof mapped->comm);
      g_array_append_val (self->threads, thread);
    }
}

static void
add_row (PcStatRounds *self, const PcRecord *record)
{
  Source key = { record->id, record->cpu, record->stat.thread };
  Row row = { g_hash_table_lookup (self->sources, &key),
              self->round_times_ns->len,
              { record->stat.value, record->stat.enabled_ns, record->stat.running_ns } };

  if (row.source == NULL)
    {
      row.source = g_memdup2 (&key, sizeof key);
      g_hash_table_add (self->sources, row.source);
    }
  else if (g_array_index (self->rows, Row, row.source->last_row).round == row.round)
    {
      /* The round in between was lost, so only the later reading has a time. */
      g_array_index (self->rows, Row, row.source->last_row) = row;
      return;
    }
  row.source->last_row = self->rows->len;
  g_array_append_val (self->rows, row);
}

void
pc_stat_rounds_add (PcStatRounds *self, const PcRecord *record)
{
  if (record->type == PC_RECORD_STAT)
    add_row (self, record);
  else if (record->type == PC_RECORD_STAT_ROUND)
    {
      g_array_append_val (self->round_times_ns, record->time_ns);
      self->has_intervals |= !record->stat_round.is_final;
    }
  else if (record->type == PC_RECORD_STAT_CONFIG)
    self->scale = record->stat_config.scale;
  else if (record->type == PC_RECORD_THREAD_MAP && self->rows->len == 0)
    add_thread_map (self, record);
}

static const GArray *
find_cpu_map (const PcStatRounds *self, const Source *source)
{
  const GArray *own = source->id->event->cpus;

  return own != NULL ? own : self->decoding->dataset->header->cpus;
}

static gboolean
holds_cpu (const GArray *map, gint32 cpu)
{
  if (cpu >= 0 && (guint) cpu < map->len && g_array_index (map, gint32, cpu) == cpu)
    return TRUE;
  for (guint i = 0; i < map->len; i++)
    if (g_array_index (map, gint32, i) == cpu)
      return TRUE;
  return FALSE;
}

/* Before Linux 5.17, perf stored an index into the CPU map in place of the CPU. That shows where
 * the two differ: in an index that is no CPU of the map. */
static gboolean
holds_indices (const PcStatRounds *self)
{
  gboolean found = FALSE;
  GHashTableIter iter;
  Source *source;

  g_hash_table_iter_init (&iter, self->sources);
  while (g_hash_table_iter_next (&iter, (gpointer *) &source, NULL))
    {
      const GArray *map = find_cpu_map (self, source);

      if (map == NULL || source->cpu < 0 || (guint) source->cpu >= map->len)
        return FALSE;
      found |= !holds_cpu (map, source->cpu);
    }
  return found;
}

/* Sets the time of each round that cannot be right to PC_TIME_NONE, and returns the last one left.
 * A round that is later than the next is the wrong one if the next fits those before. */
static gint64
drop_impossible_rounds (PcStatRounds *self)
{
  gint64 *times_ns = (gint64 *) self->round_times_ns->data;
  guint n_rounds = self->round_times_ns->len;
  unsigned long long n_misplaced = 0;
  gint64 last_ns = 0;

  for (guint i = 0; i < n_rounds; i++)
    {
      gboolean is_plausible = pc_decoding_is_time_plausible (self->decoding, times_ns[i]);
      gboolean is_late =
          i + 1 < n_rounds && times_ns[i + 1] < times_ns[i] && times_ns[i + 1] > last_ns;

      if (is_plausible && !is_late && times_ns[i] >= last_ns)
        last_ns = times_ns[i];
      else
        {
          n_misplaced += is_plausible; /* the others have been reported */
          times_ns[i] = PC_TIME_NONE;
        }
    }
  pc_time_bounds_report (self->decoding->dataset->problems, n_misplaced);
  return last_ns;
}

static void
use_row (PcStatRounds *self, const Row *row, gint32 cpu, PcCounter *counter)
{
  Source *source = row->source;
  PcRange interval = { source->time_ns, g_array_index (self->round_times_ns, gint64, row->round) };
  guint32 thread = source->mapped_thread < self->threads->len
                       ? g_array_index (self->threads, guint32, source->mapped_thread)
                       : PC_TASK_UNKNOWN;
  guint64 amount;

  /* The next round makes up for one that is left out. */
  if (interval.end_ns == PC_TIME_NONE)
    return;

  if (pc_reading_step (source->reading, row->reading, self->scale, &amount))
    pc_series_builder_add_spread (&pc_counter_get_lane (counter, cpu)->points, interval, amount,
                                  thread);
  else
    pc_counter_add_gap (counter, cpu, interval, PC_GAP_NOT_COUNTED);
  if (row->reading.running_ns > 0 || row->reading.value > 0)
    counter->never_counted = FALSE;
  source->reading = row->reading;
  source->time_ns = interval.end_ns;
}

void
pc_stat_rounds_finish (PcStatRounds *self, PcCounter *counters)
{
  const PcHeader *header = self->decoding->dataset->header;
  gboolean indices = holds_indices (self);
  gint64 end_ns;

  if (!header->is_stat)
    return;
  end_ns = drop_impossible_rounds (self);
  for (guint i = 0; i < header->events->len; i++)
    counters[i].never_counted = counters[i].is_read = TRUE;

  /* With -I, one more batch trails the last round. perf does not report it either. */
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      const Source *source = row->source;
      PcCounter *counter = &counters[source->id->event->index];
      gint32 cpu =
          indices ? g_array_index (find_cpu_map (self, source), gint32, source->cpu) : source->cpu;

      if (row->round < self->round_times_ns->len)
        use_row (self, row, cpu, counter);
      if (i == source->last_row && source->time_ns < end_ns)
        pc_counter_add_gap (counter, cpu, (PcRange){ source->time_ns, end_ns }, PC_GAP_DAMAGED);
    }

  if (!self->has_intervals && self->round_times_ns->len > 0)
    pc_decoding_add_hint (
        self->decoding, "interval",
        _("This recording has only totals, so each track is a flat line at its mean rate. Counting at intervals gives curves."),
           "perf stat record -I 100 -o perf.data -- COMMAND");
}
