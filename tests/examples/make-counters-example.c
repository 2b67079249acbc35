/* Writes the simulated example of ordinary counters. Usage: make-counters-example FILE
 *
 * The story: a parallel build compiles at a good pace, until the linker's lookups miss the cache
 * and its IPC collapses; then the tests run. */

#include "config.h"

#include "builder/pc-builder.h"

#define N_CPUS 4
#define N_EVENTS 6
#define START_NS G_GINT64_CONSTANT (7200000000000)
#define STEP_MS 10
#define MS G_GINT64_CONSTANT (1000000)
#define MAKE_PID 4100

/* Rates are whole numbers, so that every machine writes the same bytes. */
typedef struct
{
  const char *program;
  gint64 end_ms;
  gint32 job_ms; /* how long one process lives; 0: one process with a thread per CPU */
  gint32 mhz;
  gint32 ipc_percent;
  gint32 misses;       /* per 100,000 instructions */
  gint32 miss_percent; /* of cache references */
  gint32 branch_misses;
} Phase;

static const Phase phases[] = {
  { "configure", 700, 90, 2300, 95, 240, 14, 900 },
  { "cc1", 3600, 650, 3900, 185, 110, 9, 560 },
  { "ld", 5600, 0, 4050, 38, 2300, 62, 330 },
  { "run-tests", 7300, 420, 3750, 270, 35, 4, 140 },
  { "xz", 8000, 0, 3950, 125, 420, 21, 1250 },
};

typedef struct
{
  PcOrigin origin;
  gint64 job_end_ms;
  gint32 mood; /* percent, for the whole job */
  guint64 totals[N_EVENTS];
} Cpu;

static void
add_events (PcBuilder *builder)
{
  static const char *const names[N_EVENTS] = { "cycles",       "instructions", "cache-references",
                                               "cache-misses", "branches",     "branch-misses" };
  PcAttr attr = { .sample_period = 1000 / STEP_MS,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_READ,
                  .read_format = PC_READ_GROUP | PC_READ_ID,
                  .flags = PC_ATTR_FREQ };

  pc_builder_set_machine (builder, "simulated", "x86_64", "Simulated four-core processor", NULL);
  pc_builder_set_command_line (
      builder,
      "perf record -a -F 100 -e {cycles,instructions,cache-references,cache-misses,branches,branch-misses}:S -- make -j4 check dist");
  for (guint i = 0; i < N_EVENTS; i++)
    {
      attr.config = i;
      pc_builder_add_event (builder, names[i], &attr);
      attr.sample_period = attr.flags = 0;
    }
  pc_builder_add_group (builder, 0, N_EVENTS);
  pc_builder_id_index (builder, -1);
  pc_builder_comm (builder, (PcOrigin){ 0, 0, 0, MAKE_PID, MAKE_PID }, "make");
}

static guint64
vary (GRand *random, guint64 value, gint32 percent)
{
  return value * g_rand_int_range (random, 100 - percent, 101 + percent) / 100;
}

static void
start_job (PcBuilder *builder, GRand *random, Cpu *cpu, const Phase *phase, gint64 now_ms)
{
  static gint32 last_tid = MAKE_PID;
  static gint32 shared_pid;

  cpu->origin.tid = ++last_tid;
  if (phase->job_ms > 0 || cpu->origin.cpu == 0)
    shared_pid = last_tid;
  cpu->origin.pid = shared_pid;
  cpu->mood = (gint32) vary (random, 100, phase->job_ms > 0 ? 14 : 4);
  cpu->job_end_ms =
      phase->job_ms > 0 ? now_ms + (gint64) vary (random, phase->job_ms, 45) : G_MAXINT;
  cpu->job_end_ms = MIN (cpu->job_end_ms, phase->end_ms);
  pc_builder_fork (builder, cpu->origin, MAKE_PID, MAKE_PID);
  pc_builder_comm (builder, cpu->origin, phase->program);
}

static void
add_sample (PcBuilder *builder, GRand *random, Cpu *cpu, const Phase *phase)
{
  guint64 cycles = vary (random, (guint64) phase->mhz * 1000 * STEP_MS, 2);
  guint64 instructions = vary (random, cycles * phase->ipc_percent * cpu->mood / 10000, 6);
  guint64 misses = vary (random, instructions * phase->misses / 1000 / cpu->mood, 12);

  cpu->totals[0] += cycles;
  cpu->totals[1] += instructions;
  cpu->totals[2] += vary (random, misses * 100 / phase->miss_percent, 8);
  cpu->totals[3] += misses;
  cpu->totals[4] += vary (random, instructions / 5, 5);
  cpu->totals[5] += vary (random, instructions * phase->branch_misses / 1000 / cpu->mood, 10);
  pc_builder_sample (builder, cpu->origin, &(PcSampleFields){ cycles, cpu->totals, N_EVENTS });
}

int
main (int argc, char **argv)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, N_CPUS);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GBytes) bytes = NULL;
  Cpu cpus[N_CPUS] = { 0 };
  gint64 now_ms = 0;

  g_return_val_if_fail (argc == 2, 2);
  add_events (builder);
  for (const Phase *phase = phases; phase < phases + G_N_ELEMENTS (phases); phase++)
    for (; now_ms < phase->end_ms; now_ms += STEP_MS)
      for (gint32 i = 0; i < N_CPUS; i++)
        {
          cpus[i].origin.cpu = i;
          cpus[i].origin.time_ns = START_NS + now_ms * MS + i * STEP_MS * MS / N_CPUS;
          if (now_ms >= cpus[i].job_end_ms)
            start_job (builder, random, &cpus[i], phase, now_ms);
          add_sample (builder, random, &cpus[i], phase);
        }

  bytes = pc_builder_finish (builder);
  return !g_file_set_contents (argv[1], g_bytes_get_data (bytes, NULL),
                               (gssize) g_bytes_get_size (bytes), NULL);
}
