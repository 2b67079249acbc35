/* Each source of counter values has its own meaning. */

#include "config.h"

#include <math.h>

#include "support/pc-test.h"

#define MS G_GINT64_CONSTANT (1000000)
#define TIMES (PC_READ_ENABLED | PC_READ_RUNNING)

static PcBuilder *
new_builder (gconstpointer order)
{
  return pc_builder_new (GPOINTER_TO_UINT (order), 2);
}

static const PcTrackInfo *
info_of (PcSession *session, const char *id)
{
  return pc_track_get_info (pc_session_find_track (session, id));
}

static void
test_periods (gconstpointer order)
{
  guint64 no_period = PC_BUILD_USUAL_FIELDS & ~PC_SAMPLE_PERIOD;
  g_autoptr (PcBuilder) builder = new_builder (order);
  g_autoptr (PcSession) session = NULL;
  const PcAttr attrs[] = {
    { .sample_period = 100, .sample_type = PC_BUILD_USUAL_FIELDS },
    { .sample_period = 100, .sample_type = no_period },
    { .sample_period = 4000, .sample_type = no_period, .flags = PC_ATTR_FREQ },
    { .sample_period = 100, .sample_type = no_period & ~PC_SAMPLE_TIME },
  };

  for (guint event = 0; event < G_N_ELEMENTS (attrs); event++)
    {
      pc_builder_add_event (builder, "cycles", &attrs[event]);
      for (gint32 i = 1; i <= 3; i++)
        pc_builder_sample (builder, (PcOrigin){ event, i * MS, i % 2 }, &(PcSampleFields){ i });
    }
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 1 + 2 + 3);
  g_assert_cmpuint (pc_test_summarize (session, "event/cycles#2").sum, ==, 300);
  g_assert_cmpuint (pc_test_summarize (session, "event/cycles#3").sum, ==, 3);
  g_assert_true (info_of (session, "event/cycles#3")->counts_samples);
  g_assert_cmpuint (pc_test_summarize (session, "event/cycles#4").sum, ==, 300);
  g_assert_true (isnan (pc_test_summarize (session, "event/cycles#4").rate));
  g_assert_cmpint (pc_session_get_range (session).start_ns, ==, MS);
}

static void
test_lone_sample (void)
{
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles",
                        &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  pc_builder_sample (builder, (PcOrigin){ 0, MS }, &(PcSampleFields){ 7 });
  session = pc_test_load_built (builder);

  g_assert_cmpfloat (pc_test_summarize (session, "event/cycles").total, ==, 7);
  g_assert_true (isnan (pc_test_summarize (session, "event/cycles").rate));
}

static PcBuilder *
start_group (gconstpointer order, guint64 read_format, guint64 flags)
{
  PcBuilder *builder = new_builder (order);
  PcAttr attr = { .sample_period = 1000,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_READ,
                  .read_format = PC_READ_GROUP | read_format,
                  .flags = flags };

  pc_builder_add_event (builder, "cycles", &attr);
  attr.config = 1;
  attr.sample_period = 0;
  pc_builder_add_event (builder, "instructions", &attr);
  pc_builder_add_group (builder, 0, 2);
  return builder;
}

/* The member always counts twice as much as the leader. */
static void
add_read (PcBuilder *builder, gint64 time_ms, gint32 cpu, gint32 tid, guint64 value,
          guint64 running_ms)
{
  guint64 reads[] = { value, 2 * value };

  pc_builder_sample (builder, (PcOrigin){ 0, time_ms * MS, cpu, 10, tid },
                     &(PcSampleFields){ 1000, reads, 2, time_ms * MS, running_ms * MS });
}

static void
assert_group_totals (PcBuilder *builder, guint64 leader)
{
  g_autoptr (PcSession) session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_event_total (session, 0).total, ==, leader);
  g_assert_cmpuint (pc_test_event_total (session, 1).total, ==, 2 * leader);
  g_assert_cmpuint (pc_test_event_total (session, 1).n_samples, ==, 0);
  g_assert_cmpfloat (pc_test_summarize (session, "metric/ipc").value, ==, 2);
}

static void
test_reads_by_id (gconstpointer order)
{
  static const guint64 formats[] = { PC_READ_ID, PC_READ_ID | PC_READ_LOST, 0 };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (PcBuilder) builder = start_group (order, formats[i], 0);

      add_read (builder, 3, 0, 11, 30, 0);
      add_read (builder, 1, 0, 10, 10, 0);
      add_read (builder, 2, 1, 10, 500, 0);
      add_read (builder, 4, 1, 11, 700, 0);
      assert_group_totals (builder, 30 + 700);
    }
}

static void
test_reads_inherited (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = start_group (order, PC_READ_ID, PC_ATTR_INHERIT);

  add_read (builder, 1, 0, 10, 100, 0);
  add_read (builder, 2, 0, 11, 400, 0);
  add_read (builder, 3, 0, 10, 500, 0);
  add_read (builder, 4, 0, 11, 7, 0); /* a new thread with an old tid */
  assert_group_totals (builder, 500 + 400 + 7);
}

/* As from "perf record -a -e cycles:S", whose thread map holds only "any thread". */
static void
test_reads_system_wide (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = start_group (order, PC_READ_ID, PC_ATTR_INHERIT);

  pc_builder_begin (builder, PC_RECORD_THREAD_MAP, 0);
  pc_builder_u64 (builder, 1);
  pc_builder_u64 (builder, G_MAXUINT64);
  pc_builder_bytes (builder, (char[16]){ 0 }, 16);
  pc_builder_end (builder, NULL);
  add_read (builder, 1, 0, 10, 100, 0);
  add_read (builder, 2, 0, 11, 400, 0);
  add_read (builder, 3, 0, 10, 500, 0);
  assert_group_totals (builder, 500);
}

static void
test_reads_overwritten (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = start_group (order, PC_READ_ID, PC_ATTR_WRITE_BACKWARD);

  add_read (builder, 3, 0, 10, 9300, 0);
  add_read (builder, 2, 0, 10, 9100, 0);
  add_read (builder, 1, 0, 10, 9000, 0);
  assert_group_totals (builder, 300);
}

static void
test_reads_switched (void)
{
  static const char *const lines[] = { "perf record -- backup --switch-output",
                                       "perf record --switch-output=1s -- backup" };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (PcBuilder) builder = start_group (NULL, PC_READ_ID, 0);

      pc_builder_set_command_line (builder, lines[i]);
      add_read (builder, 1, 0, 10, 9000, 0);
      add_read (builder, 2, 0, 10, 9100, 0);
      assert_group_totals (builder, i == 0 ? 9100 : 100);
    }
}

static void
test_reads_multiplexed (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = start_group (order, PC_READ_ID | TIMES, 0);
  g_autoptr (PcSession) session = NULL;

  add_read (builder, 10, 0, 10, 100, 10);
  add_read (builder, 20, 0, 10, 200, 15);
  add_read (builder, 30, 0, 10, 200, 15);
  add_read (builder, 40, 0, 10, 300, 25);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 100 + 200 + 100);
  g_assert_false (pc_test_summarize_range (session, "event/cycles", 21 * MS, 30 * MS).known);
}

static void
test_reads_of_one_task (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = start_group (order, PC_READ_ID | TIMES, PC_ATTR_ENABLE_ON_EXEC);

  add_read (builder, 10, 0, 10, 100, 10);
  add_read (builder, 20, 1, 10, 100, 10);
  assert_group_totals (builder, 200);
}

static void
add_stat (PcBuilder *builder, guint event, gint32 cpu, guint64 value, guint64 enabled_ms,
          guint64 running_ms)
{
  pc_builder_begin (builder, PC_RECORD_STAT, 0);
  pc_builder_u64 (builder, pc_builder_get_id (builder, event, cpu));
  pc_builder_u32 (builder, cpu);
  pc_builder_u32 (builder, 0);
  pc_builder_u64 (builder, value);
  pc_builder_u64 (builder, enabled_ms * MS);
  pc_builder_u64 (builder, running_ms * MS);
  pc_builder_end (builder, NULL);
}

static void
add_round (PcBuilder *builder, gint64 time_ms)
{
  pc_builder_begin (builder, PC_RECORD_STAT_ROUND, 0);
  pc_builder_u64 (builder, 0);
  pc_builder_u64 (builder, time_ms * MS);
  pc_builder_end (builder, NULL);
}

static void
add_unit (PcBuilder *builder, guint event, const char unit[8], double scale)
{
  guint64 bits;

  memcpy (&bits, &scale, sizeof bits);
  for (guint kind = 0; kind < 2; kind++)
    {
      pc_builder_begin (builder, PC_RECORD_EVENT_UPDATE, 0);
      pc_builder_u64 (builder, kind);
      pc_builder_u64 (builder, pc_builder_get_id (builder, event, 0));
      if (kind == 0)
        pc_builder_bytes (builder, unit, 8);
      else
        pc_builder_u64 (builder, bits);
      pc_builder_end (builder, NULL);
    }
}

static void
test_stat (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = new_builder (order);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  pc_builder_add_event (builder, "power/energy-pkg/", &(PcAttr){ .type = 9 });
  pc_builder_add_event (builder, "unsupported", &(PcAttr){ .config = 7 });
  add_unit (builder, 1, "Joules\0", 0.25);
  add_stat (builder, 0, 0, 1000, 100, 100);
  add_stat (builder, 0, 1, 50, 100, 25);
  add_stat (builder, 1, 0, 40, 100, 100);
  add_stat (builder, 2, 0, 0, 0, 0);
  add_round (builder, 100);
  add_stat (builder, 0, 0, 1300, 150, 150);
  add_stat (builder, 0, 1, 50, 150, 25);
  add_stat (builder, 1, 0, 60, 150, 150);
  add_round (builder, 150);
  add_stat (builder, 0, 0, 9999, 151, 151);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_event_total (session, 0).total, ==, 1300 + 4 * 50);
  g_assert_cmpuint (pc_test_summarize_range (session, "event/cycles", 0, 50 * MS).sum, ==, 600);
  g_assert_cmpfloat (
      pc_test_summarize_range (session, "event/cycles", 100 * MS, 150 * MS).gap_share, ==, 0.5);
  g_assert_cmpuint (pc_test_event_total (session, 1).total, ==, 60);
  g_assert_cmpfloat (pc_test_summarize (session, "event/power/energy-pkg/").total, ==, 15);
  g_assert_cmpstr (info_of (session, "event/power/energy-pkg/")->unit, ==, "Joules");
  g_assert_false (pc_test_event_total (session, 2).has_total);
  g_assert_false (pc_test_summarize (session, "event/unsupported").known);
}

static PcSession *
select_cpu (PcSession *session, const char *cpu)
{
  g_autoptr (PcFilter) all = pc_filter_new ();
  g_autoptr (PcFilter) filter = pc_filter_with (all, PC_FILTER_CPU, cpu, NULL);

  return pc_session_with_filter (session, filter, NULL);
}

static void
test_stat_unsupported_on_cpu (void)
{
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcSession) selected = NULL;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  add_stat (builder, 0, 0, 0, 0, 0);
  add_round (builder, 100);
  session = pc_test_load_built (builder);
  selected = select_cpu (session, "0");

  g_assert_false (pc_test_summarize (selected, "event/cycles").known);
}

/* --time includes both ends, and so does the session's range. */
static void
test_stat_uncounted_round (void)
{
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcSession) selected = NULL;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  for (guint64 round = 1; round <= 3; round++)
    {
      add_stat (builder, 0, 0, round < 3 ? 10 : 20, 100 * round, round < 3 ? 100 : 200);
      add_stat (builder, 0, 1, 0, 100 * round, 0);
      add_round (builder, 100 * round);
    }
  session = pc_test_load_built (builder);
  selected = select_cpu (session, "1");

  g_assert_false (pc_test_summarize (selected, "event/cycles").known);
  g_assert_false (pc_test_summarize_range (session, "event/cycles", 100 * MS, 200 * MS + 1).known);
  g_assert_true (pc_test_summarize_range (session, "event/cycles", 100 * MS, 201 * MS).known);
}

/* Of five rounds, the second has a damaged time and the third is lost. CPU 1's readings stop. */
static void
test_stat_damaged (void)
{
  static const gint64 times_ms[] = { 100, 500000, -1, 400, 500 };
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  add_stat (builder, 0, 1, 7, 100, 100);
  for (guint64 i = 1; i <= G_N_ELEMENTS (times_ms); i++)
    {
      add_stat (builder, 0, 0, 1000 * i, 100 * i, 100 * i);
      if (times_ms[i - 1] > 0)
        add_round (builder, times_ms[i - 1]);
    }
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_event_total (session, 0).total, ==, 5007);
  g_assert_cmpint (pc_session_get_range (session).end_ns, ==, 500 * MS + 1);
  for (gint64 start_ns = 100 * MS; start_ns < 500 * MS; start_ns += 100 * MS)
    {
      PcSummary round =
          pc_test_summarize_range (session, "event/cycles", start_ns, start_ns + 100 * MS);

      g_assert_cmpuint (round.sum, ==, 1000);
      g_assert_cmpfloat (round.gap_share, ==, 0.5);
    }
  g_assert_nonnull (pc_test_find_problem (session, "timestamp"));
}

static void
test_stat_processes (void)
{
  static const gint32 tids[] = { 10, 12, 20, 21 };
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;
  GArray *tasks;

  pc_builder_set_command_line (builder, "perf stat record -p 10,20");
  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  pc_builder_begin (builder, PC_RECORD_THREAD_MAP, 0);
  pc_builder_u64 (builder, G_N_ELEMENTS (tids));
  for (guint i = 0; i < G_N_ELEMENTS (tids); i++)
    {
      pc_builder_u64 (builder, tids[i]);
      pc_builder_bytes (builder, (char[16]){ 0 }, 16);
    }
  pc_builder_end (builder, NULL);
  session = pc_test_load_built (builder);

  tasks = pc_session_get_dataset (session)->tasks;
  for (guint i = 0; i < G_N_ELEMENTS (tids); i++)
    g_assert_cmpint (g_array_index (tasks, PcTask, i + 1).pid, ==, tids[i] / 10 * 10);
}

static void
test_hybrid (gconstpointer order)
{
  static const guint64 periods[] = { 100, 300, 100, 50 };
  g_autoptr (PcBuilder) builder = new_builder (order);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_pmu (builder, 4, "cpu_core");
  pc_builder_add_pmu (builder, 10, "cpu_atom");
  for (guint event = 0; event < 4; event++)
    {
      guint64 pmu = event < 2 ? 4 : 10;

      pc_builder_add_event (builder, NULL,
                            &(PcAttr){ .config = pmu << 32 | event % 2,
                                       .sample_period = 1,
                                       .sample_type = PC_BUILD_USUAL_FIELDS });
      pc_builder_sample (builder, (PcOrigin){ event, MS, (gint32) event / 2 },
                         &(PcSampleFields){ periods[event] });
    }
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_summarize (session, "event/cpu_atom/instructions/").sum, ==, 50);
  g_assert_cmpfloat (pc_test_summarize (session, "metric/cpu_core/ipc").value, ==, 3);
  g_assert_cmpfloat (pc_test_summarize (session, "metric/cpu_atom/ipc").value, ==, 0.5);
}

static void
test_roles (void)
{
  static const struct
  {
    const char *name;
    guint32 type;
    guint64 config;
    const char *role;
  } cases[] = {
    { "renamed", PC_TYPE_HARDWARE, 5, "branch_misses" },
    { "r412e", PC_TYPE_RAW, 0x412e, "cache_misses" },
    { "skl::INST_RETIRED:ANY_P:u=1", PC_TYPE_RAW, 1, "instructions" },
    { "cpu/cpu_clk_unhalted.thread,period=1000/u", PC_TYPE_RAW, 1, "cycles" },
    { "skl::INST_RETIRED:ANY_P:c=1:i", PC_TYPE_RAW, 0x18000c0, NULL },
    { "uncore_imc/cycles/", 14, 0x3c, NULL },
    { "ref-cycles", PC_TYPE_HARDWARE, 9, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PcBuilder) builder = new_builder (NULL);
      g_autofree char *id = g_strconcat ("event/", cases[i].name, NULL);
      g_autoptr (PcSession) session = NULL;

      pc_builder_set_machine (builder, "simulated", "x86_64", NULL, "GenuineIntel,6,85,4");
      pc_builder_add_pmu (builder, 14, "uncore_imc");
      pc_builder_add_event (
          builder, cases[i].name,
          &(PcAttr){ cases[i].type, .config = cases[i].config, .sample_period = 1 });
      session = pc_test_load_built (builder);
      g_assert_cmpstr (info_of (session, id)->role, ==, cases[i].role);
    }
}

static void
test_overflowing_total (void)
{
  g_autoptr (PcBuilder) builder = new_builder (NULL);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles",
                        &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  for (gint32 cpu = 0; cpu < 2; cpu++)
    pc_builder_sample (builder, (PcOrigin){ 0, MS, cpu }, &(PcSampleFields){ G_MAXUINT64 - 5 });
  session = pc_test_load_built (builder);

  g_assert_false (pc_test_event_total (session, 0).has_total);
  g_assert_false (pc_test_summarize (session, "event/cycles").known);
  g_assert_nonnull (pc_test_find_problem (session, "damaged"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  pc_test_add_both_orders ("/counters/periods", test_periods);
  g_test_add_func ("/counters/lone-sample", test_lone_sample);
  pc_test_add_both_orders ("/counters/reads/by-id", test_reads_by_id);
  pc_test_add_both_orders ("/counters/reads/inherited", test_reads_inherited);
  pc_test_add_both_orders ("/counters/reads/system-wide", test_reads_system_wide);
  pc_test_add_both_orders ("/counters/reads/overwritten", test_reads_overwritten);
  g_test_add_func ("/counters/reads/switched", test_reads_switched);
  pc_test_add_both_orders ("/counters/reads/multiplexed", test_reads_multiplexed);
  pc_test_add_both_orders ("/counters/reads/of-one-task", test_reads_of_one_task);
  pc_test_add_both_orders ("/counters/stat", test_stat);
  g_test_add_func ("/counters/stat-unsupported-on-cpu", test_stat_unsupported_on_cpu);
  g_test_add_func ("/counters/stat-uncounted-round", test_stat_uncounted_round);
  g_test_add_func ("/counters/stat-damaged", test_stat_damaged);
  g_test_add_func ("/counters/stat-processes", test_stat_processes);
  pc_test_add_both_orders ("/counters/hybrid", test_hybrid);
  g_test_add_func ("/counters/roles", test_roles);
  g_test_add_func ("/counters/overflowing-total", test_overflowing_total);
  return g_test_run ();
}
