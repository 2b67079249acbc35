#include "config.h"

#include "format/pc-text.h"

#include <string.h>

/* Directional overrides could make one name read as another. */
static gboolean
is_shown (gunichar character)
{
  GUnicodeType type = g_unichar_type (character);

  return type != G_UNICODE_CONTROL && type != G_UNICODE_LINE_SEPARATOR
         && type != G_UNICODE_PARAGRAPH_SEPARATOR && !(character >= 0x202a && character <= 0x202e)
         && !(character >= 0x2066 && character <= 0x2069) && (character & 0xfffe) != 0xfffe;
}

char *
pc_text_from_bytes (const void *bytes, gssize size)
{
  const char *next = bytes;
  const char *end = next + (size < 0 ? strlen (next) : strnlen (next, size));
  GString *text = g_string_sized_new (end - next);

  while (next < end)
    {
      gunichar character = g_utf8_get_char_validated (next, end - next);

      if (g_unichar_validate (character) && is_shown (character))
        {
          g_string_append_unichar (text, character);
          next = g_utf8_next_char (next);
        }
      else
        g_string_append_printf (text, "\\x%02x", (guchar) *next++);
    }
  return g_string_free (text, FALSE);
}
