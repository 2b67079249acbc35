#include "config.h"

#include "export/pc-plain.h"

#include <json-glib/json-glib.h>
#include <math.h>

#define MAX_DIGITS 20

/* printf() would take most of the time of an export. */
static void
append_digits (GString *text, guint64 count, guint min_digits)
{
  char digits[MAX_DIGITS];
  guint start = MAX_DIGITS;

  for (; count >= 100; count /= 100)
    {
      guint pair = count % 100;

      digits[--start] = '0' + pair % 10;
      digits[--start] = '0' + pair / 10;
    }
  for (; count > 0 || MAX_DIGITS - start < min_digits; count /= 10)
    digits[--start] = '0' + count % 10;
  g_string_append_len (text, digits + start, MAX_DIGITS - start);
}

void
pc_plain_append_count (GString *text, guint64 count)
{
  append_digits (text, count, 1);
}

void
pc_plain_append_real (GString *text, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (value >= 0 && value < 0x1p53 && value == floor (value))
    append_digits (text, (guint64) value, 1);
  else
    g_string_append (text, g_ascii_formatd (buffer, sizeof buffer, "%.15g", value));
}

void
pc_plain_append_fixed (GString *text, guint64 count, guint decimals)
{
  append_digits (text, count, decimals + 1);
  g_string_insert_c (text, text->len - decimals, '.');
}

void
pc_plain_append_json_string (GString *text, const char *string)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), string);
  g_autofree char *json = json_to_string (node, FALSE);

  g_string_append (text, json);
}

char *
pc_plain_seconds (gint64 time_ns)
{
  GString *text = g_string_new (NULL);

  pc_plain_append_fixed (text, time_ns, 9);
  return g_string_free (text, FALSE);
}
