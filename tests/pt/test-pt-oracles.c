/* Whole recordings against perf script, and against a simulator's account of what it wrote. */

#include "config.h"

#include <stdlib.h>

#include "decode/pt/pc-pt-event.h"
#include "pc-pt-test.h"

#define SIMULATED_CPUS 2
#define SIMULATED_CRYSTAL_HZ 19200000

static const char *const simulator_options[] = { "--cyc",        "--branch",
                                                 "--overflow",   "--hardware-sleeps",
                                                 "--per-thread", "--snapshot" };

#define N_OPTION_SETS (1u << G_N_ELEMENTS (simulator_options))

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

static int
compare_cpus (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strncmp (*(char *const *) a, *(char *const *) b, strlen ("[000]"));
}

/* Lines by CPU, because events of different CPUs at the same time have no order. */
static GStrv
normalize (const char *text)
{
  g_autofree char *events =
      replace (text, "^(?!.*(psb|cbr|mwait|pwr.|exstop|ptwrite|transactions):).*\\n", "");
  g_autofree char *spaced = replace (events, " +", " ");
  g_autofree char *trimmed = replace (spaced, "^ | $", "");
  /* In a pipe stream, perf does not print a transaction's CPU. */
  g_autofree char *bare = replace (trimmed, "^\\[\\d+\\] (?=.* transactions:)", "");
  g_autofree char *begins = replace (bare, "transactions: x$", "transactions: begin");
  g_autofree char *aborts = replace (begins, "transactions: tx abrt$", "transactions: abort");
  GStrv lines = g_strsplit (g_strchomp (aborts), "\n", -1);

  g_qsort_with_data (lines, g_strv_length (lines), sizeof *lines, compare_cpus, NULL);
  return lines;
}

/* Returns the number of events. perf reads a saved pipe stream only from a pipe. */
static guint
compare_with_perf (const char *path, const char *letters)
{
  const char *fields = *letters == 'x' ? "hw:time,event,flags" : "synth:cpu,time,event,synth";
  g_autofree char *script =
      g_strdup_printf ("%s --itrace=q%s --ns -F %s",
                       strstr (path, "pipe.data") != NULL ? "cat \"$0\" | perf script -i -"
                                                          : "perf script -f -i \"$0\"",
                       letters, fields);
  g_auto (PcTestRun) run = pc_test_run ("sh", "-c", script, path, NULL);
  g_autoptr (PcSession) session = pc_test_load (path);
  g_autofree char *dump = pt_test_dump (session, letters);
  g_auto (GStrv) theirs = normalize (run.out);
  g_auto (GStrv) ours = normalize (dump);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpstrv (ours, theirs);
  return g_strv_length (ours);
}

static void
test_real_recording (gconstpointer name)
{
  g_autofree char *path = pc_test_corpus_file (name);

  if (path == NULL || !pc_test_need_perf ())
    return;
  g_assert_cmpuint (compare_with_perf (path, "p"), >, 5);
  g_assert_cmpuint (compare_with_perf (path, "x"), ==, 6);
}

static void
test_example_is_current (void)
{
  g_autofree char *program =
      g_test_build_filename (G_TEST_BUILT, "tests", "pt", "make-pt-example", NULL);
  g_autofree char *committed_path = pt_test_get_example_path ();
  g_autofree char *fresh_path = pc_test_path ("example.data");
  g_auto (PcTestRun) made = pc_test_run (program, fresh_path, NULL);
  g_auto (PcTestRun) compared = pc_test_run ("cmp", fresh_path, committed_path, NULL);
  g_autoptr (PcSession) session = pc_test_load (committed_path);

  g_assert_cmpint (made.status, ==, 0);
  g_assert_cmpint (compared.status, ==, 0);
  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
}

/* perf misprints a PWRE that has no MWAIT, so only the PTWRITE events can be compared. */
static void
test_example_in_perf (void)
{
  g_autofree char *path = pt_test_get_example_path ();

  if (pc_test_need_perf ())
    g_assert_cmpuint (compare_with_perf (path, "w"), >, 1000);
}

/* The simulator */

typedef struct
{
  gint64 time_ns;
  char *text; /* "kind,fields" */
} Entry;

/* A list for each CPU from -1 on, and behind it one of its losses, whose place is not fixed. */
#define N_LISTS (2 * (SIMULATED_CPUS + 1))

static void
add_entry (GArray **lists, gint32 cpu, Entry entry)
{
  g_array_append_val (lists[2 * (cpu + 1) + g_str_has_prefix (entry.text, "lost")], entry);
}

static char *
spell_as_truth (const PcPtEvent *event)
{
  int ip = (event->flags & PC_PT_IP_FLAG) != 0;

  g_assert_cmpint (ip, ==, event->address != 0);
  switch (event->kind)
    {
    case PC_PT_CBR:
      return g_strdup_printf ("cbr,cbr=%u mhz=%u", event->cbr.ratio, event->cbr.mhz);
    case PC_PT_MWAIT:
      return g_strdup_printf ("mwait,hints=0x%x extensions=0x%x", event->mwait.hints,
                              event->mwait.extensions);
    case PC_PT_PWRE:
      return g_strdup_printf ("pwre,hw=%u cstate=%u sub_cstate=%u", event->pwre.by_hardware,
                              event->pwre.hints >> 4, event->pwre.hints & 15);
    case PC_PT_EXSTOP:
      return g_strdup_printf ("exstop,ip=%d", ip);
    case PC_PT_PWRX:
      return g_strdup_printf ("pwrx,deepest_cstate=%u last_cstate=%u wake_reason=0x%x",
                              event->pwrx.deepest_state, event->pwrx.last_state,
                              event->pwrx.wake_reasons);
    case PC_PT_PTWRITE:
      return g_strdup_printf ("ptwrite,ip=%d payload=0x%" G_GINT64_MODIFIER "x size=%d", ip,
                              event->number, event->flags & PC_PT_WIDE ? 8 : 4);
    case PC_PT_ERROR:
      return g_strconcat (
          event->number == PC_PT_LOST ? "lost" : pc_pt_error_to_string (event->number), ",", NULL);
    default:
      return g_strconcat (pc_pt_kind_to_string (event->kind), ",", NULL);
    }
}

static void
list_decoded (const char *path, GArray **lists)
{
  g_autoptr (PcSession) session = pc_test_load (path);
  PcEventTable *table = pc_session_find_table (session, PC_PT_TABLE_ID);

  g_assert_cmpuint (pc_event_table_get_length (table), >, 20);
  for (gsize i = 0; i < pc_event_table_get_length (table); i++)
    {
      PcEventRow row;
      PcPtEvent event;

      pc_event_table_get_row (table, i, &row);
      event = pc_pt_event_from_row (&row);
      add_entry (lists, row.cpu, (Entry){ row.time_ns, spell_as_truth (&event) });
    }
}

static void
list_truth (const char *path, GArray **lists)
{
  const char *last_cbr[SIMULATED_CPUS + 1] = { NULL };
  g_autofree char *contents = NULL;
  char *rest;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  strtok_r (contents, "\n", &rest);
  for (char *line; (line = strtok_r (NULL, "\n", &rest)) != NULL;)
    {
      gint64 time_ns = g_ascii_strtoll (line, &line, 10);
      gint32 cpu = g_ascii_strtoll (line + 1, &line, 10);

      if (g_strcmp0 (++line, last_cbr[cpu + 1]) == 0)
        continue;
      if (g_str_has_prefix (line, "cbr"))
        last_cbr[cpu + 1] = line;
      add_entry (lists, cpu, (Entry){ time_ns, g_strdup (line) });
    }
}

static void
compare_lists (GArray *ours, GArray *truth, gint64 tolerance_ns)
{
  for (guint i = 0; i < MIN (ours->len, truth->len); i++)
    {
      Entry *our = &g_array_index (ours, Entry, i);
      Entry *real = &g_array_index (truth, Entry, i);

      g_assert_cmpstr (our->text, ==, real->text);
      g_assert_cmpint (ABS (our->time_ns - real->time_ns), <=, tolerance_ns);
      g_free (our->text);
      g_free (real->text);
    }
  g_assert_cmpuint (ours->len, ==, truth->len);
  g_array_unref (ours);
  g_array_unref (truth);
}

static void
check_simulation (const char *simulator, guint option_set, guint mtc_period, guint seed)
{
  g_autofree char *data_path = pc_test_path ("simulated.data");
  g_autofree char *truth_path = pc_test_path ("truth.csv");
  g_autoptr (GString) script = g_string_new (NULL);
  g_auto (PcTestRun) run = { 0 };
  GArray *ours[N_LISTS];
  GArray *truth[N_LISTS];

  g_string_printf (
      script,
      "\"$0\" pt-power \"$1\" --truth \"$2\" --seconds 0.12 --cpus %u --mtc-period %u --seed %u",
      SIMULATED_CPUS, mtc_period, seed);
  for (guint i = 0; i < G_N_ELEMENTS (simulator_options); i++)
    if (option_set >> i & 1)
      g_string_append_printf (script, " %s", simulator_options[i]);
  g_test_message ("%s", script->str);
  run = pc_test_run ("sh", "-c", script->str, simulator, data_path, truth_path, NULL);
  g_assert_cmpint (run.status, ==, 0);

  for (guint i = 0; i < N_LISTS; i++)
    {
      ours[i] = g_array_new (FALSE, FALSE, sizeof (Entry));
      truth[i] = g_array_new (FALSE, FALSE, sizeof (Entry));
    }
  list_decoded (data_path, ours);
  list_truth (truth_path, truth);
  for (guint i = 0; i < N_LISTS; i++)
    compare_lists (ours[i], truth[i], (PC_NS_PER_SECOND << mtc_period) / SIMULATED_CRYSTAL_HZ + 1);
}

/* Each option alone and all together; with “-m thorough”, every combination. */
static void
test_simulations (void)
{
  const char *simulator = pc_test_simulator ();

  for (guint set = 0; simulator != NULL && set < N_OPTION_SETS; set++)
    if (g_test_thorough ())
      {
        guint mtc_period = 3 * g_test_rand_int_range (0, 4);

        check_simulation (simulator, set, mtc_period, g_test_rand_int_range (0, 1000000));
      }
    else if ((set & (set - 1)) == 0 || set == N_OPTION_SETS - 1)
      check_simulation (simulator, set, 3 * ((set + 1) % 7 % 4), set);
}

static void
test_simulation_in_perf (void)
{
  const char *simulator = pc_test_simulator ();
  g_autofree char *path = pc_test_path ("plain.data");
  g_auto (PcTestRun) run = { 0 };

  if (simulator == NULL || !pc_test_need_perf ())
    return;
  run = pc_test_run (simulator, "pt-power", "--seconds", "0.1", "--overflow", path, NULL);
  g_assert_cmpuint (compare_with_perf (path, "pw"), >, 1000);
  g_assert_cmpuint (compare_with_perf (path, "pws9"), >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/pt/real/file", "pt-4.14-percpu-mtc.data", test_real_recording);
  g_test_add_data_func ("/pt/real/pipe", "pt-4.14-pipe.data", test_real_recording);
  g_test_add_func ("/pt/example/is-current", test_example_is_current);
  g_test_add_func ("/pt/example/perf", test_example_in_perf);
  g_test_add_func ("/pt/simulated/truth", test_simulations);
  g_test_add_func ("/pt/simulated/perf", test_simulation_in_perf);
  return g_test_run ();
}
