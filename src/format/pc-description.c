#include "config.h"

#include "format/pc-description.h"

#include <glib/gi18n.h>

#include "format/pc-event-name.h"
#include "format/pc-preamble.h"
#include "format/pc-text.h"

#define MAX_PMUS 4096
#define MAX_TEXT_SIZE 4096

enum
{
  UPDATE_UNIT,
  UPDATE_SCALE,
  UPDATE_NAME,
  UPDATE_CPUS,
};

enum
{
  CPU_MAP_LIST,
  CPU_MAP_MASK,
  CPU_MAP_RANGE,
};

/* Never NULL. */
static char *
take_string (PcCursor *cursor)
{
  guint32 size = pc_cursor_u32 (cursor);
  const guint8 *bytes = pc_cursor_take (cursor, size);

  return bytes != NULL ? pc_text_from_bytes (bytes, MIN (size, MAX_TEXT_SIZE)) : g_strdup ("");
}

/* Takes over `text`. An empty one changes nothing. */
static gboolean
set_text (char **field, char *text)
{
  gboolean is_empty = *text == '\0';

  g_free (is_empty ? text : *field);
  if (!is_empty)
    *field = text;
  return !is_empty;
}

/* `stride` strings per item, of which the first is kept. */
static void
take_strings (PcCursor *cursor, guint stride, GStrv *strings)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint32 n_items = pc_cursor_u32 (cursor);

  for (guint64 i = 0; i < (guint64) n_items * stride && !cursor->overrun; i++)
    {
      g_autofree char *string = take_string (cursor);

      if (i % stride == 0 && !cursor->overrun)
        g_strv_builder_add (builder, string);
    }
  g_strfreev (*strings);
  *strings = g_strv_builder_end (builder);
}

/* hiperf writes one string where perf writes a list. */
static void
take_command_line (PcHeader *header, PcCursor *cursor)
{
  PcCursor as_string = *cursor;
  g_autofree char *line = take_string (&as_string);

  take_strings (cursor, 1, &header->command_line);
  if (cursor->overrun && !as_string.overrun && as_string.left == 0)
    {
      g_strfreev (header->command_line);
      header->command_line = g_strsplit (line, " ", -1);
      cursor->overrun = FALSE;
    }
}

/* Available and online, which writers do not all put in the same order. */
static void
take_n_cpus (PcHeader *header, PcCursor *cursor)
{
  guint32 first = pc_cursor_u32 (cursor);
  guint32 second = pc_cursor_u32 (cursor);

  header->n_cpus = MAX (first, second);
}

static PcEvent *
find_event (PcParser *parser, guint64 id, guint position)
{
  const PcEventId *known = pc_event_ids_find (&parser->ids, id);
  guint index = known != NULL ? known->event->index : position;

  return index < parser->header->events->len ? parser->header->events->pdata[index] : NULL;
}

static void
take_event_names (PcParser *parser, PcCursor *cursor)
{
  guint32 n_events = pc_cursor_u32 (cursor);
  guint32 attr_size = pc_cursor_u32 (cursor);

  for (guint i = 0; i < n_events && !cursor->overrun; i++)
    {
      g_autofree char *name = NULL;
      const guint8 *ids;
      PcEvent *event;
      guint32 n_ids;

      pc_cursor_take (cursor, attr_size);
      n_ids = pc_cursor_u32 (cursor);
      name = take_string (cursor);
      ids = pc_cursor_take_array (cursor, n_ids, 8);
      if (cursor->overrun)
        return;
      event = find_event (parser, n_ids > 0 ? pc_load_u64 (ids, cursor->big_endian) : 0, i);
      if (event != NULL && !event->is_named)
        event->is_named = set_text (&event->name, g_steal_pointer (&name));
    }
}

static void
take_pmus (PcHeader *header, PcCursor *cursor)
{
  for (guint32 left = pc_cursor_u32 (cursor); left > 0 && !cursor->overrun; left--)
    {
      PcPmu pmu = { .type = pc_cursor_u32 (cursor) };

      pmu.name = take_string (cursor);
      if (cursor->overrun || header->pmus->len == MAX_PMUS)
        g_free (pmu.name);
      else
        g_array_append_val (header->pmus, pmu);
    }
}

static void
take_groups (PcHeader *header, PcCursor *cursor)
{
  guint32 n_groups = pc_cursor_u32 (cursor);

  for (guint group = 0; group < MIN (n_groups, header->events->len); group++)
    {
      guint32 leader, n_members;

      g_free (take_string (cursor));
      leader = pc_cursor_u32 (cursor);
      n_members = pc_cursor_u32 (cursor);
      for (guint i = leader; i < header->events->len && i - leader < n_members; i++)
        ((PcEvent *) header->events->pdata[i])->leader = leader;
    }
}

/* Files from perf stat carry this feature too, filled with zeros. */
static void
take_clock_data (PcHeader *header, PcCursor *cursor)
{
  gint64 wall_ns, clock_ns;

  pc_cursor_take (cursor, 8); /* version and clock id */
  wall_ns = pc_clamp_time (pc_cursor_u64 (cursor));
  clock_ns = pc_clamp_time (pc_cursor_u64 (cursor));
  header->has_wall_clock = wall_ns != 0 && !cursor->overrun;
  header->wall_offset_ns = header->has_wall_clock ? wall_ns - clock_ns : 0;
}

static void
rename_events (PcHeader *header)
{
  for (guint i = 0; i < header->events->len; i++)
    {
      PcEvent *event = header->events->pdata[i];

      if (!event->is_named)
        set_text (&event->name, pc_event_make_name (event, header));
    }
}

static char **
find_text_field (PcHeader *header, guint64 feature)
{
  switch (feature)
    {
    case PC_FEATURE_HOSTNAME:
      return &header->hostname;
    case PC_FEATURE_OS_RELEASE:
      return &header->os_release;
    case PC_FEATURE_VERSION:
      return &header->perf_version;
    case PC_FEATURE_ARCH:
      return &header->arch;
    case PC_FEATURE_CPU_DESCRIPTION:
      return &header->cpu_description;
    case PC_FEATURE_CPUID:
      return &header->cpuid;
    default:
      return NULL;
    }
}

static void
take_feature (PcParser *parser, guint64 feature, PcCursor *body)
{
  PcHeader *header = parser->header;
  char **text = find_text_field (header, feature);

  if (text != NULL)
    set_text (text, take_string (body));
  else if (feature == PC_FEATURE_TRACING_DATA)
    pc_tracing_data_parse (header, body);
  else if (feature == PC_FEATURE_N_CPUS)
    take_n_cpus (header, body);
  else if (feature == PC_FEATURE_COMMAND_LINE)
    take_command_line (header, body);
  else if (feature == PC_FEATURE_HYBRID)
    take_strings (body, 2, &header->core_types);
  else if (feature == PC_FEATURE_EVENT_NAMES)
    take_event_names (parser, body);
  else if (feature == PC_FEATURE_PMUS)
    take_pmus (header, body);
  else if (feature == PC_FEATURE_GROUPS)
    take_groups (header, body);
  else if (feature == PC_FEATURE_CLOCK_DATA)
    take_clock_data (header, body);
  else if (feature == PC_FEATURE_SAMPLE_TIME)
    {
      header->first_sample_ns = pc_clamp_time (pc_cursor_u64 (body));
      header->last_sample_ns = pc_clamp_time (pc_cursor_u64 (body));
    }
}

gboolean
pc_description_wants_feature (guint64 feature)
{
  return feature == PC_FEATURE_TRACING_DATA
         || (feature >= PC_FEATURE_HOSTNAME && feature <= PC_FEATURE_CPUID)
         || feature == PC_FEATURE_COMMAND_LINE || feature == PC_FEATURE_EVENT_NAMES
         || feature == PC_FEATURE_PMUS || feature == PC_FEATURE_GROUPS
         || feature == PC_FEATURE_SAMPLE_TIME || feature == PC_FEATURE_CLOCK_DATA
         || feature == PC_FEATURE_HYBRID;
}

static gboolean
check_complete (const PcCursor *body, GError **error)
{
  if (body->overrun)
    g_set_error_literal (
        error, PC_ERROR, PC_ERROR_DAMAGED,
        _("Part of the description of the machine and events is damaged, so some names may be missing."));
  return !body->overrun;
}

/* Each of these renames all events, so a stream that repeated them would take cubic time. */
static gboolean
repeats_names (const PcHeader *header, guint64 feature)
{
  return (feature == PC_FEATURE_PMUS && header->pmus->len > 0)
         || (feature == PC_FEATURE_TRACING_DATA && header->tracepoints->len > 0);
}

gboolean
pc_description_add_feature (PcParser *parser, guint64 feature, PcCursor body, GError **error)
{
  PcHeader *header = parser->header;
  guint n_names = header->pmus->len + header->tracepoints->len;

  header->is_stat |= feature == PC_FEATURE_STAT;
  if (body.left == 0 || repeats_names (header, feature))
    return TRUE;
  if (feature == PC_FEATURE_EVENT_NAMES && header->events->len == 0)
    g_byte_array_append (g_byte_array_set_size (parser->early_names, 0), body.data, body.left);

  take_feature (parser, feature, &body);
  if (n_names != header->pmus->len + header->tracepoints->len)
    rename_events (header);
  if (header->n_cpus > PC_MAX_CPUS)
    {
      g_set_error (error, PC_ERROR, PC_ERROR_LIMIT,
                   _("The recording claims %u CPUs, which is more than the limit of %u."),
                      header->n_cpus, PC_MAX_CPUS);
      return FALSE;
    }
  return check_complete (&body, error);
}

static void
add_cpu (GArray *cpus, guint number)
{
  gint32 cpu = pc_check_cpu (number);

  if (cpus->len < PC_MAX_CPUS)
    g_array_append_val (cpus, cpu);
}

static void
take_cpu_mask (PcCursor *cursor, guint n_words, GArray *cpus)
{
  guint word_bits = pc_cursor_u16 (cursor) == 4 ? 32 : 64;

  if (word_bits == 64)
    pc_cursor_u32 (cursor);
  for (guint i = 0; i < n_words && cursor->left >= word_bits / 8; i++)
    {
      guint64 word = word_bits == 64 ? pc_cursor_u64 (cursor) : pc_cursor_u32 (cursor);

      for (guint bit = 0; bit < word_bits; bit++)
        if ((word >> bit) & 1)
          add_cpu (cpus, i * word_bits + bit);
    }
}

/* The map only helps to label lanes, so one that cannot be read is no damage. A few bytes can stand
 * for thousands of CPUs, so callers take only the first map. */
static GArray *
read_cpu_map (PcCursor cursor)
{
  GArray *cpus = g_array_new (FALSE, FALSE, sizeof (gint32));
  guint kind = pc_cursor_u16 (&cursor);
  guint count = pc_cursor_u16 (&cursor);

  if (kind == CPU_MAP_LIST)
    for (guint i = 0; i < count && cursor.left >= 2; i++)
      add_cpu (cpus, pc_cursor_u16 (&cursor));
  else if (kind == CPU_MAP_MASK)
    take_cpu_mask (&cursor, count, cpus);
  else if (kind == CPU_MAP_RANGE)
    {
      guint first = pc_cursor_u16 (&cursor);
      guint last = pc_cursor_u16 (&cursor);

      if (count != 0) /* here the flag for "any CPU" */
        add_cpu (cpus, G_MAXUINT);
      for (guint cpu = first; cpu <= last && cpu < PC_MAX_CPUS; cpu++)
        add_cpu (cpus, cpu);
    }
  return cpus;
}

static void
take_event_update (PcParser *parser, PcCursor *body)
{
  guint64 kind = pc_cursor_u64 (body);
  PcEvent *event = find_event (parser, pc_cursor_u64 (body), G_MAXUINT);
  gssize text_size = MIN (body->left, MAX_TEXT_SIZE);

  if (event == NULL)
    return;
  if (kind == UPDATE_UNIT)
    set_text (&event->unit, pc_text_from_bytes (body->data, text_size));
  else if (kind == UPDATE_NAME)
    event->is_named |= set_text (&event->name, pc_text_from_bytes (body->data, text_size));
  else if (kind == UPDATE_CPUS && event->cpus == NULL)
    event->cpus = read_cpu_map (*body);
  else if (kind == UPDATE_SCALE)
    {
      guint64 bits = pc_cursor_u64 (body);
      double scale;

      memcpy (&scale, &bits, sizeof scale);
      if (scale > 1e-100 && scale < 1e100)
        event->scale = scale;
      else
        body->overrun = TRUE;
    }
}

static void
take_id_index (PcParser *parser, PcCursor *body)
{
  for (guint64 left = pc_cursor_u64 (body); left > 0 && !body->overrun; left--)
    {
      PcEventId *id = pc_event_ids_find (&parser->ids, pc_cursor_u64 (body));
      guint64 ring = pc_cursor_u64 (body);
      guint64 cpu = pc_cursor_u64 (body);
      guint64 tid = pc_cursor_u64 (body);

      if (id != NULL && !body->overrun)
        {
          id->ring = ring <= G_MAXINT32 ? (gint32) ring : -1;
          id->cpu = pc_check_cpu (cpu);
          id->tid = (gint32) tid;
        }
    }
}

static gboolean
add_attr_record (PcParser *parser, PcCursor body, GError **error)
{
  PcCursor names = { parser->early_names->data, parser->early_names->len, body.big_endian };
  PcCursor attr = body;

  attr.left = MAX (pc_load_u32 (body.data + 4, body.big_endian), 64);
  pc_cursor_take (&body, attr.left);
  if (!check_complete (&body, error) || !pc_parser_add_event (parser, attr, body, error))
    return FALSE;
  take_event_names (parser, &names);
  return TRUE;
}

gboolean
pc_description_add_record (PcParser *parser, PcRecordType type, PcCursor body, GError **error)
{
  if (type == PC_RECORD_ATTR)
    return add_attr_record (parser, body, error);
  if (type == PC_RECORD_FEATURE)
    {
      guint64 feature = pc_cursor_u64 (&body);

      return pc_description_add_feature (parser, feature, body, error);
    }

  if (type == PC_RECORD_EVENT_UPDATE)
    take_event_update (parser, &body);
  else if (type == PC_RECORD_ID_INDEX)
    take_id_index (parser, &body);
  else if (type == PC_RECORD_CPU_MAP && parser->header->cpus == NULL)
    parser->header->cpus = read_cpu_map (body);
  return check_complete (&body, error);
}
