/* Small files whose counts multiply must not take time or memory by the product. */

#include "config.h"

#include <sys/resource.h>

#include "format/pc-error.h"
#include "format/pc-preamble.h"
#include "support/pc-test.h"

#define START_NS G_GINT64_CONSTANT (1000000000000)
#define N_LOSSES 4000

static const PcAttr sampled = { .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS };

/* With the first id of its event, so that a file can name any CPU without listing ids for all. */
static void
add_sample (PcBuilder *builder, guint event, gint64 time_ns, gint32 cpu)
{
  pc_builder_begin (builder, PC_RECORD_SAMPLE, 0);
  pc_builder_u64 (builder, pc_builder_get_id (builder, event, 0));
  pc_builder_u64 (builder, 0);
  pc_builder_u64 (builder, 0);
  pc_builder_u64 (builder, time_ns);
  pc_builder_u32 (builder, cpu);
  pc_builder_u32 (builder, 0);
  pc_builder_u64 (builder, 5);
  pc_builder_end (builder, NULL);
}

/* Of this process, in MiB. */
static glong
get_peak_memory (void)
{
  struct rusage usage;

  g_assert_no_errno (getrusage (RUSAGE_SELF, &usage));
  return usage.ru_maxrss / 1024;
}

static void
test_events_by_cpus (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (PcSession) session = NULL;
  glong before = get_peak_memory ();

  for (guint event = 0; event < 1000; event++)
    pc_builder_add_event (builder, "cycles", &sampled);
  for (guint event = 0; event < 1000; event++)
    add_sample (builder, event, START_NS, PC_MAX_CPUS - 1);
  session = pc_test_load_built (builder);

  g_assert_cmpint (pc_track_get_lane_cpu (pc_session_find_track (session, "event/cycles#1000"), 0),
                   ==, PC_MAX_CPUS - 1);
  g_assert_cmpint (get_peak_memory () - before, <, 200);
}

static void
add_losses (PcBuilder *builder, gint32 cpu)
{
  for (gint64 i = 1; i <= N_LOSSES; i++)
    {
      add_sample (builder, 0, START_NS + 100 * i, cpu);
      pc_builder_begin (builder, PC_RECORD_LOST_SAMPLES, 0);
      pc_builder_u64 (builder, 1);
      pc_builder_end (builder, &(PcOrigin){ 0, START_NS + 100 * i + 50, cpu });
    }
}

static const PcGaps *
get_gaps (PcSession *session, const char *id, guint lane)
{
  return pc_series_get_gaps (pc_track_get_series (pc_session_find_track (session, id), lane));
}

static void
test_events_by_losses (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (PcSession) session = NULL;

  for (guint event = 0; event < 1000; event++)
    pc_builder_add_event (builder, "cycles", &sampled);
  for (guint event = 0; event < 1000; event++)
    add_sample (builder, event, START_NS, 0);
  add_losses (builder, 0);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_gaps_get_length (get_gaps (session, "event/cycles", 0)), ==, N_LOSSES);
  g_assert_true (get_gaps (session, "event/cycles", 0)
                 == get_gaps (session, "event/cycles#1000", 0));
}

static void
test_cpus_by_losses (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (PcSession) session = NULL;
  const PcGaps *last;

  pc_builder_add_event (builder, "cycles", &sampled);
  for (gint32 cpu = 0; cpu < 1000; cpu++)
    add_sample (builder, 0, START_NS, cpu);
  add_losses (builder, -1);
  session = pc_test_load_built (builder);

  last = get_gaps (session, "event/cycles", 1000);
  g_assert_cmpuint (pc_gaps_get_length (get_gaps (session, "event/cycles", 1)), ==, N_LOSSES);
  g_assert_cmpuint (pc_gaps_get_length (last), ==, 1);
  g_assert_cmpint (pc_gaps_get (last, 0, NULL).start_ns, ==, START_NS + 101);
  g_assert_cmpint (pc_gaps_get (last, 0, NULL).end_ns, ==, START_NS + 100 * N_LOSSES + 50);
}

static void
test_members_by_throttles (void)
{
  PcAttr attr = { .sample_period = 1,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_READ,
                  .read_format = PC_READ_GROUP | PC_READ_ID };
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "leader", &attr);
  pc_builder_add_event (builder, "member", &attr);
  pc_builder_add_group (builder, 0, 2);
  pc_builder_sample (builder, (PcOrigin){ 0, START_NS },
                     &(PcSampleFields){ 1, (guint64[]){ 1, 1 }, 2 });
  for (gint64 i = 0; i < 200; i++)
    {
      pc_builder_begin (builder, i % 2 == 0 ? PC_RECORD_THROTTLE : PC_RECORD_UNTHROTTLE, 0);
      pc_builder_u64 (builder, START_NS + 100 * i);
      pc_builder_u64 (builder, pc_builder_get_id (builder, 0, 0));
      pc_builder_u64 (builder, 1);
      pc_builder_end (builder, &(PcOrigin){ 0, START_NS + 100 * i });
    }
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_gaps_get_length (get_gaps (session, "event/leader", 0)), ==, 100);
  g_assert_cmpuint (pc_gaps_get_length (get_gaps (session, "event/member", 0)), >, 0);
  g_assert_cmpuint (pc_gaps_get_length (get_gaps (session, "event/member", 0)), <, 10);
}

static void
test_repeated_description (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (PC_BUILD_PIPE, 1);
  g_autoptr (PcSession) session = NULL;
  const PcHeader *header;

  pc_builder_add_event (builder, "cycles", &sampled);
  for (guint8 i = 0; i < 10; i++)
    {
      pc_builder_begin (builder, PC_RECORD_FEATURE, 0);
      pc_builder_u64 (builder, PC_FEATURE_PMUS);
      pc_builder_u32 (builder, 1);
      pc_builder_u32 (builder, 10 + i);
      pc_builder_u32 (builder, 4);
      pc_builder_bytes (builder, "pmu", 4);
      pc_builder_end (builder, NULL);

      /* The range from CPU 0 to CPU i. */
      pc_builder_begin (builder, PC_RECORD_CPU_MAP, 0);
      pc_builder_bytes (builder, (guint8[]){ 2, 0, 0, 0, 0, 0, i, 0 }, 8);
      pc_builder_end (builder, NULL);
    }
  session = pc_test_load_built (builder);

  header = pc_session_get_dataset (session)->header;
  g_assert_cmpuint (header->pmus->len, ==, 1);
  g_assert_cmpuint (header->cpus->len, ==, 1);
}

static void
test_s390_cpus (void)
{
  static const guint8 list[] = { 0, 7, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0 };
  g_autoptr (PcBuilder) builder = pc_builder_new (PC_BUILD_BIG_ENDIAN, 2000);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "CRYPTO_ALL",
                        &(PcAttr){ .type = PC_TYPE_RAW,
                                   .config = 0x1000,
                                   .sample_period = 1,
                                   .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_RAW });
  for (gint32 cpu = 1000; cpu < 2000; cpu++)
    pc_builder_sample (builder, (PcOrigin){ 0, START_NS, cpu },
                       &(PcSampleFields){ .raw = list, .raw_size = sizeof list });
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_summarize (session, "pai/km_aes_128").sum, ==, 3000);
  g_assert_cmpuint (pc_track_get_n_lanes (pc_session_find_track (session, "pai/km_aes_128")), ==,
                    24 + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/events-by-cpus", test_events_by_cpus);
  g_test_add_func ("/growth/events-by-losses", test_events_by_losses);
  g_test_add_func ("/growth/cpus-by-losses", test_cpus_by_losses);
  g_test_add_func ("/growth/members-by-throttles", test_members_by_throttles);
  g_test_add_func ("/growth/repeated-description", test_repeated_description);
  g_test_add_func ("/growth/s390-cpus", test_s390_cpus);
  return g_test_run ();
}
