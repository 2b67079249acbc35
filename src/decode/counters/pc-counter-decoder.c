/* Every event that no other decoder owns becomes a counter: from its samples' periods, from running
 * totals in samples, or from perf stat's rounds. */

#include "config.h"

#include <glib/gi18n.h>

#include "decode/counters/pc-counter-info.h"
#include "decode/counters/pc-group-reads.h"
#include "decode/counters/pc-stat-rounds.h"
#include "decode/counters/pc-throttles.h"
#include "decode/pc-decoding.h"

typedef struct
{
  PcDecoding *decoding;
  PcGroupReads *reads;
  PcStatRounds *rounds;
  PcThrottles *throttles;
  gboolean has_foreign_trace;
  gboolean is_all_damaged; /* bytes were skipped, and no sample or count could be read */
  PcCounter counters[PC_MAX_EVENTS];
  PcGaps *record_gaps[PC_MAX_CPUS + 1]; /* at cpu + 1, for the lanes that have no others */
} Decoder;

static gpointer
create (PcDecoding *decoding)
{
  Decoder *self = g_new0 (Decoder, 1);

  self->decoding = decoding;
  self->reads = pc_group_reads_new ();
  self->rounds = pc_stat_rounds_new (decoding);
  self->throttles = pc_throttles_new ();
  return self;
}

static void
decoder_free (gpointer data)
{
  Decoder *self = data;

  for (guint i = 0; i < self->decoding->dataset->header->events->len; i++)
    pc_counter_clear (&self->counters[i]);
  for (guint i = 0; i < G_N_ELEMENTS (self->record_gaps); i++)
    g_clear_pointer (&self->record_gaps[i], pc_gaps_unref);
  pc_group_reads_free (self->reads);
  pc_stat_rounds_free (self->rounds);
  pc_throttles_free (self->throttles);
  g_free (self);
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  return PC_CLAIM_WATCH;
}

/* In frequency mode the attr holds a rate, and only the sample can say what it stands for. */
static inline gboolean
lacks_period (const PcAttr *attr)
{
  return !(attr->sample_type & PC_SAMPLE_PERIOD) && (attr->flags & PC_ATTR_FREQ);
}

static gboolean
add_sample (gpointer data, const PcRecord *record)
{
  Decoder *self = data;
  const PcAttr *attr = &record->event->attr;
  guint64 amount = attr->sample_type & PC_SAMPLE_PERIOD ? record->sample.period
                   : lacks_period (attr)                ? 1
                                                        : attr->sample_period;

  if (attr->sample_type & PC_SAMPLE_READ)
    pc_group_reads_add (self->reads, record, self->decoding->thread);
  else
    pc_series_builder_add (
        &pc_counter_get_lane (&self->counters[record->event->index], record->cpu)->points,
        record->time_ns, amount, self->decoding->thread);
  return TRUE;
}

static void
add_record (gpointer data, const PcRecord *record)
{
  Decoder *self = data;

  pc_stat_rounds_add (self->rounds, record);
  pc_throttles_add (self->throttles, record);
  if (record->type == PC_RECORD_THREAD_MAP)
    pc_group_reads_add_thread_map (self->reads, record);
  else if (record->type == PC_RECORD_AUXTRACE_INFO)
    self->has_foreign_trace |= record->auxtrace_info.kind != PC_AUXTRACE_INTEL_PT
                               && record->auxtrace_info.kind != PC_AUXTRACE_S390_SAMPLING;
}

/* Taken before points with absurd times are left out: their amounts were still counted. */
static gboolean
sum_amounts (const PcCounter *counter, guint64 *total)
{
  gboolean overflow = FALSE;
  guint64 sum = 0;

  for (guint lane = 0; lane < counter->n_lanes; lane++)
    {
      const PcSeriesBuilder *points = &counter->lanes[lane].points;

      for (gsize i = 0; i < points->length; i++)
        overflow |= __builtin_add_overflow (sum, points->value[i], &sum);
    }
  *total = sum;
  return !overflow;
}

/* Borrowed, and may be NULL. */
static PcGaps *
complete_gaps (Decoder *self, const PcCounter *counter, const PcCounterLane *lane)
{
  PcGaps **shared = &self->record_gaps[lane->cpu + 1];

  /* A lost STAT record costs nothing, since the next one holds the running total. */
  if (self->decoding->dataset->header->is_stat || counter->is_untimed)
    return lane->gaps;
  if (lane->gaps != NULL)
    {
      pc_decoding_add_record_gaps (self->decoding, lane->cpu, lane->gaps);
      return lane->gaps;
    }
  if (*shared == NULL)
    {
      *shared = pc_gaps_new ();
      pc_decoding_add_record_gaps (self->decoding, lane->cpu, *shared);
    }
  return *shared;
}

static PcSeries *
finish_lane (Decoder *self, const PcCounter *counter, PcCounterLane *lane)
{
  PcRange records = pc_decoding_get_record_range (self->decoding);

  for (gsize i = 0; counter->is_untimed && i < lane->points.length; i++)
    lane->points.time_ns[i] = records.start_ns;
  return pc_decoding_finish_series (self->decoding, &lane->points, PC_SERIES_COUNTER, lane->cpu,
                                    complete_gaps (self, counter, lane));
}

static GPtrArray *
finish_lanes (Decoder *self, PcCounter *counter)
{
  GPtrArray *series = g_ptr_array_new ();

  for (guint i = 0; i < counter->n_lanes; i++)
    if ((counter->lanes[i].points.length > 0 || counter->lanes[i].gaps != NULL)
        && !g_cancellable_is_cancelled (self->decoding->cancellable))
      g_ptr_array_add (series, finish_lane (self, counter, &counter->lanes[i]));
  return series;
}

static PcTrackInfo *
describe (Decoder *self, const PcEvent *event, const PcCounter *counter)
{
  PcDecoding *decoding = self->decoding;
  PcTrackInfo *info = pc_counter_info_new (event, decoding->dataset->header);

  for (guint row = 0; decoding->decoders[row] != NULL; row++)
    if (decoding->decoders[row]->describe != NULL)
      decoding->decoders[row]->describe (decoding->states[row], event, info);
  if (!counter->is_read && lacks_period (&event->attr))
    pc_counter_info_count_samples (info, event);
  info->untimed = counter->is_untimed;
  if (counter->is_unknown)
    {
      g_clear_pointer (&info->role, g_free);
      info->rank = 0;
    }
  return info;
}

static void
make_unknown (PcCounter *counter, PcGapCauses cause)
{
  pc_counter_clear (counter);
  counter->is_unknown = TRUE;
  pc_counter_add_gap (counter, -1, (PcRange){ 0, PC_TIME_MAX }, cause);
}

/* A group member that neither samples nor is read leaves no trace of what it counted. */
static gboolean
is_silent (const PcEvent *event, const PcCounter *counter)
{
  return !counter->is_read && event->attr.sample_period == 0 && counter->n_lanes == 0;
}

static void
finish_event (Decoder *self, const PcEvent *event, PcEventTotal *total)
{
  PcDataset *dataset = self->decoding->dataset;
  PcCounter *counter = &self->counters[event->index];
  gboolean is_dummy =
      event->attr.type == PC_TYPE_SOFTWARE && event->attr.config == PC_SOFTWARE_DUMMY;

  total->has_total = sum_amounts (counter, &total->total);
  if (is_dummy && !dataset->header->is_stat)
    return;

  if (!total->has_total)
    {
      pc_problems_add (
          dataset->problems, "damaged",
          _("The amounts of %s add up to more than 64 bits can hold, so they are not shown."),
             event->name);
      make_unknown (counter, PC_GAP_DAMAGED);
    }
  else if (counter->never_counted || is_silent (event, counter))
    {
      g_autofree char *message = g_strdup_printf (_("%s has no counts: the machine did not support it, or it never got a turn on a counter."),
          event->name);

      pc_decoding_add_hint (self->decoding, "not-counted", message, NULL);
      total->has_total = !counter->never_counted;
      make_unknown (counter, PC_GAP_NOT_COUNTED);
    }
  else if (self->is_all_damaged)
    make_unknown (counter, PC_GAP_DAMAGED);

  if (!counter->is_read)
    counter->is_untimed = !(event->attr.sample_type & PC_SAMPLE_TIME);
  pc_decoding_add_track (self->decoding, describe (self, event, counter),
                         finish_lanes (self, counter));
}

static void
add_hints (Decoder *self)
{
  GPtrArray *tracks = self->decoding->dataset->tracks;
  gboolean counts_samples = FALSE;
  gboolean untimed = FALSE;

  for (guint i = 0; i < tracks->len; i++)
    {
      const PcTrackData *track = tracks->pdata[i];

      counts_samples |= track->info->counts_samples;
      untimed |= track->info->untimed && g_str_has_prefix (track->info->id, "event/");
    }
  if (counts_samples)
    pc_decoding_add_hint (
        self->decoding, "period",
        _("The samples hold no period, so the tracks count samples and not events."),
           "perf record --period -- COMMAND");
  if (untimed)
    pc_decoding_add_hint (
        self->decoding, "time",
        _("Samples without times give no curves, and totals by name may be wrong."),
           "perf record --timestamp -- COMMAND");
  if (self->has_foreign_trace)
    pc_decoding_add_hint (
        self->decoding, "trace",
        _("The recording holds a hardware trace of a kind that Perfchart does not decode, such as CoreSight or SPE."),
           NULL);
}

static gboolean
finish (gpointer data, GError **error)
{
  Decoder *self = data;
  PcDataset *dataset = self->decoding->dataset;

  self->is_all_damaged = self->decoding->losses.n_damages > 0 && !dataset->header->is_stat;
  for (guint i = 0; i < dataset->header->events->len; i++)
    self->is_all_damaged &= self->decoding->claims[i].n_samples == 0;

  pc_group_reads_finish (self->reads, self->decoding, self->counters);
  pc_stat_rounds_finish (self->rounds, self->counters);
  pc_throttles_finish (self->throttles, self->decoding, self->counters);
  for (guint i = 0; i < dataset->header->events->len; i++)
    if (!self->decoding->claims[i].is_owned)
      finish_event (self, dataset->header->events->pdata[i],
                    &g_array_index (dataset->event_totals, PcEventTotal, i));
  add_hints (self);
  return !g_cancellable_set_error_if_cancelled (self->decoding->cancellable, error);
}

const PcDecoder pc_counter_decoder = {
  .create = create,
  .claim = claim,
  .sample = add_sample,
  .record = add_record,
  .finish = finish,
  .free = decoder_free,
};
