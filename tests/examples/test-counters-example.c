#include "config.h"

#include "support/pc-test.h"

static void
test_example (void)
{
  const char *shipped =
      g_test_get_filename (G_TEST_DIST, "data", "examples", "counters.data", NULL);
  g_autofree char *fresh = pc_test_path ("counters.data");
  g_auto (PcTestRun) made = pc_test_run (
      g_test_get_filename (G_TEST_BUILT, "tests", "examples", "make-counters-example", NULL), fresh,
      NULL);
  g_auto (PcTestRun) compared = pc_test_run ("cmp", shipped, fresh, NULL);
  g_autoptr (PcSession) session = pc_test_load (shipped);
  gint64 start_ns = pc_session_get_range (session).start_ns;
  PcSummary linking = pc_test_summarize_range (
      session, "metric/ipc", start_ns + 4 * PC_NS_PER_SECOND, start_ns + 5 * PC_NS_PER_SECOND);

  g_assert_cmpint (made.status, ==, 0);
  g_assert_cmpint (compared.status, ==, 0);
  g_assert_cmpstr (pc_session_get_dataset (session)->header->hostname, ==, "simulated");
  g_assert_cmpfloat_with_epsilon (linking.value, 0.38, 0.03);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/counters", test_example);
  return g_test_run ();
}
