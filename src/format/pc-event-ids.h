/* Finds the event behind the id in a record. */

#pragma once

#include "format/pc-event.h"

G_BEGIN_DECLS

typedef struct
{
  GPtrArray *all;       /* PcEventId, by their index */
  GPtrArray *stand_ins; /* by event: one with id 0, for records that carry none */
  PcEventId **slots;    /* open addressing; at most half full */
  guint n_slot_bits;
} PcEventIds;

void pc_event_ids_init (PcEventIds *self);
void pc_event_ids_clear (PcEventIds *self);

/* Call for each event in order, before adding its ids. */
void pc_event_ids_add_event (PcEventIds *self, const PcEvent *event);

/* Ignores 0 and an id that is already known. */
void pc_event_ids_add (PcEventIds *self, PcEvent *event, guint64 id);

static inline PcEventId **
pc_event_ids_find_slot (const PcEventIds *self, guint64 id)
{
  gsize mask = ((gsize) 1 << self->n_slot_bits) - 1;
  gsize slot = (id * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> (64 - self->n_slot_bits);

  while (self->slots[slot] != NULL && self->slots[slot]->id != id)
    slot = (slot + 1) & mask;
  return &self->slots[slot];
}

static inline PcEventId *
pc_event_ids_find (const PcEventIds *self, guint64 id)
{
  return *pc_event_ids_find_slot (self, id);
}

G_END_DECLS
