#include "config.h"

#include "app/table/pc-position-list.h"

/* GtkMultiSelection would make an object for each selected row. */
struct _PcPositionList
{
  GObject parent_instance;
  guint length;
  GtkBitset *selected;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PC_POSITION_LIST (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < PC_POSITION_LIST (model)->length ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_list_model (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (PC_POSITION_LIST (model)->selected, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (PC_POSITION_LIST (model)->selected);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  PcPositionList *self = PC_POSITION_LIST (model);
  GtkBitset *changes = gtk_bitset_copy (selected);

  gtk_bitset_difference (changes, self->selected);
  gtk_bitset_intersect (changes, mask);
  gtk_bitset_remove_range_closed (changes, self->length, G_MAXUINT);
  gtk_bitset_difference (self->selected, changes);
  if (!gtk_bitset_is_empty (changes))
    {
      guint first = gtk_bitset_get_minimum (changes);

      gtk_selection_model_selection_changed (model, first,
                                             gtk_bitset_get_maximum (changes) - first + 1);
    }
  gtk_bitset_unref (changes);
  return TRUE;
}

static void
init_selection_model (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcPositionList, pc_position_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          init_selection_model))

static void
pc_position_list_finalize (GObject *object)
{
  gtk_bitset_unref (PC_POSITION_LIST (object)->selected);
  G_OBJECT_CLASS (pc_position_list_parent_class)->finalize (object);
}

static void
pc_position_list_class_init (PcPositionListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_position_list_finalize;
}

static void
pc_position_list_init (PcPositionList *self)
{
  self->selected = gtk_bitset_new_empty ();
}

PcPositionList *
pc_position_list_new (guint length)
{
  PcPositionList *self = g_object_new (PC_TYPE_POSITION_LIST, NULL);

  self->length = length;
  return self;
}

void
pc_position_list_set_length (PcPositionList *self, guint length)
{
  guint kept = MIN (length, self->length);
  guint removed = self->length - kept;

  self->length = length;
  gtk_bitset_remove_range_closed (self->selected, length, G_MAXUINT);
  if (removed > 0 || length > kept)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, removed, length - kept);
}
