#include "config.h"

#include "app/table/pc-table-rows.h"

#include <math.h>

typedef struct
{
  double *numbers;
  GPtrArray *texts;
  int sign;
} Keys;

PcTableRows *
pc_table_rows_new (const PcTableSource *source, gpointer data, guint n_rows)
{
  PcTableRows rows = { source, data, n_rows };

  return g_atomic_rc_box_dup (sizeof rows, &rows);
}

PcTableRows *
pc_table_rows_ref (PcTableRows *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_rows (gpointer data)
{
  PcTableRows *self = data;

  if (self->data != NULL)
    self->source->free (self->data);
}

void
pc_table_rows_unref (PcTableRows *self)
{
  g_atomic_rc_box_release_full (self, clear_rows);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Keys *keys = data;
  guint left = *(const guint *) a;
  guint right = *(const guint *) b;
  double x;
  double y;

  if (keys->numbers == NULL)
    return keys->sign * g_strcmp0 (keys->texts->pdata[left], keys->texts->pdata[right]);

  x = keys->numbers[left];
  y = keys->numbers[right];
  if (isnan (x) || isnan (y))
    return !!isnan (x) - !!isnan (y);
  return keys->sign * ((x > y) - (x < y));
}

guint *
pc_table_rows_sort (const PcTableRows *self, PcTableSort sort)
{
  guint *order = g_new (guint, self->n_rows + 1);
  g_autofree double *numbers = sort.is_number ? g_new (double, self->n_rows + 1) : NULL;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (guint row = 0; row < self->n_rows; row++)
    order[row] = row;
  if (sort.column < 0)
    return order;

  for (guint row = 0; row < self->n_rows; row++)
    if (sort.is_number)
      numbers[row] = self->source->get_number (self->data, row, sort.column);
    else
      {
        g_autofree char *text = self->source->get_text (self->data, row, sort.column, FALSE);

        /* This kind of key puts "CPU 2" before "CPU 10". */
        g_ptr_array_add (texts, g_utf8_collate_key_for_filename (text != NULL ? text : "", -1));
      }
  g_qsort_with_data (order, self->n_rows, sizeof *order, compare_rows,
                     &(Keys){ numbers, texts, sort.descending ? -1 : 1 });
  return order;
}
