/* Hand-built recordings in, tracks and events out. */

#include "config.h"

#include "decode/pt/pc-pt-event.h"
#include "export/dump/pc-pt-dump.h"
#include "model/pc-loader.h"
#include "pc-pt-test.h"

static const PcOrigin saved = { 0, PT_AT (1000), 0, 70, 70 };

static PcBuilder *
start_recording (guint64 config, PtMode mode)
{
  PcBuilder *builder = pt_recording_new (0, 2, config);

  pt_recording_start (builder, mode);
  return builder;
}

static PcSession *
load_trace (guint64 config, GByteArray *trace)
{
  g_autoptr (PcBuilder) builder = start_recording (config, 0);

  pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0, (PcOrigin){ 0, PT_AT (0) }, 70,
                                70);
  pt_recording_add_trace (builder, saved, 0, trace->data, trace->len);
  return pc_test_load_built (builder);
}

static const PcHint *
find_hint (PcSession *session, const char *topic)
{
  GPtrArray *hints = pc_session_get_dataset (session)->hints;

  for (guint i = 0; i < hints->len; i++)
    if (strcmp (((PcHint *) hints->pdata[i])->topic, topic) == 0)
      return hints->pdata[i];
  return NULL;
}

/* "PAYLOAD:TID …" */
static void
assert_ptwrites (PcSession *session, const char *expected)
{
  PcEventTable *table = pc_session_find_table (session, PC_PT_TABLE_ID);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < pc_event_table_get_length (table); i++)
    {
      PcEventRow row;

      pc_event_table_get_row (table, i, &row);
      if (pc_pt_event_from_row (&row).kind == PC_PT_PTWRITE)
        g_string_append_printf (
            text, "%u:%d ", (guint) row.numbers[0],
            g_array_index (pc_session_get_dataset (session)->tasks, PcTask, row.task).tid);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

/* A PSB+ and a PTWRITE of that number, every 10 µs. Returns where each begins. */
static GByteArray *
write_numbered_trace (guint n_pieces, guint *starts)
{
  GByteArray *trace = g_byte_array_new ();

  for (guint i = 0; i <= n_pieces; i++)
    {
      starts[i] = trace->len;
      if (i == n_pieces)
        break;
      pt_synchronize (trace, PT_AT (10 * i), 20);
      pt_time (trace, PT_AT (10 * i + 5));
      pt_ptwrite (trace, i, 4, FALSE);
    }
  return trace;
}

static void
test_sleeps (void)
{
  g_autoptr (PcSession) session = pt_test_load_sleepers ();
  PcTrack *states = pc_session_find_track (session, "pt/cstate");
  g_autoptr (GString) hover = g_string_new (NULL);

  pt_assert_lane (session, "pt/cstate", 0, "C0@0 C1@10 C6@15 C0@40 C6@60 C0@70 -@100");
  pt_assert_lane (session, "pt/cstate", 1, "C0@20 C1E@30 C0@80 -@100");
  pt_assert_lane (session, "pt/frequency", 0, "2000@0 -@10 1000@40 3000@50 -@60 3000@70 -@100");
  pt_assert_lane (session, "pt/ptwrite", 1, "0x6f6c6c6548@20");
  g_assert_cmpfloat (pc_track_get_info (pc_session_find_track (session, "pt/frequency"))->reference,
                     ==, 2000);
  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
  g_assert_null (pc_session_find_track (session, "pt/errors"));

  pc_track_get_info (states)->describe (
      pc_series_get_point (pc_track_get_series (states, 0), 1).value, hover);
  g_assert_cmpstr (hover->str, ==,
                   "Requested: C10 (marketed; architectural C7, raw 0x60)\n"
                   "Granted: C1 (marketed; architectural C1, raw 0x00)\n"
                   "Core reached: C6 (marketed; architectural C3, raw 2)\n"
                   "Woken by: interrupt (raw 0x1)");
}

static void
test_unpaired_packets (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;

  pt_synchronize (trace, PT_AT (0), 20);
  pt_time (trace, PT_AT (10));
  pt_pwrx (trace, 2, 2, 1); /* so it was not running before */
  pt_time (trace, PT_AT (20));
  pt_pwre (trace, 0x20, FALSE);
  pt_time (trace, PT_AT (30));
  pt_ptwrite (trace, 1, 4, FALSE); /* so it woke at some time */
  pt_time (trace, PT_AT (40));
  pt_pwre (trace, 0x90, FALSE);
  pt_time (trace, PT_AT (50));
  session = load_trace (PT_CONFIG_POWER, trace);
  pt_assert_lane (session, "pt/cstate", 0, "-@0 C0@10 -@20 C0@30 arch-C10@40 -@50");
  pt_assert_lane (session, "pt/frequency", 0, "-@0 2000@10 -@20 2000@30 -@40");
}

static void
test_overflow (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;

  pt_synchronize (trace, PT_AT (0), 20);
  pt_run (trace, PT_AT (0), PT_AT (10), 3);
  pt_overflow (trace);
  pt_run (trace, PT_AT (20) - 1, PT_AT (30), 3);
  pt_synchronize (trace, PT_AT (30), 20);
  pt_run (trace, PT_AT (30), PT_AT (40), 3);
  session = load_trace (PT_CONFIG_POWER | PT_CONFIG_MTC_PERIOD (3), trace);
  pt_assert_lane (session, "pt/cstate", 0, "C0@0 -@10 C0@20 -@40 [10,20]");
  pt_assert_lane (session, "pt/frequency", 0, "2000@0 -@10 2000@30 -@40 [10,30]");
  pt_assert_lane (session, "pt/errors", 0, "overflow@10");
  g_assert_nonnull (pc_test_find_problem (session, "overflow"));
}

/* As when the traced task does not run. */
static void
test_tracing_off (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;

  pt_synchronize (trace, PT_AT (0), 20);
  pt_run (trace, PT_AT (0), PT_AT (10), 3);
  pt_time (trace, PT_AT (50));
  pt_cbr (trace, 20);
  pt_run (trace, PT_AT (50), PT_AT (60), 3);
  session = load_trace (PT_CONFIG_POWER | PT_CONFIG_MTC_PERIOD (3), trace);
  pt_assert_lane (session, "pt/frequency", 0, "2000@0 -@10 2000@50 -@60 [10,50]");
  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
}

static void
test_absurd_tsc (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;

  pt_synchronize (trace, PT_AT (0), 20);
  pt_time (trace, PT_AT (10));
  pt_time (trace, PT_AT (20) + 3600 * PC_NS_PER_SECOND);
  pt_synchronize (trace, PT_AT (30), 20);
  pt_time (trace, PT_AT (40));
  session = load_trace (PT_CONFIG_POWER, trace);
  pt_assert_lane (session, "pt/frequency", 0, "2000@0 -@10 2000@30 -@40 [10,30]");
  g_assert_nonnull (pc_test_find_problem (session, "damaged"));
}

/* The padding must not get into a packet that two payloads share. */
static void
test_payloads_continue (void)
{
  guint starts[3];
  g_autoptr (GByteArray) trace = write_numbered_trace (2, starts);

  for (guint cut = 1; cut < trace->len; cut++)
    {
      g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, 0);
      g_autoptr (PcSession) session = NULL;

      pt_recording_add_trace (builder, saved, 0, trace->data, cut);
      pt_recording_add_trace (builder, saved, cut, trace->data + cut, trace->len - cut);
      session = pc_test_load_built (builder);
      pt_assert_lane (session, "pt/ptwrite", 0, "0x0@5 0x1@15");
    }
}

/* The bytes after the loss start within a packet. A flagged loss also cuts one; without the flag,
 * nothing would tell its last bytes from padding. */
static void
test_loss (gconstpointer flagged)
{
  guint starts[5];
  g_autoptr (GByteArray) trace = write_numbered_trace (4, starts);
  g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, 0);
  g_autoptr (PcSession) session = NULL;
  guint end = starts[2] - (flagged ? 3 : 6);
  guint start = starts[3] - 10;

  if (flagged)
    pt_recording_add_aux (builder, (PcOrigin){ 0, PT_AT (17) }, 0, end, PC_AUX_TRUNCATED);
  pt_recording_add_trace (builder, saved, 0, trace->data, end);
  pt_recording_add_trace (builder, saved, flagged ? end : start, trace->data + start,
                          trace->len - start);
  session = pc_test_load_built (builder);
  pt_assert_lane (session, "pt/ptwrite", 0, "0x0@5 0x3@35 [15,30]");
  pt_assert_lane (session, "pt/errors", 0, flagged ? "lost trace data@17" : "lost trace data@15");
  g_assert_nonnull (pc_test_find_problem (session, "lost"));
}

static void
test_partial_loss (void)
{
  guint starts[4];
  g_autoptr (GByteArray) trace = write_numbered_trace (3, starts);
  g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, 0);
  g_autoptr (PcSession) session = NULL;

  pt_recording_add_aux (builder, (PcOrigin){ 0, PT_AT (9) }, 0, starts[1], 0);
  pt_recording_add_aux (builder, (PcOrigin){ 0, PT_AT (19) }, starts[1], starts[2] - starts[1],
                        PC_AUX_PARTIAL);
  pt_recording_add_trace (builder, saved, 0, trace->data, trace->len);
  session = pc_test_load_built (builder);
  pt_assert_lane (session, "pt/ptwrite", 0, "0x0@5 0x1@15 0x2@25 [9,19]");
  g_assert_nonnull (pc_test_find_problem (session, "lost"));
}

typedef enum
{
  SNAPSHOTS,
  UNTIMED_SNAPSHOTS,
  AUX_SAMPLES,
} Dumps;

/* Dumps that overlap, that add nothing, and that leave piece 5 out. */
static void
test_overlap (gconstpointer data)
{
  static const guint spans[][2] = { { 0, 3 }, { 1, 4 }, { 3, 4 }, { 3, 5 }, { 6, 8 } };
  Dumps dumps = GPOINTER_TO_UINT (data);
  guint starts[9];
  g_autoptr (GByteArray) trace = write_numbered_trace (8, starts);
  g_autoptr (PcBuilder) builder =
      pt_recording_new (dumps == AUX_SAMPLES ? PC_BUILD_ZSTD : 0, 1,
                        PT_CONFIG_POWER & ~(dumps == UNTIMED_SNAPSHOTS ? PT_CONFIG_TSC : 0));
  PcAttr cycles = { .sample_period = 1,
                    .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_AUX,
                    .aux_sample_size = 4096 };
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles", &cycles);
  pt_recording_start (builder, dumps == AUX_SAMPLES ? 0 : PT_SNAPSHOTS);
  for (gsize i = 0; i < G_N_ELEMENTS (spans); i++)
    {
      guint start = MAX (starts[spans[i][0]], 9) - 9;
      PcSampleFields fields = { 100, .aux = trace->data + start,
                                .aux_size = starts[spans[i][1]] - start };
      PcOrigin origin = { 2, PT_AT (10 * spans[i][1]), 0, 70, 70 };

      if (dumps == AUX_SAMPLES)
        pc_builder_sample (builder, origin, &fields);
      else
        pt_recording_add_trace (builder, origin, start, fields.aux, fields.aux_size);
    }

  session = pc_test_load_built (builder);
  assert_ptwrites (session, "0:-1 1:-1 2:-1 3:-1 4:-1 6:-1 7:-1");
  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
  if (dumps != UNTIMED_SNAPSHOTS)
    pt_assert_lane (session, "pt/frequency", 0, "2000@0 -@45 2000@60 -@75 [45,60]");
  if (dumps == AUX_SAMPLES)
    g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 500);
}

static void
test_switch_records (void)
{
  guint starts[7];
  g_autoptr (GByteArray) trace = write_numbered_trace (6, starts);
  g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, 0);
  g_autoptr (PcSession) session = NULL;

  /* Out of order, as two ring buffers leave them. The trace's own tid is only the first target. */
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH_CPU_WIDE, PC_MISC_SWITCH_OUT,
                                (PcOrigin){ 1, PT_AT (20), 0, 1, 11 }, 2, 22);
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH_CPU_WIDE, 0,
                                (PcOrigin){ 1, PT_AT (30), 0, 3, 33 }, 2, 22);
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH_CPU_WIDE, 0,
                                (PcOrigin){ 1, PT_AT (31), 1, 9, 99 }, 2, 22);
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH, PC_MISC_SWITCH_OUT,
                                (PcOrigin){ 1, PT_AT (40), 0, 3, 33 }, 0, 0);
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH, 0, (PcOrigin){ 1, PT_AT (50), 0, 5, 55 },
                                0, 0);
  pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0,
                                (PcOrigin){ 0, PT_AT (10), 0, 8, 88 }, 1, 11);
  pt_recording_add_trace (builder, saved, 0, trace->data, trace->len);
  session = pc_test_load_built (builder);
  assert_ptwrites (session, "0:-1 1:11 2:22 3:33 4:-1 5:55");
  g_assert_cmpuint (pc_track_get_n_lanes (pc_session_find_track (session, "pt/frequency")), ==, 1);
}

static void
test_sched_switch (void)
{
  guint starts[3];
  g_autoptr (GByteArray) trace = write_numbered_trace (2, starts);
  g_autoptr (PcBuilder) builder = pt_recording_new (0, 1, PT_CONFIG_POWER);
  PcAttr attr = { PC_TYPE_TRACEPOINT, .config = 316, .sample_period = 1,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_RAW };
  const guint8 raw[16] = { [8] = 11, [12] = 22 };
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_tracepoint (
      builder, "sched",
      "name: sched_switch\nID: 316\nformat:\n"
      "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
      "\tfield:pid_t prev_pid;\toffset:8;\tsize:4;\tsigned:1;\n"
      "\tfield:pid_t next_pid;\toffset:12;\tsize:4;\tsigned:1;\n\n"
      "print fmt: \"next_pid=%d\", REC->next_pid\n");
  pc_builder_add_event (builder, "sched:sched_switch", &attr);
  pt_recording_start (builder, PT_SCHED_SWITCH);
  pc_builder_sample (builder, (PcOrigin){ 2, PT_AT (10), 0, 11, 11 },
                     &(PcSampleFields){ 1, .raw = raw, .raw_size = sizeof raw });
  pt_recording_add_trace (builder, saved, 0, trace->data, trace->len);
  session = pc_test_load_built (builder);
  assert_ptwrites (session, "0:-1 1:22");
  g_assert_nonnull (pc_session_find_track (session, "event/sched:sched_switch"));
}

static void
test_per_thread (void)
{
  guint starts[3];
  g_autoptr (GByteArray) trace = write_numbered_trace (2, starts);
  g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, PT_PER_THREAD);
  g_autoptr (PcSession) session = NULL;
  g_autofree char *text = NULL;

  for (gint32 tid = 70; tid < 72; tid++)
    pc_builder_auxtrace (builder, (PcOrigin){ 0, 0, -1, 70, tid }, tid - 70, 0,
                         PT_AT (100) * PT_TSC_PER_NS, trace->data, trace->len);
  session = pc_test_load_built (builder);
  assert_ptwrites (session, "0:70 0:71 1:70 1:71");
  g_assert_cmpfloat (pc_test_summarize (session, "pt/frequency").mean, ==, 2000);
  text = pt_test_dump (session, "w");
  g_assert_true (g_str_has_prefix (text, "[-01] 10.000005000: ptwrite: IP: 0 payload: 0\n"));
}

/* The other CPU's bad packet would be a problem if it were decoded. */
static void
test_other_cpus_are_not_decoded (void)
{
  guint starts[2];
  g_autoptr (GByteArray) trace = write_numbered_trace (1, starts);
  g_autoptr (PcBuilder) builder = start_recording (PT_CONFIG_POWER, 0);
  g_autoptr (PcCpuSet) cpus = pc_cpu_set_parse ("0", NULL);
  g_autofree char *path = NULL;
  g_autoptr (PcLoader) loader = NULL;
  g_autoptr (PcSession) part = NULL;
  g_autoptr (PcSession) whole = NULL;

  pt_recording_add_trace (builder, saved, 0, trace->data, trace->len);
  pt_hex (trace, "05");
  pt_recording_add_trace (builder, (PcOrigin){ 0, PT_AT (100), 1 }, 0, trace->data, trace->len);
  path = pc_test_write (builder, "two-cpus.data");
  whole = pc_test_load (path);
  loader = pc_loader_new (path, cpus);
  part = pc_loader_load (loader, NULL, NULL);
  g_assert_nonnull (pc_test_find_problem (whole, "damaged"));
  g_assert_null (pc_test_find_problem (part, "damaged"));
  assert_ptwrites (part, "0:-1");
}

static void
test_hints (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  g_autoptr (PcSession) plain = NULL;
  g_autoptr (PcSession) untimed = NULL;
  g_autofree char *text = NULL;

  pt_synchronize (trace, PT_AT (0), 20);
  plain = load_trace (PT_CONFIG_TSC, trace);
  g_assert_null (pc_session_find_track (plain, "pt/cstate"));
  g_assert_null (pc_session_find_track (plain, "pt/ptwrite"));
  g_assert_nonnull (strstr (find_hint (plain, "pt/cstate")->message, "without pwr_evt"));
  g_assert_nonnull (strstr (find_hint (plain, "pt/cstate")->command, "pwr_evt"));
  g_assert_nonnull (strstr (find_hint (plain, "pt/ptwrite")->command, "ptw"));
  g_assert_false (
      g_array_index (pc_session_get_dataset (plain)->event_totals, PcEventTotal, 0).has_total);

  pt_ptwrite (trace, 1, 4, FALSE);
  untimed = load_trace (PT_CONFIG_PTW, trace);
  text = pt_test_dump (untimed, NULL);
  g_assert_cmpstr (
      text, ==,
      "[000] -: psb: psb offs: 0\n[000] -: cbr: cbr: 20 freq: 2000 MHz (100%)\n[000] -: ptwrite: IP: 0 payload: 0x1\n");
  g_assert_nonnull (find_hint (untimed, "pt/frequency"));
  g_assert_cmpuint (pc_test_summarize (untimed, "pt/ptwrite").sum, ==, 1);
}

static void
test_itrace_letters (void)
{
  static const char *const refused[][2] = {
    { "pb", "“b” (branches) needs the traced binaries" },
    { "i100us", "“i” (instructions)" },
    { "é", "“é” is not supported" },
    { "ps", "number of events" },
    { "s99999999999999999999", "number of events" },
  };
  g_autoptr (PcSession) session = pt_test_load_sleepers ();
  g_autofree char *writes = pt_test_dump (session, "w");
  g_autofree char *rest = pt_test_dump (session, "s11");
  PcItrace itrace;

  g_assert_cmpstr (writes, ==, "[001] 10.000020000: ptwrite: IP: 0 payload: 0x6f6c6c6548 Hello\n");
  g_assert_true (g_str_has_suffix (
      rest, "[000] 10.000050000: cbr: cbr: 30 freq: 3000 MHz (150%)\n"
            "[000] 10.000060000: pwre: hw: 1 cstate: 2 sub-cstate: 0\n"
            "[000] 10.000070000: pwrx: deepest cstate: 2 last cstate: 2 wake reason: 0x8\n"
            "[001] 10.000080000: pwrx: deepest cstate: 15 last cstate: 15 wake reason: 0x3\n"));
  g_assert_null (strstr (rest, "exstop"));
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (pc_itrace_parse (refused[i][0], &itrace, &error));
      g_assert_nonnull (strstr (error->message, refused[i][1]));
    }
}

/* Whatever the bytes, time runs forward and stays near the recording. */
static void
test_damaged_traces (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      guint starts[21];
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GByteArray) trace = write_numbered_trace (20, starts);
      g_autoptr (PcBuilder) builder = start_recording (
          PT_CONFIG_POWER & ~(seed % 5 == 0 ? PT_CONFIG_TSC : 0), seed % 2 ? PT_SNAPSHOTS : 0);
      g_autoptr (PcSession) session = NULL;

      for (guint i = 0; i < 20; i++)
        {
          static const guint8 opcodes[] = { 0x22, 0xa2, 0xc2, 0xe2, 0xf3, 0x03, 0x63, 0x73 };
          guint8 *at = trace->data + g_rand_int_range (random, 0, trace->len - 1);

          at[0] = i % 2 ? 0x02 : g_rand_int (random);
          at[1] = i % 2 ? opcodes[g_rand_int_range (random, 0, sizeof opcodes)] : at[1];
        }
      pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0, (PcOrigin){ 0, PT_AT (0) },
                                    70, 70);
      for (guint i = 0; i < 4; i++)
        {
          guint start = g_rand_int_range (random, 0, trace->len);

          pt_recording_add_aux (builder, saved, start, seed, i);
          pt_recording_add_trace (builder, saved, start, trace->data + start,
                                  g_rand_int_range (random, 0, trace->len - start + 1));
        }
      session = pc_test_load_built (builder);
      g_assert_cmpint (pc_session_get_range (session).end_ns, <,
                       PT_START_NS + 11 * PC_NS_PER_SECOND);
      g_assert_nonnull (pc_test_find_problem (session, "lost"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pt/decoder/sleeps", test_sleeps);
  g_test_add_func ("/pt/decoder/unpaired-packets", test_unpaired_packets);
  g_test_add_func ("/pt/decoder/overflow", test_overflow);
  g_test_add_func ("/pt/decoder/tracing-off", test_tracing_off);
  g_test_add_func ("/pt/decoder/absurd-tsc", test_absurd_tsc);
  g_test_add_func ("/pt/decoder/payloads-continue", test_payloads_continue);
  g_test_add_data_func ("/pt/decoder/loss/flagged", GINT_TO_POINTER (TRUE), test_loss);
  g_test_add_data_func ("/pt/decoder/loss/jump", GINT_TO_POINTER (FALSE), test_loss);
  g_test_add_func ("/pt/decoder/loss/partial", test_partial_loss);
  g_test_add_data_func ("/pt/decoder/overlap/snapshots", GUINT_TO_POINTER (SNAPSHOTS),
                        test_overlap);
  g_test_add_data_func ("/pt/decoder/overlap/untimed", GUINT_TO_POINTER (UNTIMED_SNAPSHOTS),
                        test_overlap);
  g_test_add_data_func ("/pt/decoder/overlap/aux-samples", GUINT_TO_POINTER (AUX_SAMPLES),
                        test_overlap);
  g_test_add_func ("/pt/decoder/switch-records", test_switch_records);
  g_test_add_func ("/pt/decoder/sched-switch", test_sched_switch);
  g_test_add_func ("/pt/decoder/per-thread", test_per_thread);
  g_test_add_func ("/pt/decoder/other-cpus", test_other_cpus_are_not_decoded);
  g_test_add_func ("/pt/decoder/hints", test_hints);
  g_test_add_func ("/pt/decoder/itrace-letters", test_itrace_letters);
  g_test_add_func ("/pt/decoder/damaged-traces", test_damaged_traces);
  return g_test_run ();
}
