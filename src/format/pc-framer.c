#include "config.h"

#include "format/pc-framer.h"

/* So many plausible records in a row are taken for real ones. */
#define RUN_LENGTH 3
#define BUFFER_SIZE ((RUN_LENGTH + 3) * (gsize) (PC_MAX_RECORD_SIZE + 1))
#define NEARBY_NS G_GINT64_CONSTANT (10000000000)

typedef enum
{
  NO,
  YES,
  CANNOT_TELL, /* without more bytes */
} Answer;

void
pc_framer_init (PcFramer *self, PcParser *parser)
{
  *self = (PcFramer){ .parser = parser, .buffer = g_malloc (BUFFER_SIZE) };
}

void
pc_framer_clear (PcFramer *self)
{
  g_clear_pointer (&self->buffer, g_free);
}

static inline void
advance (PcFramer *self, gsize size)
{
  self->start += size;
  self->position += size;
}

void
pc_framer_seek (PcFramer *self, guint64 position)
{
  if (position >= self->position && position - self->position <= self->end - self->start)
    advance (self, position - self->position);
  else
    {
      self->start = self->end = 0;
      self->position = position;
    }
}

guint8 *
pc_framer_make_room (PcFramer *self, gsize *size)
{
  memmove (self->buffer, self->buffer + self->start, self->end - self->start);
  self->end -= self->start;
  self->start = 0;
  *size = BUFFER_SIZE - self->end;
  return self->buffer + self->end;
}

static inline guint32
type_at (const PcFramer *self, gsize at)
{
  return pc_load_u32 (self->buffer + at, self->parser->header->big_endian);
}

static inline guint
size_at (const PcFramer *self, gsize at)
{
  return pc_load_u16 (self->buffer + at + 6, self->parser->header->big_endian);
}

/* s390 kernels append a RAW field that the attr does not declare. */
static gboolean
has_own_size (const PcFramer *self, const PcSample *sample)
{
  return sample->surplus_size < PC_RECORD_HEADER_SIZE
         || pc_load_u32 (sample->surplus, self->parser->header->big_endian) + G_GUINT64_CONSTANT (4)
                == sample->surplus_size;
}

static gboolean
is_believable (PcFramer *self, gsize at, guint size)
{
  PcRecord record;

  if (pc_parser_parse (self->parser, self->buffer + at, size, &record) == PC_PARSED_MALFORMED)
    return FALSE;
  return record.type != PC_RECORD_SAMPLE || has_own_size (self, &record.sample);
}

/* Whether known, well-formed records follow one another from there. */
static Answer
starts_run (PcFramer *self, gsize at)
{
  for (guint n_found = 0; n_found < RUN_LENGTH; n_found++)
    {
      gboolean has_header = self->end - at >= PC_RECORD_HEADER_SIZE;
      guint32 type = has_header ? type_at (self, at) : 0;
      guint size = has_header ? size_at (self, at) : 0;

      if (has_header && !pc_record_is_plausible (type, size))
        return NO;
      if (!has_header || size > self->end - at)
        return !self->at_end ? CANNOT_TELL : n_found > (at != self->end) ? YES : NO;
      if (!is_believable (self, at, size))
        return NO;
      /* A payload follows these, and not a record. */
      if (type == PC_RECORD_AUXTRACE || type == PC_RECORD_TRACING_DATA)
        return size == (type == PC_RECORD_AUXTRACE ? 48 : 16) ? YES : NO;
      at += size;
    }
  return YES;
}

/* An unknown record that reads as a sample of just now is one, with a damaged type. */
static gboolean
is_disguised_sample (PcFramer *self, guint size)
{
  PcRecord record = { 0 };

  return self->last_sample_ns > NEARBY_NS
         && pc_parser_parse_sample (self->parser, self->buffer + self->start, size, &record)
         && record.sample.surplus_size == 0
         && ABS (record.time_ns - self->last_sample_ns) < NEARBY_NS;
}

/* A size that damage has enlarged would silently swallow the records after it. Looks for them from
 * `first` to `last` bytes into the record. */
static Answer
hides_records (PcFramer *self, gsize first, gsize last)
{
  for (gsize at = first; at <= last; at += 8)
    {
      Answer answer = starts_run (self, self->start + at);

      if (answer != NO)
        return answer;
    }
  return NO;
}

/* For a record that parses, but whose size or type nothing confirms. */
static Answer
is_damaged (PcFramer *self, PcParsed parsed, guint size, const PcRecord *record)
{
  if (parsed == PC_PARSED_UNKNOWN && is_disguised_sample (self, size))
    return YES;
  if (record->type != PC_RECORD_SAMPLE)
    return hides_records (self, PC_RECORD_HEADER_SIZE, size - PC_RECORD_HEADER_SIZE);
  return hides_records (self, size - record->sample.surplus_size,
                        size - record->sample.surplus_size);
}

static PcFrame
skip_damage (PcFramer *self)
{
  while (self->start < self->end)
    {
      Answer answer = starts_run (self, self->start);

      if (answer == CANNOT_TELL)
        return PC_FRAME_HUNGRY;
      if (answer == YES)
        {
          self->lost_in_last_record = FALSE;
          break;
        }
      advance (self, 1);
      self->n_skipped++;
    }
  if (self->start == self->end && !self->at_end)
    return PC_FRAME_HUNGRY;
  self->is_lost = FALSE;
  return PC_FRAME_DAMAGE;
}

/* "perf record -o - >FILE 2>&1" ends the stream with perf's closing words. */
static gboolean
is_closing_message (const PcFramer *self)
{
  static const char opening[] = "[ perf record: ";
  const char *text = (const char *) self->buffer + self->start;
  gsize size = self->end - self->start;

  return self->at_end && size >= strlen (opening) && memcmp (text, opening, strlen (opening)) == 0
         && g_utf8_validate_len (text, size, NULL);
}

static PcFrame
get_lost (PcFramer *self, gboolean in_last_record)
{
  if (is_closing_message (self))
    {
      advance (self, self->end - self->start);
      return PC_FRAME_HUNGRY;
    }
  self->is_lost = TRUE;
  self->lost_in_last_record = in_last_record
                              && (self->end - self->start < PC_RECORD_HEADER_SIZE
                                  || type_at (self, self->start) <= G_MAXUINT16);
  self->n_skipped = 1;
  advance (self, 1);
  return skip_damage (self);
}

static inline gboolean
is_unconfirmed (const PcFramer *self, PcParsed parsed, const PcRecord *record)
{
  if (record->type == PC_RECORD_SAMPLE)
    return !has_own_size (self, &record->sample);
  return parsed != PC_PARSED_RECORD;
}

PcFrame
pc_framer_next (PcFramer *self, PcRecord *record)
{
  if (G_UNLIKELY (self->is_lost))
    return skip_damage (self);

  while (TRUE)
    {
      const guint8 *bytes = self->buffer + self->start;
      gsize left = self->end - self->start;
      guint size = left >= PC_RECORD_HEADER_SIZE ? size_at (self, self->start) : G_MAXUINT;
      PcParsed parsed;

      if (G_UNLIKELY (size > left))
        return self->at_end && left > 0 ? get_lost (self, TRUE) : PC_FRAME_HUNGRY;
      if (G_UNLIKELY (size < PC_RECORD_HEADER_SIZE))
        return get_lost (self, FALSE);

      parsed = pc_parser_parse (self->parser, bytes, size, record);
      if (G_UNLIKELY (parsed == PC_PARSED_MALFORMED))
        return get_lost (self, FALSE);
      if (G_UNLIKELY (is_unconfirmed (self, parsed, record)))
        {
          Answer answer = is_damaged (self, parsed, size, record);

          if (answer != NO)
            return answer == YES ? get_lost (self, FALSE) : PC_FRAME_HUNGRY;
          /* Looking ahead has used the scratch space that the record points into. */
          pc_parser_parse (self->parser, bytes, size, record);
        }

      record->offset = self->position;
      advance (self, size);
      if (G_LIKELY (record->type == PC_RECORD_SAMPLE))
        self->last_sample_ns = record->time_ns;
      else
        self->body = (PcCursor){ bytes + PC_RECORD_HEADER_SIZE, size - PC_RECORD_HEADER_SIZE,
                                 self->parser->header->big_endian };
      if (G_LIKELY (parsed == PC_PARSED_RECORD))
        return PC_FRAME_RECORD;
    }
}
