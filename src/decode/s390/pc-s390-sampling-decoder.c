/* The buffers of the CPU-measurement sampling facility: how many samples found a CPU busy, waiting
 * or in user mode. Only a whole block has a time, so its samples are counted at that time. */

#include "config.h"

#include <glib/gi18n.h>

#include "decode/s390/pc-s390-collector.h"
#include "decode/s390/pc-s390-events.h"
#include "series/pc-search.h"

#define BLOCKS_PER_READ 64
#define MAX_LATENESS_NS (60 * PC_NS_PER_SECOND)
#define STACK_RANK 44
#define PROBLEM_STATE_RANK 52

enum
{
  BUSY,
  WAIT,
  PROBLEM_STATE,
  N_COUNTS
};

static const struct
{
  const char *id;
  const char *title;
  const char *description;
} tracks[N_COUNTS] = {
  { "s390-sampling/busy", N_ ("Busy samples"), N_ ("Samples that found the CPU at work.") },
  { "s390-sampling/wait", N_ ("Wait samples"),
    N_ ("Samples that found the CPU waiting for work.") },
  { "s390-sampling/problem_state", N_ ("Problem-state samples"),
    N_ ("The busy samples that found the CPU in user mode.") },
};

/* The buffer was full, and sampling stopped until perf had read it. */
typedef struct
{
  gint32 cpu;
  gint64 time_ns;
} Overrun;

typedef struct
{
  PcDecoding *decoding;
  PcDataset *dataset;
  GPtrArray *lanes;
  gboolean is_announced;
  gboolean has_own_clock; /* recorded with -k: the time-of-day clock is not perf's */
  gint64 handed_over_ns;  /* the time of the latest AUX record */
  guint64 n_lost;
  GArray *overruns;
} Decoder;

static gpointer
create (PcDecoding *decoding)
{
  Decoder *self = g_new0 (Decoder, 1);

  self->decoding = decoding;
  self->dataset = pc_decoding_get_dataset (decoding);
  self->lanes = pc_s390_lanes_new ();
  self->overruns = g_array_new (FALSE, FALSE, sizeof (Overrun));
  return self;
}

static void
free_decoder (gpointer data)
{
  Decoder *self = data;

  g_ptr_array_unref (self->lanes);
  g_array_unref (self->overruns);
  g_free (self);
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  Decoder *self = data;

  return self->is_announced
                 && pc_s390_classify_event (self->dataset->header, event, NULL)
                        == PC_S390_EVENT_SAMPLING
             ? PC_CLAIM_OWN
             : PC_CLAIM_NONE;
}

/* An event that does have samples of its own is charted like any other. */
static gboolean
refuse_sample (gpointer data, const PcRecord *record)
{
  return FALSE;
}

/* One point for each run of samples of one thread. */
static void
count_entries (Decoder *self, PcS390Lane *lane, const PcS390Block *block, gint64 time_ns)
{
  for (guint i = 0; i < block->n_entries;)
    {
      PcS390BlockEntry entry = pc_s390_block_get (block, i);
      gint32 tid = entry.tid;
      guint counts[N_COUNTS] = { 0 };
      guint32 thread;

      for (; i < block->n_entries && (entry = pc_s390_block_get (block, i)).tid == tid; i++)
        if (entry.is_valid)
          {
            counts[entry.is_waiting ? WAIT : BUSY]++;
            counts[PROBLEM_STATE] += !entry.is_waiting && entry.in_problem_state;
          }
      if (counts[BUSY] + counts[WAIT] == 0)
        continue;

      thread = pc_decoding_find_thread (self->decoding, -1, tid);
      for (guint kind = 0; kind < N_COUNTS; kind++)
        pc_series_builder_add (pc_s390_lane_get_builder (lane, kind), time_ns, counts[kind],
                               thread);
    }
}

/* 0 if nothing tells it. */
static gint64
get_block_time (Decoder *self, const PcS390Block *block)
{
  if (self->has_own_clock || !block->has_base || block->tod < block->base_tod)
    return self->handed_over_ns;
  return pc_s390_tod_to_ns (block->tod - block->base_tod);
}

static void
skip_block (Decoder *self, PcS390Lane *lane, guint64 offset, const PcS390Flaw *flaw)
{
  pc_problems_add (
      self->dataset->problems, "damaged",
      _("The sampling block at offset %llu was skipped, because it is invalid at byte %zu. %s"),
         (unsigned long long) offset, flaw->offset, gettext (flaw->reason));
  pc_s390_lane_add_gap (lane, (PcRange){ lane->last_ns, MAX (lane->last_ns, self->handed_over_ns) },
                        PC_GAP_DAMAGED);
}

static void
decode_block (Decoder *self, PcS390Lane *lane, const guint8 *bytes, guint64 offset)
{
  PcS390Flaw flaw = { 0, N_ ("Nothing says when it was written.") };
  PcS390Block block;
  gint64 time_ns = 0;

  if (pc_s390_parse_block (bytes, pc_s390_get_header_family (self->dataset->header), &block, &flaw))
    time_ns = get_block_time (self, &block);
  if (time_ns == 0)
    {
      skip_block (self, lane, offset, &flaw);
      return;
    }

  if (block.n_lost > 0)
    pc_s390_lane_lose_until (lane, time_ns, PC_GAP_LOST);
  if (!g_uint64_checked_add (&self->n_lost, self->n_lost, block.n_lost))
    self->n_lost = G_MAXUINT64;
  count_entries (self, lane, &block, time_ns);
  lane->last_ns = time_ns;
}

static void
decode_buffer (Decoder *self, const PcRecord *record)
{
  PcS390Lane *lane = pc_s390_lanes_get (self->lanes, record->cpu);
  PcExtent rest = record->auxtrace.payload;
  gsize buffer_size = MIN (rest.size / PC_S390_BLOCK_SIZE, BLOCKS_PER_READ) * PC_S390_BLOCK_SIZE;
  g_autofree guint8 *buffer = g_malloc (buffer_size);
  g_autoptr (GError) error = NULL;

  while (rest.size >= PC_S390_BLOCK_SIZE)
    {
      PcExtent piece = rest;

      piece.size = MIN (rest.size - rest.size % PC_S390_BLOCK_SIZE, buffer_size);
      if (g_cancellable_is_cancelled (pc_decoding_get_cancellable (self->decoding)))
        return;
      if (!pc_source_read (self->dataset->source, piece, buffer, &error))
        {
          pc_problems_add (self->dataset->problems, "truncated", "%s", error->message);
          return;
        }
      for (gsize at = 0; at < piece.size; at += PC_S390_BLOCK_SIZE)
        decode_block (self, lane, buffer + at, piece.offset + at);
      rest.offset += piece.size;
      rest.size -= piece.size;
    }
  if (rest.size > 0)
    skip_block (self, lane, rest.offset, &(PcS390Flaw){ rest.size, N_ ("It is cut short.") });
}

static void
note_handover (Decoder *self, const PcRecord *record)
{
  if (record->time_ns != 0)
    self->handed_over_ns = record->time_ns;
  if (record->event != NULL && (record->event->attr.flags & PC_ATTR_USE_CLOCKID) != 0)
    self->has_own_clock = TRUE;
  if ((record->aux.flags & PC_AUX_TRUNCATED) != 0)
    g_array_append_vals (self->overruns, &(Overrun){ record->cpu, record->time_ns }, 1);
}

static void
decode_record (gpointer data, const PcRecord *record)
{
  Decoder *self = data;

  if (pc_s390_announces_sampling (record))
    self->is_announced = TRUE;
  else if (self->is_announced && record->type == PC_RECORD_AUX)
    note_handover (self, record);
  else if (self->is_announced && record->type == PC_RECORD_AUXTRACE)
    decode_buffer (self, record);
}

/* A block is filled before the kernel hands it over, so one that seems far later has a damaged
 * clock. Its points get a time that is left out of the tracks. */
static void
drop_late_blocks (Decoder *self)
{
  gint64 limit_ns = pc_decoding_get_record_range (self->decoding).end_ns + MAX_LATENESS_NS;
  gboolean has_late = FALSE;

  for (guint slot = 0; slot < self->lanes->len && self->handed_over_ns != 0; slot++)
    for (guint kind = 0; kind < N_COUNTS && self->lanes->pdata[slot] != NULL; kind++)
      {
        PcSeriesBuilder *points = pc_s390_lane_get_builder (self->lanes->pdata[slot], kind);

        for (gsize i = 0; i < points->length; i++)
          if (points->time_ns[i] > limit_ns)
            {
              points->time_ns[i] = PC_TIME_MAX;
              has_late = TRUE;
            }
      }
  if (has_late)
    pc_problems_add (self->dataset->problems, "timestamp", "%s",
                     _("Sampling blocks with impossible times are left out of the tracks."));
}

/* Each lasts until that CPU's next block, or to the end. */
static void
add_overrun_gaps (Decoder *self)
{
  for (guint slot = 0; slot < self->lanes->len; slot++)
    if (self->lanes->pdata[slot] != NULL)
      pc_series_builder_sort (pc_s390_lane_get_builder (self->lanes->pdata[slot], BUSY));

  for (guint i = 0; i < self->overruns->len; i++)
    {
      Overrun overrun = g_array_index (self->overruns, Overrun, i);
      PcS390Lane *lane = pc_s390_lanes_get (self->lanes, overrun.cpu);
      PcSeriesBuilder *points = pc_s390_lane_get_builder (lane, BUSY);
      gsize next = pc_search_time (points->time_ns, points->length, overrun.time_ns + 1);
      gint64 end_ns = pc_decoding_get_record_range (self->decoding).end_ns;

      if (next < points->length)
        end_ns = MIN (end_ns, points->time_ns[next]);
      pc_s390_lane_add_gap (lane, (PcRange){ overrun.time_ns, end_ns }, PC_GAP_LOST);
    }
}

static void
report_losses (Decoder *self)
{
  if (self->n_lost > 0)
    pc_problems_add (
        self->dataset->problems, "lost",
        ngettext ("The sampling facility lost %llu sample, because its buffer was full.",
                  "The sampling facility lost %llu samples, because its buffer was full.",
                  self->n_lost),
        (unsigned long long) self->n_lost);
  if (self->overruns->len > 0)
    pc_problems_add (
        self->dataset->problems, "lost",
        ngettext ("Sampling data was lost %llu time, because perf did not read it in time.",
                  "Sampling data was lost %llu times, because perf did not read it in time.",
                  self->overruns->len),
        (unsigned long long) self->overruns->len);
}

/* Where there are counter sets, their metrics have the first screen to themselves. */
static gboolean
has_counter_sets (const PcHeader *header)
{
  for (guint i = 0; i < header->events->len; i++)
    if (pc_s390_classify_event (header, header->events->pdata[i], NULL)
        == PC_S390_EVENT_COUNTER_SETS)
      return TRUE;
  return FALSE;
}

static gboolean
finish (gpointer data, GError **error)
{
  Decoder *self = data;
  const char *const parts[] = { tracks[BUSY].id, tracks[WAIT].id, NULL };
  const char *group = _("Sampling");
  gboolean is_shown;
  PcTrackInfo *info;

  if (self->lanes->len == 0 && self->overruns->len == 0)
    return TRUE;

  drop_late_blocks (self);
  add_overrun_gaps (self);
  report_losses (self);
  is_shown = !has_counter_sets (self->dataset->header);
  info = pc_track_info_new (PC_TRACK_STACK, "s390-sampling/activity",
                            _("Busy and wait samples"), group);
  info->rank = is_shown ? STACK_RANK : 0;
  info->part_ids = g_strdupv ((char **) parts);
  pc_decoding_add_track (self->decoding, info, NULL);

  for (guint kind = 0; kind < N_COUNTS; kind++)
    {
      info = pc_track_info_new (PC_TRACK_COUNTER, tracks[kind].id, gettext (tracks[kind].title),
                                group);
      info->description = g_strdup (gettext (tracks[kind].description));
      info->rank = is_shown && kind == PROBLEM_STATE ? PROBLEM_STATE_RANK : 0;
      pc_decoding_add_track (self->decoding, info,
                             pc_s390_lanes_finish_counter (self->lanes, self->decoding, kind));
    }
  return TRUE;
}

const PcDecoder pc_s390_sampling_decoder = {
  .create = create,
  .claim = claim,
  .sample = refuse_sample,
  .record = decode_record,
  .finish = finish,
  .free = free_decoder,
};
