#include "config.h"

#include "cli/pc-json.h"

#include <math.h>

#include "export/pc-plain.h"

/* json-glib has no unsigned integers, and prints 0.1 as 0.10000000000000001. So numbers travel as
 * strings that start with a control character, which no printable name has, and lose their quotes
 * at the end. */
#define NUMBER_MARK "\001"
#define MARKED_NUMBER "\"\\\\u0001([^\"]*)\""

void
pc_json_add_string (JsonBuilder *builder, const char *name, const char *value)
{
  json_builder_set_member_name (builder, name);
  if (value != NULL)
    json_builder_add_string_value (builder, value);
  else
    json_builder_add_null_value (builder);
}

void
pc_json_add_count (JsonBuilder *builder, const char *name, gboolean known, guint64 value)
{
  g_autoptr (GString) number = g_string_new (NUMBER_MARK);

  pc_plain_append_count (number, value);
  pc_json_add_string (builder, name, known ? number->str : NULL);
}

void
pc_json_add_real (JsonBuilder *builder, const char *name, double value)
{
  g_autoptr (GString) number = g_string_new (NUMBER_MARK);

  if (isfinite (value))
    pc_plain_append_real (number, value);
  pc_json_add_string (builder, name, isfinite (value) ? number->str : NULL);
}

void
pc_json_begin_array (JsonBuilder *builder, const char *name)
{
  json_builder_set_member_name (builder, name);
  json_builder_begin_array (builder);
}

void
pc_json_append_to (JsonBuilder *builder, GString *text)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autofree char *marked = json_to_string (root, TRUE);
  g_autoptr (GRegex) regex = g_regex_new (MARKED_NUMBER, G_REGEX_RAW, 0, NULL);
  g_autofree char *json = g_regex_replace (regex, marked, -1, 0, "\\1", 0, NULL);

  g_string_append (text, json);
  g_string_append_c (text, '\n');
}
