#include "config.h"

#include "decode/pc-decoding.h"

PcDecoding *
pc_decoding_new (PcSource *source, const PcDecoder *const *decoders)
{
  PcDecoding *self = g_new0 (PcDecoding, 1);

  self->dataset = pc_dataset_new (source);
  self->decoders = decoders;
  self->source_size = MAX (pc_source_get_size (source), 1);
  self->id_counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  pc_threads_init (&self->threads);
  pc_time_bounds_init (&self->bounds);
  pc_losses_init (&self->losses);
  return self;
}

void
pc_decoding_free (PcDecoding *self)
{
  for (guint i = 0; self->decoders[i] != NULL; i++)
    g_clear_pointer (&self->states[i], self->decoders[i]->free);
  pc_losses_clear (&self->losses);
  pc_time_bounds_clear (&self->bounds);
  pc_threads_clear (&self->threads);
  g_hash_table_unref (self->id_counts);
  pc_dataset_unref (self->dataset);
  g_free (self);
}

PcDataset *
pc_decoding_get_dataset (PcDecoding *self)
{
  return self->dataset;
}

const PcCpuSet *
pc_decoding_get_cpus (const PcDecoding *self)
{
  return self->cpus;
}

GCancellable *
pc_decoding_get_cancellable (const PcDecoding *self)
{
  return self->cancellable;
}

guint32
pc_decoding_find_thread (PcDecoding *self, gint32 pid, gint32 tid)
{
  return pc_threads_find (&self->threads, pid, tid);
}

guint32
pc_decoding_find_task (const PcDecoding *self, guint32 thread, gint64 time_ns)
{
  return pc_threads_find_task (&self->threads, thread, time_ns);
}

void
pc_decoding_defer_work (PcDecoding *self, guint64 n_bytes)
{
  self->deferred_size += n_bytes;
}

void
pc_decoding_report_reading (PcDecoding *self, guint64 position)
{
  double done = (double) position - (double) self->deferred_size;

  if (self->progress_permille != NULL)
    g_atomic_int_set (self->progress_permille,
                      (int) CLAMP (1000 * done / (double) self->source_size, 0, 1000));
}

void
pc_decoding_report_work (PcDecoding *self, guint64 n_bytes)
{
  guint64 earlier_kib = g_atomic_pointer_add (&self->finished_kib, n_bytes / 1024);

  pc_decoding_report_reading (self, self->source_size + earlier_kib * 1024 + n_bytes);
}

gboolean
pc_decoding_is_time_plausible (const PcDecoding *self, gint64 time_ns)
{
  return time_ns >= self->bounds.allowed.start_ns && time_ns < self->bounds.allowed.end_ns;
}

PcRange
pc_decoding_get_record_range (const PcDecoding *self)
{
  return self->bounds.seen;
}

void
pc_decoding_add_record_gaps (const PcDecoding *self, gint32 cpu, PcGaps *gaps)
{
  pc_losses_add_gaps (&self->losses, cpu, gaps);
}

static void
drop_absurd_points (const PcDecoding *self, PcSeriesBuilder *builder)
{
  PcRange allowed = self->bounds.allowed;
  gsize length = 0;

  while (length < builder->length && builder->time_ns[length] >= allowed.start_ns
         && builder->time_ns[length] < allowed.end_ns)
    length++;
  for (gsize i = length; i < builder->length; i++)
    if (pc_decoding_is_time_plausible (self, builder->time_ns[i]))
      {
        if (builder->start_ns != NULL)
          builder->start_ns[length] = builder->start_ns[i];
        builder->time_ns[length] = builder->time_ns[i];
        builder->value[length] = builder->value[i];
        builder->task[length++] = builder->task[i];
      }
  builder->length = length;
}

PcSeries *
pc_decoding_finish_series (const PcDecoding *self, PcSeriesBuilder *builder, PcSeriesKind kind,
                           gint32 cpu, PcGaps *gaps)
{
  drop_absurd_points (self, builder);
  for (gsize i = 0; self->threads.has_renames && i < builder->length; i++)
    builder->task[i] = pc_threads_find_task (&self->threads, builder->task[i], builder->time_ns[i]);
  if (gaps != NULL)
    pc_gaps_seal (gaps);
  return pc_series_builder_finish (builder, kind, cpu, pc_gaps_get_length (gaps) > 0 ? gaps : NULL);
}

static gint
compare_cpus (gconstpointer a, gconstpointer b)
{
  return pc_series_get_cpu (*(PcSeries *const *) a) - pc_series_get_cpu (*(PcSeries *const *) b);
}

static void
make_id_unique (PcDecoding *self, PcTrackInfo *info)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->id_counts, info->id));
  g_autofree char *id = g_steal_pointer (&info->id);
  g_autofree char *title = g_steal_pointer (&info->title);

  /* The loop is for an event that is itself named "x#2". */
  do
    {
      g_free (info->id);
      info->id = ++count == 1 ? g_strdup (id) : g_strdup_printf ("%s#%u", id, count);
    }
  while (g_hash_table_contains (self->id_counts, info->id));

  info->title = count == 1 ? g_strdup (title) : g_strdup_printf ("%s #%u", title, count);
  g_hash_table_insert (self->id_counts, g_strdup (info->id), GUINT_TO_POINTER (1));
  g_hash_table_insert (self->id_counts, g_strdup (id), GUINT_TO_POINTER (count));
}

void
pc_decoding_add_track (PcDecoding *self, PcTrackInfo *info, GPtrArray *series)
{
  PcTrackData *track = g_new (PcTrackData, 1);

  make_id_unique (self, info);
  *track = (PcTrackData){ info, series != NULL ? series : g_ptr_array_new () };
  g_ptr_array_set_free_func (track->series, (GDestroyNotify) pc_series_unref);
  g_ptr_array_sort (track->series, compare_cpus);
  g_ptr_array_add (self->dataset->tracks, track);
}

void
pc_decoding_add_table (PcDecoding *self, PcEventTable *table)
{
  pc_event_table_seal (table);
  g_ptr_array_add (self->dataset->tables, table);
}

void
pc_decoding_add_hint (PcDecoding *self, const char *topic, const char *message, const char *command)
{
  PcHint *hint = g_new (PcHint, 1);

  *hint = (PcHint){ topic, g_strdup (message), g_strdup (command) };
  g_ptr_array_add (self->dataset->hints, hint);
}
