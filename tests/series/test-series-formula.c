#include "config.h"

#include <math.h>
#include <string.h>

#include "series/pc-formula.h"

/* The inputs are 6, 3 and unknown, over half a second. */
static double
evaluate (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcFormula) formula = pc_formula_parse (text, NULL, &error);

  g_assert_no_error (error);
  return pc_formula_evaluate (formula, (double[]){ 6, 3, NAN }, 0.5);
}

static void
test_values (void)
{
  static const struct
  {
    const char *text;
    double value;
  } rows[] = {
    { "1 + 2 * 3", 7 },          { "(1 + 2) * 3", 9 },    { "8 - 2 - 1", 5 },
    { "8 / 2 / 2", 2 },          { "-a * -b", 18 },       { "a - -+-b", 3 },
    { "a / b + A", 8 },          { "a / Duration", 12 },  { "\"duration\"", 6 },
    { "1e3 + .5 + 2.", 1002.5 }, { "min(a, b, 4)", 3 },   { "MAX (a, b * 3)", 9 },
    { "min / max", 2 },          { "\ta\u00a0/\nb ", 2 }, { "cycles:u / \"a-b\"", 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_assert_cmpfloat (evaluate (rows[i].text), ==, rows[i].value);
}

static void
test_unknown (void)
{
  static const char *const texts[] = {
    "a / 0", "0 / 0", "a / (b - 3)", "a + b + 0 * c", "max(a, b, c)", "min(1, a / 0)", "1e308 * 10",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_true (isnan (evaluate (texts[i])));
  g_assert_false (signbit (evaluate ("-a * 0")));
}

static void
test_inputs (void)
{
  g_autoptr (PcFormula) formula =
      pc_formula_parse ("Cycles / \"a \"\"b\"\"\" + CYCLES", NULL, NULL);
  g_autofree char *quoted = pc_formula_quote_name ("a \"b\"");
  g_autofree char *plain = pc_formula_quote_name ("cycles:u");
  PcTextSpan place;

  g_assert_cmpuint (pc_formula_get_n_inputs (formula), ==, 2);
  g_assert_cmpstr (pc_formula_get_input (formula, 0, NULL), ==, "Cycles");
  g_assert_cmpstr (pc_formula_get_input (formula, 1, &place), ==, "a \"b\"");
  g_assert_true (place.start == 9 && place.end == 18);
  g_assert_cmpstr (quoted, ==, "\"a \"\"b\"\"\"");
  g_assert_cmpstr (plain, ==, "cycles:u");
}

static void
test_errors (void)
{
  static const struct
  {
    const char *text;
    PcTextSpan place;
    const char *words;
  } rows[] = {
    { " ", { 0, 0 }, "empty" },
    { "a +", { 3, 3 }, "ends where" },
    { "a * / b", { 4, 5 }, "missing before" },
    { "a bc", { 2, 4 }, "operator is missing" },
    { "2 * (a + 1", { 4, 5 }, "never closed" },
    { "a)", { 1, 2 }, "never opened" },
    { "1,5 * a", { 1, 2 }, "1000.5" },
    { "a / \"b", { 4, 6 }, "closing quote" },
    { "\"\"", { 0, 2 }, "empty" },
    { "sqrt(a)", { 0, 4 }, "no function" },
    { "min(a)", { 3, 6 }, "two or more" },
    { "4k_pages", { 0, 8 }, "not a number" },
    { "1e999", { 0, 5 }, "not a number" },
    { "“a”", { 0, 3 }, "straight double quotes" },
    { "a \x1b", { 2, 3 }, "U+001B" },
    { "a\xff", { 1, 2 }, "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      PcTextSpan place;

      g_test_message ("row %u", i);
      g_assert_null (pc_formula_parse (rows[i].text, &place, &error));
      g_assert_error (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_SYNTAX);
      g_assert_nonnull (strstr (error->message, rows[i].words));
      g_assert_cmpuint (place.start, ==, rows[i].place.start);
      g_assert_cmpuint (place.end, ==, rows[i].place.end);
    }
}

/* Of the shape that needs the deepest stack. Each level adds 1. */
static char *
nest (guint depth)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < depth; i++)
    g_string_append (text, "1+1*max(0,");
  g_string_append (text, "0+1*1");
  for (guint i = 0; i < depth; i++)
    g_string_append_c (text, ')');
  return g_string_free (text, FALSE);
}

static void
test_limits (void)
{
  g_autofree char *deepest = nest (PC_FORMULA_MAX_NESTING);
  g_autofree char *too_deep = nest (PC_FORMULA_MAX_NESTING + 1);
  g_autofree char *too_long = g_strnfill (PC_FORMULA_MAX_LENGTH + 1, '-');
  g_autoptr (GError) error = NULL;

  too_long[PC_FORMULA_MAX_LENGTH] = '1';
  g_assert_cmpfloat (evaluate (deepest), ==, PC_FORMULA_MAX_NESTING + 1);
  g_assert_cmpfloat (evaluate (too_long + 1), ==, -1);

  g_assert_null (pc_formula_parse (too_deep, NULL, &error));
  g_assert_error (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_LIMIT);
  g_clear_error (&error);
  g_assert_null (pc_formula_parse (too_long, NULL, &error));
  g_assert_error (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_LIMIT);
}

static void
test_name_at_cursor (void)
{
  static const struct
  {
    const char *text;
    guint cursor;
    PcTextSpan name;
  } rows[] = {
    { "ins", 3, { 0, 3 } },          { "a / cycles", 6, { 4, 10 } }, { "a / ", 4, { 4, 4 } },
    { "\"page-f / b", 7, { 0, 7 } }, { "\"a-b\" / c", 2, { 0, 5 } }, { "1e3", 3, { 3, 3 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      PcTextSpan name = pc_formula_find_name_at (rows[i].text, rows[i].cursor);

      g_assert_cmpuint (name.start, ==, rows[i].name.start);
      g_assert_cmpuint (name.end, ==, rows[i].name.end);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formula/values", test_values);
  g_test_add_func ("/formula/unknown", test_unknown);
  g_test_add_func ("/formula/inputs", test_inputs);
  g_test_add_func ("/formula/errors", test_errors);
  g_test_add_func ("/formula/limits", test_limits);
  g_test_add_func ("/formula/name-at-cursor", test_name_at_cursor);
  return g_test_run ();
}
