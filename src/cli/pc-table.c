#include "config.h"

#include "cli/pc-table.h"

#include <string.h>

#define COLUMN_SPACING 2

/* A longer cell pushes the rest of its row to the right, and does not widen all other rows. */
#define MAX_COLUMN_WIDTH 80

struct _PcTable
{
  const char *alignment;
  guint n_columns;
  GPtrArray *cells;
};

PcTable *
pc_table_new (const char *alignment)
{
  PcTable *self = g_new0 (PcTable, 1);

  self->alignment = alignment;
  self->n_columns = strlen (alignment);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
pc_table_free (PcTable *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

void
pc_table_take (PcTable *self, char *text)
{
  g_ptr_array_add (self->cells, text != NULL ? text : g_strdup (""));
}

void
pc_table_add (PcTable *self, const char *text)
{
  pc_table_take (self, g_strdup (text));
}

guint
pc_table_get_n_rows (PcTable *self)
{
  return self->cells->len / self->n_columns;
}

static const char *
get_cell (PcTable *self, guint row, guint column)
{
  return g_ptr_array_index (self->cells, row * self->n_columns + column);
}

/* In a terminal's cells. */
static int
measure_text (const char *text)
{
  int width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar character = g_utf8_get_char (p);

      if (!g_unichar_iszerowidth (character))
        width += g_unichar_iswide (character) ? 2 : 1;
    }
  return width;
}

/* 0 if the column is left out. */
static int
measure_column (PcTable *self, guint column)
{
  guint n_rows = pc_table_get_n_rows (self);
  int width = 0;

  for (guint row = 1; row < n_rows; row++)
    width = MAX (width, measure_text (get_cell (self, row, column)));
  if (width > 0 || n_rows == 1)
    width = MAX (width, measure_text (get_cell (self, 0, column)));
  return MIN (width, MAX_COLUMN_WIDTH);
}

static void
append_row (PcTable *self, guint row, const int *widths, GString *text)
{
  int spaces = 0; /* owed to the next cell that has text */

  for (guint column = 0; column < self->n_columns; column++)
    {
      const char *cell = get_cell (self, row, column);
      int padding = MAX (widths[column] - measure_text (cell), 0);
      gboolean is_right = self->alignment[column] == 'r';

      if (widths[column] == 0)
        continue;
      spaces += is_right ? padding : 0;
      if (*cell != '\0')
        {
          g_string_append_printf (text, "%*s%s", spaces, "", cell);
          spaces = 0;
        }
      spaces += (is_right ? 0 : padding) + COLUMN_SPACING;
    }
  g_string_append_c (text, '\n');
}

void
pc_table_append_to (PcTable *self, GString *text)
{
  g_autofree int *widths = g_new0 (int, self->n_columns);

  if (pc_table_get_n_rows (self) == 0)
    return;
  for (guint column = 0; column < self->n_columns; column++)
    widths[column] = measure_column (self, column);

  if (text->len > 0)
    g_string_append_c (text, '\n');
  for (guint row = 0; row < pc_table_get_n_rows (self); row++)
    append_row (self, row, widths, text);
}
