#include "config.h"

#include "app/analysis/pc-table-rows.h"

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

struct _PcPositions
{
  GObject parent_instance;
  guint length;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PC_POSITIONS (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcPositions, pc_positions, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
pc_positions_class_init (PcPositionsClass *klass)
{
}

static void
pc_positions_init (PcPositions *self)
{
}

void
pc_positions_set_length (PcPositions *self, guint length)
{
  guint kept = MIN (length, self->length);
  guint removed = self->length - kept;

  self->length = length;
  if (removed > 0 || length > kept)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, removed, length - kept);
}
