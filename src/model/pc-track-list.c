/* GListStore would not do: it updates a cache on every read. */

#include "config.h"

#include "model/pc-track-private.h"

G_DECLARE_FINAL_TYPE (PcTrackList, pc_track_list, PC, TRACK_LIST, GObject)

struct _PcTrackList
{
  GObject parent_instance;
  GPtrArray *tracks;
};

static GType
get_item_type (GListModel *model)
{
  return PC_TYPE_TRACK;
}

static guint
get_n_items (GListModel *model)
{
  return PC_TRACK_LIST (model)->tracks->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *tracks = PC_TRACK_LIST (model)->tracks;

  return position < tracks->len ? g_object_ref (tracks->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcTrackList, pc_track_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
pc_track_list_finalize (GObject *object)
{
  g_ptr_array_unref (PC_TRACK_LIST (object)->tracks);
  G_OBJECT_CLASS (pc_track_list_parent_class)->finalize (object);
}

static void
pc_track_list_class_init (PcTrackListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_track_list_finalize;
}

static void
pc_track_list_init (PcTrackList *self)
{
}

GListModel *
pc_track_list_new (GPtrArray *tracks)
{
  PcTrackList *self = g_object_new (pc_track_list_get_type (), NULL);

  self->tracks = g_ptr_array_ref (tracks);
  return G_LIST_MODEL (self);
}
