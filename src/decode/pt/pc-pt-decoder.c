/* Intel PT: notes where each stream's bytes and thread switches are while the file is read, and
 * decodes the streams in parallel at its end. */

#include "config.h"

#include <glib/gi18n.h>

#include "decode/pt/pc-pt-results.h"
#include "decode/tracepoints/pc-tracepoint-field.h"

typedef struct
{
  PcPtJob job;
  PcPtSettings settings;
  gboolean has_settings;
  gboolean has_unexplained_payloads; /* they came without any AUXTRACE_INFO */
  gboolean is_other_trace;           /* such as CoreSight */

  GPtrArray *cpu_lanes;     /* PcPtLane or NULL, by CPU */
  GHashTable *thread_lanes; /* by tid */
  GPtrArray *lanes;         /* owns them all */

  const PcEvent *switch_event; /* sched:sched_switch, where it stands in for switch records */
  PcTracepointField next_pid;
} PtDecoder;

static gpointer
create (PcDecoding *decoding)
{
  PtDecoder *self = g_new0 (PtDecoder, 1);

  self->job = (PcPtJob){ decoding, &self->settings, pc_decoding_find_thread (decoding, -1, -1) };
  self->cpu_lanes = g_ptr_array_new ();
  self->thread_lanes = g_hash_table_new (NULL, NULL);
  self->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_pt_lane_free);
  return self;
}

static void
free_decoder (gpointer data)
{
  PtDecoder *self = data;

  g_ptr_array_unref (self->cpu_lanes);
  g_hash_table_unref (self->thread_lanes);
  g_ptr_array_unref (self->lanes);
  g_free (self);
}

static const PcHeader *
get_header (const PtDecoder *self)
{
  return pc_decoding_get_dataset (self->job.decoding)->header;
}

/* Lanes */

static PcPtLane *
add_lane (PtDecoder *self, gint32 cpu, guint32 thread)
{
  PcPtLane *lane = pc_pt_lane_new (&self->job, cpu, thread);

  lane->stream->overlaps = self->settings.snapshots;
  g_ptr_array_add (self->lanes, lane);
  return lane;
}

/* A ring buffer belongs to one CPU or else to one thread. NULL if it is not to be decoded. */
static PcPtLane *
find_lane (PtDecoder *self, gint32 cpu, gint32 tid)
{
  PcPtLane *lane;

  if (cpu >= 0 && !pc_cpu_set_contains (pc_decoding_get_cpus (self->job.decoding), cpu))
    return NULL;

  if (cpu >= 0)
    {
      if ((guint) cpu >= self->cpu_lanes->len)
        g_ptr_array_set_size (self->cpu_lanes, cpu + 1);
      if (self->cpu_lanes->pdata[cpu] == NULL)
        self->cpu_lanes->pdata[cpu] = add_lane (self, cpu, self->job.unknown_thread);
      return self->cpu_lanes->pdata[cpu];
    }

  lane = g_hash_table_lookup (self->thread_lanes, GINT_TO_POINTER (tid));
  if (lane == NULL)
    {
      lane = add_lane (self, -1, pc_decoding_find_thread (self->job.decoding, -1, tid));
      g_hash_table_insert (self->thread_lanes, GINT_TO_POINTER (tid), lane);
    }
  return lane;
}

static gint32
get_cpu (const PcRecord *record)
{
  if (record->cpu < 0 && record->id != NULL && record->id->cpu < PC_MAX_CPUS)
    return MAX (record->id->cpu, -1);
  return record->cpu;
}

/* For the kernel's records. The tid of one may be the recorder's, while its id knows the target. */
static PcPtLane *
find_lane_of_record (PtDecoder *self, const PcRecord *record)
{
  gint32 tid = record->id != NULL && record->id->tid >= 0 ? record->id->tid : record->tid;

  return find_lane (self, self->settings.per_cpu ? get_cpu (record) : -1, tid);
}

/* Records */

static void
add_switch (PtDecoder *self, const PcRecord *record, gint32 pid, gint32 tid)
{
  gint32 cpu = get_cpu (record);
  PcPtLane *lane = self->settings.per_cpu && cpu >= 0 ? find_lane (self, cpu, -1) : NULL;

  if (lane != NULL)
    pc_series_builder_add (&lane->switches, record->time_ns, 0,
                           pc_decoding_find_thread (self->job.decoding, pid, tid));
}

static void
add_payload (PtDecoder *self, PcPtLane *lane, PcPtPayload payload)
{
  pc_pt_stream_add_payload (lane->stream, payload);
  pc_decoding_defer_work (self->job.decoding, payload.extent.size);
}

static void
read_settings (PtDecoder *self, const PcRecord *record)
{
  if (record->auxtrace_info.kind != PC_AUXTRACE_INTEL_PT)
    self->is_other_trace = TRUE;
  else if (!self->has_settings)
    {
      pc_pt_settings_init (&self->settings, record->auxtrace_info.words);
      self->has_settings = TRUE;
    }
}

static void
read_trace_record (PtDecoder *self, const PcRecord *record)
{
  gboolean out = record->misc & PC_MISC_SWITCH_OUT;
  PcPtLane *lane;

  switch (record->type)
    {
    case PC_RECORD_AUXTRACE:
      if ((lane = find_lane (self, record->cpu, record->tid)) != NULL)
        add_payload (self, lane,
                     (PcPtPayload){ record->auxtrace.payload, NULL, record->auxtrace.offset,
                                    record->auxtrace.reference });
      break;
    case PC_RECORD_AUX:
      if ((lane = find_lane_of_record (self, record)) != NULL)
        pc_pt_stream_add_aux_record (lane->stream, record);
      break;
    case PC_RECORD_ITRACE_START:
      self->job.has_start = TRUE;
      add_switch (self, record, record->task.pid, record->task.tid);
      break;
    case PC_RECORD_SWITCH_CPU_WIDE:
      add_switch (self, record, out ? record->task.pid : record->pid,
                  out ? record->task.tid : record->tid);
      break;
    case PC_RECORD_SWITCH:
      add_switch (self, record, out ? -1 : record->pid, out ? -1 : record->tid);
      break;
    default:
      break;
    }
}

static void
read_record (gpointer data, const PcRecord *record)
{
  PtDecoder *self = data;

  if (record->type == PC_RECORD_AUXTRACE_INFO)
    read_settings (self, record);
  else if (self->has_settings)
    read_trace_record (self, record);
  else if (record->type == PC_RECORD_AUXTRACE && !self->is_other_trace)
    self->has_unexplained_payloads = TRUE;
}

/* Samples */

static gboolean
is_trace_event (const PtDecoder *self, const PcEvent *event)
{
  if (self->has_settings)
    return event->attr.type == self->settings.pmu_type;
  return g_strcmp0 (pc_header_get_pmu_name (get_header (self), event->attr.type), "intel_pt") == 0;
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  PtDecoder *self = data;
  const PcHeader *header = get_header (self);

  if (is_trace_event (self, event))
    return PC_CLAIM_OWN;
  if (!self->has_settings)
    return PC_CLAIM_NONE;

  if (self->settings.switches_by_tracepoint && self->switch_event == NULL
      && pc_tracepoint_is (header, event, "sched", "sched_switch")
      && pc_tracepoint_field_find (header, event, "next_pid", &self->next_pid))
    self->switch_event = event;
  return event == self->switch_event || (event->attr.sample_type & PC_SAMPLE_AUX) ? PC_CLAIM_WATCH
                                                                                  : PC_CLAIM_NONE;
}

/* The bytes are copied, because a sample inside a compressed record has no place in the file. */
static void
add_aux_sample (PtDecoder *self, const PcRecord *record)
{
  PcPtLane *lane = find_lane_of_record (self, record);

  if (lane == NULL)
    return;
  lane->stream->overlaps = TRUE;
  add_payload (self, lane,
               (PcPtPayload){
                   .extent.size = record->sample.aux_size,
                   .bytes = g_memdup2 (record->sample.aux, record->sample.aux_size),
                   .reference = pc_pt_settings_ns_to_tsc (&self->settings, record->time_ns),
               });
}

static gboolean
read_sample (gpointer data, const PcRecord *record)
{
  PtDecoder *self = data;
  guint64 tid;

  if (self->has_settings && record->sample.aux_size > 0)
    add_aux_sample (self, record);
  if (record->event == self->switch_event
      && pc_tracepoint_field_read (&self->next_pid, &record->sample, &tid))
    add_switch (self, record, tid == 0 ? 0 : -1, (gint32) tid);
  return TRUE;
}

/* Decoding */

static const PcEvent *
find_trace_event (const PtDecoder *self)
{
  GPtrArray *events = get_header (self)->events;

  for (guint i = 0; i < events->len; i++)
    if (is_trace_event (self, events->pdata[i]))
      return events->pdata[i];
  return NULL;
}

static int
compare_by_size (gconstpointer a, gconstpointer b)
{
  guint64 a_size = (*(PcPtLane *const *) a)->stream->size;
  guint64 b_size = (*(PcPtLane *const *) b)->stream->size;

  return (a_size < b_size) - (a_size > b_size);
}

static int
compare_by_cpu (gconstpointer a, gconstpointer b)
{
  return (*(PcPtLane *const *) a)->stream->cpu - (*(PcPtLane *const *) b)->stream->cpu;
}

static void
decode_lane (gpointer lane, gpointer user_data)
{
  pc_pt_lane_decode (lane);
}

/* Largest first, so that the threads end together. */
static void
decode_lanes (GPtrArray *lanes)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_copy (lanes, NULL, NULL);
  GThreadPool *pool =
      g_thread_pool_new (decode_lane, NULL, (int) g_get_num_processors (), FALSE, NULL);

  g_ptr_array_sort (queue, compare_by_size);
  for (guint i = 0; i < queue->len; i++)
    g_thread_pool_push (pool, queue->pdata[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
}

/* Switch records come from every CPU, also from those that were never traced. */
static GPtrArray *
list_traced_lanes (const PtDecoder *self)
{
  GPtrArray *lanes = g_ptr_array_new ();

  for (guint i = 0; i < self->lanes->len; i++)
    {
      PcPtLane *lane = self->lanes->pdata[i];

      if (lane->stream->size > 0 || lane->stream->losses->len > 0)
        g_ptr_array_add (lanes, lane);
    }
  g_ptr_array_sort (lanes, compare_by_cpu);
  return lanes;
}

static gboolean
finish (gpointer data, GError **error)
{
  PtDecoder *self = data;
  PcDecoding *decoding = self->job.decoding;
  const PcEvent *event = find_trace_event (self);
  g_autoptr (GPtrArray) lanes = list_traced_lanes (self);

  if (event == NULL || !self->has_settings)
    {
      if (lanes->len > 0 || (event != NULL && self->has_unexplained_payloads))
        pc_problems_add (
            pc_decoding_get_dataset (decoding)->problems, "damaged",
            _("The Intel PT trace cannot be decoded, because the file does not say how it was set up."));
      return TRUE;
    }

  pc_pt_settings_apply_config (&self->settings, event->attr.config);
  decode_lanes (lanes);
  if (g_cancellable_set_error_if_cancelled (pc_decoding_get_cancellable (decoding), error))
    return FALSE;
  if (self->job.n_events > PC_PT_MAX_EVENTS)
    {
      g_set_error (
          error, PC_ERROR, PC_ERROR_LIMIT,
          _("The Intel PT trace has more than %u million events, which is the limit. With perfchart-cli, --cpu reads some of its CPUs."),
             PC_PT_MAX_EVENTS / 1000000);
      return FALSE;
    }

  pc_pt_add_problems (&self->job, lanes);
  return pc_pt_add_tracks (&self->job, lanes, error);
}

const PcDecoder pc_pt_decoder = {
  .create = create,
  .claim = claim,
  .sample = read_sample,
  .record = read_record,
  .finish = finish,
  .free = free_decoder,
};
