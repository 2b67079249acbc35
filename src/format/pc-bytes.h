/* Unaligned loads in a stated byte order, and a bounds-checked cursor over file bytes. */

#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

static inline guint16
pc_load_u16 (const guint8 *bytes, gboolean big_endian)
{
  guint16 value;

  memcpy (&value, bytes, sizeof value);
  return big_endian ? GUINT16_FROM_BE (value) : GUINT16_FROM_LE (value);
}

static inline guint32
pc_load_u32 (const guint8 *bytes, gboolean big_endian)
{
  guint32 value;

  memcpy (&value, bytes, sizeof value);
  return big_endian ? GUINT32_FROM_BE (value) : GUINT32_FROM_LE (value);
}

static inline guint64
pc_load_u64 (const guint8 *bytes, gboolean big_endian)
{
  guint64 value;

  memcpy (&value, bytes, sizeof value);
  return big_endian ? GUINT64_FROM_BE (value) : GUINT64_FROM_LE (value);
}

/* A read past the end gives zero or NULL and sets `overrun`, so a parser checks once, at its end.
 */
typedef struct
{
  const guint8 *data;
  gsize left;
  gboolean big_endian;
  gboolean overrun;
} PcCursor;

static inline const guint8 *
pc_cursor_take (PcCursor *self, guint64 size)
{
  const guint8 *bytes = self->data;

  if (G_UNLIKELY (size > self->left))
    {
      self->overrun = TRUE;
      self->left = 0;
      return NULL;
    }
  self->data += size;
  self->left -= size;
  return bytes;
}

static inline const guint8 *
pc_cursor_take_array (PcCursor *self, guint64 count, gsize item_size)
{
  return pc_cursor_take (self, count > self->left ? G_MAXUINT64 : count * item_size);
}

static inline guint16
pc_cursor_u16 (PcCursor *self)
{
  const guint8 *bytes = pc_cursor_take (self, 2);

  return bytes != NULL ? pc_load_u16 (bytes, self->big_endian) : 0;
}

static inline guint32
pc_cursor_u32 (PcCursor *self)
{
  const guint8 *bytes = pc_cursor_take (self, 4);

  return bytes != NULL ? pc_load_u32 (bytes, self->big_endian) : 0;
}

static inline guint64
pc_cursor_u64 (PcCursor *self)
{
  const guint8 *bytes = pc_cursor_take (self, 8);

  return bytes != NULL ? pc_load_u64 (bytes, self->big_endian) : 0;
}

G_END_DECLS
