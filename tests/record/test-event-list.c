#include "config.h"

#include "record/pc-fake-machine.h"

static char *
parse (const char *text, PcListSyntax syntax, PcListSpan *place, GError **error)
{
  g_autoptr (PcTarget) target = pc_target_new ("skl", NULL);
  g_autoptr (GPtrArray) events = pc_event_list_parse (text, syntax, target, place, error);

  return events ? pc_event_list_format (events) : NULL;
}

/* The first rows are those of perf's own test for --pfm-events. */
static void
test_accepted (void)
{
  static const struct
  {
    PcListSyntax syntax;
    const char *text, *expected;
  } rows[] = {
    { PC_LIST_PFM, "", "" },
    { PC_LIST_PFM, "{},", "" },
    { PC_LIST_PFM, "instructions,cycles", "perf::instructions,perf::cycles" },
    { PC_LIST_PFM, "{instructions},{}", "perf::instructions" },
    { PC_LIST_PFM, "{},{instructions}", "perf::instructions" },
    { PC_LIST_PFM, "{cs,cycles},{cs,cycles}", "{perf::cs,perf::cycles},{perf::cs,perf::cycles}" },
    { PC_LIST_PFM, "inst_retired:any_p:u:c=1:i", "skl::inst_retired:any_p:u:c=1:i" },
    { PC_LIST_PFM, " { skl::INST_RETIRED , r1cd }\r\n cs\n",
      "{skl::INST_RETIRED,perf_raw::r1cd},perf::cs" },
    { PC_LIST_PERF, "{cpu/event=1,name='a,b'/u,skl::inst_retired}:S",
      "{cpu/event=1,name='a,b'/u,skl::inst_retired}:S" },
    { PC_LIST_PERF, "mem:0x1000/8:w,sched:*", "mem:0x1000/8:w,sched:*" },
    { PC_LIST_ANY, "cycles:u,inst_retired.any_p", "cycles:u,skl::inst_retired.any_p" },
    { PC_LIST_ANY, "--pfm-events='{cycles,cs}'", "{perf::cycles,perf::cs}" },
    { PC_LIST_ANY, "-e \"{cycles,a:b_c}\" ", "{cycles,a:b_c}" },
  };

  if (!fake_need_x86_tables ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      PcListSpan place;
      g_autofree char *result = parse (rows[i].text, rows[i].syntax, &place, &error);

      g_assert_no_error (error);
      g_assert_cmpstr (result, ==, rows[i].expected);
    }
}

static void
test_refused (void)
{
  static const char *const rows[][3] = {
    { "{{cycles}}", " ^", "another group" },
    { "{cycles,{cs}}", "        ^", "another group" },
    { "cycles}", "      ^", "closes no group" },
    { "cs,{cycles,cs", "   ^", "lacks its" },
    { "cycles,nosuch,cs", "       ^^^^^^", "no event “nosuch”" },
    { "{cs,nopmu::x}", "    ^^^^^^^^", "no PMU named" },
    { "retired_sse_avx_flops", "^^^^^^^^^^^^^^^^^^^^^", "AMD Zen 4" },
    { "cycles cs", "       ^", "comma" },
    { "{cs,cs}:x", "       ^^", "letters" },
    { "cpu/event=1", "   ^", "closing" },
    { "cs,\xff", "   ^", "character" },
    { "cs:u'", "^^^^^", "character" },
    { "inst_retired:c=999", "^^^^^^^^^^^^^^^^^^", "out of range" },
    { "inst_retired.any_q:u", "^^^^^^^^^^^^^^^^^^^^", "“any_q” in" },
    { "inst_retired:any_p:pp", "^^^^^^^^^^^^^^^^^^^^^", "as :precise=2" },
    { "uops_issued:any:e", "^^^^^^^^^^^^^^^^^", "as e needs c" },
    { "cs:u=0:k=0", "^^^^^^^^^^", "count nothing" },
    { "inst_retired:u=0:k=0", "^^^^^^^^^^^^^^^^^^^^", "count nothing" },
  };

  if (!fake_need_x86_tables ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      PcListSpan place;
      g_autofree char *result = parse (rows[i][0], PC_LIST_PFM, &place, &error);
      g_autofree char *mark = NULL;

      g_assert_cmpstr (result, ==, NULL);
      g_test_message ("%s", error->message);
      g_assert_nonnull (strstr (error->message, rows[i][2]));
      mark = pc_event_list_mark (rows[i][0], place);
      g_assert_cmpstr (strchr (mark, '\n') + 1, ==, rows[i][1]);
    }
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  PcListSpan place;

  for (guint i = 0; i <= PC_MAX_LISTED_EVENTS; i++)
    g_string_append (text, "a,");
  g_assert_null (pc_event_list_split (text->str, &place, &error));
  g_assert_error (error, PC_PLAN_ERROR, PC_PLAN_ERROR_LIMIT);
}

/* Any text is refused at a place inside it, or reads back the same once it is written out. */
static void
test_random_text (void)
{
  static const char *const pieces[] = { "{", "}",  ",", ",",  "a", "cs",   "/",
                                        ":", ":S", " ", "\n", "'", "mem:", "\xc3" };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GPtrArray) first = NULL, second = NULL;
      g_autofree char *once = NULL, *twice = NULL;
      PcListSpan place;

      for (int n = g_rand_int_range (random, 0, 9); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      if ((first = pc_event_list_split (text->str, &place, NULL)) == NULL)
        {
          g_assert_true (place.start < place.end && place.end <= text->len);
          continue;
        }
      once = pc_event_list_format (first);
      second = pc_event_list_split (once, &place, NULL);
      twice = pc_event_list_format (second);
      g_assert_cmpstr (once, ==, twice);
      g_assert_cmpuint (first->len, ==, second->len);
    }
}

static void
test_edit (void)
{
  static const struct
  {
    int from, to; /* -1 removes */
    const char *expected;
  } rows[] = {
    { 2, 1, "a,{c,b,d}:S,e" }, { 1, 3, "a,{c,d,b}:S,e" }, { 1, 0, "b,a,{c,d}:S,e" },
    { 3, 4, "a,{b,c}:S,e,d" }, { 0, 1, "{b,a,c,d}:S,e" }, { 4, 1, "a,e,{b,c,d}:S" },
    { 0, 3, "{b,c,d}:S,a,e" }, { 1, -1, "a,{c,d}:S,e" },  { 2, -1, "a,{b,d}:S,e" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      PcListSpan place;
      g_autoptr (GPtrArray) events = pc_event_list_split ("a,{b,c,d}:S,e", &place, NULL);
      g_autofree char *result = NULL;

      if (rows[i].to < 0)
        pc_event_list_remove (events, rows[i].from);
      else
        pc_event_list_move (events, rows[i].from, rows[i].to);
      result = pc_event_list_format (events);
      g_assert_cmpstr (result, ==, rows[i].expected);
    }
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  g_test_add_func ("/event-list/accepted", test_accepted);
  g_test_add_func ("/event-list/refused", test_refused);
  g_test_add_func ("/event-list/limit", test_limit);
  g_test_add_func ("/event-list/random-text", test_random_text);
  g_test_add_func ("/event-list/edit", test_edit);
  return g_test_run ();
}
