/* Packets in, events out. The times were worked out by hand from the rules in Intel's manual. */

#include "config.h"

#include "decode/pt/pc-pt-scanner.h"
#include "pc-pt-writer.h"

#define T_NS PC_NS_PER_SECOND
#define T (T_NS * PT_TSC_PER_NS)
#define CONFIG (PT_CONFIG_POWER | PT_CONFIG_CYC | PT_CONFIG_MTC_PERIOD (3))

static PcPtSettings
get_settings (guint64 config)
{
  guint64 words[PC_AUXTRACE_INFO_WORDS];
  PcPtSettings settings;

  pt_fill_info (words, 0);
  pc_pt_settings_init (&settings, words);
  pc_pt_settings_apply_config (&settings, config);
  return settings;
}

/* One word per event: its kind, what tells it from others, and its time since T_NS. */
static void
log_event (const PcPtEvent *event, gpointer user_data)
{
  GString *log = user_data;

  if (event->kind == PC_PT_RESUME || (event->kind == PC_PT_BREAK && event->causes == 0)
      || (event->flags & PC_PT_REPEATED))
    return;

  g_string_append (log, log->len > 0 ? " " : "");
  if (event->kind == PC_PT_BREAK)
    g_string_append (log, "gap");
  else if (event->kind == PC_PT_ERROR)
    g_string_append (log, pc_pt_error_to_string (event->number));
  else if (event->kind == PC_PT_TRANSACTION)
    g_string_append (log, pc_pt_transaction_to_string (event->number));
  else
    g_string_append (log, pc_pt_kind_to_string (event->kind));

  if (event->kind == PC_PT_CBR)
    g_string_append_printf (log, "=%uMHz,%u%%", event->cbr.mhz, event->cbr.percent);
  if (event->kind == PC_PT_PTWRITE)
    g_string_append_printf (log, "=%" G_GINT64_MODIFIER "x", event->number);
  if (event->flags & PC_PT_HAS_ADDRESS)
    g_string_append_printf (log, "(%" G_GINT64_MODIFIER "x)", event->address);
  if (event->time_ns != PC_TIME_NONE)
    g_string_append_printf (log, "@%" G_GINT64_FORMAT, event->time_ns - T_NS);
}

static char *
scan_in_pieces (const PcPtSettings *settings, GByteArray *trace, gsize piece_size)
{
  GString *log = g_string_new (NULL);
  PcPtScanner scanner;

  pc_pt_scanner_init (&scanner, settings, (PcPtSink){ log_event, NULL, log });
  for (gsize at = 0; at < trace->len; at += piece_size)
    pc_pt_scanner_feed (&scanner, trace->data + at, MIN (piece_size, trace->len - at));
  pc_pt_scanner_break (&scanner, 0);
  return g_string_free (log, FALSE);
}

/* Single bytes never take the fast path; with padding behind them, whole traces always do. */
static void
assert_events (guint64 config, GByteArray *trace, const char *expected)
{
  PcPtSettings settings = get_settings (config);

  for (guint i = 0; i < 2 * PC_PT_PSB_SIZE; i++)
    pt_hex (trace, "00");
  for (gsize piece_size = 1; piece_size <= trace->len; piece_size++)
    {
      g_autofree char *log = scan_in_pieces (&settings, trace, piece_size);

      g_assert_cmpstr (log, ==, expected);
    }
}

static GByteArray *
start_trace (void)
{
  GByteArray *trace = g_byte_array_new ();

  pt_synchronize (trace, T_NS, 20);
  return trace;
}

#define START "psb@0 cbr=2000MHz,100%@0 "

/* perf 6.1 prints these times and values for the same packets. */
static void
test_vector (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();

  pt_psb (trace);
  pt_tsc (trace, T);
  pt_tma (trace, 0x13, 10);
  pt_cbr (trace, 27);
  pt_psbend (trace);
  pt_mtc (trace, 3);
  pt_ptwrite (trace, 1, 4, FALSE);
  pt_mtc (trace, 5);
  pt_cbr (trace, 27);
  pt_cbr (trace, 8);
  pt_cyc (trace, 400);
  pt_ptwrite (trace, 2, 8, FALSE);
  assert_events (CONFIG, trace,
                 "psb@0 cbr=2700MHz,135%@0 ptwrite=1@120 cbr=800MHz,40%@520 ptwrite=2@1020");
}

/* The example in perf's manual: ratio 22 is 2189 MHz on a 1.1 GHz Gemini Lake. */
static void
test_frequency_is_not_ratio_times_100 (void)
{
  guint64 words[PC_AUXTRACE_INFO_WORDS] = { [1] = 31, [2] = 1962247485 };
  PcPtSettings settings;

  pc_pt_settings_init (&settings, words);
  g_assert_cmpuint (settings.max_non_turbo_ratio, ==, 11);
  g_assert_cmpuint (pc_pt_settings_ratio_to_mhz (&settings, 22), ==, 2189);
  g_assert_cmpuint (pc_pt_settings_ratio_to_percent (&settings, 22), ==, 200);

  words[2] = 0;
  pc_pt_settings_init (&settings, words);
  g_assert_cmpuint (pc_pt_settings_ratio_to_mhz (&settings, 22), ==, 0);
  g_assert_cmpuint (pc_pt_settings_ratio_to_percent (&settings, 22), ==, 0);
}

static void
test_mtc_wraps (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_run (trace, T_NS, T_NS + 120000, 3);
  pt_ptwrite (trace, 1, 4, FALSE);
  pt_run (trace, T_NS + 119800, T_NS + 120000, 3); /* the same value again: 256 periods of 200 ns */
  pt_ptwrite (trace, 2, 4, FALSE);
  assert_events (CONFIG, trace, START "ptwrite=1@120000 ptwrite=2@171200");
}

/* With period 9, a TMA lacks the MTC's top bit. 1 s is a multiple of the period, 12,800 ns. */
static void
test_long_mtc_period (void)
{
  for (gint64 start_ns = 5000; start_ns < 256 * 12800; start_ns += 12800)
    {
      g_autoptr (GByteArray) trace = g_byte_array_new ();
      PcPtSettings settings = get_settings (PT_CONFIG_POWER | PT_CONFIG_MTC_PERIOD (9));
      g_autofree char *expected = g_strdup_printf ("ptwrite=1@%" G_GINT64_FORMAT, start_ns + 7800);
      g_autofree char *log = NULL;

      pt_synchronize (trace, T_NS + start_ns, 20);
      pt_run (trace, T_NS + start_ns, T_NS + start_ns + 12800, 9);
      pt_ptwrite (trace, 1, 4, FALSE);
      log = scan_in_pieces (&settings, trace, trace->len);
      g_assert_true (g_str_has_suffix (log, expected));
    }
}

static void
test_cyc_anchors (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_cyc (trace, 390); /* it falls short of the MTC, which corrects it */
  pt_hex (trace, "00 00");
  pt_run (trace, T_NS, T_NS + 200, 3);
  pt_cyc (trace, 100);
  pt_ptwrite (trace, 1, 4, FALSE);
  pt_run (trace, T_NS + 200, T_NS + 400, 3); /* without a CYC, so the cycles count on */
  pt_cyc (trace, 500);
  pt_ptwrite (trace, 2, 4, FALSE);
  assert_events (CONFIG, trace, START "ptwrite=1@250 ptwrite=2@500");
}

static void
test_time_never_moves_back (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_time (trace, T_NS + 100000);
  pt_time (trace, T_NS + 99000);
  pt_ptwrite (trace, 1, 4, FALSE);
  pt_time (trace, T_NS + 100);
  pt_ptwrite (trace, 2, 4, FALSE);
  assert_events (CONFIG, trace, START "ptwrite=1@100000 bad timestamp@100000 ptwrite=2@100000");
}

static void
test_tsc_has_56_bits (void)
{
  const guint64 turn = G_GUINT64_CONSTANT (1) << 56;
  PcPtSettings settings = get_settings (CONFIG);
  PcPtClock clock = { &settings, .reference = 3 * turn + 100 };

  g_assert_cmphex (pc_pt_clock_widen_tsc (&clock, 50), ==, 3 * turn + 50);
  g_assert_cmphex (pc_pt_clock_widen_tsc (&clock, turn - 50), ==, 3 * turn - 50);
  pc_pt_clock_set_tsc (&clock, 3 * turn - 50);
  g_assert_cmphex (pc_pt_clock_widen_tsc (&clock, 50), ==, 3 * turn + 50);
  g_assert_cmphex (pc_pt_clock_widen_tsc (&clock, turn - 60), ==, 3 * turn - 60);
}

static void
test_psb_takes_its_own_tsc (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();

  pt_psb (trace);
  pt_time (trace, T_NS + 150);
  pt_run (trace, T_NS + 150, T_NS + 200, 3);
  pt_hex (trace, "99 21"); /* in a transaction: status, not an event */
  pt_psbend (trace);
  pt_exstop (trace, FALSE);
  assert_events (CONFIG, trace, "psb@150 exstop@200");
}

static void
test_addresses (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_address (trace, PT_TIP, 3, 0x800012345678);
  pt_address (trace, PT_TIP, 2, 0xaabbccdd);
  pt_address (trace, PT_TIP_PGD, 0, 0);
  pt_ptwrite (trace, 1, 4, TRUE);
  pt_run (trace, T_NS, T_NS + 200, 3);
  pt_address (trace, PT_FUP, 1, 0x1111);
  pt_address (trace, PT_TIP, 4, 0x7f0000000000);
  pt_exstop (trace, TRUE);
  pt_address (trace, PT_FUP, 1, 0x2222);
  pt_address (trace, PT_TIP, 6, 0x0123456789abcdef);
  pt_ptwrite (trace, 2, 4, TRUE); /* its FUP never comes */
  pt_ptwrite (trace, G_MAXUINT64, 8, TRUE);
  pt_address (trace, PT_FUP, 1, 0x3333);
  pt_synchronize (trace, T_NS + 300, 20);
  pt_ptwrite (trace, 4, 4, TRUE);
  pt_address (trace, PT_FUP, 1, 0x4444);
  assert_events (CONFIG, trace,
                 START "ptwrite=1(ffff8000aabb1111)@0 exstop(ffff7f0000002222)@200 ptwrite=2@200 "
                       "ptwrite=ffffffffffffffff(123456789ab3333)@200 psb@300 ptwrite=4(4444)@300");
}

static void
test_transactions (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_hex (trace, "99 21 3d 01 00 99 20 3d 02 00 99 21 3d 03 00 99 22 3d 04 00");
  pt_hex (trace, "01 99 20 99 01 31 05 00"); /* the state in which tracing starts again */
  assert_events (CONFIG | PT_CONFIG_BRANCH, trace,
                 START "begin(1)@0 commit(2)@0 begin(3)@0 abort(4)@0");
}

/* libipt 2.0 knows none of these. Their payloads would read as EXSTOP and OVF packets. */
static void
test_newer_packets (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_hex (trace, "d9 00 02 d9 40 00 02 62");                         /* TRIG */
  pt_hex (trace, "02 13 02 62 02 53 00 02 62 02 62 02 62 02 f3");    /* CFE, EVD */
  pt_hex (trace, "02 63 80 04 02 62 02 62 00 0c 02 f3 02 f3 02 33"); /* a block of 4-byte items */
  pt_hex (trace, "02 63 00 04 02 62 02 62 02 62 02 62");             /* 8-byte items */
  pt_run (trace, T_NS, T_NS + 200, 3);
  pt_hex (trace, "14 02 62 02 62 02 62 02 62 02 b3 3d 00 00");
  pt_hex (trace, "04 02 62"); /* outside a block, a TNT */
  assert_events (CONFIG, trace, START "exstop@200");
}

static void
test_bad_packet (void)
{
  g_autoptr (GByteArray) trace = g_byte_array_new ();

  pt_hex (trace, "02 62 05 02 82 59"); /* before the first PSB, nothing counts */
  pt_synchronize (trace, T_NS, 20);
  pt_run (trace, T_NS, T_NS + 400, 3);
  pt_hex (trace, "05");
  pt_ptwrite (trace, 1, 4, FALSE);
  pt_synchronize (trace, T_NS + 5000, 20);
  pt_ptwrite (trace, 2, 4, FALSE);
  assert_events (CONFIG, trace, START "bad packet@400 gap@400 psb@5000 ptwrite=2@5000");
}

static void
test_overflow (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_address (trace, PT_TIP, 3, 0x123456789abc);
  pt_overflow (trace);
  pt_hex (trace, "99 21");
  pt_address (trace, PT_FUP, 1, 0x10);
  pt_run (trace, T_NS + 3000, T_NS + 3200, 3);
  pt_ptwrite (trace, 1, 4, TRUE);
  pt_address (trace, PT_FUP, 1, 0x20);
  assert_events (CONFIG, trace, START "overflow@0 gap@0 ptwrite=1(20)@3200");
}

static void
test_without_time (void)
{
  g_autoptr (GByteArray) trace = start_trace ();

  pt_ptwrite (trace, 1, 4, FALSE);
  pt_cbr (trace, 10);
  assert_events (CONFIG & ~PT_CONFIG_TSC, trace, "psb cbr=2000MHz,100% ptwrite=1 cbr=1000MHz,50%");
}

static void
add_random_packets (GByteArray *trace, GRand *random, gint64 *now_ns)
{
  static const guint forms[] = { 0, 1, 2, 3, 4, 6 };
  guint32 value = g_rand_int (random);
  gint64 from_ns = *now_ns;

  switch (g_rand_int_range (random, 0, 16))
    {
    case 0:
      pt_synchronize (trace, *now_ns += value % 100, 8 + value % 30);
      break;
    case 1:
      pt_ptwrite (trace, value, 4, TRUE);
      pt_address (trace, PT_FUP, 1, value);
      break;
    case 2:
      if (value % 8 == 0)
        g_byte_array_append (trace, (guint8 *) &value + 1, 2);
      else if (value % 8 == 1)
        pt_overflow (trace);
      break;
    case 3:
    case 4:
    case 5:
      pt_run (trace, from_ns, *now_ns += value % 9000, 3);
      break;
    case 6:
    case 7:
      pt_cyc (trace, value % 300);
      break;
    case 8:
    case 9:
      pt_hex (trace, value % 2 ? "00" : "1a");
      break;
    default:
      pt_address (trace, PT_TIP, forms[value % G_N_ELEMENTS (forms)],
                  value * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15));
    }
}

/* Also shows that the fast path agrees with the general one. */
static void
test_pieces_do_not_matter (void)
{
  PcPtSettings settings = get_settings (CONFIG);

  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GByteArray) trace = start_trace ();
      g_autoptr (GString) whole = g_string_new (NULL);
      g_autofree char *by_bytes = NULL;
      g_autofree char *by_pieces = NULL;
      gint64 now_ns = T_NS;

      for (guint i = 0; i < 1000; i++)
        add_random_packets (trace, random, &now_ns);
      pc_pt_scan (&settings, trace->data, trace->len, (PcPtSink){ log_event, NULL, whole });
      by_bytes = scan_in_pieces (&settings, trace, 1);
      by_pieces = scan_in_pieces (&settings, trace, 2 + seed);
      g_assert_nonnull (strstr (whole->str, "ptwrite"));
      g_assert_cmpstr (by_bytes, ==, whole->str);
      g_assert_cmpstr (by_pieces, ==, whole->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pt/scanner/vector", test_vector);
  g_test_add_func ("/pt/scanner/frequency", test_frequency_is_not_ratio_times_100);
  g_test_add_func ("/pt/scanner/mtc-wraps", test_mtc_wraps);
  g_test_add_func ("/pt/scanner/long-mtc-period", test_long_mtc_period);
  g_test_add_func ("/pt/scanner/cyc-anchors", test_cyc_anchors);
  g_test_add_func ("/pt/scanner/time-never-moves-back", test_time_never_moves_back);
  g_test_add_func ("/pt/scanner/tsc-has-56-bits", test_tsc_has_56_bits);
  g_test_add_func ("/pt/scanner/psb-time", test_psb_takes_its_own_tsc);
  g_test_add_func ("/pt/scanner/addresses", test_addresses);
  g_test_add_func ("/pt/scanner/transactions", test_transactions);
  g_test_add_func ("/pt/scanner/newer-packets", test_newer_packets);
  g_test_add_func ("/pt/scanner/bad-packet", test_bad_packet);
  g_test_add_func ("/pt/scanner/overflow", test_overflow);
  g_test_add_func ("/pt/scanner/without-time", test_without_time);
  g_test_add_func ("/pt/scanner/pieces", test_pieces_do_not_matter);
  return g_test_run ();
}
