#include "config.h"

#include "chart/pc-readout.h"
#include "model/pc-sketch.h"

#define MS G_GINT64_CONSTANT (1000000)

static PcChart *
chart_first_track (PcSession *session)
{
  g_autoptr (PcTrack) track = g_list_model_get_item (pc_session_get_tracks (session), 0);

  return pc_chart_new (session, track, &(PcRowSettings){ .lanes = PC_LANES_SHOWN });
}

/* Finishes the sketch, and shows it on 1000 pixels. */
static void
assert_tooltip (PcSketch *sketch, int lane, gint64 time_ns, const char *expected)
{
  g_autoptr (PcSession) session = pc_sketch_finish (sketch);
  g_autoptr (PcChart) chart = chart_first_track (session);
  PcFrame frame =
      pc_frame_new (session, pc_session_get_range (session), 1000, PC_CLOCK_SINCE_START);
  g_autoptr (GArray) lines =
      pc_readout_describe (chart, &frame, lane, time_ns, pc_palette_get (FALSE, FALSE));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      const PcReadoutLine *line = &g_array_index (lines, PcReadoutLine, i);

      g_string_append_printf (text, "%s%s%s\n", line->label, line->value != NULL ? " = " : "",
                              line->value != NULL ? line->value : "");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
describe (guint64 value, GString *text)
{
  g_string_append_printf (text, "Payload %u\n", (guint) (value >> 16));
}

static void
test_counter (void)
{
  PcSketch *sketch = pc_sketch_new (2000 * MS);

  pc_sketch_counter (sketch, "cycles", NULL);
  for (gint64 ms = 0; ms < 2000; ms++)
    pc_sketch_point (sketch, 2, ms * MS, 1234567, 0);
  pc_sketch_gap (sketch, 2, (PcRange){ 1500 * MS, 1501 * MS });
  assert_tooltip (sketch, 0, 1503 * MS,
                  "5 ms from 1.500 s = CPU 2\n"
                  "cycles = 1.23 G/s\n"
                  "Amount = 6172835\n"
                  "Gap in 20 % of this time: samples lost\n");
}

static void
test_state (void)
{
  PcSketch *sketch = pc_sketch_new (2000 * MS);
  PcTrackInfo *info = pc_sketch_track (sketch, PC_TRACK_STATE, "states");

  info->describe = describe;
  pc_track_info_add_state (info, "C0", 0);
  pc_track_info_add_state (info, "C6", 6);
  pc_sketch_point (sketch, 0, 0, 0, 0);
  pc_sketch_point (sketch, 0, 1001 * MS, 1 | 7 << 16, 0);
  pc_sketch_point (sketch, 0, 1100 * MS, 1 | 7 << 16 | PC_STATE_CONTINUED, 0);
  pc_sketch_point (sketch, 0, 1251 * MS, 0, 0);
  assert_tooltip (sketch, PC_ALL_LANES, 1001 * MS,
                  "2 ms from 1.000 s\n"
                  "C6 = 50.0 %\n"
                  "C0 = 50.0 %\n"
                  "This stay in C6 = 250 ms\n"
                  "Payload 7\n");
}

static void
test_mark (void)
{
  PcSketch *sketch = pc_sketch_new (2000 * MS);

  pc_sketch_track (sketch, PC_TRACK_MARK, "marks")->describe = describe;
  pc_sketch_point (sketch, 0, 1496 * MS, 1 << 16, 0);
  pc_sketch_point (sketch, 1, 1501 * MS + 5, 2 << 16, 0);
  assert_tooltip (sketch, PC_ALL_LANES, 1500 * MS,
                  "16 ms from 1.492 s\n"
                  "marks = 2\n"
                  "Nearest at = 1.501\u202f000\u202f005 s\n"
                  "Payload 2\n");
}

static void
assert_message (PcSketch *sketch, const char *words, const char *value)
{
  g_autoptr (PcSession) session = pc_sketch_finish (sketch);
  g_autoptr (PcChart) chart = chart_first_track (session);
  g_autofree char *total =
      pc_readout_get_value (chart, PC_ALL_LANES, pc_session_get_range (session));

  g_assert_nonnull (chart->message);
  g_assert_nonnull (strstr (chart->message, words));
  g_assert_cmpstr (total, ==, value);
}

static void
test_nothing_to_draw (void)
{
  PcSketch *sketch = pc_sketch_new (1000);

  pc_sketch_counter (sketch, "untimed", NULL)->untimed = TRUE;
  pc_sketch_point (sketch, 0, 0, 4770121640, 0);
  assert_message (sketch, "no times", "4770121640");

  sketch = pc_sketch_new (1);
  pc_sketch_counter (sketch, "once", NULL);
  pc_sketch_point (sketch, 0, 0, 2063, 0);
  assert_message (sketch, "single moment", "2063");

  sketch = pc_sketch_new (1000);
  pc_sketch_counter (sketch, "zero", NULL);
  pc_sketch_point (sketch, 0, 5, 0, 0);
  assert_message (sketch, "stayed at zero", "0");

  sketch = pc_sketch_new (1000);
  pc_sketch_track (sketch, PC_TRACK_LEVEL, "level");
  assert_message (sketch, "no values", "–");
}

static void
test_unknown_time (void)
{
  PcSketch *sketch = pc_sketch_new (1000 * MS);
  PcTrackInfo *info = pc_sketch_track (sketch, PC_TRACK_STATE, "states");
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcChart) chart = NULL;
  g_autofree char *value = NULL;
  g_autofree char *detail = NULL;

  pc_track_info_add_state (info, "C0", 0);
  pc_track_info_add_state (info, "C6", 6);
  pc_sketch_point (sketch, 0, 0, 0, 0);
  pc_sketch_point (sketch, 0, 600 * MS, 1, 0);
  pc_sketch_point (sketch, 0, 800 * MS, PC_VALUE_NONE, 0);
  session = pc_sketch_finish (sketch);
  chart = chart_first_track (session);
  value = pc_readout_get_value (chart, PC_ALL_LANES, (PcRange){ 0, 1000 * MS });
  detail = pc_readout_get_detail (chart, (PcRange){ 0, 1000 * MS });

  g_assert_cmpstr (value, ==, "25.0 % asleep");
  g_assert_cmpstr (detail, ==, "in the 80.0 % known");
  g_assert_null (pc_readout_get_detail (chart, (PcRange){ 0, 800 * MS }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/readout/counter", test_counter);
  g_test_add_func ("/readout/state", test_state);
  g_test_add_func ("/readout/unknown-time", test_unknown_time);
  g_test_add_func ("/readout/mark", test_mark);
  g_test_add_func ("/readout/nothing-to-draw", test_nothing_to_draw);
  return g_test_run ();
}
