#include "config.h"

#include "decode/pc-decode.h"

#include <glib/gi18n.h>

#include "decode/pc-decoding.h"
#include "format/pc-reader.h"

#define RECORDS_PER_REPORT 4096

/* Tracks are listed in this order. The last row takes every event that no other owns. */
static const PcDecoder *const decoders[PC_MAX_DECODERS + 1] = {
  &pc_pt_decoder,       &pc_power_tracepoint_decoder, &pc_s390_counter_set_decoder,
  &pc_s390_pai_decoder, &pc_s390_sampling_decoder,    &pc_counter_decoder,
};

static void
ask_for_claims (PcDecoding *self, const PcEvent *event, guint first_row)
{
  PcClaims *claims = &self->claims[event->index];

  claims->is_decided = TRUE;
  claims->is_owned = FALSE;
  for (guint row = first_row; decoders[row] != NULL && !claims->is_owned; row++)
    {
      const PcDecoder *decoder = decoders[row];
      PcClaim claim = decoder->claim != NULL ? decoder->claim (self->states[row], event) : 0;

      claims->is_owned = claim == PC_CLAIM_OWN;
      if (claim != PC_CLAIM_NONE && decoder->sample != NULL)
        claims->decoders[claims->n_decoders++] = row;
    }
}

static inline void
add_time (PcDecoding *self, const PcRecord *record)
{
  pc_time_bounds_add (&self->bounds, record->time_ns);
  pc_losses_add_time (&self->losses, record, self->thread, &self->bounds);
}

static inline void
decode_sample (PcDecoding *self, const PcRecord *record)
{
  PcClaims *claims = &self->claims[record->event->index];

  if (G_UNLIKELY (!claims->is_decided))
    ask_for_claims (self, record->event, 0);
  if (record->event->attr.sample_type & PC_SAMPLE_TIME)
    add_time (self, record);
  else
    self->threads.n_untimed_samples++;

  for (guint i = 0; i < claims->n_decoders;)
    {
      guint row = claims->decoders[i++];

      if (G_UNLIKELY (!decoders[row]->sample (self->states[row], record)) && claims->n_samples == 0
          && claims->is_owned && i == claims->n_decoders)
        {
          i = --claims->n_decoders;
          ask_for_claims (self, record->event, row + 1);
        }
    }
  claims->n_samples++;
}

static void
follow_threads (PcThreads *threads, const PcRecord *record)
{
  if (record->type == PC_RECORD_COMM)
    pc_threads_add_name (threads, pc_threads_find (threads, record->comm.pid, record->comm.tid),
                         record->time_ns, record->comm.name, record->comm.name_size);
  else if (record->type == PC_RECORD_FORK)
    {
      guint32 parent = pc_threads_find (threads, record->task.parent_pid, record->task.parent_tid);

      pc_threads_add_fork (threads, pc_threads_find (threads, record->task.pid, record->task.tid),
                           record->time_ns, parent);
    }
}

static void
decode_record (PcDecoding *self, const PcRecord *record)
{
  follow_threads (&self->threads, record);
  pc_losses_add_record (&self->losses, record, self->thread);
  self->bounds.round += record->type == PC_RECORD_FINISHED_ROUND;
  if (record->time_ns != 0)
    add_time (self, record);

  for (guint row = 0; decoders[row] != NULL; row++)
    if (decoders[row]->record != NULL)
      decoders[row]->record (self->states[row], record);
}

static gboolean
read_records (PcDecoding *self, PcReader *reader, GError **error)
{
  GError *cause = NULL;
  const PcRecord *record;

  for (guint count = 1; (record = pc_reader_next (reader, &cause)) != NULL; count++)
    {
      self->thread = pc_threads_find (&self->threads, record->pid, record->tid);
      if (G_LIKELY (record->type == PC_RECORD_SAMPLE))
        decode_sample (self, record);
      else
        decode_record (self, record);
      if (count % RECORDS_PER_REPORT == 0)
        pc_decoding_report_reading (self, pc_reader_get_position (reader));
    }

  if (cause == NULL && self->dataset->header->events->len == 0)
    g_set_error (&cause, PC_ERROR, PC_ERROR_DAMAGED,
                 _("“%s” ends before it has listed its events: it was cut short or is damaged."),
                    pc_source_get_name (self->dataset->source));
  if (cause != NULL)
    g_propagate_error (error, cause);
  return cause == NULL;
}

static void
finish_shared_state (PcDecoding *self)
{
  PcDataset *dataset = self->dataset;
  GPtrArray *events = dataset->header->events;

  g_array_set_size (dataset->event_totals, events->len);
  for (guint i = 0; i < events->len; i++)
    {
      if (!self->claims[i].is_decided)
        ask_for_claims (self, events->pdata[i], 0);
      g_array_index (dataset->event_totals, PcEventTotal, i).n_samples = self->claims[i].n_samples;
    }

  pc_threads_resolve (&self->threads, dataset->tasks);
  pc_time_bounds_finish (&self->bounds, dataset->header);
  pc_losses_finish (&self->losses, self->bounds.seen, dataset->problems);
  pc_time_bounds_report (dataset->problems, self->bounds.n_absurd);
}

static void
widen (PcRange *range, PcRange other)
{
  if (pc_range_length (other) > 0)
    *range = (PcRange){ MIN (range->start_ns, other.start_ns), MAX (range->end_ns, other.end_ns) };
}

static PcRange
find_table_range (const PcEventTable *table)
{
  gsize length = pc_event_table_get_length (table);
  gsize first_timed = pc_event_table_find (table, 0);
  PcEventRow first, last;

  if (first_timed == length)
    return (PcRange){ 0 };
  pc_event_table_get_row (table, first_timed, &first);
  pc_event_table_get_row (table, length - 1, &last);
  return (PcRange){ first.time_ns, last.time_ns + 1 };
}

/* The time axis follows the data. The other records stand in only where there is none, and anchor
 * the points of untimed tracks. */
static void
find_range (PcDataset *dataset, PcRange records)
{
  PcRange range = { PC_TIME_MAX, 0 };
  gboolean has_untimed = FALSE;

  for (guint i = 0; i < dataset->tracks->len; i++)
    {
      const PcTrackData *track = dataset->tracks->pdata[i];

      has_untimed |= track->info->untimed && track->series->len > 0;
      for (guint lane = 0; lane < track->series->len && !track->info->untimed; lane++)
        widen (&range, pc_series_get_range (track->series->pdata[lane]));
    }
  for (guint i = 0; i < dataset->tables->len; i++)
    widen (&range, find_table_range (dataset->tables->pdata[i]));
  if (has_untimed || pc_range_length (range) == 0)
    widen (&range, records);

  dataset->has_time = pc_range_length (range) > 0;
  dataset->range = dataset->has_time ? range : (PcRange){ 0, 1 };
}

static gboolean
finish (PcDecoding *self, GError **error)
{
  finish_shared_state (self);
  for (guint row = 0; decoders[row] != NULL; row++)
    if (g_cancellable_set_error_if_cancelled (self->cancellable, error)
        || (decoders[row]->finish != NULL && !decoders[row]->finish (self->states[row], error)))
      return FALSE;
  find_range (self->dataset, self->bounds.seen);
  return TRUE;
}

PcDataset *
pc_decode (PcSource *source, const PcCpuSet *cpus, int *progress_permille,
           GCancellable *cancellable, GError **error)
{
  /* Declared first, so that the ids that decoders point to outlive them. */
  g_autoptr (PcReader) reader = NULL;
  g_autoptr (PcDecoding) self = pc_decoding_new (source, decoders);

  reader = pc_reader_new (source, self->dataset->problems, cancellable, error);
  if (reader == NULL)
    return NULL;
  self->dataset->header = pc_header_ref (pc_reader_get_header (reader));
  self->cpus = cpus;
  self->cancellable = cancellable;
  self->progress_permille = progress_permille;
  for (guint row = 0; decoders[row] != NULL; row++)
    self->states[row] = decoders[row]->create (self);

  if (!read_records (self, reader, error) || !finish (self, error))
    return NULL;
  return pc_dataset_ref (self->dataset);
}
