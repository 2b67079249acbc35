#include "config.h"

#include "decode/pt/pc-pt-payload.h"

/* Small enough to stay in the cache between being read and being decoded. */
#define BUFFER_SIZE (128 * 1024)

void
pc_pt_window_clear (PcPtWindow *self)
{
  g_clear_pointer (&self->buffer, g_free);
  g_clear_error (&self->error);
}

static gboolean
move (PcPtWindow *self, const PcPtPayload *payload, guint64 position)
{
  PcExtent extent = payload->extent;

  extent.offset += position;
  extent.size = MIN (extent.size - position, BUFFER_SIZE);
  if (self->buffer == NULL)
    self->buffer = g_malloc (BUFFER_SIZE);

  self->payload = payload;
  self->start = position;
  self->size = extent.size;
  return pc_source_read (self->source, extent, self->buffer, &self->error);
}

const guint8 *
pc_pt_window_read (PcPtWindow *self, const PcPtPayload *payload, guint64 position, gsize *size)
{
  guint64 needed_end = MIN (position + PC_PT_WINDOW_MIN, payload->extent.size);

  if (position >= payload->extent.size || self->error != NULL
      || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return NULL;

  if (payload->bytes != NULL)
    {
      *size = payload->extent.size - position;
      return payload->bytes + position;
    }

  if ((payload != self->payload || position < self->start || needed_end > self->start + self->size)
      && !move (self, payload, position))
    return NULL;
  *size = self->start + self->size - position;
  return self->buffer + (position - self->start);
}
