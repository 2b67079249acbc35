#include "config.h"

#include "app/record/pc-entry-list.h"

struct _PcEntryList
{
  GObject parent_instance;
  PcCatalogue *catalogue;
  GPtrArray *entries;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ((PcEntryList *) model)->entries->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *entries = ((PcEntryList *) model)->entries;
  GObject *item;

  if (position >= entries->len)
    return NULL;
  item = g_object_new (G_TYPE_OBJECT, NULL);
  g_object_set_data (item, "entry", entries->pdata[position]);
  return item;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcEntryList, pc_entry_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
pc_entry_list_finalize (GObject *object)
{
  PcEntryList *self = PC_ENTRY_LIST (object);

  g_ptr_array_unref (self->entries);
  pc_catalogue_unref (self->catalogue);
  G_OBJECT_CLASS (pc_entry_list_parent_class)->finalize (object);
}

static void
pc_entry_list_class_init (PcEntryListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_entry_list_finalize;
}

static void
pc_entry_list_init (PcEntryList *self)
{
}

GListModel *
pc_entry_list_new (PcCatalogue *catalogue, GPtrArray *entries)
{
  PcEntryList *self = g_object_new (PC_TYPE_ENTRY_LIST, NULL);

  self->catalogue = pc_catalogue_ref (catalogue);
  self->entries = g_ptr_array_ref (entries);
  return G_LIST_MODEL (self);
}

const PcCatalogueEntry *
pc_entry_list_unwrap (gpointer item)
{
  return item ? g_object_get_data (item, "entry") : NULL;
}
