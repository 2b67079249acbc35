#include "config.h"

#include "decode/s390/pc-s390-collector.h"

#include <glib/gi18n.h>

typedef struct
{
  PcRange range;
  PcGapCauses causes;
} Loss;

static void
free_lane (gpointer data)
{
  PcS390Lane *self = data;

  if (self == NULL)
    return;
  g_array_unref (self->builders);
  g_array_unref (self->losses);
  g_clear_pointer (&self->gaps, pc_gaps_unref);
  g_clear_pointer (&self->blank, pc_series_unref);
  g_free (self);
}

GPtrArray *
pc_s390_lanes_new (void)
{
  return g_ptr_array_new_with_free_func (free_lane);
}

PcS390Lane *
pc_s390_lanes_get (GPtrArray *lanes, gint32 cpu)
{
  guint slot = cpu < PC_S390_MAX_CPUS ? cpu + 1 : 0;

  if (slot >= lanes->len)
    g_ptr_array_set_size (lanes, slot + 1);
  if (lanes->pdata[slot] == NULL)
    {
      PcS390Lane *lane = g_new0 (PcS390Lane, 1);

      lane->cpu = (gint32) slot - 1;
      lane->builders = g_array_new (FALSE, TRUE, sizeof (PcSeriesBuilder));
      g_array_set_clear_func (lane->builders, (GDestroyNotify) pc_series_builder_clear);
      lane->losses = g_array_new (FALSE, FALSE, sizeof (Loss));
      lanes->pdata[slot] = lane;
    }
  return lanes->pdata[slot];
}

PcSeriesBuilder *
pc_s390_lane_get_builder (PcS390Lane *self, guint index)
{
  if (index >= self->builders->len)
    g_array_set_size (self->builders, index + 1);
  return &g_array_index (self->builders, PcSeriesBuilder, index);
}

void
pc_s390_lane_add_gap (PcS390Lane *self, PcRange range, PcGapCauses causes)
{
  Loss loss = { range, causes };

  g_array_append_val (self->losses, loss);
}

void
pc_s390_lane_lose_until (PcS390Lane *self, gint64 time_ns, PcGapCauses causes)
{
  pc_s390_lane_add_gap (self, (PcRange){ MIN (self->last_ns, time_ns), time_ns }, causes);
  self->last_ns = time_ns;
}

PcClaim
pc_s390_claim_event (PcS390Claim *self, PcDecoding *decoding, const PcEvent *event,
                     PcS390EventKind kind)
{
  PcDataset *dataset = pc_decoding_get_dataset (decoding);
  gboolean is_certain;

  if (pc_s390_classify_event (dataset->header, event, &is_certain) != kind)
    return PC_CLAIM_NONE;
  if (self->event != NULL)
    {
      pc_problems_add (
          dataset->problems, "unsupported",
          _("The event %s repeats the counters of another, so it is shown as an ordinary event."),
             event->name);
      return PC_CLAIM_NONE;
    }
  *self = (PcS390Claim){ event, is_certain };
  return PC_CLAIM_OWN;
}

gboolean
pc_s390_claim_skip_sample (PcS390Claim *self, PcDecoding *decoding, GPtrArray *lanes,
                           const PcRecord *record, const PcS390Flaw *flaw)
{
  GPtrArray *problems = pc_decoding_get_dataset (decoding)->problems;
  unsigned long long offset = record->offset;
  const char *name = record->event->name;

  if (self->n_samples > 1 || (self->is_certain && flaw != NULL))
    {
      pc_problems_add (
          problems, "damaged",
          _("The sample of %s at offset %llu was skipped, because its raw data is invalid at byte %zu. %s"),
             name, offset, flaw != NULL ? flaw->offset : 0,
             flaw != NULL ? gettext (flaw->reason) : _("The data is missing."));
      pc_s390_lane_lose_until (pc_s390_lanes_get (lanes, record->cpu), record->time_ns,
                               PC_GAP_DAMAGED);
      return TRUE;
    }

  if (self->is_certain)
    pc_problems_add (
        problems, "unsupported",
        _("The samples of %s hold no counters, so it is shown as an ordinary event. Record it with “perf record -R”."),
           name);
  else
    pc_problems_add (
        problems, "unsupported",
        _("The event %s has the number of an IBM Z event, but its sample at offset %llu holds other data. It is shown as an ordinary event."),
           name, offset);
  *self = (PcS390Claim){ 0 };
  return FALSE;
}

gboolean
pc_s390_lanes_lack_time (GPtrArray *lanes)
{
  for (guint i = 0; i < lanes->len; i++)
    if (lanes->pdata[i] != NULL && ((PcS390Lane *) lanes->pdata[i])->last_ns != 0)
      return FALSE;
  return TRUE;
}

void
pc_s390_place_untimed (PcSeriesBuilder *builder, PcDecoding *decoding)
{
  gint64 first_ns = pc_decoding_get_record_range (decoding).start_ns;

  for (gsize i = 0; i < builder->length; i++)
    if (builder->time_ns[i] == 0)
      {
        builder->time_ns[i] = first_ns;
        if (builder->start_ns != NULL)
          builder->start_ns[i] = first_ns;
      }
}

PcGaps *
pc_s390_lane_get_gaps (PcS390Lane *self, PcDecoding *decoding)
{
  gint64 first_ns = pc_decoding_get_record_range (decoding).start_ns;

  if (self->gaps != NULL)
    return self->gaps;

  self->gaps = pc_gaps_new ();
  pc_decoding_add_record_gaps (decoding, self->cpu, self->gaps);
  for (guint i = 0; i < self->losses->len; i++)
    {
      Loss loss = g_array_index (self->losses, Loss, i);

      if (loss.range.start_ns == 0
          || !pc_decoding_is_time_plausible (decoding, loss.range.start_ns))
        loss.range.start_ns = MIN (first_ns, loss.range.end_ns);
      if (loss.range.end_ns != 0 && pc_decoding_is_time_plausible (decoding, loss.range.end_ns))
        pc_gaps_add (self->gaps, loss.range, loss.causes);
    }
  pc_gaps_seal (self->gaps);
  return self->gaps;
}

static PcSeries *
finish_builder (PcS390Lane *self, PcDecoding *decoding, guint index)
{
  PcGaps *gaps = pc_s390_lane_get_gaps (self, decoding);
  PcSeriesBuilder empty = { 0 };

  if (index < self->builders->len && pc_s390_lane_get_builder (self, index)->length > 0)
    {
      PcSeriesBuilder *builder = pc_s390_lane_get_builder (self, index);

      pc_s390_place_untimed (builder, decoding);
      return pc_decoding_finish_series (decoding, builder, PC_SERIES_COUNTER, self->cpu, gaps);
    }
  if (self->blank == NULL)
    self->blank = pc_series_builder_finish (&empty, PC_SERIES_COUNTER, self->cpu, gaps);
  return pc_series_ref (self->blank);
}

GPtrArray *
pc_s390_lanes_finish_counter (GPtrArray *lanes, PcDecoding *decoding, guint index)
{
  GPtrArray *series = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);

  for (guint i = 0; i < lanes->len; i++)
    if (lanes->pdata[i] != NULL)
      g_ptr_array_add (series, finish_builder (lanes->pdata[i], decoding, index));
  return series;
}

void
pc_s390_add_table (PcDecoding *decoding, PcEventTable *rows, guint n_numbers)
{
  g_autoptr (PcEventTable) table = pc_event_table_new (pc_event_table_get_id (rows), n_numbers);
  gsize n_added = 0;

  pc_event_table_seal (rows);
  for (gsize i = 0; i < pc_event_table_get_length (rows); i++)
    {
      PcEventRow row;

      pc_event_table_get_row (rows, i, &row);
      if (row.time_ns != 0 && !pc_decoding_is_time_plausible (decoding, row.time_ns))
        continue;
      row.task = pc_decoding_find_task (decoding, row.task, row.time_ns);
      if (row.time_ns == 0)
        row.time_ns = PC_TIME_NONE;
      pc_event_table_add (table, &row);
      n_added++;
    }
  if (n_added > 0)
    pc_decoding_add_table (decoding, g_steal_pointer (&table));
}
