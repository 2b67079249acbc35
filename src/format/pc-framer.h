/* Cuts a stream of bytes into records, and finds its way back to them after damage. */

#pragma once

#include "format/pc-parser.h"

G_BEGIN_DECLS

typedef enum
{
  PC_FRAME_RECORD,
  PC_FRAME_DAMAGE, /* `n_skipped` bytes before `position` were no records */
  PC_FRAME_HUNGRY, /* it needs more bytes; at the end, it has none left */
} PcFrame;

typedef struct
{
  PcParser *parser;
  guint8 *buffer;
  gsize start; /* unread bytes are buffer[start] to buffer[end - 1] */
  gsize end;
  guint64 position; /* of buffer[start] in the stream */
  gboolean at_end;  /* set by the owner: no more bytes will come */

  gboolean is_lost;
  gboolean lost_in_last_record; /* the skipped bytes began like a record that the stream cuts */
  guint64 n_skipped;
  gint64 last_sample_ns;
  PcCursor body; /* of the last record */
} PcFramer;

void pc_framer_init (PcFramer *self, PcParser *parser);
void pc_framer_clear (PcFramer *self);

/* Drops what is unread and goes on at that place of the stream. */
void pc_framer_seek (PcFramer *self, guint64 position);

/* Where a hungry framer takes more bytes. Add their number to `end`. */
guint8 *pc_framer_make_room (PcFramer *self, gsize *size);

/* Sets the record's offset to its position in the stream. */
PcFrame pc_framer_next (PcFramer *self, PcRecord *record);

/* The short way for a sample that is beyond doubt. After FALSE, call pc_framer_next(). */
static inline gboolean
pc_framer_next_sample (PcFramer *self, PcRecord *record)
{
  gboolean big_endian = self->parser->header->big_endian;
  const guint8 *bytes = self->buffer + self->start;
  gsize left = self->end - self->start;
  guint size;

  if (self->is_lost || left < PC_RECORD_HEADER_SIZE
      || pc_load_u32 (bytes, big_endian) != PC_RECORD_SAMPLE)
    return FALSE;
  size = pc_load_u16 (bytes + 6, big_endian);
  if (size > left || !pc_parser_parse_sample (self->parser, bytes, size, record)
      || record->sample.surplus_size != 0)
    return FALSE;

  record->type = PC_RECORD_SAMPLE;
  record->misc = pc_load_u16 (bytes + 4, big_endian);
  record->offset = self->position;
  self->last_sample_ns = record->time_ns;
  self->start += size;
  self->position += size;
  return TRUE;
}

G_END_DECLS
