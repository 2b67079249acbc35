#include "config.h"

#include <locale.h>
#include <math.h>

#include "model/pc-units.h"
#include "support/pc-test.h"

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_values (void)
{
  static const struct
  {
    double value;
    const char *unit;
    const char *text;
  } rows[] = {
    { 0, "", "0" },
    { 7, "", "7" },
    { 1.4249, "", "1.42" },
    { 9.996, "", "10.0" },
    { 0.00123, "", "0.00123" },
    { 999.4, "", "999" },
    { 999.6, "", "1.00 k" },
    { -2213124, "", "-2.21 M" },
    { 1e30, "", "1.00e+12 E" },
    { 2900, "MHz", "2.90 GHz" },
    { 800, "MHz", "800 MHz" },
    { 12400000, "ns", "12.4 ms" },
    { 4e12, "ns", "4000 s" },
    { 3.14, "%", "3.1 %" },
    { 0.0314, "%", "0.0314 %" },
    { 99.99, "%", "100 %" },
    { 1500, "MiB", "1.50 k MiB" },
    { NAN, "ns", "–" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    assert_text (pc_format_value (rows[i].value, rows[i].unit), rows[i].text);
}

static void
test_others (void)
{
  PcTask task = { 1234, 1235, "cc1", "make" };

  assert_text (pc_format_rate (2213124, ""), "2.21 M/s");
  assert_text (pc_format_rate (1.95e9, "ns"), "1.95 CPUs");
  assert_text (pc_format_rate (12.5, "Joules"), "12.5 W");
  assert_text (pc_format_rate (NAN, ""), "–");
  assert_text (pc_format_count (G_MAXUINT64), "18446744073709551615");
  assert_text (pc_format_task (&task, PC_BY_PROCESS), "make (1234)");
  assert_text (pc_format_task (&task, PC_BY_THREAD), "cc1 (1235)");
}

static void
test_locale (void)
{
  g_autofree char *folder = pc_test_path (".");
  g_auto (PcTestRun) run =
      pc_test_run ("sh", "-c", "localedef -i de_DE -f UTF-8 \"$0/de_DE.UTF-8\"", folder, NULL);

  g_setenv ("LOCPATH", folder, TRUE);
  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") == NULL)
    {
      g_test_skip_printf ("localedef cannot make de_DE.UTF-8: status %d", run.status);
      return;
    }
  assert_text (pc_format_count (2213124), "2.213.124");
  assert_text (pc_format_value (2900, "MHz"), "2,90 GHz");
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/values", test_values);
  g_test_add_func ("/units/others", test_others);
  g_test_add_func ("/units/locale", test_locale);
  return g_test_run ();
}
