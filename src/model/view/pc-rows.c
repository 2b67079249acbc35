#include "config.h"

#include "model/view/pc-rows.h"

struct _PcRows
{
  GObject parent_instance;
  GPtrArray *rows; /* PcRow */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PcRows, pc_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint changed_signal;

static GType
get_item_type (GListModel *model)
{
  return PC_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return PC_ROWS (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  PcRows *self = PC_ROWS (model);

  return position < self->rows->len ? g_object_ref (pc_rows_get (self, position)) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
pc_rows_finalize (GObject *object)
{
  g_ptr_array_unref (PC_ROWS (object)->rows);
  G_OBJECT_CLASS (pc_rows_parent_class)->finalize (object);
}

static void
pc_rows_class_init (PcRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_rows_finalize;
  changed_signal = g_signal_new ("changed", PC_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
pc_rows_init (PcRows *self)
{
  self->rows = g_ptr_array_new_with_free_func (g_object_unref);
}

PcRows *
pc_rows_new (void)
{
  return g_object_new (PC_TYPE_ROWS, NULL);
}

static void
emit_changed (PcRows *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
announce (PcRows *self, guint position, guint removed, guint added)
{
  g_list_model_items_changed (G_LIST_MODEL (self), position, removed, added);
  emit_changed (self);
}

static void
insert (PcRows *self, guint position, const char *track_id)
{
  PcRow *row = pc_row_new (track_id);

  g_signal_connect_object (row, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_ptr_array_insert (self->rows, (int) position, row);
  announce (self, position, 0, 1);
}

PcRow *
pc_rows_get (PcRows *self, guint position)
{
  return g_ptr_array_index (self->rows, position);
}

PcRow *
pc_rows_find (PcRows *self, const char *track_id, guint *position)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (pc_row_has_track (pc_rows_get (self, i), track_id))
      {
        if (position != NULL)
          *position = i;
        return pc_rows_get (self, i);
      }
  return NULL;
}

gboolean
pc_rows_is_shown (PcRows *self, const char *track_id)
{
  return pc_rows_find (self, track_id, NULL) != NULL;
}

void
pc_rows_remove (PcRows *self, PcRow *row)
{
  guint position;

  if (!g_ptr_array_find (self->rows, row, &position))
    return;
  g_signal_handlers_disconnect_by_data (row, self);
  g_ptr_array_remove_index (self->rows, position);
  announce (self, position, 1, 0);
}

void
pc_rows_set_shown (PcRows *self, const char *track_id, gboolean shown)
{
  PcRow *row = pc_rows_find (self, track_id, NULL);

  if (shown && row == NULL)
    insert (self, self->rows->len, track_id);
  else if (shown || row == NULL)
    return;
  else if (pc_row_get_n_tracks (row) > 1)
    pc_row_remove_track (row, track_id);
  else
    pc_rows_remove (self, row);
}

GStrv
pc_rows_list_ids (PcRows *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < self->rows->len; i++)
    g_strv_builder_addv (ids, (const char **) pc_row_get_track_ids (pc_rows_get (self, i)));
  return g_strv_builder_end (ids);
}

void
pc_rows_move (PcRows *self, PcRow *row, guint position)
{
  guint from, n_moved;

  if (!g_ptr_array_find (self->rows, row, &from))
    return;
  position = MIN (position, self->rows->len - 1);
  if (position == from)
    return;
  g_ptr_array_insert (self->rows, (int) position, g_ptr_array_steal_index (self->rows, from));
  n_moved = MAX (from, position) - MIN (from, position) + 1;
  announce (self, MIN (from, position), n_moved, n_moved);
}

void
pc_rows_overlay (PcRows *self, PcRow *row, const char *track_id)
{
  g_autofree char *id = g_strdup (track_id); /* it may belong to a row that goes away */

  if (pc_row_has_track (row, id))
    return;
  pc_rows_set_shown (self, id, FALSE);
  pc_row_add_track (row, id);
}

void
pc_rows_separate (PcRows *self, PcRow *row)
{
  guint position;

  if (!g_ptr_array_find (self->rows, row, &position))
    return;
  while (pc_row_get_n_tracks (row) > 1)
    {
      g_autofree char *id = g_strdup (pc_row_get_track_ids (row)[1]);

      pc_row_remove_track (row, id);
      insert (self, ++position, id);
    }
}
