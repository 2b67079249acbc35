/* Writes a simulated recording for the benchmark. Usage: make-input KIND MEGABYTES FILE */

#include "config.h"

#include "pt/pc-pt-writer.h"
#include "s390/pc-s390-builder.h"

#define N_CPUS 4
#define START_NS G_GINT64_CONSTANT (1000000000000)
#define ROUND_NS 10000000
#define MTC_PERIOD 3

typedef struct
{
  PcBuilder *builder;
  GRand *random;
  guint n_cpus;
  gboolean branches;
  guint64 totals[512][2]; /* by CPU */
} Input;

static PcOrigin
at (guint event, gint64 time_ns, gint32 cpu)
{
  return (PcOrigin){ event, time_ns, cpu, 100, 100 + cpu };
}

static guint64
near (Input *self, gint32 usual)
{
  return g_rand_int_range (self->random, usual - usual / 4, usual + usual / 4 + 1);
}

static void
start_samples (Input *self)
{
  PcAttr attr = { .sample_period = 4000,
                  .sample_type = PC_BUILD_USUAL_FIELDS,
                  .flags = PC_ATTR_FREQ };
  PcAttr grouped = attr;

  grouped.sample_type |= PC_SAMPLE_READ;
  grouped.read_format = PC_READ_GROUP | PC_READ_ID;
  self->builder = pc_builder_new (0, N_CPUS);
  pc_builder_add_event (self->builder, "cycles", &grouped);
  grouped.config = 1;
  pc_builder_add_event (self->builder, "instructions", &grouped);
  pc_builder_add_group (self->builder, 0, 2);
  attr.config = 3;
  pc_builder_add_event (self->builder, "cache-misses", &attr);
  attr.config = 5;
  pc_builder_add_event (self->builder, "branch-misses", &attr);
}

static void
add_samples (Input *self, gint32 cpu, gint64 start_ns)
{
  for (gint64 time_ns = start_ns; time_ns < start_ns + ROUND_NS; time_ns += 250000)
    {
      guint64 cycles = near (self, 900000);

      self->totals[cpu][0] += cycles;
      self->totals[cpu][1] += near (self, 1400000);
      pc_builder_sample (self->builder, at (0, time_ns, cpu),
                         &(PcSampleFields){ cycles, self->totals[cpu], 2 });
      for (guint event = 2; event < 4; event++)
        pc_builder_sample (self->builder, at (event, time_ns + 10000 * event, cpu),
                           &(PcSampleFields){ near (self, 5000) });
    }
}

/* 512 CPUs, 200 events and 100,000 threads at once. */
static void
start_crowd (Input *self)
{
  self->n_cpus = 512;
  self->builder = pc_builder_new (0, self->n_cpus);
  for (guint event = 0; event < 200; event++)
    pc_builder_add_event (self->builder, NULL,
                          &(PcAttr){ event < 6 ? PC_TYPE_HARDWARE : PC_TYPE_RAW, .config = event,
                                     .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  for (gint32 tid = 1; tid <= 100000; tid++)
    {
      g_autofree char *name = g_strdup_printf ("worker-%d", tid);

      pc_builder_comm (self->builder, (PcOrigin){ 0, 0, 0, tid, tid }, name);
    }
}

static void
add_crowd (Input *self, gint32 cpu, gint64 start_ns)
{
  for (guint event = 0; event < 200; event++)
    {
      gint32 tid = g_rand_int_range (self->random, 1, 100001);

      pc_builder_sample (
          self->builder,
          (PcOrigin){ event, start_ns + (gint64) near (self, ROUND_NS / 2), cpu, tid, tid },
          &(PcSampleFields){ near (self, 5000) });
    }
}

static void
start_pt (Input *self)
{
  guint64 config = PT_CONFIG_POWER | PT_CONFIG_MTC_PERIOD (MTC_PERIOD);

  self->builder = pt_recording_new (0, N_CPUS, config | (self->branches ? PT_CONFIG_BRANCH : 0));
  pt_recording_start (self->builder, 0);
}

static void
start_pt_branches (Input *self)
{
  self->branches = TRUE;
  start_pt (self);
}

static void
add_branches (Input *self, GByteArray *trace)
{
  for (guint i = 0; i < 60; i++)
    if (g_rand_int_range (self->random, 0, 4) == 0)
      pt_address (trace, PT_TIP, 1, g_rand_int (self->random));
    else
      g_byte_array_append (trace, &(guint8){ 2 * g_rand_int_range (self->random, 2, 128) }, 1);
}

/* Each millisecond: work, a PTWRITE, a sleep and a new frequency. */
static void
add_pt (Input *self, gint32 cpu, gint64 start_ns)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();

  for (gint64 time_ns = start_ns; time_ns < start_ns + ROUND_NS; time_ns += 1000000)
    {
      pt_synchronize (trace, time_ns, near (self, 20));
      for (gint64 now_ns = time_ns; now_ns < time_ns + 800000; now_ns += 1000)
        {
          pt_run (trace, now_ns, now_ns + 1000, MTC_PERIOD);
          if (self->branches)
            add_branches (self, trace);
        }
      pt_ptwrite (trace, near (self, 1000), 4, FALSE);
      pt_mwait (trace, 0x20);
      pt_pwre (trace, 0x20, FALSE);
      pt_exstop (trace, FALSE);
      pt_time (trace, time_ns + 990000);
      pt_pwrx (trace, 2, 2, 1);
    }
  pt_recording_add_trace (self->builder, at (0, start_ns + ROUND_NS, cpu), self->totals[cpu][0],
                          trace->data, trace->len);
  self->totals[cpu][0] += trace->len;
}

static void
start_s390 (Input *self)
{
  self->builder = pc_z_builder_new (0, N_CPUS, "3931");
  pc_z_add_event (self->builder, "cpum_cf_diag/CF_DIAG/", PC_Z_PMU_CF_DIAG, 0xbc000);
}

static void
add_s390 (Input *self, gint32 cpu, gint64 start_ns)
{
  PcZSample sample = pc_z_sample_z16 (ROUND_NS);

  for (guint number = 0; number < 200; number += number < 6 ? 1 : 3)
    sample.values[number] = near (self, 40000000 / (gint32) (number * number + 1));
  pc_z_write_counter_sets (self->builder, at (0, start_ns + ROUND_NS, cpu), &sample);
}

static const struct
{
  const char *name;
  void (*start) (Input *self);
  void (*add_round) (Input *self, gint32 cpu, gint64 start_ns);
} kinds[] = {
  { "samples", start_samples, add_samples },  { "pt-power", start_pt, add_pt },
  { "pt-branch", start_pt_branches, add_pt }, { "s390-cfdiag", start_s390, add_s390 },
  { "crowd", start_crowd, add_crowd },
};

static gboolean
write_input (guint kind, guint64 size, const char *path, GError **error)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Input input = { .random = random, .n_cpus = N_CPUS };
  g_autoptr (GBytes) bytes = NULL;

  kinds[kind].start (&input);
  for (gint64 time_ns = START_NS; pc_builder_get_size (input.builder) < size; time_ns += ROUND_NS)
    {
      for (gint32 cpu = 0; cpu < (gint32) input.n_cpus; cpu++)
        kinds[kind].add_round (&input, cpu, time_ns);
      pc_builder_begin (input.builder, PC_RECORD_FINISHED_ROUND, 0);
      pc_builder_end (input.builder, NULL);
    }
  bytes = pc_builder_finish (input.builder);
  pc_builder_free (input.builder);
  return g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL),
                                   (gssize) g_bytes_get_size (bytes), G_FILE_SET_CONTENTS_NONE,
                                   0644, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  guint64 size_mb;
  guint kind = 0;

  while (argc == 4 && kind < G_N_ELEMENTS (kinds) && !g_str_equal (argv[1], kinds[kind].name))
    kind++;
  if (argc != 4 || kind == G_N_ELEMENTS (kinds))
    {
      g_printerr (
          "Usage: make-input samples|pt-power|pt-branch|s390-cfdiag|crowd MEGABYTES FILE\n");
      return 2;
    }
  if (g_ascii_string_to_unsigned (argv[2], 10, 1, 2100, &size_mb, &error)
      && write_input (kind, size_mb * 1000000, argv[3], &error))
    return 0;
  g_printerr ("make-input: %s\n", error->message);
  return 1;
}
