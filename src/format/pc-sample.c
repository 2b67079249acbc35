/* SAMPLE records, and the trailer that gives other kernel records the same identifying fields. */

#include "config.h"

#include "format/pc-parser.h"

#define BRANCH_HAS_HW_INDEX (1 << 17)
#define BRANCH_HAS_COUNTERS (1 << 19)
#define BRANCH_ENTRY_SIZE 24

#define TRAILER_FIELDS                                                                             \
  (PC_SAMPLE_TID | PC_SAMPLE_TIME | PC_SAMPLE_ID | PC_SAMPLE_STREAM_ID | PC_SAMPLE_CPU             \
   | PC_SAMPLE_IDENTIFIER)

/* Everything that follows the read block. */
#define TAIL_FIELDS                                                                                \
  (~(guint64) (TRAILER_FIELDS | PC_SAMPLE_IP | PC_SAMPLE_ADDR | PC_SAMPLE_PERIOD | PC_SAMPLE_READ))

static inline void
skip_word_if (PcCursor *cursor, guint64 present)
{
  if (present != 0)
    pc_cursor_take (cursor, 8);
}

static void
skip_words (PcCursor *cursor, guint64 bits)
{
  pc_cursor_take_array (cursor, __builtin_popcountll (bits), 8);
}

G_ALWAYS_INLINE static inline void
read_times (PcCursor *cursor, guint64 format, PcSample *sample)
{
  sample->enabled_ns = format & PC_READ_ENABLED ? pc_cursor_u64 (cursor) : 0;
  sample->running_ns = format & PC_READ_RUNNING ? pc_cursor_u64 (cursor) : 0;
}

/* Without ids, a group's entries belong to the events from its leader on. */
G_ALWAYS_INLINE static inline const PcEventId *
read_entry_id (PcParser *self, PcCursor *cursor, const PcRecord *record, guint position)
{
  const PcEvent *event = record->event;
  guint64 format = event->attr.read_format;
  guint index = format & PC_READ_GROUP ? event->leader + position : event->index;
  const PcEventId *id = NULL;

  if (format & PC_READ_ID)
    id = pc_event_ids_find (&self->ids, pc_cursor_u64 (cursor));
  if (id == NULL && (!(format & PC_READ_ID) || event->n_ids == 0)
      && index < self->ids.stand_ins->len)
    id = self->ids.stand_ins->pdata[index];
  skip_word_if (cursor, format & PC_READ_LOST);
  return id;
}

G_ALWAYS_INLINE static inline void
read_values (PcParser *self, PcCursor *cursor, PcRecord *record)
{
  PcSample *sample = &record->sample;
  guint64 format = record->event->attr.read_format;
  guint64 first = pc_cursor_u64 (cursor);

  read_times (cursor, format, sample);
  sample->reads = self->reads;
  if (!(format & PC_READ_GROUP))
    {
      self->reads[0] = (PcReadEntry){ read_entry_id (self, cursor, record, 0), first };
      sample->n_reads = 1;
      return;
    }

  if (first > MIN (cursor->left / 8, PC_MAX_EVENTS))
    {
      cursor->overrun = TRUE;
      return;
    }
  sample->n_reads = first;
  for (guint i = 0; i < sample->n_reads; i++)
    {
      self->reads[i].value = pc_cursor_u64 (cursor);
      self->reads[i].id = read_entry_id (self, cursor, record, i);
    }
}

static void
skip_branches (PcCursor *cursor, guint64 branch_type)
{
  guint64 n_branches = pc_cursor_u64 (cursor);

  skip_word_if (cursor, branch_type & BRANCH_HAS_HW_INDEX);
  pc_cursor_take_array (cursor, n_branches,
                        BRANCH_ENTRY_SIZE + (branch_type & BRANCH_HAS_COUNTERS ? 8 : 0));
}

static void
skip_state (PcCursor *cursor, const PcAttr *attr)
{
  guint64 fields = attr->sample_type;

  if (fields & PC_SAMPLE_BRANCH_STACK)
    skip_branches (cursor, attr->branch_sample_type);
  if ((fields & PC_SAMPLE_REGS_USER) && pc_cursor_u64 (cursor) != 0)
    skip_words (cursor, attr->sample_regs_user);
  if (fields & PC_SAMPLE_STACK_USER)
    {
      guint64 size = pc_cursor_u64 (cursor);

      pc_cursor_take (cursor, size);
      skip_word_if (cursor, size);
    }
  skip_word_if (cursor, fields & (PC_SAMPLE_WEIGHT | PC_SAMPLE_WEIGHT_STRUCT));
  skip_words (cursor, fields & (PC_SAMPLE_DATA_SRC | PC_SAMPLE_TRANSACTION));
  if ((fields & PC_SAMPLE_REGS_INTR) && pc_cursor_u64 (cursor) != 0)
    skip_words (cursor, attr->sample_regs_intr);
  skip_words (cursor, fields
                          & (PC_SAMPLE_PHYS_ADDR | PC_SAMPLE_CGROUP | PC_SAMPLE_DATA_PAGE_SIZE
                             | PC_SAMPLE_CODE_PAGE_SIZE));
}

/* Takes the fields out of the sample's surplus. */
static gboolean
read_tail (const PcAttr *attr, gboolean big_endian, PcSample *sample)
{
  PcCursor cursor = { sample->surplus, sample->surplus_size, big_endian };

  if (attr->sample_type & PC_SAMPLE_CALLCHAIN)
    pc_cursor_take_array (&cursor, pc_cursor_u64 (&cursor), 8);
  if (attr->sample_type & PC_SAMPLE_RAW)
    {
      sample->raw_size = pc_cursor_u32 (&cursor);
      sample->raw = pc_cursor_take (&cursor, sample->raw_size);
    }
  if (cursor.overrun)
    return FALSE;

  /* What lies between RAW and AUX is not needed, so a writer that lays it out in a way of its own
   * costs no sample. */
  skip_state (&cursor, attr);
  if (attr->sample_type & PC_SAMPLE_AUX)
    {
      guint64 size = pc_cursor_u64 (&cursor);

      sample->aux = pc_cursor_take (&cursor, size);
      sample->aux_size = size;
    }
  sample->surplus = cursor.data;
  sample->surplus_size = cursor.left;
  return !cursor.overrun || !(attr->sample_type & PC_SAMPLE_AUX);
}

static guint8
place_field (PcSampleLayout *layout, guint64 present)
{
  guint8 offset = layout->fixed_size;

  layout->fixed_size += present != 0 ? 8 : 0;
  return present != 0 ? offset : 0;
}

PcSampleLayout
pc_sample_layout_new (guint64 fields)
{
  PcSampleLayout layout = { .fixed_size = PC_RECORD_HEADER_SIZE };

  place_field (&layout, fields & PC_SAMPLE_IDENTIFIER);
  place_field (&layout, fields & PC_SAMPLE_IP);
  layout.task = place_field (&layout, fields & PC_SAMPLE_TID);
  layout.time = place_field (&layout, fields & PC_SAMPLE_TIME);
  place_field (&layout, fields & PC_SAMPLE_ADDR);
  place_field (&layout, fields & PC_SAMPLE_ID);
  place_field (&layout, fields & PC_SAMPLE_STREAM_ID);
  layout.cpu = place_field (&layout, fields & PC_SAMPLE_CPU);
  layout.period = place_field (&layout, fields & PC_SAMPLE_PERIOD);
  return layout;
}

static inline const PcEventId *
find_sampler (const PcParser *self, const guint8 *bytes, guint size, gboolean big_endian)
{
  const PcEventId *id;
  guint64 number;

  if (self->sample_id_offset == 0)
    return self->only_sampler;
  if (size < self->sample_id_offset + 8)
    return NULL;

  number = pc_load_u64 (bytes + self->sample_id_offset, big_endian);
  id = pc_event_ids_find (&self->ids, number);
  if (G_UNLIKELY (id == NULL) && (number == 0 || self->ids.stand_ins->len == 1))
    return self->ids.stand_ins->pdata[0];
  return id;
}

/* Loading spends most of its time here, so it is compiled once for each byte order. */
G_ALWAYS_INLINE static inline gboolean
parse_sample (PcParser *self, const guint8 *bytes, guint size, PcRecord *record,
              gboolean big_endian)
{
  const PcEventId *id = find_sampler (self, bytes, size, big_endian);
  PcSample *sample = &record->sample;
  const PcSampleLayout *at;
  PcCursor rest;

  if (id == NULL || size < (at = &self->layouts[id->event->index])->fixed_size)
    return FALSE;
  record->id = id;
  record->event = id->event;
  record->pid = at->task != 0 ? (gint32) pc_load_u32 (bytes + at->task, big_endian) : -1;
  record->tid = at->task != 0 ? (gint32) pc_load_u32 (bytes + at->task + 4, big_endian) : -1;
  record->time_ns = at->time != 0 ? pc_clamp_time (pc_load_u64 (bytes + at->time, big_endian)) : 0;
  record->cpu = at->cpu != 0 ? pc_check_cpu (pc_load_u32 (bytes + at->cpu, big_endian)) : id->cpu;
  sample->period = at->period != 0 ? pc_load_u64 (bytes + at->period, big_endian) : 0;
  sample->n_reads = sample->raw_size = sample->aux_size = 0;
  sample->raw = sample->aux = NULL;

  rest = (PcCursor){ bytes + at->fixed_size, size - at->fixed_size, big_endian };
  if (id->event->attr.sample_type & PC_SAMPLE_READ)
    read_values (self, &rest, record);
  sample->surplus = rest.data;
  sample->surplus_size = rest.left;
  if (rest.overrun)
    return FALSE;
  return !(id->event->attr.sample_type & TAIL_FIELDS)
         || read_tail (&id->event->attr, big_endian, sample);
}

gboolean
pc_parser_parse_sample (PcParser *self, const guint8 *bytes, guint size, PcRecord *record)
{
  return self->header->big_endian ? parse_sample (self, bytes, size, record, TRUE)
                                  : parse_sample (self, bytes, size, record, FALSE);
}

static void
read_trailer (PcCursor *cursor, guint64 fields, PcRecord *record)
{
  if (fields & PC_SAMPLE_TID)
    {
      record->pid = (gint32) pc_cursor_u32 (cursor);
      record->tid = (gint32) pc_cursor_u32 (cursor);
    }
  if (fields & PC_SAMPLE_TIME)
    record->time_ns = pc_clamp_time (pc_cursor_u64 (cursor));
  skip_words (cursor, fields & (PC_SAMPLE_ID | PC_SAMPLE_STREAM_ID));
  record->cpu = fields & PC_SAMPLE_CPU ? pc_check_cpu (pc_cursor_u32 (cursor)) : record->id->cpu;
}

void
pc_parser_parse_trailer (PcParser *self, PcCursor *body, PcRecord *record)
{
  guint offset = self->trailer_id_offset;
  const PcEventId *id = NULL;
  PcCursor trailer = *body;
  guint64 fields;
  gsize size;

  if (self->ids.stand_ins->len == 0)
    return;
  if (offset > 0 && body->left >= offset)
    id = pc_event_ids_find (&self->ids,
                            pc_load_u64 (body->data + body->left - offset, body->big_endian));
  record->id = id != NULL ? id : self->ids.stand_ins->pdata[0];
  record->event = record->id->event;

  fields = record->event->attr.sample_type & TRAILER_FIELDS;
  size = 8 * __builtin_popcountll (fields);
  if (!(record->event->attr.flags & PC_ATTR_SAMPLE_ID_ALL) || size > body->left)
    return;
  body->left -= size;
  pc_cursor_take (&trailer, body->left);
  read_trailer (&trailer, fields, record);
}
