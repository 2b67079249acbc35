#include "config.h"

#include "format/pc-sections.h"

#include <glib/gi18n.h>

#include "format/pc-description.h"
#include "format/pc-preamble.h"

#define SECTION_SIZE 16
#define SHORTEST_ATTR 64
#define LONGEST_ATTR 4096

/* What is needed of a feature comes first; tracing data can go on with the kernel's symbols. */
#define MAX_FEATURE_SIZE (64 << 20)

static gboolean
fits (const PcSource *source, PcExtent extent)
{
  guint64 file_size = pc_source_get_part_size (source, extent.part);

  return extent.offset <= file_size && extent.size <= file_size - extent.offset;
}

static guint8 *
read_extent (const PcSource *source, PcExtent extent, GError **error)
{
  g_autofree guint8 *bytes = g_malloc (extent.size + 1);

  return pc_source_read (source, extent, bytes, error) ? g_steal_pointer (&bytes) : NULL;
}

static PcExtent
load_section (const guint8 *bytes, gboolean big_endian)
{
  return (PcExtent){ 0, pc_load_u64 (bytes, big_endian), pc_load_u64 (bytes + 8, big_endian) };
}

static gboolean
fail_on_header (const PcSource *source, gboolean is_cut, GError **error)
{
  const char *name = pc_source_get_name (source);

  if (is_cut)
    g_set_error (error, PC_ERROR, PC_ERROR_DAMAGED,
                 _("“%s” ends before it has listed its events: it was cut short or is damaged."),
                    name);
  else
    g_set_error (error, PC_ERROR, PC_ERROR_DAMAGED,
                 _("The header of “%s” is damaged, so its records cannot be read."), name);
  return FALSE;
}

static gboolean
read_preamble (const PcSource *source, PcPreamble *preamble, GError **error)
{
  PcExtent extent = { .size = MIN (pc_source_get_part_size (source, 0), PC_PREAMBLE_SIZE) };
  guint8 bytes[PC_PREAMBLE_SIZE];
  PcPreambleStatus status;

  if (!pc_source_read (source, extent, bytes, error))
    return FALSE;
  status = pc_preamble_parse (preamble, bytes, extent.size);
  return status == PC_PREAMBLE_OK || fail_on_header (source, status == PC_PREAMBLE_CUT, error);
}

/* All events' ids together cannot outgrow the file; `id_budget` keeps overlapping lists cheap. */
static gboolean
read_event (PcParser *parser, const PcSource *source, PcExtent entry, guint64 *id_budget,
            GError **error)
{
  gboolean big_endian = parser->header->big_endian;
  gsize attr_size = entry.size - SECTION_SIZE;
  g_autofree guint8 *attr = read_extent (source, entry, error);
  g_autofree guint8 *ids = NULL;
  PcExtent id_list;

  if (attr == NULL)
    return FALSE;
  id_list = load_section (attr + attr_size, big_endian);
  if (id_list.size > *id_budget || (id_list.size > 0 && !fits (source, id_list)))
    return fail_on_header (source, TRUE, error);
  *id_budget -= id_list.size;

  ids = read_extent (source, id_list, error);
  return ids != NULL
         && pc_parser_add_event (parser, (PcCursor){ attr, attr_size, big_endian },
                                 (PcCursor){ ids, id_list.size, big_endian }, error);
}

static gboolean
read_events (PcParser *parser, const PcSource *source, const PcPreamble *preamble, GError **error)
{
  PcExtent entry = { 0, preamble->attrs.offset, preamble->attr_entry_size };
  guint64 id_budget = MIN (pc_source_get_part_size (source, 0), MAX_FEATURE_SIZE);

  if (entry.size < SHORTEST_ATTR + SECTION_SIZE || entry.size > LONGEST_ATTR + SECTION_SIZE
      || preamble->attrs.size < entry.size)
    return fail_on_header (source, FALSE, error);
  if (!fits (source, preamble->attrs))
    return fail_on_header (source, TRUE, error);

  for (guint64 i = 0; i < preamble->attrs.size / entry.size; i++, entry.offset += entry.size)
    if (!read_event (parser, source, entry, &id_budget, error))
      return FALSE;
  return TRUE;
}

gboolean
pc_sections_tolerate (GError *cause, GPtrArray *problems, GError **error)
{
  if (g_error_matches (cause, PC_ERROR, PC_ERROR_LIMIT))
    {
      g_propagate_error (error, cause);
      return FALSE;
    }
  pc_problems_add (problems, "damaged", "%s", cause->message);
  g_error_free (cause);
  return TRUE;
}

gboolean
pc_sections_read_feature (PcParser *parser, const PcSource *source, guint feature, PcExtent extent,
                          GPtrArray *problems, GError **error)
{
  g_autofree guint8 *bytes = NULL;
  GError *cause = NULL;

  extent.size = pc_description_wants_feature (feature) ? MIN (extent.size, MAX_FEATURE_SIZE) : 0;
  bytes = read_extent (source, extent, &cause);
  if (bytes != NULL
      && pc_description_add_feature (
          parser, feature, (PcCursor){ bytes, extent.size, parser->header->big_endian }, &cause))
    return TRUE;
  return pc_sections_tolerate (cause, problems, error);
}

static gboolean
read_slot (const PcSource *source, const PcPreamble *preamble, guint slot, PcExtent *section)
{
  PcExtent place = { 0, preamble->data.offset + preamble->data.size + slot * SECTION_SIZE,
                     SECTION_SIZE };
  guint8 bytes[SECTION_SIZE];

  if (!fits (source, place) || !pc_source_read (source, place, bytes, NULL))
    return FALSE;
  *section = load_section (bytes, preamble->big_endian);
  return fits (source, *section);
}

static gboolean
read_features (PcParser *parser, const PcSource *source, const PcPreamble *preamble,
               GPtrArray *problems, GError **error)
{
  gboolean complete = TRUE;
  guint slot = 0;

  for (guint feature = 0; feature < PC_N_FEATURES; feature++)
    {
      PcExtent section;

      if (!preamble->has_feature[feature])
        continue;
      if (!read_slot (source, preamble, slot++, &section))
        complete = FALSE;
      else if (!pc_sections_read_feature (parser, source, feature, section, problems, error))
        return FALSE;
    }
  if (!complete)
    pc_problems_add (
        problems, "truncated",
        _("The end of the file is missing or damaged. All records are there, but some names and facts about the machine may not be."));
  return TRUE;
}

/* The recorder writes the size of the records last. A finished file without any has its table of
 * features in their place, and the first feature right after that table. */
static gboolean
is_unfinished (const PcSource *source, const PcPreamble *preamble)
{
  guint64 table_end = preamble->data.offset;
  PcExtent first;

  for (guint feature = 0; feature < PC_N_FEATURES; feature++)
    table_end += preamble->has_feature[feature] * SECTION_SIZE;
  return preamble->data.size == 0
         && !(read_slot (source, preamble, 0, &first) && first.offset == table_end);
}

static gboolean
read_file (PcSections *self, PcParser *parser, const PcSource *source, const PcPreamble *preamble,
           GPtrArray *problems, GError **error)
{
  if (!read_events (parser, source, preamble, error))
    return FALSE;

  if (is_unfinished (source, preamble))
    pc_problems_add (
        problems, "truncated",
        _("The recording is unfinished: perf was killed or is still running. All its whole records are shown."));
  else if (!fits (source, preamble->data))
    pc_problems_add (
        problems, "truncated",
        _("The recording was cut short: only %llu of its %llu bytes of records are there. All whole records are shown."),
           (unsigned long long) self->records.size, (unsigned long long) preamble->data.size);
  else
    {
      self->records = preamble->data;
      return read_features (parser, source, preamble, problems, error);
    }
  self->is_cut = TRUE;
  return TRUE;
}

PcParser *
pc_sections_read (PcSections *self, const PcSource *source, GPtrArray *problems, GError **error)
{
  guint64 file_size = pc_source_get_part_size (source, 0);
  PcPreamble preamble;
  PcParser *parser;
  guint64 start;

  if (!read_preamble (source, &preamble, error))
    return NULL;

  start = MIN (preamble.data.offset, file_size);
  *self = (PcSections){ .records = { 0, start, file_size - start } };
  parser = pc_parser_new (preamble.big_endian);
  if (preamble.is_pipe)
    parser->header->container = PC_CONTAINER_PIPE;
  else if (preamble.has_feature[PC_FEATURE_DIRECTORY])
    parser->header->container = PC_CONTAINER_DIRECTORY;

  if (!preamble.is_pipe && !read_file (self, parser, source, &preamble, problems, error))
    g_clear_pointer (&parser, pc_parser_free);
  return parser;
}
