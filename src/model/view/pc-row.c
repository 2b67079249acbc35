#include "config.h"

#include "model/view/pc-row.h"

struct _PcRow
{
  GObject parent_instance;
  GPtrArray *track_ids; /* never empty */
  PcRowSettings settings;
};

G_DEFINE_FINAL_TYPE (PcRow, pc_row, G_TYPE_OBJECT)

static guint changed_signal;

static void
pc_row_finalize (GObject *object)
{
  g_ptr_array_unref (PC_ROW (object)->track_ids);
  G_OBJECT_CLASS (pc_row_parent_class)->finalize (object);
}

static void
pc_row_class_init (PcRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_row_finalize;
  changed_signal =
      g_signal_new ("changed", PC_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pc_row_init (PcRow *self)
{
  self->track_ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

PcRow *
pc_row_new (const char *track_id)
{
  PcRow *self = g_object_new (PC_TYPE_ROW, NULL);

  g_ptr_array_add (self->track_ids, g_strdup (track_id));
  return self;
}

const char *const *
pc_row_get_track_ids (PcRow *self)
{
  return (const char *const *) self->track_ids->pdata;
}

const char *
pc_row_get_track_id (PcRow *self)
{
  return g_ptr_array_index (self->track_ids, 0);
}

guint
pc_row_get_n_tracks (PcRow *self)
{
  return self->track_ids->len;
}

gboolean
pc_row_has_track (PcRow *self, const char *track_id)
{
  return g_strv_contains (pc_row_get_track_ids (self), track_id);
}

void
pc_row_add_track (PcRow *self, const char *track_id)
{
  g_ptr_array_add (self->track_ids, g_strdup (track_id));
  g_signal_emit (self, changed_signal, 0);
}

void
pc_row_remove_track (PcRow *self, const char *track_id)
{
  guint index;

  g_return_if_fail (self->track_ids->len > 1);

  if (!g_ptr_array_find_with_equal_func (self->track_ids, track_id, g_str_equal, &index))
    return;
  g_ptr_array_remove_index (self->track_ids, index);
  g_signal_emit (self, changed_signal, 0);
}

PcRowSettings
pc_row_get_settings (PcRow *self)
{
  return self->settings;
}

void
pc_row_set_settings (PcRow *self, const PcRowSettings *settings)
{
  self->settings = *settings;
  g_signal_emit (self, changed_signal, 0);
}
