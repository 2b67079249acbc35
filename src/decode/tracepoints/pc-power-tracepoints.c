/* Frequency and idle states as the kernel sees them, on any architecture. */

#include "config.h"

#include "decode/tracepoints/pc-power-tracepoints.h"

#include <glib/gi18n.h>

#include "decode/pc-decoder.h"
#include "decode/tracepoints/pc-tracepoint-field.h"

/* The state that power:cpu_idle reports when idling ends. */
#define IDLE_EXIT G_MAXUINT32

/* Index 0 of the idle track; the driver's state n has index n + 1. */
#define RUNNING 0

typedef enum
{
  FREQUENCY,
  IDLE,
  N_SOURCES,
} Source;

typedef struct
{
  const PcEvent *event; /* NULL if it was not recorded */
  PcTracepointField state;
  PcTracepointField cpu_id;
} Tracepoint;

typedef struct
{
  PcSeriesBuilder points[N_SOURCES];
  gint32 reporter[N_SOURCES]; /* the CPU whose buffer held them; -1 for several */
} Cpu;

typedef struct
{
  PcDecoding *decoding;
  Tracepoint tracepoints[N_SOURCES];
  GArray *cpus; /* Cpu */
  guint n_idle_states;
  guint64 n_unreadable;
} PowerDecoder;

static const char *const tracepoint_names[N_SOURCES] = { "cpu_frequency", "cpu_idle" };

static void
clear_cpu (gpointer data)
{
  Cpu *cpu = data;

  for (Source source = 0; source < N_SOURCES; source++)
    pc_series_builder_clear (&cpu->points[source]);
}

static gpointer
create (PcDecoding *decoding)
{
  PowerDecoder *self = g_new0 (PowerDecoder, 1);

  self->decoding = decoding;
  self->cpus = g_array_new (FALSE, TRUE, sizeof (Cpu));
  g_array_set_clear_func (self->cpus, clear_cpu);
  return self;
}

static void
free_decoder (gpointer data)
{
  PowerDecoder *self = data;

  g_array_unref (self->cpus);
  g_free (self);
}

static PcClaim
claim (gpointer data, const PcEvent *event)
{
  PowerDecoder *self = data;
  PcDataset *dataset = pc_decoding_get_dataset (self->decoding);

  /* perf stat only counts tracepoints. */
  if (!(event->attr.sample_type & PC_SAMPLE_RAW) || !(event->attr.sample_type & PC_SAMPLE_TIME))
    return PC_CLAIM_NONE;

  for (Source source = 0; source < N_SOURCES; source++)
    {
      Tracepoint *tracepoint = &self->tracepoints[source];

      if (tracepoint->event != NULL
          || !pc_tracepoint_is (dataset->header, event, "power", tracepoint_names[source]))
        continue;
      if (pc_tracepoint_field_find (dataset->header, event, "state", &tracepoint->state)
          && pc_tracepoint_field_find (dataset->header, event, "cpu_id", &tracepoint->cpu_id))
        {
          tracepoint->event = event;
          return PC_CLAIM_WATCH;
        }
      pc_problems_add (
          dataset->problems, "damaged",
          _("The samples of “%s” can only be counted, because the file does not describe their fields."),
             event->name);
    }
  return PC_CLAIM_NONE;
}

static gboolean
read_sample (gpointer data, const PcRecord *record)
{
  PowerDecoder *self = data;
  Source source = record->event == self->tracepoints[IDLE].event ? IDLE : FREQUENCY;
  const Tracepoint *tracepoint = &self->tracepoints[source];
  guint64 value, cpu_id;
  Cpu *cpu;

  /* One CPU reports for all that share its frequency, so the sample's own CPU is not the lane. */
  if (!pc_tracepoint_field_read (&tracepoint->state, &record->sample, &value)
      || !pc_tracepoint_field_read (&tracepoint->cpu_id, &record->sample, &cpu_id)
      || cpu_id >= PC_MAX_CPUS)
    {
      self->n_unreadable++;
      return TRUE;
    }

  if (source == IDLE && (guint32) value != IDLE_EXIT && value >= PC_MAX_STATES - 1)
    {
      self->n_unreadable++;
      value = PC_VALUE_NONE;
    }
  else if (source == IDLE)
    {
      value = (guint32) value == IDLE_EXIT ? RUNNING : value + 1;
      self->n_idle_states = MAX (self->n_idle_states, value);
    }

  if (cpu_id >= self->cpus->len)
    g_array_set_size (self->cpus, cpu_id + 1);
  cpu = &g_array_index (self->cpus, Cpu, cpu_id);
  cpu->reporter[source] =
      cpu->points[source].length == 0 || cpu->reporter[source] == record->cpu ? record->cpu : -1;
  pc_series_builder_add (&cpu->points[source], record->time_ns, value,
                         pc_decoding_find_thread (self->decoding, record->pid, record->tid));
  return TRUE;
}

/* A value holds until the recording ends, unless records were lost: then it is unknown up to the
 * next point after the loss. Returns those stretches. */
static PcGaps *
end_values (PowerDecoder *self, PcSeriesBuilder *points, gint32 reporter)
{
  gint64 last_ns = pc_decoding_get_record_range (self->decoding).end_ns - 1;
  g_autoptr (PcGaps) losses = pc_gaps_new ();
  PcGaps *gaps = pc_gaps_new ();
  gsize n_points = points->length;
  gsize next = 0;

  pc_decoding_add_record_gaps (self->decoding, reporter, losses);
  pc_gaps_seal (losses);
  pc_series_builder_sort (points);
  for (gsize i = 0; i < pc_gaps_get_length (losses); i++)
    {
      PcGapCauses causes;
      PcRange range = pc_gaps_get (losses, i, &causes);

      while (next < n_points && points->time_ns[next] <= range.start_ns)
        next++;
      range.end_ns = MAX (range.end_ns, next < n_points ? points->time_ns[next] : last_ns);
      pc_gaps_add (gaps, range, causes);
      pc_series_builder_add (points, range.start_ns, PC_VALUE_NONE, points->task[0]);
    }
  pc_series_builder_add (points, MAX (last_ns, 0), PC_VALUE_NONE, points->task[n_points - 1]);
  pc_series_builder_sort (points);
  return gaps;
}

/* Replaces `frequency` with the same level, but without a value while the CPU is known to idle. */
static void
cut_out_idling (PcSeriesBuilder *frequency, const PcSeriesBuilder *idle)
{
  PcSeriesBuilder result = { 0 };
  guint64 khz = PC_VALUE_NONE;
  guint64 shown = PC_VALUE_NONE;
  gboolean idling = FALSE;

  for (gsize f = 0, i = 0; f < frequency->length;)
    {
      gboolean idle_first = i < idle->length && idle->time_ns[i] < frequency->time_ns[f];
      const PcSeriesBuilder *from = idle_first ? idle : frequency;
      gsize index = idle_first ? i++ : f++;

      if (idle_first)
        idling = from->value[index] != RUNNING && from->value[index] != PC_VALUE_NONE;
      else
        khz = from->value[index];
      if (shown != (idling ? PC_VALUE_NONE : khz))
        {
          shown = idling ? PC_VALUE_NONE : khz;
          pc_series_builder_add (&result, from->time_ns[index], shown, from->task[index]);
        }
    }
  pc_series_builder_clear (frequency);
  *frequency = result;
}

static void
finish_cpu (PowerDecoder *self, gint32 number, GPtrArray **series)
{
  static const PcSeriesKind kinds[N_SOURCES] = { PC_SERIES_LEVEL, PC_SERIES_STATE };
  Cpu *cpu = &g_array_index (self->cpus, Cpu, number);
  PcGaps *gaps[N_SOURCES] = { NULL };

  for (Source source = 0; source < N_SOURCES; source++)
    if (cpu->points[source].length > 0)
      gaps[source] = end_values (self, &cpu->points[source], cpu->reporter[source]);
  if (gaps[IDLE] != NULL)
    cut_out_idling (&cpu->points[FREQUENCY], &cpu->points[IDLE]);

  for (Source source = 0; source < N_SOURCES; source++)
    if (gaps[source] != NULL)
      {
        g_ptr_array_add (series[source],
                         pc_decoding_finish_series (self->decoding, &cpu->points[source],
                                                    kinds[source], number, gaps[source]));
        pc_gaps_unref (gaps[source]);
      }
}

static void
describe_idle_state (guint64 value, GString *text)
{
  if (PC_STATE_INDEX (value) == RUNNING)
    g_string_append (text, _("Running"));
  else
    g_string_append_printf (
        text,
        _("The kernel asked for entry %u of its idle driver’s table, which is not a C-state number"),
           PC_STATE_INDEX (value) - 1);
}

static PcTrackInfo *
new_frequency_info (const PowerDecoder *self)
{
  PcTrackInfo *info = pc_track_info_new (PC_TRACK_LEVEL, PC_KERNEL_FREQUENCY_TRACK,
                                         _("Frequency (kernel’s view)"), _("Power"));

  info->description = g_strdup (
      self->tracepoints[IDLE].event != NULL
      ? _("The frequency that the kernel asked for, from power:cpu_frequency. The hardware may have run at another. Idle time is left out.")
      : _("The frequency that the kernel asked for, from power:cpu_frequency. The hardware may have run at another. Idle time is included, because power:cpu_idle was not recorded."));
  info->rank = 12;
  pc_track_info_set_unit (info, "MHz", 0.001);
  return info;
}

static PcTrackInfo *
new_idle_info (const PowerDecoder *self)
{
  PcTrackInfo *info = pc_track_info_new (PC_TRACK_STATE, PC_KERNEL_IDLE_TRACK,
                                         _("Idle states (kernel’s view)"), _("Power"));

  info->description = g_strdup (_("The idle state that the kernel asked for, from power:cpu_idle. The hardware may have chosen another."));
  info->keywords = g_strdup (_("C-states"));
  info->legend_note = g_strdup (_("entries of the idle driver’s table"));
  info->rank = 13;
  info->describe = describe_idle_state;
  pc_track_info_add_state (info, "running", 0);
  for (guint i = 0; i < self->n_idle_states; i++)
    {
      g_autofree char *name = g_strdup_printf ("state%u", i);

      pc_track_info_add_state (info, name, i + 1);
    }
  return info;
}

static void
add_track (PowerDecoder *self, Source source, GPtrArray *series)
{
  if (series->len > 0)
    pc_decoding_add_track (self->decoding,
                           source == IDLE ? new_idle_info (self) : new_frequency_info (self),
                           g_ptr_array_ref (series));
  else if (self->tracepoints[source].event != NULL && source == FREQUENCY)
    pc_decoding_add_hint (
        self->decoding, PC_KERNEL_FREQUENCY_TRACK,
        _("The kernel reported no frequency change. It reports none where the hardware or a hypervisor chooses the frequency."),
           NULL);
  else if (self->tracepoints[source].event != NULL)
    pc_decoding_add_hint (
        self->decoding, PC_KERNEL_IDLE_TRACK,
        _("The kernel reported no idle state. Idling is seen only when whole CPUs are recorded."),
           "perf record -a -e power:cpu_frequency,power:cpu_idle -- sleep 1");
}

static gboolean
finish (gpointer data, GError **error)
{
  PowerDecoder *self = data;
  g_autoptr (GPtrArray) frequency =
      g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);
  g_autoptr (GPtrArray) idle = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);

  for (guint cpu = 0; cpu < self->cpus->len; cpu++)
    {
      if (g_cancellable_set_error_if_cancelled (pc_decoding_get_cancellable (self->decoding),
                                                error))
        return FALSE;
      finish_cpu (self, cpu, (GPtrArray *[]){ frequency, idle });
    }
  add_track (self, FREQUENCY, frequency);
  add_track (self, IDLE, idle);

  if (self->n_unreadable > 0)
    pc_problems_add (
        pc_decoding_get_dataset (self->decoding)->problems, "damaged",
        ngettext (
            "%llu sample of a power tracepoint names no possible CPU or state, and was left out.",
            "%llu samples of power tracepoints name no possible CPU or state, and were left out.",
            self->n_unreadable),
        (unsigned long long) self->n_unreadable);
  return TRUE;
}

const PcDecoder pc_power_tracepoint_decoder = {
  .create = create,
  .claim = claim,
  .sample = read_sample,
  .finish = finish,
  .free = free_decoder,
};
