/* The events CRYPTO_ALL and NNPA_ALL of processor activity instrumentation (PAI). A sample lists
 * the counters that moved since the last one, so a counter has points only where it did. */

#include "config.h"

#include <glib/gi18n.h>

#include "decode/s390/pc-s390-collector.h"
#include "decode/s390/pc-s390-events.h"
#include "decode/s390/pc-s390-rows.h"
#include "decode/s390/pc-s390-tracks.h"
#include "tables/pc-s390-names.h"

#define N_BUSIEST 8
#define STACK_RANK 42
#define SUM_RANK 50

/* The list's own event, CRYPTO_ALL or NNPA_ALL, which the kernel defines as the sum. */
#define SUM_INDEX 0

/* NNPA counters that count conditions of a call, not calls of a function. */
#define FIRST_NNPA_CONDITION 22
#define LAST_NNPA_CONDITION 27

typedef struct
{
  guint config;
  PcS390RowKind row_kind;
  guint n_on_z16; /* the first machine with PAI */
  const char *stack_id;
  const char *stack_title;
  const char *sum_title;
} Facility;

static const Facility facilities[] = {
  { PC_S390_PAI_CRYPTO, PC_S390_ROW_PAI_CRYPTO, 156, "pai/busiest_crypto",
    N_ ("Busiest crypto functions"), N_ ("All crypto operations") },
  { PC_S390_PAI_NNPA, PC_S390_ROW_PAI_NNPA, 27, "pai/busiest_nnpa",
    N_ ("Busiest AI accelerator functions"), N_ ("All AI accelerator counts") },
};

typedef struct
{
  const Facility *facility;
  PcS390Claim claim;
  GPtrArray *lanes;
  double totals[PC_S390_PAI_N_INDICES]; /* only to find the busiest */
  gboolean is_listed[PC_S390_PAI_N_INDICES];
} Lists;

typedef struct
{
  PcDecoding *decoding;
  const PcDataset *dataset;
  Lists lists[G_N_ELEMENTS (facilities)];
  PcEventTable *rows;
} Decoder;

static gpointer
create (PcDecoding *decoding)
{
  Decoder *self = g_new0 (Decoder, 1);

  self->decoding = decoding;
  self->dataset = pc_decoding_get_dataset (decoding);
  self->rows = pc_event_table_new (PC_S390_PAI_TABLE, 0);
  for (guint i = 0; i < G_N_ELEMENTS (facilities); i++)
    {
      self->lists[i].facility = &facilities[i];
      self->lists[i].lanes = pc_s390_lanes_new ();
    }
  return self;
}

static void
free_decoder (gpointer data)
{
  Decoder *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (facilities); i++)
    g_ptr_array_unref (self->lists[i].lanes);
  pc_event_table_unref (self->rows);
  g_free (self);
}

static Lists *
get_lists (Decoder *self, const PcEvent *event)
{
  return &self->lists[event->attr.config == PC_S390_PAI_NNPA];
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  Decoder *self = data;

  return pc_s390_claim_event (&get_lists (self, event)->claim, self->decoding, event,
                              PC_S390_EVENT_PAI_LIST);
}

static void
add_list (Decoder *self, Lists *lists, const PcRecord *record, const PcS390PaiList *list)
{
  PcS390Lane *lane = pc_s390_lanes_get (lists->lanes, record->cpu);
  guint32 thread = pc_decoding_find_thread (self->decoding, record->pid, record->tid);
  PcEventRow row = { record->time_ns, record->cpu, thread, lists->facility->row_kind };
  guint64 sum = 0;

  for (guint i = 0; i < list->n_entries; i++)
    {
      PcS390PaiEntry entry = pc_s390_pai_list_get (list, i);

      pc_series_builder_add (pc_s390_lane_get_builder (lane, entry.index), record->time_ns,
                             entry.value, thread);
      lists->totals[entry.index] += entry.value;
      lists->is_listed[entry.index] = TRUE;
      if (!g_uint64_checked_add (&sum, sum, entry.value))
        sum = G_MAXUINT64;
    }
  pc_series_builder_add (pc_s390_lane_get_builder (lane, SUM_INDEX), record->time_ns, sum, thread);
  lane->last_ns = record->time_ns;
  pc_event_table_add (self->rows, &row);
}

static gboolean
decode_sample (gpointer data, const PcRecord *record)
{
  Decoder *self = data;
  Lists *lists = get_lists (self, record->event);
  gsize size = 0;
  const guint8 *payload = pc_s390_get_payload (self->dataset->header, &record->sample, &size);
  PcS390Flaw flaw;
  PcS390PaiList list;

  lists->claim.n_samples++;
  if (payload == NULL || !pc_s390_parse_pai_list (payload, size, &list, &flaw))
    return pc_s390_claim_skip_sample (&lists->claim, self->decoding, lists->lanes, record,
                                      payload != NULL ? &flaw : NULL);
  add_list (self, lists, record, &list);
  return TRUE;
}

static gboolean
is_function (const Lists *lists, guint index)
{
  return lists->facility->config != PC_S390_PAI_NNPA || index < FIRST_NNPA_CONDITION
         || index > LAST_NNPA_CONDITION;
}

/* Uses up the totals. SUM_INDEX if no function is left. */
static guint
take_busiest (Lists *lists)
{
  guint busiest = SUM_INDEX;

  for (guint index = 1; index < PC_S390_PAI_N_INDICES; index++)
    if (is_function (lists, index) && lists->totals[index] > lists->totals[busiest])
      busiest = index;
  lists->totals[busiest] = 0;
  return busiest;
}

static void
add_stack (Decoder *self, Lists *lists)
{
  const Facility *facility = lists->facility;
  g_auto (GStrv) parts = g_new0 (char *, N_BUSIEST + 1);
  PcTrackInfo *stack;
  guint index;

  for (guint i = 0; i < N_BUSIEST && (index = take_busiest (lists)) != SUM_INDEX; i++)
    parts[i] = pc_s390_counter_get_id (NULL, facility->config + index);
  if (parts[0] == NULL)
    return;

  stack = pc_track_info_new (PC_TRACK_STACK, facility->stack_id, gettext (facility->stack_title),
                             pc_s390_counter_get_group (facility->config));
  stack->description = g_strdup (_("Operations of the functions that were used most."));
  stack->rank = STACK_RANK;
  stack->part_ids = g_steal_pointer (&parts);
  pc_decoding_add_track (self->decoding, stack, NULL);
}

/* A counter that the machine has and no sample lists stayed zero. */
static void
add_tracks (Decoder *self, Lists *lists)
{
  const Facility *facility = lists->facility;
  gboolean has_all = g_strcmp0 (pc_s390_get_header_family (self->dataset->header), "z17") == 0;

  for (guint index = 0; index < PC_S390_PAI_N_INDICES; index++)
    {
      guint number = facility->config + index;
      PcTrackInfo *info;

      if (!lists->is_listed[index] && index > facility->n_on_z16
          && !(has_all && pc_s390_find_counter (NULL, number) != NULL))
        continue;
      info = pc_s390_counter_new_info (NULL, number);
      info->untimed = pc_s390_lanes_lack_time (lists->lanes);
      if (index == SUM_INDEX)
        {
          g_free (info->title);
          info->title = g_strdup (gettext (facility->sum_title));
          info->rank = SUM_RANK;
        }
      pc_decoding_add_track (self->decoding, info,
                             pc_s390_lanes_finish_counter (lists->lanes, self->decoding, index));
    }
}

static gboolean
finish (gpointer data, GError **error)
{
  Decoder *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (facilities); i++)
    {
      Lists *lists = &self->lists[i];

      if (g_cancellable_set_error_if_cancelled (pc_decoding_get_cancellable (self->decoding),
                                                error))
        return FALSE;
      if (lists->claim.n_samples > 0)
        {
          add_stack (self, lists);
          add_tracks (self, lists);
        }
      else if (lists->claim.event != NULL)
        pc_decoding_add_hint (
            self->decoding, lists->facility->stack_id,
            _("A PAI event has no samples, so none of its functions was used during the recording."),
               NULL);
    }
  pc_s390_add_table (self->decoding, self->rows, 0);
  return TRUE;
}

const PcDecoder pc_s390_pai_decoder = {
  .create = create,
  .claim = claim,
  .sample = decode_sample,
  .finish = finish,
  .free = free_decoder,
};
