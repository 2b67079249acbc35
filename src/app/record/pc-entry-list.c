#include "config.h"

#include "app/record/pc-entry-list.h"

#include "app/record/pc-record-ui.h"

#define ROWS_PER_STEP 20
#define ROWS_IN_VIEW 220 /* items past these cost the view nothing */

struct _PcEntryList
{
  GObject parent_instance;
  PcCatalogue *catalogue;
  GPtrArray *entries;
  guint n_items, grow_source;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ((PcEntryList *) model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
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

  g_clear_handle_id (&self->grow_source, g_source_remove);
  g_ptr_array_unref (self->entries);
  g_clear_pointer (&self->catalogue, pc_catalogue_unref);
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
  self->entries = g_ptr_array_new ();
}

static gboolean grow (gpointer data);

/* Keeps the first `n_kept` items, and follows them with the next few entries. */
static void
extend (PcEntryList *self, guint n_kept)
{
  guint n_removed = self->n_items - n_kept;

  self->n_items =
      MIN (self->entries->len, n_kept < ROWS_IN_VIEW ? n_kept + ROWS_PER_STEP : G_MAXUINT);
  self->grow_source = self->n_items < self->entries->len ? pc_record_ui_add_paced (grow, self) : 0;
  g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_removed, self->n_items - n_kept);
}

static gboolean
grow (gpointer data)
{
  extend (data, get_n_items (data));
  return G_SOURCE_REMOVE;
}

void
pc_entry_list_replace (PcEntryList *self, PcCatalogue *catalogue, GPtrArray *entries)
{
  g_clear_handle_id (&self->grow_source, g_source_remove);
  g_ptr_array_unref (self->entries);
  g_clear_pointer (&self->catalogue, pc_catalogue_unref);
  self->catalogue = pc_catalogue_ref (catalogue);
  self->entries = g_ptr_array_ref (entries);
  extend (self, 0);
}

const PcCatalogueEntry *
pc_entry_list_get (PcEntryList *self, guint position)
{
  return position < self->entries->len ? self->entries->pdata[position] : NULL;
}
