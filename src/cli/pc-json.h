/* Members of JSON objects, with null for what is unknown. */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* NULL is unknown. */
void pc_json_add_string (JsonBuilder *builder, const char *name, const char *value);

/* Exact over the whole range. */
void pc_json_add_count (JsonBuilder *builder, const char *name, gboolean known, guint64 value);

/* NAN is unknown. It has the digits that an export would give it. */
void pc_json_add_real (JsonBuilder *builder, const char *name, double value);

void pc_json_begin_array (JsonBuilder *builder, const char *name);

/* The document, with a final newline. */
void pc_json_append_to (JsonBuilder *builder, GString *text);

G_END_DECLS
