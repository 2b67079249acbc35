/* Writes data/examples/pt-power.data: a simulated server on four CPUs that idles, gets a burst of
 * requests, runs in turbo until it is too hot, throttles and recovers. Only integers and a seeded
 * generator are used, so the bytes are the same everywhere. */

#include "config.h"

#include "pc-pt-writer.h"

#define US G_GINT64_CONSTANT (1000)
#define MS (1000 * US)
#define START_NS (7200000 * MS)
#define N_CPUS 4
#define PID 4100
#define MTC_PERIOD 9
#define PSB_BYTES 4096
#define ROUND_NS (50 * MS)
#define GOVERNOR_NS (4 * MS)
#define MWAIT_ADDRESS 0xffffffff81a4c2d7
#define PTWRITE_ADDRESS 0x55d0c0a01230

enum
{
  WAKE_INTERRUPT = 1,
  WAKE_TIMER = 2,
  WAKE_STORE = 4,
  WAKE_HARDWARE = 8,
};

typedef struct
{
  gint64 length_ns;
  int first_ratio;
  int last_ratio;
  gint64 work_ns; /* mean lengths */
  gint64 sleep_ns;
  gboolean duty_cycled; /* the hardware forces sleeps to shed heat */
} Phase;

static const Phase phases[] = {
  { 200 * MS, 8, 8, 300 * US, 9000 * US },         /* idle */
  { 120 * MS, 10, 26, 1500 * US, 1400 * US },      /* requests arrive */
  { 180 * MS, 39, 36, 9000 * US, 250 * US },       /* turbo */
  { 80 * MS, 34, 13, 9000 * US, 200 * US, FALSE }, /* too hot */
  { 150 * MS, 12, 13, 9000 * US, 200 * US, TRUE }, /* throttled */
  { 140 * MS, 16, 25, 4000 * US, 900 * US },       /* recovery */
  { 100 * MS, 22, 9, 900 * US, 3000 * US },        /* the queue is empty */
  { 150 * MS, 8, 8, 300 * US, 9000 * US },
};

typedef struct
{
  PcBuilder *builder;
  GRand *random;
  gint32 number;
  guint8 ratio;
  gint64 now_ns;
  gint64 governor_due_ns;
  guint32 n_requests;
  GByteArray *trace;
  guint psb_offset;
  guint n_saved;
} Cpu;

/* NULL after the last one. */
static const Phase *
find_phase (gint64 time_ns, gint64 *elapsed_ns)
{
  *elapsed_ns = time_ns - START_NS;
  for (gsize i = 0; i < G_N_ELEMENTS (phases); *elapsed_ns -= phases[i++].length_ns)
    if (*elapsed_ns < phases[i].length_ns)
      return &phases[i];
  return NULL;
}

static PcOrigin
get_origin (const Cpu *cpu, guint event, gboolean idle)
{
  return (PcOrigin){ event, cpu->now_ns, cpu->number, idle ? 0 : PID,
                     idle ? 0 : PID + cpu->number };
}

static gboolean
happens (Cpu *cpu, int percent)
{
  return g_rand_int_range (cpu->random, 0, 100) < percent;
}

/* Mostly short and sometimes long. */
static gint64
pick_length (Cpu *cpu, gint64 mean_ns)
{
  gint64 root = g_rand_int_range (cpu->random, 20, 170);

  return mean_ns * root * root / 10000;
}

static void
run (Cpu *cpu, gint64 length_ns)
{
  pt_run (cpu->trace, cpu->now_ns, cpu->now_ns + length_ns, MTC_PERIOD);
  cpu->now_ns += length_ns;
}

/* From C6 on the clocks stop, and are restated on waking. */
static void
stay_asleep (Cpu *cpu, guint8 hints, gint64 length_ns, guint8 wake_reason)
{
  if (hints < 0x20)
    run (cpu, length_ns);
  else
    {
      cpu->now_ns += length_ns;
      pt_time (cpu->trace, cpu->now_ns);
      pt_cbr (cpu->trace, cpu->ratio);
    }
  pt_pwrx (cpu->trace, hints >> 4, hints >> 4, wake_reason);
}

static void
switch_task (Cpu *cpu, gboolean to_idle)
{
  PcOrigin previous = get_origin (cpu, 1, !to_idle);
  PcOrigin next = get_origin (cpu, 1, to_idle);

  next.time_ns += 400;
  pt_recording_add_task_record (cpu->builder, PC_RECORD_SWITCH_CPU_WIDE, PC_MISC_SWITCH_OUT,
                                previous, next.pid, next.tid);
  pt_recording_add_task_record (cpu->builder, PC_RECORD_SWITCH_CPU_WIDE, 0, next, previous.pid,
                                previous.tid);
  run (cpu, 15 * US);
}

static void
idle (Cpu *cpu, gint64 length_ns)
{
  guint8 requested = length_ns > 7 * MS     ? 0x60
                     : length_ns > 3 * MS   ? 0x40
                     : length_ns > 500 * US ? 0x20
                     : length_ns > 120 * US ? 0x01
                                            : 0x00;
  guint8 granted = requested > 0x20 && happens (cpu, 20) ? 0x20 : requested;
  guint8 reason = length_ns > 3 * MS && happens (cpu, 70) ? WAKE_TIMER
                  : happens (cpu, 65)                     ? WAKE_INTERRUPT
                                                          : WAKE_STORE;

  switch_task (cpu, TRUE);
  pt_mwait (cpu->trace, requested);
  pt_pwre (cpu->trace, granted, FALSE);
  pt_exstop (cpu->trace, TRUE);
  pt_address (cpu->trace, PT_FUP, 3, MWAIT_ADDRESS);
  stay_asleep (cpu, granted, length_ns, reason);
  run (cpu, 5 * US);
  switch_task (cpu, FALSE);
}

static void
govern (Cpu *cpu, const Phase *phase, gint64 elapsed_ns)
{
  int ratio =
      phase->first_ratio + (phase->last_ratio - phase->first_ratio) * elapsed_ns / phase->length_ns;

  ratio += g_rand_int_range (cpu->random, -1, 2);
  ratio = MAX (ratio, 8);
  if (ratio != cpu->ratio)
    pt_cbr (cpu->trace, ratio);
  cpu->ratio = ratio;
  cpu->governor_due_ns = cpu->now_ns + GOVERNOR_NS;

  if (phase->duty_cycled)
    {
      pt_pwre (cpu->trace, 0x20, TRUE);
      pt_exstop (cpu->trace, FALSE);
      stay_asleep (cpu, 0x20, 1200 * US, WAKE_HARDWARE);
    }
}

/* A request takes a fixed number of cycles, so the marks thin out when the CPU slows down. */
static void
work (Cpu *cpu, gint64 length_ns)
{
  gint64 end_ns = cpu->now_ns + length_ns;
  const Phase *phase;
  gint64 elapsed_ns;

  while (cpu->now_ns < end_ns && (phase = find_phase (cpu->now_ns, &elapsed_ns)) != NULL)
    {
      gint64 request_ns;

      if (cpu->now_ns >= cpu->governor_due_ns)
        govern (cpu, phase, elapsed_ns);
      if (cpu->trace->len - cpu->psb_offset >= PSB_BYTES)
        {
          cpu->psb_offset = cpu->trace->len;
          pt_synchronize (cpu->trace, cpu->now_ns, cpu->ratio);
        }

      request_ns = pick_length (cpu, 24 * MS) / cpu->ratio;
      run (cpu, MIN (request_ns, phase->work_ns));
      if (request_ns <= phase->work_ns)
        {
          pt_ptwrite (cpu->trace, ++cpu->n_requests, 4, TRUE);
          pt_address (cpu->trace, PT_FUP, 3, PTWRITE_ADDRESS);
        }
    }
}

/* FALSE once the story is over. */
static gboolean
advance (Cpu *cpu, gint64 until_ns)
{
  const Phase *phase;
  gint64 elapsed_ns;
  guint size;

  while ((phase = find_phase (cpu->now_ns, &elapsed_ns)) != NULL && cpu->now_ns < until_ns)
    {
      work (cpu, pick_length (cpu, phase->work_ns));
      idle (cpu, 30 * US + pick_length (cpu, phase->sleep_ns));
    }

  size = cpu->trace->len - cpu->n_saved;
  if (size > 0)
    {
      pt_recording_add_aux (cpu->builder, get_origin (cpu, 0, FALSE), cpu->n_saved, size, 0);
      pt_recording_add_trace (cpu->builder, get_origin (cpu, 0, FALSE), cpu->n_saved,
                              cpu->trace->data + cpu->n_saved, size);
    }
  cpu->n_saved += size;
  return phase != NULL;
}

static Cpu
start_cpu (PcBuilder *builder, gint32 number)
{
  Cpu cpu = { builder, g_rand_new_with_seed (number + 1), number,
              8,       START_NS + number * 9 * US,        .trace = g_byte_array_new () };
  g_autofree char *name = number == 0 ? g_strdup ("server") : g_strdup_printf ("worker-%d", number);
  PcOrigin origin = get_origin (&cpu, 1, FALSE);

  origin.time_ns = 0;
  pc_builder_comm (builder, origin, name);
  pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0, get_origin (&cpu, 0, FALSE),
                                origin.pid, origin.tid);
  pt_synchronize (cpu.trace, cpu.now_ns, cpu.ratio);
  return cpu;
}

int
main (int argc, char **argv)
{
  g_autoptr (PcBuilder) builder =
      pt_recording_new (0, N_CPUS, PT_CONFIG_POWER | PT_CONFIG_MTC_PERIOD (MTC_PERIOD));
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  Cpu cpus[N_CPUS];
  gboolean more = TRUE;

  if (argc != 2)
    {
      g_printerr ("Usage: %s OUT.data\n", argv[0]);
      return 2;
    }

  pc_builder_set_machine (builder, "simulated", "x86_64", "Simulated processor @ 2.00GHz", NULL);
  pc_builder_set_command_line (
      builder,
      "perf record -a -e intel_pt/pwr_evt,ptw,fup_on_ptw,mtc_period=9,branch=0/ -- server");
  pt_recording_start (builder, 0);
  pc_builder_id_index (builder, -1);
  for (gint32 i = 0; i < N_CPUS; i++)
    cpus[i] = start_cpu (builder, i);

  for (gint64 until_ns = START_NS + ROUND_NS; more; until_ns += ROUND_NS)
    {
      more = FALSE;
      for (gint32 i = 0; i < N_CPUS; i++)
        more |= advance (&cpus[i], until_ns);
    }
  for (gint32 i = 0; i < N_CPUS; i++)
    {
      g_rand_free (cpus[i].random);
      g_byte_array_unref (cpus[i].trace);
    }

  bytes = pc_builder_finish (builder);
  if (!g_file_set_contents (argv[1], g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                            &error))
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }
  return 0;
}
