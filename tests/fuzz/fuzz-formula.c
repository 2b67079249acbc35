#include "config.h"

#include <math.h>
#include <string.h>

#include "fuzz/pc-fuzz.h"
#include "series/pc-formula.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  g_autofree double *inputs = NULL;
  PcTextSpan place = { 0 };
  g_autoptr (PcFormula) formula = pc_formula_parse (text, &place, &error);

  if (formula == NULL)
    {
      g_assert_true (place.start <= place.end && place.end <= strlen (text));
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  inputs = g_new (double, pc_formula_get_n_inputs (formula));
  for (guint i = 0; i < pc_formula_get_n_inputs (formula); i++)
    inputs[i] = (double) strlen (pc_formula_get_input (formula, i, &place)) - 1;
  g_assert_false (isinf (pc_formula_evaluate (formula, inputs, 0.5)));
  return 0;
}
