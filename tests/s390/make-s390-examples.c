/* Writes the simulated IBM Z recordings of data/examples into a folder. Only integers are used, so
 * that every host writes the same bytes. */

#include "config.h"

#include "s390/pc-s390-builder.h"

#define MS G_GINT64_CONSTANT (1000000)
#define START_NS (86400000 * MS)
#define SPEED_MHZ 5200
#define N_SOURCES 5

/* `value`, give or take `percent`. */
static guint64
vary (GRand *random, guint64 value, int percent)
{
  return value * g_rand_int_range (random, 1000 - 10 * percent, 1001 + 10 * percent) / 1000;
}

static gboolean
save (PcBuilder *builder, const char *folder, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = pc_builder_finish (builder);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_set_contents (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                              error);
}

/* A batch job loads its data, computes, joins tables that outgrow the caches, and encrypts the
 * result. Shares are per thousand. */
typedef struct
{
  int until_ms;
  int base_cpi;           /* per thousand instructions, if nothing missed */
  int instruction_misses; /* per ten thousand instructions */
  int data_misses;        /* the same */
  int sources[N_SOURCES]; /* L2, L3, local L4, remote L4, memory */
  int user;
  int crypto;
} Phase;

static const Phase phases[] = {
  { 1000, 1050, 140, 130, { 760, 150, 45, 15, 30 }, 380, 0 },
  { 2600, 620, 6, 40, { 930, 55, 8, 3, 4 }, 980, 0 },
  { 3400, 780, 20, 330, { 600, 270, 75, 25, 30 }, 940, 0 },
  { 4800, 820, 25, 520, { 380, 250, 150, 90, 130 }, 900, 0 },
  { 5900, 1200, 18, 105, { 850, 95, 20, 10, 25 }, 840, 400 },
  { 7000, 950, 170, 150, { 800, 135, 35, 12, 18 }, 520, 10 },
};

#define RAMP_MS 250

/* The phase at that time, blended with the one before it for a while. */
static Phase
get_phase (int time_ms)
{
  guint index = 0;
  Phase phase;
  Phase before;
  int old;

  while (index + 1 < G_N_ELEMENTS (phases) && time_ms > phases[index].until_ms)
    index++;
  phase = phases[index];
  if (index == 0)
    return phase;

  before = phases[index - 1];
  old = MAX (before.until_ms + RAMP_MS - time_ms, 0);
#define BLEND(field) phase.field += (before.field - phase.field) * old / RAMP_MS
  BLEND (base_cpi);
  BLEND (instruction_misses);
  BLEND (data_misses);
  BLEND (user);
  for (guint i = 0; i < N_SOURCES; i++)
    BLEND (sources[i]);
  return phase;
}

/* Counters are given by their numbers on a z16. */
static void
fill_counters (GRand *random, const Phase *phase, guint64 cycles, guint64 *values)
{
  static const guint latencies[N_SOURCES] = { 9, 38, 95, 210, 290 };
  static const guint data_counters[N_SOURCES] = { 145, 149, 154, 155, 156 };
  static const guint instruction_counters[N_SOURCES] = { 169, 173, 178, 179, 180 };
  guint64 instruction_misses = vary (random, phase->instruction_misses * 100, 6);
  guint64 data_misses = vary (random, phase->data_misses * 100, 6);
  guint64 shares[N_SOURCES] = { 1000 };
  guint64 penalty = 0; /* cycles per thousand misses */

  for (guint i = 1; i < N_SOURCES; i++)
    shares[0] -= shares[i] = vary (random, phase->sources[i], 8);
  for (guint i = 0; i < N_SOURCES; i++)
    penalty += shares[i] * latencies[i] * 2 / 3;

  values[0] = cycles;
  values[1] = cycles * 1000
              / (vary (random, phase->base_cpi, 3)
                 + (instruction_misses + data_misses) * penalty / 1000000);
  values[2] = values[1] * instruction_misses / 1000000;
  values[3] = values[2] * penalty / 1000;
  values[4] = values[1] * data_misses / 1000000;
  values[5] = values[4] * penalty / 1000;
  values[32] = cycles * vary (random, phase->user, 1) / 1000;
  values[33] = values[1] * vary (random, phase->user, 1) / 1000;
  values[77] = cycles * vary (random, phase->crypto, 5) / 1000;
  values[76] = values[77] / 1400;
  values[129] = vary (random, values[4] * (1000 - shares[0]) / 12000, 10);
  values[130] = vary (random, values[129] * (20 + penalty / 1000), 5);
  values[134] = vary (random, values[2] / 60, 10);
  values[135] = vary (random, values[134] * 28, 5);
  values[137] = vary (random, values[129] / 3, 10);
  values[141] = vary (random, values[1] / 400000, 30);
  values[143] = (values[3] + values[5]) * 9 / 10;
  values[244] = vary (random, values[141] * (1000 - shares[0]) / 4000, 30);
  for (guint i = 0; i < N_SOURCES; i++)
    {
      values[data_counters[i]] = values[4] * shares[i] / 1000;
      values[instruction_counters[i]] = values[2] * shares[i] / 1000;
    }
  values[449] = vary (random, cycles * 8 / 10, 5);
  values[448] = cycles - values[449];
}

static gboolean
write_counter_sets (const char *folder, GError **error)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  guint event = pc_z_add_event (builder, "cpum_cf_diag/CF_DIAG/", PC_Z_PMU_CF_DIAG, 0xbc000);

  pc_builder_set_command_line (
      builder, "perf record -R --sample-cpu -e cpum_cf_diag/CF_DIAG/ -- ./batch-job");
  for (int cpu = 0; cpu < 2; cpu++)
    pc_builder_comm (builder, (PcOrigin){ event, START_NS, cpu, 4100, 4100 + cpu }, "batch-job");

  for (int time_ms = 50; time_ms <= 7000; time_ms += 50)
    for (int cpu = 0; cpu < 2; cpu++)
      {
        PcOrigin origin = { event, START_NS + time_ms * MS, cpu, 4100, 4100 + cpu };
        PcZSample sample = pc_z_sample_z16 (50 * MS);
        Phase phase = get_phase (time_ms - 60 * cpu);

        fill_counters (random, &phase, 50 * 1000 * SPEED_MHZ, sample.values);
        pc_z_write_counter_sets (builder, origin, &sample);
      }
  return save (builder, folder, "s390-counters.data", error);
}

/* A web server meets a rush of new connections and then streams to them, while a backup to an
 * encrypted disk starts. Each row is one function's use by one process, rising and falling. */
typedef struct
{
  guint index;
  gboolean is_backup;
  int from_ms;
  int until_ms;
  int ramp_ms;
  guint per_ms;
} Use;

static const Use uses[] = {
  { 32, FALSE, -500, 8500, 1, 120 },                                         /* KMA_GCM_AES_256 */
  { 32, FALSE, 2200, 6200, 900, 900 },  { 30, FALSE, 2000, 5800, 900, 260 }, /* KMA_GCM_AES_128 */
  { 73, FALSE, 600, 3000, 600, 420 },                                        /* KIMD_SHA_256 */
  { 83, FALSE, 600, 3000, 600, 150 },                                        /* KLMD_SHA_256 */
  { 124, FALSE, 600, 3000, 600, 40 },   /* PCC_SCALAR_MULTIPLY_X25519 */
  { 132, FALSE, 600, 3000, 600, 20 },   /* KDSA_ECDSA_SIGN_P256 */
  { 126, FALSE, -500, 8500, 1, 6 },     /* PRNO_SHA_512_DRNG */
  { 16, TRUE, 4600, 7400, 150, 1300 },  /* KM_XTS_ENCRYPTED_AES_256 */
  { 118, TRUE, 4600, 7400, 150, 1300 }, /* PCC_COMPUTE_XTS_PARAMETER_USING_ENCRYPTED_AES_256 */
  { 74, TRUE, 4600, 7700, 150, 700 },   /* KIMD_SHA_512 */
};

#define PAI_STEP_MS 10
#define N_PAI_COUNTERS 157

static void
write_pai_slice (PcBuilder *builder, GRand *random, guint event, int time_ms, int cpu)
{
  gboolean is_backup = cpu == 3 && time_ms > 4600 && time_ms < 7700;
  gint32 pid = is_backup ? 5200 : 5100;
  gint64 time_ns = START_NS + time_ms * MS + cpu * MS + g_rand_int_range (random, 0, cpu * MS + 1);
  guint64 values[N_PAI_COUNTERS] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (uses); i++)
    {
      const Use *use = &uses[i];
      int level = CLAMP (MIN (time_ms - use->from_ms, use->until_ms - time_ms), 0, use->ramp_ms);

      if (use->is_backup == is_backup)
        values[use->index] += vary (random, use->per_ms * PAI_STEP_MS * level / use->ramp_ms, 20);
    }
  pc_z_write_pai_list (builder, (PcOrigin){ event, time_ns, cpu, pid, is_backup ? pid : pid + cpu },
                       values, N_PAI_COUNTERS);
}

static gboolean
write_pai (const char *folder, GError **error)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 4, "3931");
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  guint event = pc_z_add_event (builder, "pai_crypto/CRYPTO_ALL/", PC_Z_PMU_PAI_CRYPTO, 0x1000);

  pc_builder_set_command_line (builder, "perf record -a -R -e pai_crypto/CRYPTO_ALL/ -- sleep 8");
  for (int cpu = 0; cpu < 4; cpu++)
    pc_builder_comm (builder, (PcOrigin){ event, START_NS, cpu, 5100, 5100 + cpu }, "web-server");
  pc_builder_comm (builder, (PcOrigin){ event, START_NS, 3, 5200, 5200 }, "backup");

  for (int time_ms = PAI_STEP_MS; time_ms <= 8000; time_ms += PAI_STEP_MS)
    for (int cpu = 0; cpu < 4; cpu++)
      write_pai_slice (builder, random, event, time_ms, cpu);
  return save (builder, folder, "s390-pai.data", error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 2)
    {
      g_printerr ("Usage: make-s390-examples FOLDER\n");
      return 2;
    }
  if (write_counter_sets (argv[1], &error) && write_pai (argv[1], &error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
