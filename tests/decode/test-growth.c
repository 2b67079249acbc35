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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/events-by-cpus", test_events_by_cpus);
  return g_test_run ();
}
