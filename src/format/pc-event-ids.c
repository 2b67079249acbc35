#include "config.h"

#include "format/pc-event-ids.h"

static void
make_slots (PcEventIds *self, guint n_bits)
{
  g_free (self->slots);
  self->n_slot_bits = n_bits;
  self->slots = g_new0 (PcEventId *, (gsize) 1 << n_bits);
  for (guint i = 0; i < self->all->len; i++)
    {
      PcEventId *known = self->all->pdata[i];

      if (known->id != 0)
        *pc_event_ids_find_slot (self, known->id) = known;
    }
}

void
pc_event_ids_init (PcEventIds *self)
{
  *self = (PcEventIds){ g_ptr_array_new_with_free_func (g_free), g_ptr_array_new () };
  make_slots (self, 8);
}

void
pc_event_ids_clear (PcEventIds *self)
{
  g_clear_pointer (&self->all, g_ptr_array_unref);
  g_clear_pointer (&self->stand_ins, g_ptr_array_unref);
  g_clear_pointer (&self->slots, g_free);
}

static PcEventId *
append (PcEventIds *self, const PcEvent *event, guint64 id)
{
  PcEventId *added = g_new (PcEventId, 1);

  *added = (PcEventId){ id, self->all->len, event, .ring = -1, .cpu = -1, .tid = -1 };
  g_ptr_array_add (self->all, added);
  return added;
}

void
pc_event_ids_add_event (PcEventIds *self, const PcEvent *event)
{
  g_ptr_array_add (self->stand_ins, append (self, event, 0));
}

void
pc_event_ids_add (PcEventIds *self, PcEvent *event, guint64 id)
{
  PcEventId **slot = pc_event_ids_find_slot (self, id);

  if (id == 0 || *slot != NULL)
    return;
  *slot = append (self, event, id);
  event->n_ids++;
  if (self->all->len >> (self->n_slot_bits - 1) != 0)
    make_slots (self, self->n_slot_bits + 2);
}
