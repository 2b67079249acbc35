/* The input is attr.config, the clock's ratio and conversion, and then a trace. */

#include "config.h"

#include "decode/pt/pc-pt-scanner.h"
#include "format/pc-bytes.h"
#include "fuzz/pc-fuzz.h"
#include "pt/pc-pt-writer.h"

static void
count_event (const PcPtEvent *event, gpointer count)
{
  g_assert_true (event->time_ns == PC_TIME_NONE
                 || (event->time_ns >= 0 && event->time_ns <= PC_TIME_MAX));
  ++*(gsize *) count;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const guint clock_words[] = { 1, 2, 3, 12, 13, 15 };
  g_autoptr (GByteArray) trace = g_byte_array_new ();
  guint64 words[PC_AUXTRACE_INFO_WORDS] = { 0 };
  PcCursor cursor = { data, size };
  guint64 config = PT_CONFIG_POWER ^ pc_cursor_u32 (&cursor);
  g_autofree guint8 *exact = NULL;
  PcPtSettings settings;
  gsize n_events = 0;

  pt_fill_info (words, 0);
  for (guint i = 0; i < G_N_ELEMENTS (clock_words); i++)
    words[clock_words[i]] ^= pc_cursor_u32 (&cursor);
  pc_pt_settings_init (&settings, words);
  pc_pt_settings_apply_config (&settings, config);

  pt_synchronize (trace, 1000000, 20);
  g_byte_array_append (trace, cursor.data, cursor.left);
  /* A copy of the exact size lets the sanitizer see a read past the end. */
  exact = g_memdup2 (trace->data, trace->len);
  pc_pt_scan (&settings, exact, trace->len, (PcPtSink){ count_event, NULL, &n_events });
  g_assert_cmpuint (n_events, <=, 2 * trace->len);
  return 0;
}
