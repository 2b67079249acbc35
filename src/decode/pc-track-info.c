#include "config.h"

#include "decode/pc-track-info.h"

static const gsize string_fields[] = {
  G_STRUCT_OFFSET (PcTrackInfo, id),          G_STRUCT_OFFSET (PcTrackInfo, title),
  G_STRUCT_OFFSET (PcTrackInfo, group),       G_STRUCT_OFFSET (PcTrackInfo, description),
  G_STRUCT_OFFSET (PcTrackInfo, keywords),    G_STRUCT_OFFSET (PcTrackInfo, unit),
  G_STRUCT_OFFSET (PcTrackInfo, role),        G_STRUCT_OFFSET (PcTrackInfo, levels),
  G_STRUCT_OFFSET (PcTrackInfo, core_type),   G_STRUCT_OFFSET (PcTrackInfo, reference_label),
  G_STRUCT_OFFSET (PcTrackInfo, legend_note),
};

static void
state_clear (gpointer data)
{
  g_free (((PcStateInfo *) data)->name);
}

PcTrackInfo *
pc_track_info_new (PcTrackKind kind, const char *id, const char *title, const char *group)
{
  return pc_track_info_copy (&(PcTrackInfo){
      .kind = kind,
      .id = (char *) id,
      .title = (char *) title,
      .group = (char *) group,
      .unit = "",
      .scale = 1,
  });
}

PcTrackInfo *
pc_track_info_copy (const PcTrackInfo *self)
{
  PcTrackInfo *copy = g_atomic_rc_box_dup (sizeof *self, (PcTrackInfo *) self);

  for (guint i = 0; i < G_N_ELEMENTS (string_fields); i++)
    {
      char **field = G_STRUCT_MEMBER_P (copy, string_fields[i]);

      *field = g_strdup (*field);
    }
  copy->part_ids = g_strdupv (self->part_ids);
  copy->states = g_array_new (FALSE, FALSE, sizeof (PcStateInfo));
  g_array_set_clear_func (copy->states, state_clear);
  for (guint i = 0; self->states != NULL && i < self->states->len; i++)
    {
      const PcStateInfo *state = &g_array_index (self->states, PcStateInfo, i);

      pc_track_info_add_state (copy, state->name, state->depth);
    }
  return copy;
}

PcTrackInfo *
pc_track_info_ref (PcTrackInfo *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
track_info_clear (gpointer data)
{
  PcTrackInfo *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (string_fields); i++)
    g_free (G_STRUCT_MEMBER (char *, self, string_fields[i]));
  g_strfreev (self->part_ids);
  g_array_unref (self->states);
}

void
pc_track_info_unref (PcTrackInfo *self)
{
  g_atomic_rc_box_release_full (self, track_info_clear);
}

void
pc_track_info_set_unit (PcTrackInfo *self, const char *unit, double scale)
{
  char *copy = g_strdup (unit);

  g_free (self->unit);
  self->unit = copy;
  self->scale = scale;
}

void
pc_track_info_add_state (PcTrackInfo *self, const char *name, guint depth)
{
  PcStateInfo state = { g_strdup (name), depth };

  g_assert (self->states->len < PC_MAX_STATES);
  g_array_append_val (self->states, state);
}

const char *
pc_track_kind_to_string (PcTrackKind kind)
{
  static const char *const names[] = {
    [PC_TRACK_COUNTER] = "counter", [PC_TRACK_LEVEL] = "level",   [PC_TRACK_STATE] = "state",
    [PC_TRACK_MARK] = "mark",       [PC_TRACK_METRIC] = "metric", [PC_TRACK_STACK] = "stack",
  };

  return names[kind];
}
