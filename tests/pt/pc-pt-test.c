#include "config.h"

#include "pc-pt-test.h"

#include "export/dump/pc-pt-dump.h"

char *
pt_test_dump (PcSession *session, const char *letters)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  PcItrace itrace;

  g_assert_true (pc_itrace_parse (letters, &itrace, NULL));
  g_assert_true (
      pc_pt_dump_write (session, pc_session_get_range (session), NULL, &itrace, stream, NULL));
  g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_data (G_MEMORY_OUTPUT_STREAM (stream));
}

static int
to_us (gint64 time_ns)
{
  return (time_ns - PT_START_NS) / 1000;
}

char *
pt_test_describe_lane (PcSession *session, const char *track_id, guint lane)
{
  PcTrack *track = pc_session_find_track (session, track_id);
  const PcTrackInfo *info = pc_track_get_info (track);
  const PcSeries *series = pc_track_get_series (track, lane);
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < pc_series_get_length (series); i++)
    {
      PcPoint point = pc_series_get_point (series, i);

      if (point.value == PC_VALUE_NONE)
        g_string_append (text, "-");
      else if (info->kind == PC_TRACK_STATE)
        g_string_append (
            text, g_array_index (info->states, PcStateInfo, PC_STATE_INDEX (point.value)).name);
      else if (info->label != NULL)
        info->label (point.value, text);
      else
        g_string_append_printf (text, "%g", point.value * info->scale);
      g_string_append_printf (text, "@%d ", to_us (point.time_ns));
    }
  for (gsize i = 0; i < pc_gaps_get_length (pc_series_get_gaps (series)); i++)
    {
      PcGapCauses causes;
      PcRange gap = pc_gaps_get (pc_series_get_gaps (series), i, &causes);

      g_string_append_printf (text, "[%d,%d] ", to_us (gap.start_ns), to_us (gap.end_ns));
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
add_cpu (PcBuilder *builder, gint32 cpu, GByteArray *trace)
{
  PcOrigin origin = { 0, PT_AT (0), cpu, 70, 70 + cpu };

  pc_builder_comm (builder, origin, cpu == 0 ? "zebra" : "ant");
  pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0, origin, origin.pid, origin.tid);
  origin.time_ns = PT_AT (100);
  pt_time (trace, origin.time_ns);
  pt_recording_add_trace (builder, origin, 0, trace->data, trace->len);
}

PcSession *
pt_test_load_sleepers (void)
{
  g_autoptr (PcBuilder) builder = pt_recording_new (0, 2, PT_CONFIG_POWER);
  g_autoptr (GByteArray) first = g_byte_array_new ();
  g_autoptr (GByteArray) second = g_byte_array_new ();

  pt_synchronize (first, PT_AT (0), 20);
  pt_time (first, PT_AT (10)); /* asks for C10, and gets C1 and then C6 */
  pt_mwait (first, 0x60);
  pt_pwre (first, 0x00, FALSE);
  pt_exstop (first, FALSE);
  pt_time (first, PT_AT (15));
  pt_pwre (first, 0x20, TRUE);
  pt_time (first, PT_AT (40));
  pt_cbr (first, 10);
  pt_pwrx (first, 2, 2, 1);
  pt_time (first, PT_AT (50)); /* a change of frequency, which is no sleep */
  pt_exstop (first, FALSE);
  pt_cbr (first, 30);
  pt_time (first, PT_AT (60)); /* the hardware's own sleep */
  pt_pwre (first, 0x20, TRUE);
  pt_time (first, PT_AT (70));
  pt_pwrx (first, 2, 2, 8);

  pt_synchronize (second, PT_AT (20), 10);
  pt_ptwrite (second, 0x6f6c6c6548, 8, FALSE);
  pt_time (second, PT_AT (30)); /* gets what it asks for, while its sibling keeps the core awake */
  pt_mwait (second, 0x01);
  pt_pwre (second, 0x01, FALSE);
  pt_time (second, PT_AT (80));
  pt_pwrx (second, 15, 15, 3);

  pt_recording_start (builder, 0);
  add_cpu (builder, 0, first);
  add_cpu (builder, 1, second);
  return pc_test_load_built (builder);
}

char *
pt_test_get_example_path (void)
{
  return g_test_build_filename (G_TEST_DIST, "data", "examples", "pt-power.data", NULL);
}
