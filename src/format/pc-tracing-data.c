/* The container around tracepoints' format texts. It states its own byte order. */

#include "config.h"

#include "format/pc-description.h"

#include "format/pc-text.h"

#define MAGIC "\x17\x08\x44tracing"
#define MAX_TRACEPOINTS (4 * PC_MAX_EVENTS)

static const char *
take_c_string (PcCursor *cursor)
{
  const char *text = (const char *) cursor->data;

  return pc_cursor_take (cursor, strnlen (text, cursor->left) + 1) != NULL ? text : "";
}

/* The rest of the line that starts with `key`; NULL if there is none. */
static char *
find_value (const char *text, gsize size, const char *key)
{
  const char *value = memmem (text, size, key, strlen (key));
  const char *end;

  if (value == NULL)
    return NULL;
  value += strlen (key);
  end = memchr (value, '\n', text + size - value);
  return end != NULL ? pc_text_from_bytes (value, MIN (end - value, 256)) : NULL;
}

static void
take_format (PcHeader *header, PcCursor *cursor, const char *system)
{
  guint64 size = pc_cursor_u64 (cursor);
  const char *text = (const char *) pc_cursor_take (cursor, size);
  g_autofree char *name = text != NULL ? find_value (text, size, "name: ") : NULL;
  g_autofree char *id = text != NULL ? find_value (text, size, "\nID: ") : NULL;
  PcTracepoint *tracepoint;

  if (name == NULL || id == NULL || header->tracepoints->len == MAX_TRACEPOINTS)
    return;
  tracepoint = g_new (PcTracepoint, 1);
  tracepoint->system = pc_text_from_bytes (system, 256);
  tracepoint->name = g_steal_pointer (&name);
  tracepoint->id = g_ascii_strtoull (id, NULL, 10);
  tracepoint->text = g_bytes_new (text, size);
  g_ptr_array_add (header->tracepoints, tracepoint);
}

static void
take_formats (PcHeader *header, PcCursor *cursor, const char *system)
{
  for (guint32 left = pc_cursor_u32 (cursor); left > 0 && !cursor->overrun; left--)
    take_format (header, cursor, system);
}

void
pc_tracing_data_parse (PcHeader *header, PcCursor *cursor)
{
  const guint8 *magic = pc_cursor_take (cursor, strlen (MAGIC));
  const guint8 *machine;

  take_c_string (cursor); /* version */
  machine = pc_cursor_take (cursor, 2);
  if (magic == NULL || machine == NULL || memcmp (magic, MAGIC, strlen (MAGIC)) != 0)
    {
      cursor->overrun = TRUE;
      return;
    }
  cursor->big_endian = header->tracing_big_endian = machine[0] != 0;
  header->tracing_long_size = machine[1];
  pc_cursor_u32 (cursor); /* page size */

  /* header_page and header_event */
  for (guint i = 0; i < 2; i++)
    {
      take_c_string (cursor);
      pc_cursor_take (cursor, pc_cursor_u64 (cursor));
    }
  take_formats (header, cursor, "ftrace");
  for (guint32 left = pc_cursor_u32 (cursor); left > 0 && !cursor->overrun; left--)
    take_formats (header, cursor, take_c_string (cursor));
}
