#include "config.h"

#include "format/pc-preamble.h"

#include "format/pc-bytes.h"

#define PIPE_SIZE 16
#define SIZE_WITHOUT_FEATURES 72

static gboolean
find_byte_order (const guint8 *bytes, gsize size, gboolean *big_endian)
{
  gsize n = MIN (size, 8);

  if (memcmp (bytes, "PERFILE2", n) == 0)
    *big_endian = FALSE;
  else if (memcmp (bytes, "2ELIFREP", n) == 0 || memcmp (bytes, "ELIFFREP", n) == 0)
    *big_endian = TRUE;
  else if (memcmp (bytes, "PERFFILE", n) == 0)
    /* Spelled alike in both orders, but the header's size, which follows, is below 256. */
    *big_endian = size > 8 && bytes[8] == 0;
  else
    return FALSE;
  return TRUE;
}

/* The bitmap is an array of the writer's `long`. */
static void
read_bitmap (PcPreamble *self, const guint8 *bitmap, guint word_size)
{
  for (guint bit = 0; bit < PC_N_FEATURES; bit++)
    {
      guint byte = self->big_endian ? (bit / 8) ^ (word_size - 1) : bit / 8;

      self->has_feature[bit] = (bitmap[byte] >> (bit % 8)) & 1;
    }
}

/* Every writer sets HOSTNAME, which tells the word size where that matters. */
static void
read_features (PcPreamble *self, const guint8 *bitmap)
{
  read_bitmap (self, bitmap, 8);
  if (!self->big_endian || self->has_feature[PC_FEATURE_HOSTNAME])
    return;
  read_bitmap (self, bitmap, 4);
  if (!self->has_feature[PC_FEATURE_HOSTNAME])
    memset (self->has_feature, 0, sizeof self->has_feature);
}

PcPreambleStatus
pc_preamble_parse (PcPreamble *self, const guint8 *bytes, gsize size)
{
  PcCursor cursor = { bytes, size };
  guint64 header_size;

  *self = (PcPreamble){ 0 };
  if (!find_byte_order (bytes, size, &self->big_endian))
    return PC_PREAMBLE_FOREIGN;

  cursor.big_endian = self->big_endian;
  pc_cursor_take (&cursor, 8);
  header_size = pc_cursor_u64 (&cursor);
  if (cursor.overrun)
    return PC_PREAMBLE_CUT;
  if (header_size == PIPE_SIZE)
    {
      self->is_pipe = TRUE;
      self->data.offset = PIPE_SIZE;
      return PC_PREAMBLE_OK;
    }
  if (header_size != SIZE_WITHOUT_FEATURES && header_size < PC_PREAMBLE_SIZE)
    return PC_PREAMBLE_DAMAGED;
  if (size < MIN (header_size, PC_PREAMBLE_SIZE))
    return PC_PREAMBLE_CUT;

  self->attr_entry_size = pc_cursor_u64 (&cursor);
  self->attrs.offset = pc_cursor_u64 (&cursor);
  self->attrs.size = pc_cursor_u64 (&cursor);
  self->data.offset = pc_cursor_u64 (&cursor);
  self->data.size = pc_cursor_u64 (&cursor);
  if (header_size >= PC_PREAMBLE_SIZE)
    read_features (self, bytes + SIZE_WITHOUT_FEATURES);
  return PC_PREAMBLE_OK;
}
