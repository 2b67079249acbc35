/* A recursive-descent parser that emits steps for a stack machine. */

#include "config.h"

#include "series/pc-formula.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Each level of nesting holds at most an argument, a sum and a product. */
#define STACK_SIZE (3 * (PC_FORMULA_MAX_NESTING + 1) + 1)

typedef enum
{
  OP_NUMBER,
  OP_INPUT,
  OP_DURATION,
  OP_NEGATE,
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_MIN,
  OP_MAX,
} Op;

typedef struct
{
  Op op;
  guint input;
  double number;
} Step;

struct _PcFormula
{
  char *text;
  GArray *steps;    /* Step */
  GPtrArray *names; /* of the inputs */
  GArray *places;   /* PcTextSpan, of each input's first use */
};

typedef struct
{
  PcFormula *formula;
  const char *text;
  guint at;
  guint nesting;
  PcTextSpan error_place;
  GError **error;
} Parser;

G_DEFINE_QUARK (pc - formula - error - quark, pc_formula_error)

static gboolean parse_sum (Parser *self);

static gboolean
starts_name (char c)
{
  return g_ascii_isalpha (c) || c == '_';
}

static guint
skip_name (const char *text, guint at)
{
  while (g_ascii_isalnum (text[at]) || text[at] == '_' || text[at] == ':' || text[at] == '.')
    at++;
  return at;
}

/* The closing quote of the name that opens at `at`, or the text's end. "" stands for a quote. */
static guint
find_closing_quote (const char *text, guint at)
{
  for (at++; text[at] != '\0'; at++)
    if (text[at] == '"' && text[++at] != '"')
      return at - 1;
  return at;
}

G_GNUC_PRINTF (5, 6)
static gboolean
fail (Parser *self, PcFormulaError code, guint start, guint end, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (self->error, g_error_new_valist (PC_FORMULA_ERROR, code, format, arguments));
  va_end (arguments);
  self->error_place = (PcTextSpan){ start, end };
  return FALSE;
}

static char
peek (Parser *self)
{
  while (g_unichar_isspace (g_utf8_get_char (self->text + self->at)))
    self->at = g_utf8_next_char (self->text + self->at) - self->text;
  return self->text[self->at];
}

static gboolean
emit (Parser *self, Step step)
{
  g_array_append_val (self->formula->steps, step);
  return TRUE;
}

/* For whatever comes next, where a value or else an operator should. */
static gboolean
fail_unexpected (Parser *self, gboolean wants_value)
{
  char c = peek (self);
  guint start = self->at;
  guint end = g_utf8_next_char (self->text + start) - self->text;
  gunichar character = g_utf8_get_char (self->text + start);
  PcFormulaError code = PC_FORMULA_ERROR_SYNTAX;
  g_autofree char *shown = NULL;

  if (c == '\0')
    return fail (self, code, start, start,
                 _("The formula ends where a counter or number should follow."));
  if (c == '"' || g_ascii_isalnum (c) || c == '_' || c == '(')
    return fail (self, code, start, MAX (end, skip_name (self->text, start)),
                 _("An operator is missing here: +, -, * or /."));
  if (c == ')' && !wants_value)
    return fail (self, code, start, end, _("This parenthesis was never opened."));
  if (c == ',' && !wants_value)
    return fail (self, code, start, end,
                 _("A comma belongs only in min() and max(). Write numbers like 1000.5."));
  if (strchr ("*/),", c) != NULL)
    return fail (self, code, start, end, _("A counter or number is missing before “%c”."), c);

  shown = g_unichar_isgraph (character) ? g_strndup (self->text + start, end - start)
                                        : g_strdup_printf ("U+%04X", character);
  return fail (
      self, code, start, end,
      _("“%s” has no meaning in a formula. Use + - * /, and put names that hold punctuation in straight double quotes."),
         shown);
}

static gboolean
emit_input (Parser *self, const char *name, guint start)
{
  PcFormula *formula = self->formula;
  PcTextSpan place = { start, self->at };
  guint input = 0;

  while (input < formula->names->len
         && g_ascii_strcasecmp (formula->names->pdata[input], name) != 0)
    input++;
  if (input == formula->names->len)
    {
      g_ptr_array_add (formula->names, g_strdup (name));
      g_array_append_val (formula->places, place);
    }
  return emit (self, (Step){ OP_INPUT, input });
}

static gboolean
parse_quoted_name (Parser *self)
{
  guint start = self->at;
  guint close = find_closing_quote (self->text, start);
  g_autoptr (GString) name = g_string_new_len (self->text + start + 1, close - start - 1);

  if (self->text[close] == '\0')
    return fail (self, PC_FORMULA_ERROR_SYNTAX, start, close,
                 _("This name has no closing quote."));
  if (name->len == 0)
    return fail (self, PC_FORMULA_ERROR_SYNTAX, start, close + 1, _("This name is empty."));

  self->at = close + 1;
  g_string_replace (name, "\"\"", "\"", 0);
  return emit_input (self, name->str, start);
}

static gboolean
parse_number (Parser *self)
{
  guint start = self->at;
  char *rest;
  double number = g_ascii_strtod (self->text + start, &rest);
  guint end = skip_name (self->text, rest - self->text);

  if (self->text + end != rest || !isfinite (number))
    return fail (self, PC_FORMULA_ERROR_SYNTAX, start, end,
                 _("“%.*s” is not a number. A name that starts like one needs double quotes."),
                    (int) (end - start), self->text + start);
  self->at = end;
  return emit (self, (Step){ OP_NUMBER, .number = number });
}

/* From the opening parenthesis on. `function` joins the arguments; NULL allows only one. */
static gboolean
parse_parentheses (Parser *self, const Op *function)
{
  guint open = self->at++;
  guint n_arguments = 1;

  if (++self->nesting > PC_FORMULA_MAX_NESTING)
    return fail (self, PC_FORMULA_ERROR_LIMIT, open, open + 1,
                 _("Parentheses are nested deeper than the limit of %d."), PC_FORMULA_MAX_NESTING);
  if (!parse_sum (self))
    return FALSE;
  for (; function != NULL && peek (self) == ','; n_arguments++)
    {
      self->at++;
      if (!parse_sum (self))
        return FALSE;
      emit (self, (Step){ *function });
    }

  if (peek (self) == '\0')
    return fail (self, PC_FORMULA_ERROR_SYNTAX, open, open + 1,
                 _("This parenthesis is never closed."));
  if (peek (self) != ')')
    return fail_unexpected (self, FALSE);
  self->at++;
  self->nesting--;
  if (function != NULL && n_arguments < 2)
    return fail (self, PC_FORMULA_ERROR_SYNTAX, open, self->at,
                 _("min() and max() need two or more values, separated by commas."));
  return TRUE;
}

static gboolean
parse_word (Parser *self)
{
  guint start = self->at;
  guint end = skip_name (self->text, start);
  g_autofree char *word = g_strndup (self->text + start, end - start);

  self->at = end;
  if (peek (self) != '(')
    {
      self->at = end;
      if (g_ascii_strcasecmp (word, "duration") == 0)
        return emit (self, (Step){ OP_DURATION });
      return emit_input (self, word, start);
    }

  if (g_ascii_strcasecmp (word, "min") == 0)
    return parse_parentheses (self, &(Op){ OP_MIN });
  if (g_ascii_strcasecmp (word, "max") == 0)
    return parse_parentheses (self, &(Op){ OP_MAX });
  return fail (self, PC_FORMULA_ERROR_SYNTAX, start, end,
               _("There is no function “%s”, only min() and max()."), word);
}

static gboolean
parse_value (Parser *self)
{
  char c = peek (self);

  if (c == '(')
    return parse_parentheses (self, NULL);
  if (c == '"')
    return parse_quoted_name (self);
  if (g_ascii_isdigit (c) || c == '.')
    return parse_number (self);
  if (starts_name (c))
    return parse_word (self);
  return fail_unexpected (self, TRUE);
}

static gboolean
parse_signed_value (Parser *self)
{
  gboolean negative = FALSE;

  while (peek (self) == '-' || peek (self) == '+')
    negative ^= self->text[self->at++] == '-';
  return parse_value (self) && (!negative || emit (self, (Step){ OP_NEGATE }));
}

static gboolean
parse_product (Parser *self)
{
  gboolean ok = parse_signed_value (self);

  while (ok && (peek (self) == '*' || peek (self) == '/'))
    {
      Op op = self->text[self->at++] == '*' ? OP_MULTIPLY : OP_DIVIDE;

      ok = parse_signed_value (self) && emit (self, (Step){ op });
    }
  return ok;
}

static gboolean
parse_sum (Parser *self)
{
  gboolean ok = parse_product (self);

  while (ok && (peek (self) == '+' || peek (self) == '-'))
    {
      Op op = self->text[self->at++] == '+' ? OP_ADD : OP_SUBTRACT;

      ok = parse_product (self) && emit (self, (Step){ op });
    }
  return ok;
}

static gboolean
parse_all (Parser *self)
{
  const char *invalid;

  if (strlen (self->text) > PC_FORMULA_MAX_LENGTH)
    return fail (self, PC_FORMULA_ERROR_LIMIT, 0, 0,
                 _("The formula is longer than the limit of %d bytes."), PC_FORMULA_MAX_LENGTH);
  if (!g_utf8_validate (self->text, -1, &invalid))
    return fail (self, PC_FORMULA_ERROR_SYNTAX, invalid - self->text, invalid - self->text + 1,
                 _("The formula is not valid UTF-8."));
  if (peek (self) == '\0')
    return fail (self, PC_FORMULA_ERROR_SYNTAX, 0, 0, _("The formula is empty."));
  return parse_sum (self) && (peek (self) == '\0' || fail_unexpected (self, FALSE));
}

PcFormula *
pc_formula_parse (const char *text, PcTextSpan *error_place, GError **error)
{
  g_autoptr (PcFormula) self = g_atomic_rc_box_new0 (PcFormula);
  Parser parser = { .formula = self, .text = text, .error = error };

  self->text = g_strdup (text);
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->places = g_array_new (FALSE, FALSE, sizeof (PcTextSpan));
  if (parse_all (&parser))
    return g_steal_pointer (&self);

  if (error_place != NULL)
    *error_place = parser.error_place;
  return NULL;
}

PcFormula *
pc_formula_ref (PcFormula *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_formula (gpointer data)
{
  PcFormula *self = data;

  g_free (self->text);
  g_array_unref (self->steps);
  g_ptr_array_unref (self->names);
  g_array_unref (self->places);
}

void
pc_formula_unref (PcFormula *self)
{
  g_atomic_rc_box_release_full (self, clear_formula);
}

const char *
pc_formula_get_text (const PcFormula *self)
{
  return self->text;
}

guint
pc_formula_get_n_inputs (const PcFormula *self)
{
  return self->names->len;
}

const char *
pc_formula_get_input (const PcFormula *self, guint index, PcTextSpan *place)
{
  g_assert (index < self->names->len);
  if (place != NULL)
    *place = g_array_index (self->places, PcTextSpan, index);
  return self->names->pdata[index];
}

static double
combine (Op op, double left, double right)
{
  switch (op)
    {
    case OP_ADD:
      return left + right;
    case OP_SUBTRACT:
      return left - right;
    case OP_MULTIPLY:
      return left * right;
    case OP_DIVIDE:
      return right != 0 ? left / right : NAN;
    case OP_MIN:
      return MIN (left, right);
    default:
      return MAX (left, right);
    }
}

double
pc_formula_evaluate (const PcFormula *self, const double *inputs, double duration_s)
{
  double stack[STACK_SIZE];
  guint depth = 0;
  double top = NAN;

  for (guint i = 0; i < self->steps->len; i++)
    {
      const Step *step = &g_array_index (self->steps, Step, i);

      if (step->op == OP_NEGATE)
        top = -top;
      else if (step->op > OP_NEGATE)
        {
          g_assert (depth > 0);
          top = combine (step->op, stack[--depth], top);
        }
      else
        {
          stack[depth++] = top;
          top = step->op == OP_INPUT    ? inputs[step->input]
                : step->op == OP_NUMBER ? step->number
                                        : duration_s;
        }

      /* At once, or min() and max() could hide it. */
      if (!isfinite (top))
        return NAN;
    }
  return top + 0.0; /* never -0 */
}

char *
pc_formula_quote_name (const char *name)
{
  GString *quoted;

  if (starts_name (name[0]) && name[skip_name (name, 0)] == '\0'
      && g_ascii_strcasecmp (name, "duration") != 0)
    return g_strdup (name);

  quoted = g_string_new (name);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_prepend_c (quoted, '"');
  g_string_append_c (quoted, '"');
  return g_string_free (quoted, FALSE);
}

PcTextSpan
pc_formula_find_name_at (const char *text, guint cursor)
{
  for (guint start = 0, end; start < cursor && text[start] != '\0'; start = MAX (end, start + 1))
    {
      if (text[start] == '"')
        {
          end = find_closing_quote (text, start);
          end = text[end] == '"' ? end + 1 : cursor;
        }
      else
        end = skip_name (text, start);

      if (cursor <= end && (text[start] == '"' || starts_name (text[start])))
        return (PcTextSpan){ start, end };
    }
  return (PcTextSpan){ cursor, cursor };
}
