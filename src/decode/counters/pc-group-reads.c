#include "config.h"

#include "decode/counters/pc-group-reads.h"

#include <glib/gi18n.h>

/* What one running total belongs to. Each CPU's id has its own, and each thread that inherits it.
 */
typedef struct
{
  const PcEventId *id;
  const PcEventId *sampler; /* with `cpu`, tells totals apart where the file gives them no id */
  gint32 cpu;
  gint32 tid;
} Key;

/* Rarely needed beside a reading, so kept apart. */
typedef struct
{
  guint64 enabled_ns;
  guint64 running_ns;
  gint32 cpu;
} Extra;

typedef struct
{
  Key key;
  const PcEvent *sampler;
  gint32 cpu; /* of all readings, unless there are extras */
  PcSeriesBuilder readings;
  GArray *extras;
} Total;

struct _PcGroupReads
{
  GPtrArray *totals;
  GHashTable *by_key;
  GPtrArray *latest_by_id;
  gboolean is_system_wide;
};

static guint
key_hash (gconstpointer data)
{
  const Key *key = data;

  return (key->id->index * 65599U + (guint) key->tid) * 31U + (guint) key->cpu;
}

static gboolean
key_equal (gconstpointer a, gconstpointer b)
{
  const Key *first = a;
  const Key *second = b;

  return first->id == second->id && first->sampler == second->sampler && first->cpu == second->cpu
         && first->tid == second->tid;
}

static void
total_free (gpointer data)
{
  Total *total = data;

  pc_series_builder_clear (&total->readings);
  g_clear_pointer (&total->extras, g_array_unref);
  g_free (total);
}

PcGroupReads *
pc_group_reads_new (void)
{
  PcGroupReads *self = g_new0 (PcGroupReads, 1);

  self->totals = g_ptr_array_new_with_free_func (total_free);
  self->by_key = g_hash_table_new (key_hash, key_equal);
  self->latest_by_id = g_ptr_array_new ();
  return self;
}

void
pc_group_reads_free (PcGroupReads *self)
{
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->latest_by_id);
  g_ptr_array_unref (self->totals);
  g_free (self);
}

void
pc_group_reads_add_thread_map (PcGroupReads *self, const PcRecord *record)
{
  self->is_system_wide =
      record->thread_map.n_threads == 1 && record->thread_map.threads[0].tid == -1;
}

/* perf may set inherit on the counter of a whole CPU too, where it means nothing. */
static inline gint32
find_key_tid (const PcGroupReads *self, const PcRecord *record)
{
  return (record->event->attr.flags & PC_ATTR_INHERIT) && !self->is_system_wide ? record->tid : 0;
}

static Total *
look_up_total (PcGroupReads *self, const PcEventId *id, const PcRecord *record)
{
  Key key = { id, id->id == 0 ? record->id : NULL, id->id == 0 ? record->cpu : 0,
              find_key_tid (self, record) };
  Total *total = g_hash_table_lookup (self->by_key, &key);

  if (total == NULL)
    {
      total = g_new (Total, 1);
      *total = (Total){ key, record->event, record->cpu };
      g_ptr_array_add (self->totals, total);
      g_hash_table_add (self->by_key, total);
    }
  if (id->index >= self->latest_by_id->len)
    g_ptr_array_set_size (self->latest_by_id, (int) id->index + 1);
  self->latest_by_id->pdata[id->index] = id->id != 0 ? total : NULL;
  return total;
}

static inline Total *
find_total (PcGroupReads *self, const PcEventId *id, const PcRecord *record)
{
  Total *latest = id->index < self->latest_by_id->len ? self->latest_by_id->pdata[id->index] : NULL;

  return latest != NULL && latest->key.tid == find_key_tid (self, record)
             ? latest
             : look_up_total (self, id, record);
}

static void
add_extra (Total *total, const PcRecord *record)
{
  Extra extra = { record->sample.enabled_ns, record->sample.running_ns, record->cpu };
  Extra usual = { .cpu = total->cpu };

  if (total->extras == NULL)
    total->extras = g_array_new (FALSE, FALSE, sizeof (Extra));
  while (total->extras->len < total->readings.length)
    g_array_append_val (total->extras, usual);
  g_array_append_val (total->extras, extra);
}

void
pc_group_reads_add (PcGroupReads *self, const PcRecord *record, guint32 thread)
{
  const PcSample *sample = &record->sample;

  for (guint i = 0; i < sample->n_reads; i++)
    {
      Total *total;

      if (sample->reads[i].id == NULL)
        continue;
      total = find_total (self, sample->reads[i].id, record);
      if (G_UNLIKELY (total->extras != NULL || sample->enabled_ns != 0
                      || record->cpu != total->cpu))
        add_extra (total, record);
      pc_series_builder_add (&total->readings, record->time_ns, sample->reads[i].value, thread);
    }
}

/* A task's counter for one CPU is enabled while the task runs on the others. That looks like
 * multiplexing and is none, so its times say nothing. */
static gboolean
has_telling_times (const Total *total)
{
  const PcEventId *id = total->key.id;
  guint64 both = PC_READ_ENABLED | PC_READ_RUNNING;

  if ((total->sampler->attr.read_format & both) != both)
    return FALSE;
  if (id->ring >= 0)
    return id->cpu < 0 || id->tid < 0;
  return id->event->n_ids <= 1 || !(total->sampler->attr.flags & PC_ATTR_ENABLE_ON_EXEC);
}

/* The words after "--" are the workload's. */
static gboolean
is_one_of_several_files (const PcHeader *header)
{
  for (GStrv word = header->command_line;
       word != NULL && *word != NULL && !g_str_equal (*word, "--"); word++)
    if (g_str_has_prefix (*word, "--switch-output"))
      return TRUE;
  return FALSE;
}

static void
take_differences (const Total *total, PcDecoding *decoding, PcCounter *counter, gboolean skip_first)
{
  const PcSeriesBuilder *readings = &total->readings;
  g_autofree guint32 *order = pc_sort_order (readings->time_ns, readings->length);
  gboolean use_times = has_telling_times (total);
  gint64 before_ns = pc_decoding_get_record_range (decoding).start_ns;
  PcReading before = { 0 };

  for (gsize position = 0; position < readings->length; position++)
    {
      gsize i = order != NULL ? order[position] : position;
      Extra extra = total->extras != NULL ? g_array_index (total->extras, Extra, i)
                                          : (Extra){ .cpu = total->cpu };
      PcReading now = { readings->value[i], use_times ? extra.enabled_ns : 0, extra.running_ns };
      gint64 time_ns = readings->time_ns[i];
      guint64 amount;

      /* The next reading makes up for one that is left out. */
      if (!counter->is_untimed && !pc_decoding_is_time_plausible (decoding, time_ns))
        continue;
      if (!pc_reading_step (before, now, TRUE, &amount))
        pc_counter_add_gap (counter, extra.cpu, (PcRange){ before_ns + 1, time_ns + 1 },
                            PC_GAP_NOT_COUNTED);
      else if (!skip_first)
        pc_series_builder_add (&pc_counter_get_lane (counter, extra.cpu)->points, time_ns, amount,
                               readings->task[i]);
      skip_first = FALSE;
      before = now;
      before_ns = time_ns;
    }
}

/* The usual case needs no second copy: one total fills a lane, and all its readings count. */
static gboolean
take_differences_in_place (Total *total, PcDecoding *decoding, PcCounter *counter)
{
  PcSeriesBuilder *points = &pc_counter_get_lane (counter, total->cpu)->points;
  PcSeriesBuilder *readings = &total->readings;
  PcReading before = { 0 };

  if (total->extras != NULL || points->capacity > 0)
    return FALSE;
  pc_series_builder_sort (readings);
  if (!pc_decoding_is_time_plausible (decoding, readings->time_ns[0])
      || !pc_decoding_is_time_plausible (decoding, readings->time_ns[readings->length - 1]))
    return FALSE;

  for (gsize i = 0; i < readings->length; i++)
    {
      PcReading now = { readings->value[i] };

      pc_reading_step (before, now, FALSE, &readings->value[i]);
      before = now;
    }
  *points = *readings;
  *readings = (PcSeriesBuilder){ 0 };
  return TRUE;
}

void
pc_group_reads_finish (PcGroupReads *self, PcDecoding *decoding, PcCounter *counters)
{
  gboolean is_piece = is_one_of_several_files (pc_decoding_get_dataset (decoding)->header);
  GCancellable *cancellable = pc_decoding_get_cancellable (decoding);
  gboolean skipped_any = FALSE;

  for (guint i = 0; i < self->totals->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Total *total = self->totals->pdata[i];
      PcCounter *counter = &counters[total->key.id->event->index];
      gboolean skip_first = is_piece || (total->sampler->attr.flags & PC_ATTR_WRITE_BACKWARD);

      if (!counter->is_read)
        pc_counter_clear (counter);
      counter->is_read = TRUE;
      counter->is_untimed = !(total->sampler->attr.sample_type & PC_SAMPLE_TIME);
      if (skip_first || !take_differences_in_place (total, decoding, counter))
        take_differences (total, decoding, counter, skip_first);
      pc_series_builder_clear (&total->readings);
      skipped_any |= skip_first;
    }
  if (skipped_any)
    pc_decoding_add_hint (
        decoding, "baseline",
        _("The counters may have run before this file begins, so their first readings serve only as a starting point."),
           NULL);
}
