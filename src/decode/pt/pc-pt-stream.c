#include "config.h"

#include "decode/pt/pc-pt-stream.h"

#include "decode/pt/pc-pt-overlap.h"

typedef struct
{
  const PcPtStream *stream;
  PcPtScanner scanner;
  PcPtWindow windows[2];
  PcPtProgressFunc progress;
  guint next_loss;
  gboolean just_lost; /* nothing was fed since the last loss */
  gboolean stopped;
} Feeder;

static void
clear_payload (gpointer payload)
{
  g_free (((PcPtPayload *) payload)->bytes);
}

PcPtStream *
pc_pt_stream_new (gint32 cpu, guint32 thread)
{
  PcPtStream *self = g_new0 (PcPtStream, 1);

  self->cpu = cpu;
  self->thread = thread;
  self->payloads = g_array_new (FALSE, FALSE, sizeof (PcPtPayload));
  g_array_set_clear_func (self->payloads, clear_payload);
  self->losses = g_array_new (FALSE, FALSE, sizeof (PcPtLoss));
  return self;
}

void
pc_pt_stream_free (PcPtStream *self)
{
  g_array_unref (self->payloads);
  g_array_unref (self->losses);
  g_free (self);
}

void
pc_pt_stream_add_payload (PcPtStream *self, PcPtPayload payload)
{
  g_array_append_val (self->payloads, payload);
  self->size += payload.extent.size;
}

void
pc_pt_stream_add_aux_record (PcPtStream *self, const PcRecord *record)
{
  PcPtLoss loss = { record->aux.offset + record->aux.size, { self->last_aux_ns, record->time_ns } };

  if (record->aux.flags & (PC_AUX_TRUNCATED | PC_AUX_PARTIAL))
    {
      loss.partial = !(record->aux.flags & PC_AUX_TRUNCATED);
      g_array_append_val (self->losses, loss);
    }
  self->last_aux_ns = record->time_ns;
}

static void
report_progress (Feeder *self, guint64 n_bytes)
{
  if (!self->progress (n_bytes, self->scanner.sink.user_data) || self->windows[0].error != NULL
      || self->windows[1].error != NULL)
    self->stopped = TRUE;
}

static void
feed (Feeder *self, const PcPtPayload *payload, guint64 start, guint64 end)
{
  self->scanner.clock.reference = payload->reference;
  while (start < end && !self->stopped)
    {
      gsize size = 0;
      const guint8 *bytes = pc_pt_window_read (&self->windows[0], payload, start, &size);

      size = MIN (size, end - start);
      pc_pt_scanner_feed (&self->scanner, bytes, size);
      start += size;
      self->just_lost = FALSE;
      report_progress (self, size);
    }
}

static void
lose (Feeder *self, gint64 time_ns)
{
  pc_pt_scanner_report (&self->scanner, PC_PT_LOST, time_ns);
  pc_pt_scanner_break (&self->scanner, PC_GAP_LOST);
  self->just_lost = TRUE;
}

static const PcPtLoss *
peek_loss (const Feeder *self)
{
  const GArray *losses = self->stream->losses;

  return self->next_loss < losses->len ? &g_array_index (losses, PcPtLoss, self->next_loss) : NULL;
}

static void
apply_next_loss (Feeder *self)
{
  const PcPtLoss *loss = peek_loss (self);
  const PcPtSink *sink = &self->scanner.sink;
  gint64 time_ns = loss->range.end_ns;

  if (time_ns == 0
      || (sink->is_plausible != NULL && !sink->is_plausible (time_ns, sink->user_data)))
    time_ns = PC_TIME_NONE;
  if (loss->partial)
    pc_pt_scanner_report (&self->scanner, PC_PT_PARTIAL, time_ns);
  else
    lose (self, time_ns);
  self->next_loss++;
}

/* One payload of a full trace. `next` may be NULL. */
static void
feed_piece (Feeder *self, const PcPtPayload *payload, const PcPtPayload *next)
{
  guint64 size = payload->extent.size;
  guint64 distance = next != NULL ? next->offset - payload->offset : size;
  gboolean continues = distance <= size && size - distance <= PC_PT_MAX_PADDING;
  guint64 length = continues ? distance : size;
  guint64 position = 0;
  const PcPtLoss *loss;

  while ((loss = peek_loss (self)) != NULL && loss->offset <= payload->offset + length
         && !self->stopped)
    {
      guint64 hole =
          loss->offset > payload->offset + position ? loss->offset - payload->offset : position;

      feed (self, payload, position, hole);
      apply_next_loss (self);
      position = hole;
    }

  /* What little is left after a hole is padding. */
  if (!self->just_lost || continues || length - position > PC_PT_MAX_PADDING)
    {
      feed (self, payload, position, length);
      position = length;
    }
  pc_pt_scanner_count_padding (&self->scanner, size - position);
  report_progress (self, size - position);

  /* A jump in the offsets is a loss, whether or not an AUX record says so. */
  if (!continues && !self->just_lost
      && (loss == NULL || loss->partial || loss->offset > next->offset))
    lose (self, PC_TIME_NONE);
}

static void
feed_full_trace (Feeder *self)
{
  const GArray *payloads = self->stream->payloads;

  for (guint i = 0; i < payloads->len && !self->stopped; i++)
    {
      const PcPtPayload *payload = &g_array_index (payloads, PcPtPayload, i);

      feed_piece (self, payload, i + 1 < payloads->len ? payload + 1 : NULL);
    }
}

static void
feed_snapshots (Feeder *self)
{
  const GArray *payloads = self->stream->payloads;
  PcPtTail tail = { 0 };

  for (guint i = 0; i < payloads->len && !self->stopped; i++)
    {
      const PcPtPayload *payload = &g_array_index (payloads, PcPtPayload, i);
      PcPtOverlap overlap = { 0, TRUE };

      if (tail.payload != NULL)
        overlap = pc_pt_overlap_find (&tail, payload, self->scanner.clock.settings->has_time,
                                      self->windows);
      report_progress (self, overlap.start);

      if (overlap.start == payload->extent.size)
        continue;
      if (!overlap.continues)
        pc_pt_scanner_break (&self->scanner, PC_GAP_NOT_TRACED);
      feed (self, payload, overlap.start, payload->extent.size);
      tail = (PcPtTail){ payload };
    }
}

gboolean
pc_pt_stream_scan (const PcPtStream *self, const PcSource *source, const PcPtSettings *settings,
                   PcPtSink sink, PcPtProgressFunc progress, GCancellable *cancellable,
                   GError **error)
{
  Feeder feeder = {
    .stream = self,
    .windows = { { source, cancellable }, { source, cancellable } },
    .progress = progress,
  };
  GError *failure;

  pc_pt_scanner_init (&feeder.scanner, settings, sink);
  if (self->overlaps)
    feed_snapshots (&feeder);
  else
    feed_full_trace (&feeder);
  while (peek_loss (&feeder) != NULL)
    apply_next_loss (&feeder);

  failure = g_steal_pointer (&feeder.windows[feeder.windows[0].error == NULL].error);
  pc_pt_scanner_break (&feeder.scanner, failure != NULL ? PC_GAP_LOST : 0);
  pc_pt_window_clear (&feeder.windows[0]);
  pc_pt_window_clear (&feeder.windows[1]);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}
