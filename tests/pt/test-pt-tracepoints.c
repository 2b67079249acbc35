/* power:cpu_frequency and power:cpu_idle, in hand-built recordings. */

#include "config.h"

#include "app/power/pc-residency.h"
#include "pc-pt-test.h"

#define FREQUENCY 0
#define IDLE 1
#define IDLE_EXIT 0xffffffff

/* With a common field more than usual, as real-time kernels have. */
#define FIELDS                                                                                     \
  "format:\n"                                                                                      \
  "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n"                           \
  "\tfield:int common_pid;\toffset:4;\tsize:4;\tsigned:1;\n"                                       \
  "\tfield:unsigned char common_preempt_lazy_count;\toffset:8;\tsize:1;\tsigned:0;\n\n"            \
  "\tfield:u32 state;\toffset:12;\tsize:4;\tsigned:0;\n"                                           \
  "\tfield:u32 cpu_id;\toffset:16;\tsize:4;\tsigned:0;\n\n"                                        \
  "print fmt: \"state=%lu cpu_id=%lu\", (unsigned long)REC->state, (unsigned long)REC->cpu_id\n"

typedef struct
{
  PcBuilder *builder;
  gboolean big_endian;
} Recording;

static Recording
start_recording (PcBuildFlags flags, const char *idle_fields)
{
  Recording self = { pc_builder_new (flags, 2), (flags & PC_BUILD_BIG_ENDIAN) != 0 };
  PcAttr attr = { PC_TYPE_TRACEPOINT, .config = 400, .sample_period = 1,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_RAW };
  g_autofree char *idle_format = g_strconcat ("name: cpu_idle\nID: 401\n", idle_fields, NULL);

  pc_builder_add_tracepoint (self.builder, "power", "name: cpu_frequency\nID: 400\n" FIELDS);
  pc_builder_add_tracepoint (self.builder, "power", idle_format);
  pc_builder_add_event (self.builder, "power:cpu_frequency", &attr);
  attr.config++;
  pc_builder_add_event (self.builder, "power:cpu_idle", &attr);
  return self;
}

/* CPU 0 reports for all. */
static void
add_sample (Recording *self, guint event, int time_us, guint32 cpu_id, guint32 state)
{
  guint32 raw[5] = { [3] = state, [4] = cpu_id };

  for (guint i = 3; i < 5; i++)
    raw[i] = self->big_endian ? GUINT32_TO_BE (raw[i]) : GUINT32_TO_LE (raw[i]);
  pc_builder_sample (self->builder, (PcOrigin){ event, PT_AT (time_us) },
                     &(PcSampleFields){ 1, .raw = raw, .raw_size = sizeof raw });
}

static PcSession *
load (Recording *self)
{
  g_autoptr (PcBuilder) builder = self->builder;

  return pc_test_load_built (builder);
}

static void
test_tracks (gconstpointer flags)
{
  Recording recording = start_recording (GPOINTER_TO_UINT (flags), FIELDS);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcResidency) residency = NULL;

  add_sample (&recording, FREQUENCY, 0, 1, 1200000);
  add_sample (&recording, IDLE, 10, 1, 0);
  add_sample (&recording, IDLE, 30, 1, IDLE_EXIT);
  add_sample (&recording, FREQUENCY, 20, 1, 2400500);
  add_sample (&recording, IDLE, 40, 0, 2);
  add_sample (&recording, IDLE, 100, 0, IDLE_EXIT);
  session = load (&recording);

  pt_assert_lane (session, "kernel/frequency", 0, "1200@0 -@10 2400.5@30 -@100");
  pt_assert_lane (session, "kernel/idle", 0, "state2@40 running@100 -@100");
  pt_assert_lane (session, "kernel/idle", 1, "state0@10 running@30 -@100");
  g_assert_cmpuint (pc_test_summarize (session, "event/power:cpu_idle").sum, ==, 4);

  residency = pc_residency_new (pc_session_find_track (session, "kernel/idle"),
                                pc_session_find_track (session, "kernel/frequency"),
                                (PcRange){ PT_AT (0), PT_AT (100) }, NULL);
  g_assert_false (residency->has_sleep_details);
  g_assert_cmpuint (pc_residency_get_row (residency, 1)->clocked_ns, ==, 0);
  g_assert_cmpuint (pc_residency_get_row (residency, 1)->stays[3].permille, ==, 600);
  g_assert_cmpfloat_with_epsilon (pc_residency_get_row (residency, 2)->mean_mhz,
                                  (1200 + 7 * 2400.5) / 8, 1e-6);
}

static void
test_lost_records (void)
{
  Recording recording = start_recording (0, FIELDS);
  g_autoptr (PcSession) session = NULL;

  add_sample (&recording, IDLE, 0, 0, IDLE_EXIT);
  add_sample (&recording, IDLE, 10, 0, 1);
  pc_builder_begin (recording.builder, PC_RECORD_LOST, 0);
  pc_builder_u64 (recording.builder, pc_builder_get_id (recording.builder, IDLE, 0));
  pc_builder_u64 (recording.builder, 5);
  pc_builder_end (recording.builder, &(PcOrigin){ IDLE, PT_AT (50) });
  add_sample (&recording, IDLE, 60, 0, 0);
  add_sample (&recording, IDLE, 70, 0, IDLE_EXIT);
  session = load (&recording);
  pt_assert_lane (session, "kernel/idle", 0,
                  "running@0 state1@10 -@10 state0@60 running@70 -@70 [10,60]");
}

/* More frequencies than bars. */
static void
test_wide_histogram (void)
{
  Recording recording = start_recording (0, FIELDS);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcResidency) residency = NULL;

  for (int i = 0; i <= 200; i++)
    add_sample (&recording, FREQUENCY, i, 0, 1000000 + 10000 * i);
  session = load (&recording);
  residency = pc_residency_new (NULL, pc_session_find_track (session, "kernel/frequency"),
                                pc_session_get_range (session), NULL);
  g_assert_cmpfloat (residency->bin_width_mhz, ==, 50);
  g_assert_cmpuint (residency->n_bins, ==, 40);
  for (guint i = 0; i < residency->n_bins; i++)
    g_assert_cmpuint (pc_residency_get_row (residency, 0)->bin_ns[i], ==, 5000);
}

static void
test_impossible_values (void)
{
  Recording recording = start_recording (0, FIELDS);
  g_autoptr (PcSession) session = NULL;

  add_sample (&recording, IDLE, 0, 0, 0);
  add_sample (&recording, IDLE, 10, 0, 5000);
  add_sample (&recording, IDLE, 20, 1 << 30, 0);
  session = load (&recording);
  pt_assert_lane (session, "kernel/idle", 0, "state0@0 -@10 -@20");
  g_assert_nonnull (strstr (pc_test_find_problem (session, "damaged"), "2 samples"));
}

/* A damaged format gives the track, or says why not. */
static void
test_damaged_formats (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      char fields[] = FIELDS;
      g_autoptr (PcSession) session = NULL;
      Recording recording;

      for (guint i = 0; i < 3; i++)
        {
          guint at = g_rand_int_range (random, 0, sizeof fields - 1);

          fields[at] = g_rand_int_range (random, 1, seed % 2 ? 128 : 256);
        }
      recording = start_recording (0, fields);
      add_sample (&recording, IDLE, 0, 0, 0);
      session = load (&recording);
      g_assert_true (pc_session_find_track (session, "kernel/idle") != NULL
                     || pc_test_find_problem (session, "damaged") != NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/pt/tracepoints/little-endian", GUINT_TO_POINTER (0), test_tracks);
  g_test_add_data_func ("/pt/tracepoints/big-endian", GUINT_TO_POINTER (PC_BUILD_BIG_ENDIAN),
                        test_tracks);
  g_test_add_data_func ("/pt/tracepoints/pipe", GUINT_TO_POINTER (PC_BUILD_PIPE), test_tracks);
  g_test_add_func ("/pt/tracepoints/lost-records", test_lost_records);
  g_test_add_func ("/pt/tracepoints/wide-histogram", test_wide_histogram);
  g_test_add_func ("/pt/tracepoints/impossible-values", test_impossible_values);
  g_test_add_func ("/pt/tracepoints/damaged-formats", test_damaged_formats);
  return g_test_run ();
}
