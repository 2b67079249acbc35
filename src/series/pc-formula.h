/* Formulas over counters: + - * /, parentheses, numbers, min(), max(), `duration` (the bucket's
 * length in seconds) and names, in double quotes where they hold punctuation. Immutable. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PC_FORMULA_ERROR (pc_formula_error_quark ())

#define PC_FORMULA_MAX_LENGTH 4096 /* bytes */
#define PC_FORMULA_MAX_NESTING 64

typedef enum
{
  PC_FORMULA_ERROR_SYNTAX,
  PC_FORMULA_ERROR_LIMIT,
  PC_FORMULA_ERROR_NAME, /* no such counter, or more than one */
} PcFormulaError;

typedef struct _PcFormula PcFormula;

/* Byte offsets into a formula's text, half-open. */
typedef struct
{
  guint start;
  guint end;
} PcTextSpan;

GQuark pc_formula_error_quark (void);

/* `error_place` may be NULL. */
PcFormula *pc_formula_parse (const char *text, PcTextSpan *error_place, GError **error);
PcFormula *pc_formula_ref (PcFormula *self);
void pc_formula_unref (PcFormula *self);

const char *pc_formula_get_text (const PcFormula *self);

/* Inputs are the distinct names, whatever their case, in order of appearance. */
guint pc_formula_get_n_inputs (const PcFormula *self);
const char *pc_formula_get_input (const PcFormula *self, guint index, PcTextSpan *place);

/* NAN if an input is NAN or a divisor is zero. */
double pc_formula_evaluate (const PcFormula *self, const double *inputs, double duration_s);

/* A name as a formula spells it: in quotes if it needs them. */
char *pc_formula_quote_name (const char *name);

/* The name, with its quotes, that is being typed at byte `cursor`; empty if there is none yet. */
PcTextSpan pc_formula_find_name_at (const char *text, guint cursor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcFormula, pc_formula_unref)

G_END_DECLS
