#include "config.h"

#include "format/pc-reader.h"

#include <glib/gi18n.h>

#include "format/pc-description.h"
#include "format/pc-inflater.h"
#include "format/pc-preamble.h"
#include "format/pc-sections.h"

/* Reads start small after each skipped trace payload, since the next one is probably near, and
 * double up to a size that stays in the processor's cache. */
#define SMALLEST_READ 4096
#define LARGEST_READ (128 * 1024)

typedef enum
{
  GO_ON,
  DELIVER,
  STOP,
} Step;

struct _PcReader
{
  PcSource *source;
  GPtrArray *problems;
  GCancellable *cancellable;
  PcParser *parser;
  PcSections sections;

  guint part;
  guint64 part_end;
  guint64 earlier_parts_size;
  gsize read_size;
  gboolean said_cut;

  PcFramer plain;
  PcFramer *framer; /* the plain one, or the inflater's while that has records */
  PcInflater *inflater;
  gboolean is_inflating; /* this part has had compressed records */
  gboolean cannot_inflate;
  guint64 compressed_offset;

  PcRecord record;
};

PcReader *
pc_reader_new (PcSource *source, GPtrArray *problems, GCancellable *cancellable, GError **error)
{
  PcSections sections;
  PcParser *parser = pc_sections_read (&sections, source, problems, error);
  PcReader *self;

  if (parser == NULL)
    return NULL;
  self = g_new0 (PcReader, 1);
  self->source = pc_source_ref (source);
  self->problems = g_ptr_array_ref (problems);
  g_set_object (&self->cancellable, cancellable);
  self->parser = parser;
  self->sections = sections;
  self->part_end = sections.records.offset + sections.records.size;
  self->read_size = SMALLEST_READ;
  self->framer = &self->plain;
  pc_framer_init (&self->plain, parser);
  pc_framer_seek (&self->plain, sections.records.offset);
  return self;
}

void
pc_reader_free (PcReader *self)
{
  g_clear_pointer (&self->inflater, pc_inflater_free);
  pc_framer_clear (&self->plain);
  pc_parser_free (self->parser);
  g_clear_object (&self->cancellable);
  g_ptr_array_unref (self->problems);
  pc_source_unref (self->source);
  g_free (self);
}

PcHeader *
pc_reader_get_header (PcReader *self)
{
  return self->parser->header;
}

guint64
pc_reader_get_position (const PcReader *self)
{
  return self->earlier_parts_size + self->plain.position;
}

static Step
deliver_notice (PcReader *self, PcRecordType type)
{
  self->record =
      (PcRecord){ .type = type, .offset = self->plain.position, .cpu = -1, .pid = -1, .tid = -1 };
  return DELIVER;
}

static void
note_cut (PcReader *self, guint64 offset)
{
  if (!self->sections.is_cut)
    pc_problems_add (
        self->problems, "truncated",
        _("The recording was cut short, inside the record at byte %llu. All whole records are shown."),
           (unsigned long long) offset);
  self->sections.is_cut = TRUE;
}

/* Each piece of a zstd stream builds on those before it, so nothing after a bad one is safe. */
static Step
give_up_inflating (PcReader *self, guint64 offset, const char *cause)
{
  pc_problems_add (self->problems, "damaged",
                   _("The compressed records from byte %llu on cannot be unpacked: %s."),
                      (unsigned long long) offset, cause);
  self->cannot_inflate = TRUE;
  return deliver_notice (self, PC_RECORD_DAMAGE);
}

static Step
report_damage (PcReader *self)
{
  const PcFramer *framer = self->framer;
  gboolean is_plain = framer == &self->plain;
  unsigned long long n_bytes = framer->n_skipped;
  unsigned long long offset = is_plain ? framer->position - n_bytes : self->compressed_offset;

  if (framer->lost_in_last_record)
    {
      if (is_plain || !self->cannot_inflate)
        note_cut (self, offset);
      return GO_ON;
    }
  pc_problems_add (self->problems, "damaged",
                   ngettext ("%llu damaged byte was skipped at byte %llu.",
                             "%llu damaged bytes were skipped at byte %llu.", n_bytes),
                   n_bytes, offset);
  if (is_plain && self->is_inflating && !self->cannot_inflate && framer->position < self->part_end)
    return give_up_inflating (self, offset, _("they build on the damaged bytes"));
  return deliver_notice (self, PC_RECORD_DAMAGE);
}

static void
read_more (PcReader *self)
{
  g_autoptr (GError) error = NULL;
  PcFramer *framer = &self->plain;
  gsize room;
  guint8 *space = pc_framer_make_room (framer, &room);
  PcExtent extent = { self->part, framer->position + framer->end };

  extent.size = MIN (MIN (room, self->read_size), self->part_end - extent.offset);
  self->read_size = MIN (2 * self->read_size, LARGEST_READ);
  if (pc_source_read (self->source, extent, space, &error))
    framer->end += extent.size;
  else
    {
      pc_problems_add (self->problems, "truncated", "%s", error->message);
      self->sections.is_cut = TRUE;
      self->part_end = extent.offset;
    }
  framer->at_end = framer->position + framer->end == self->part_end;
}

static void
start_next_part (PcReader *self)
{
  self->earlier_parts_size += pc_source_get_part_size (self->source, self->part);
  self->part++;
  self->part_end = pc_source_get_part_size (self->source, self->part);
  pc_framer_seek (&self->plain, 0);
  self->plain.at_end = self->cannot_inflate = FALSE;
}

static Step
feed_plain (PcReader *self)
{
  if (!self->plain.at_end)
    read_more (self);
  else if (self->is_inflating)
    {
      self->framer = pc_inflater_get_framer (self->inflater);
      self->framer->at_end = TRUE;
      self->is_inflating = FALSE;
    }
  else if (self->part + 1 < pc_source_get_n_parts (self->source))
    start_next_part (self);
  else if (self->sections.is_cut && !self->said_cut)
    {
      self->said_cut = TRUE;
      return deliver_notice (self, PC_RECORD_CUT);
    }
  else
    return STOP;
  return GO_ON;
}

static Step
feed_inflated (PcReader *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!pc_inflater_has_input (self->inflater))
    self->framer = &self->plain;
  else if (!pc_inflater_run (self->inflater, &cause))
    {
      if (cause->code != PC_ERROR_LIMIT)
        return give_up_inflating (self, self->compressed_offset, cause->message);
      g_propagate_error (error, g_steal_pointer (&cause));
      return STOP;
    }
  return GO_ON;
}

static Step
start_inflating (PcReader *self)
{
  g_autoptr (GError) cause = NULL;

  if (self->cannot_inflate)
    return GO_ON;
  if (self->inflater == NULL)
    self->inflater = pc_inflater_new (self->parser);
  if (!self->is_inflating)
    pc_inflater_reset (self->inflater);
  self->is_inflating = self->parser->header->is_compressed = TRUE;
  self->compressed_offset = self->record.offset;

  if (!pc_inflater_feed (self->inflater, self->record.type, self->plain.body, &cause))
    return give_up_inflating (self, self->compressed_offset, cause->message);
  self->framer = pc_inflater_get_framer (self->inflater);
  return GO_ON;
}

/* Steps over bytes that follow a record outside its size. FALSE if the size is impossible: the
 * bytes are then read as damage. */
static gboolean
pass_payload (PcReader *self, guint64 size, PcExtent *payload)
{
  PcFramer *framer = &self->plain;
  guint64 left = self->part_end - framer->position;

  if (size > left)
    {
      if (!self->sections.is_cut && self->parser->header->container != PC_CONTAINER_PIPE)
        return FALSE;
      note_cut (self, self->record.offset);
    }
  *payload = (PcExtent){ self->part, framer->position, MIN (size, left) };
  if (payload->size > framer->end - framer->start)
    self->read_size = SMALLEST_READ;
  pc_framer_seek (framer, payload->offset + payload->size);
  return TRUE;
}

static Step
take_payload_record (PcReader *self, GError **error)
{
  PcRecord *record = &self->record;
  PcExtent payload;

  if (record->type == PC_RECORD_AUXTRACE)
    return pass_payload (self, record->auxtrace.payload.size, &record->auxtrace.payload) ? DELIVER
                                                                                         : GO_ON;
  if (pass_payload (self, pc_cursor_u32 (&self->plain.body), &payload)
      && !pc_sections_read_feature (self->parser, self->source, PC_FEATURE_TRACING_DATA, payload,
                                    self->problems, error))
    return STOP;
  return GO_ON;
}

static Step
take_record (PcReader *self, GError **error)
{
  gboolean is_plain = self->framer == &self->plain;
  GError *cause = NULL;

  switch (self->record.type)
    {
    case PC_RECORD_COMPRESSED:
    case PC_RECORD_COMPRESSED2:
      return is_plain ? start_inflating (self) : GO_ON;
    case PC_RECORD_AUXTRACE:
    case PC_RECORD_TRACING_DATA:
      return is_plain ? take_payload_record (self, error) : GO_ON;
    case PC_RECORD_ATTR:
    case PC_RECORD_CPU_MAP:
    case PC_RECORD_EVENT_UPDATE:
    case PC_RECORD_FEATURE:
    case PC_RECORD_ID_INDEX:
      if (pc_description_add_record (self->parser, self->record.type, self->framer->body, &cause))
        return GO_ON;
      return pc_sections_tolerate (cause, self->problems, error) ? GO_ON : STOP;
    case PC_RECORD_STAT_CONFIG:
    case PC_RECORD_STAT:
      self->parser->header->is_stat = TRUE;
      return DELIVER;
    default:
      return DELIVER;
    }
}

static Step
take_frame (PcReader *self, PcFrame frame, GError **error)
{
  if (frame == PC_FRAME_RECORD)
    return take_record (self, error);
  if (frame == PC_FRAME_DAMAGE)
    return report_damage (self);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return STOP;
  return self->framer == &self->plain ? feed_plain (self) : feed_inflated (self, error);
}

G_NO_INLINE static const PcRecord *
find_next (PcReader *self, GError **error)
{
  Step step = GO_ON;

  while (step == GO_ON)
    {
      PcFrame frame = pc_framer_next (self->framer, &self->record);

      if (self->framer != &self->plain)
        self->record.offset = self->compressed_offset;
      step = take_frame (self, frame, error);
    }
  return step == DELIVER ? &self->record : NULL;
}

const PcRecord *
pc_reader_next (PcReader *self, GError **error)
{
  if (G_UNLIKELY (!pc_framer_next_sample (self->framer, &self->record)))
    return find_next (self, error);
  if (self->framer != &self->plain)
    self->record.offset = self->compressed_offset;
  return &self->record;
}
