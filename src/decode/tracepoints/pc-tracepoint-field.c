#include "config.h"

#include "decode/tracepoints/pc-tracepoint-field.h"

#include <event-parse.h>

#include "format/pc-bytes.h"

/* libtraceevent's parser keeps its state in globals. */
G_LOCK_DEFINE_STATIC (parser);

gboolean
pc_tracepoint_is (const PcHeader *header, const PcEvent *event, const char *system,
                  const char *name)
{
  const PcTracepoint *tracepoint = pc_header_find_tracepoint (header, event);
  g_autofree char *full_name = g_strconcat (system, ":", name, NULL);

  if (tracepoint == NULL)
    return event->attr.type == PC_TYPE_TRACEPOINT && strcmp (event->name, full_name) == 0;
  return g_strcmp0 (tracepoint->system, system) == 0 && g_strcmp0 (tracepoint->name, name) == 0;
}

/* libtraceevent trusts its input, and a file's may be damaged. So it gets only the wanted field's
 * line, and only if that holds nothing but words and separators. NULL if there is no such line. */
static char *
reduce_format (GBytes *format, const char *name)
{
  gsize size;
  const char *data = g_bytes_get_data (format, &size);
  g_autofree char *text = g_strndup (size > 0 ? data : "", size);
  g_autofree char *pattern =
      g_strdup_printf ("field:(\\w+ ){1,4}%s;(\\s+\\w+:\\d{1,9};){2,3}", name);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *line = NULL;

  if (!g_regex_match (regex, text, 0, &match))
    return NULL;
  line = g_match_info_fetch (match, 0);
  return g_strdup_printf ("name: event\nID: 1\nformat:\n\n\t%s\n\nprint fmt: \"\"\n", line);
}

gboolean
pc_tracepoint_field_find (const PcHeader *header, const PcEvent *event, const char *name,
                          PcTracepointField *field)
{
  const PcTracepoint *tracepoint = pc_header_find_tracepoint (header, event);
  g_autofree char *format = tracepoint != NULL ? reduce_format (tracepoint->text, name) : NULL;
  struct tep_handle *parser;
  struct tep_event *parsed = NULL;
  const struct tep_format_field *found = NULL;

  if (format == NULL)
    return FALSE;

  G_LOCK (parser);
  tep_set_loglevel (TEP_LOG_NONE);
  parser = tep_alloc ();
  if (tep_parse_format (parser, &parsed, format, strlen (format), tracepoint->system) == 0)
    found = tep_find_any_field (parsed, name);
  *field = (PcTracepointField){ 0 };
  if (found != NULL)
    *field = (PcTracepointField){ found->offset, found->size, header->tracing_big_endian };
  tep_free (parser);
  G_UNLOCK (parser);
  return field->size == 4 || field->size == 8;
}

gboolean
pc_tracepoint_field_read (const PcTracepointField *self, const PcSample *sample, guint64 *value)
{
  const guint8 *bytes;

  if (sample->raw == NULL || self->offset > sample->raw_size
      || self->size > sample->raw_size - self->offset)
    return FALSE;
  bytes = sample->raw + self->offset;
  *value = self->size == 4 ? pc_load_u32 (bytes, self->big_endian)
                           : pc_load_u64 (bytes, self->big_endian);
  return TRUE;
}
