/* The event CF_DIAG, whose samples hold every counter of the CPU-measurement facility, and the
 * names of counters that were recorded one by one. */

#include "config.h"

#include <glib/gi18n.h>

#include "decode/s390/pc-s390-events.h"
#include "decode/s390/pc-s390-rows.h"
#include "decode/s390/pc-s390-store.h"
#include "decode/s390/pc-s390-tracks.h"

#define MISS_SOURCES_RANK 40

typedef struct
{
  PcDecoding *decoding;
  PcDataset *dataset;
  PcS390Claim claim;
  GPtrArray *lanes;
  PcS390Store *store;
  PcEventTable *rows;
  guint64 n_flagged;
  guint64 first_flagged_offset;
} Decoder;

static gpointer
create (PcDecoding *decoding)
{
  Decoder *self = g_new0 (Decoder, 1);

  self->decoding = decoding;
  self->dataset = pc_decoding_get_dataset (decoding);
  self->lanes = pc_s390_lanes_new ();
  self->store = pc_s390_store_new (self->lanes);
  self->rows = pc_event_table_new (PC_S390_COUNTER_SET_TABLE, PC_S390_TRAILER_NUMBERS);
  return self;
}

static void
free_decoder (gpointer data)
{
  Decoder *self = data;

  pc_s390_store_free (self->store);
  g_ptr_array_unref (self->lanes);
  pc_event_table_unref (self->rows);
  g_free (self);
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  Decoder *self = data;

  return pc_s390_claim_event (&self->claim, self->decoding, event, PC_S390_EVENT_COUNTER_SETS);
}

static void
add_sample (Decoder *self, const PcRecord *record, const PcS390CounterSets *sets)
{
  const PcS390Trailer *trailer = &sets->trailer;
  gint64 time_ns = pc_s390_get_sample_time (record, trailer);
  gint64 duration_ns = pc_s390_trailer_get_duration_ns (trailer);
  PcS390Lane *lane = pc_s390_lanes_get (self->lanes, record->cpu);
  PcS390StoreSample sample = {
    .sets = sets,
    .family = pc_s390_get_trailer_family (self->dataset->header, trailer),
    .interval = { duration_ns <= time_ns ? time_ns - duration_ns : time_ns, time_ns },
    .cpu = lane->cpu,
    .thread = pc_decoding_find_thread (self->decoding, record->pid, record->tid),
    .share_read = (double) record->offset / pc_source_get_size (self->dataset->source),
  };
  PcEventRow row = { time_ns, record->cpu, sample.thread, PC_S390_ROW_COUNTER_SETS };

  if (!pc_s390_store_add (self->store, &sample))
    {
      pc_problems_add (
          self->dataset->problems, "limit",
          _("The sample at offset %llu was skipped, because the recording has more than %u layouts of counter sets."),
             (unsigned long long) record->offset, PC_S390_MAX_LAYOUTS);
      pc_s390_lane_lose_until (lane, time_ns, PC_GAP_DAMAGED);
      return;
    }

  if ((trailer->flags & (PC_S390_DATA_LOST | PC_S390_MT_DATA_LOST)) != 0)
    {
      pc_s390_lane_add_gap (lane, sample.interval, PC_GAP_DOUBTFUL);
      if (self->n_flagged++ == 0)
        self->first_flagged_offset = record->offset;
    }
  lane->last_ns = time_ns;
  pc_s390_row_set_trailer (&row, trailer);
  pc_event_table_add (self->rows, &row);
}

static gboolean
decode_sample (gpointer data, const PcRecord *record)
{
  Decoder *self = data;
  gsize size = 0;
  const guint8 *payload = pc_s390_get_payload (self->dataset->header, &record->sample, &size);
  PcS390CounterSets sets;
  PcS390Flaw flaw;

  self->claim.n_samples++;
  if (payload == NULL || !pc_s390_parse_counter_sets (payload, size, &sets, &flaw))
    return pc_s390_claim_skip_sample (&self->claim, self->decoding, self->lanes, record,
                                      payload != NULL ? &flaw : NULL);
  add_sample (self, record, &sets);
  return TRUE;
}

static void
describe (gpointer data, const PcEvent *event, PcTrackInfo *info)
{
  const PcHeader *header = ((Decoder *) data)->dataset->header;

  if (pc_s390_classify_event (header, event, NULL) != PC_S390_EVENT_COUNTER)
    return;
  pc_s390_counter_describe (pc_s390_get_header_family (header), event->attr.config, info);
  /* The metrics of IBM Z find it by name, and the generic ones would repeat them. */
  g_clear_pointer (&info->role, g_free);
}

static gboolean
has_single_counters (const PcHeader *header)
{
  for (guint i = 0; i < header->events->len; i++)
    {
      const PcEvent *event = header->events->pdata[i];

      if (event->attr.config < PC_S390_N_NUMBERS
          && pc_s390_classify_event (header, event, NULL) == PC_S390_EVENT_COUNTER)
        return TRUE;
    }
  return FALSE;
}

/* The session drops a stack whose parts it does not have. */
static void
add_metrics (Decoder *self, const char *family)
{
  static const char *const parts[] = { "metric/l2p",  "metric/l3p",  "metric/l4lp",
                                       "metric/l4rp", "metric/memp", NULL };
  PcTrackInfo *stack;

  g_ptr_array_add (self->dataset->metric_families, (gpointer) "s390");
  if (family == NULL)
    {
      pc_decoding_add_hint (
          self->decoding, "s390/miss_sources",
          _("The recording does not come from one known type of machine, so the metrics that need extended counters are missing."),
             NULL);
      return;
    }
  g_ptr_array_add (self->dataset->metric_families, (gpointer) family);

  stack = pc_track_info_new (PC_TRACK_STACK, "s390/miss_sources",
                             _("Where level-1 misses were served"), _("Metrics"));
  stack->description =
      g_strdup (_("The shares of level-1 misses that each cache, and memory, served."));
  pc_track_info_set_unit (stack, "%", 1);
  stack->rank = MISS_SOURCES_RANK;
  stack->part_ids = g_strdupv ((char **) parts);
  pc_decoding_add_track (self->decoding, stack, NULL);
}

static gboolean
finish (gpointer data, GError **error)
{
  Decoder *self = data;
  const PcHeader *header = self->dataset->header;

  if (self->n_flagged > 0)
    pc_problems_add (
        self->dataset->problems, "lost",
        ngettext (
            "The CPU reported a loss of counter data in %llu sample, at offset %llu. Its values are kept, but may be too low.",
            "The CPU reported a loss of counter data in %llu samples, first at offset %llu. Their values are kept, but may be too low.",
            self->n_flagged),
        (unsigned long long) self->n_flagged, (unsigned long long) self->first_flagged_offset);

  if (self->claim.n_samples > 0)
    add_metrics (self, pc_s390_store_get_family (self->store));
  else if (has_single_counters (header))
    add_metrics (self, pc_s390_get_header_family (header));

  pc_s390_add_table (self->decoding, self->rows, PC_S390_TRAILER_NUMBERS);
  return pc_s390_store_finish (self->store, self->decoding, error);
}

const PcDecoder pc_s390_counter_set_decoder = {
  .create = create,
  .claim = claim,
  .sample = decode_sample,
  .describe = describe,
  .finish = finish,
  .free = free_decoder,
};
