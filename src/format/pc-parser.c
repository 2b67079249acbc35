#include "config.h"

#include "format/pc-parser.h"

#include <glib/gi18n.h>

#define FIRST_USER_TYPE 64
#define LONGEST_TRAILER 48
#define ANY_SIZE PC_MAX_RECORD_SIZE
#define WITH_TRAILER(size) ((size) + LONGEST_TRAILER)
#define WITH_PATH(size) WITH_TRAILER ((size) + 4096)

/* Never needed, but common enough to help in telling records from damage. */
enum
{
  RECORD_MMAP = 1,
  RECORD_READ = 8,
  RECORD_MMAP2 = 10,
  RECORD_FINISHED_INIT = 82,
};

enum
{
  STAT_CONFIG_INTERVAL = 1,
  STAT_CONFIG_SCALE = 2,
};

/* The least and most bytes of each known type, header included. Types that only perf writes have
 * grown before and may grow again. */
static const struct
{
  guint16 least;
  guint16 most;
} record_sizes[] = {
  [RECORD_MMAP] = { 40, WITH_PATH (40) },
  [PC_RECORD_LOST] = { 24, WITH_TRAILER (24) },
  [PC_RECORD_COMM] = { 16, WITH_TRAILER (16 + 256) },
  [PC_RECORD_EXIT] = { 24, WITH_TRAILER (32) },
  [PC_RECORD_THROTTLE] = { 24, WITH_TRAILER (32) },
  [PC_RECORD_UNTHROTTLE] = { 24, WITH_TRAILER (32) },
  [PC_RECORD_FORK] = { 24, WITH_TRAILER (32) },
  [RECORD_READ] = { 24, ANY_SIZE },
  [PC_RECORD_SAMPLE] = { 8, ANY_SIZE },
  [RECORD_MMAP2] = { 72, WITH_PATH (72) },
  [PC_RECORD_AUX] = { 32, WITH_TRAILER (32) },
  [PC_RECORD_ITRACE_START] = { 16, WITH_TRAILER (16) },
  [PC_RECORD_LOST_SAMPLES] = { 16, WITH_TRAILER (16) },
  [PC_RECORD_SWITCH] = { 8, WITH_TRAILER (8) },
  [PC_RECORD_SWITCH_CPU_WIDE] = { 16, WITH_TRAILER (16) },
  [PC_RECORD_ATTR] = { 72, ANY_SIZE },
  [PC_RECORD_TRACING_DATA] = { 12, 16 },
  [PC_RECORD_FINISHED_ROUND] = { 8, 8 },
  [PC_RECORD_ID_INDEX] = { 16, ANY_SIZE },
  [PC_RECORD_AUXTRACE_INFO] = { 16, ANY_SIZE },
  [PC_RECORD_AUXTRACE] = { 48, 64 },
  [PC_RECORD_THREAD_MAP] = { 16, ANY_SIZE },
  [PC_RECORD_CPU_MAP] = { 12, ANY_SIZE },
  [PC_RECORD_STAT_CONFIG] = { 16, 1024 },
  [PC_RECORD_STAT] = { 48, 64 },
  [PC_RECORD_STAT_ROUND] = { 24, 40 },
  [PC_RECORD_EVENT_UPDATE] = { 24, ANY_SIZE },
  [PC_RECORD_FEATURE] = { 16, ANY_SIZE },
  [PC_RECORD_COMPRESSED] = { 8, ANY_SIZE },
  [RECORD_FINISHED_INIT] = { 8, 8 },
  [PC_RECORD_COMPRESSED2] = { 16, ANY_SIZE },
};

static gboolean
is_known (guint32 type)
{
  return type < G_N_ELEMENTS (record_sizes) && record_sizes[type].least != 0;
}

gboolean
pc_record_is_plausible (guint32 type, guint size)
{
  return is_known (type) && size >= record_sizes[type].least && size <= record_sizes[type].most;
}

PcParser *
pc_parser_new (gboolean big_endian)
{
  PcParser *self = g_new0 (PcParser, 1);

  self->header = pc_header_new ();
  self->header->big_endian = big_endian;
  self->threads = g_array_new (FALSE, FALSE, sizeof (PcMappedThread));
  self->early_names = g_byte_array_new ();
  pc_event_ids_init (&self->ids);
  return self;
}

void
pc_parser_free (PcParser *self)
{
  pc_event_ids_clear (&self->ids);
  pc_header_unref (self->header);
  g_array_unref (self->threads);
  g_byte_array_unref (self->early_names);
  g_free (self);
}

/* The flags are C bit fields, which big-endian compilers fill from the top bit of each byte. */
static guint64
load_flags (const guint8 *bytes, gboolean big_endian)
{
  guint64 flags = 0;

  for (guint bit = 0; bit < 64; bit++)
    if (bytes[bit / 8] & (big_endian ? 0x80 >> bit % 8 : 1 << bit % 8))
      flags |= G_GUINT64_CONSTANT (1) << bit;
  return flags;
}

/* A short attr's missing fields are zero, and a long one's excess is ignored. */
static PcAttr
parse_attr (PcCursor cursor)
{
  gboolean big_endian = cursor.big_endian;
  guint8 bytes[120] = { 0 };
  gsize size;

  memcpy (bytes, cursor.data, MIN (cursor.left, sizeof bytes));
  size = CLAMP (pc_load_u32 (bytes + 4, big_endian), 64, sizeof bytes);
  memset (bytes + size, 0, sizeof bytes - size);
  return (PcAttr){
    .type = pc_load_u32 (bytes, big_endian),
    .config = pc_load_u64 (bytes + 8, big_endian),
    .sample_period = pc_load_u64 (bytes + 16, big_endian),
    .sample_type = pc_load_u64 (bytes + 24, big_endian),
    .read_format = pc_load_u64 (bytes + 32, big_endian),
    .flags = load_flags (bytes + 40, big_endian),
    .config1 = pc_load_u64 (bytes + 56, big_endian),
    .branch_sample_type = pc_load_u64 (bytes + 72, big_endian),
    .sample_regs_user = pc_load_u64 (bytes + 80, big_endian),
    .sample_regs_intr = pc_load_u64 (bytes + 96, big_endian),
    .aux_sample_size = pc_load_u32 (bytes + 112, big_endian),
  };
}

/* All events of a file keep their id in the same place, so the first one tells where. */
static void
locate_ids (PcParser *self, const PcAttr *first)
{
  guint64 fields = first->sample_type;
  guint64 before = PC_SAMPLE_IP | PC_SAMPLE_TID | PC_SAMPLE_TIME | PC_SAMPLE_ADDR;
  guint64 from = PC_SAMPLE_ID | PC_SAMPLE_STREAM_ID | PC_SAMPLE_CPU;

  if (fields & PC_SAMPLE_IDENTIFIER)
    {
      self->sample_id_offset = PC_RECORD_HEADER_SIZE;
      self->trailer_id_offset = 8;
    }
  else if (fields & PC_SAMPLE_ID)
    {
      self->sample_id_offset = PC_RECORD_HEADER_SIZE + 8 * __builtin_popcountll (fields & before);
      self->trailer_id_offset = 8 * __builtin_popcountll (fields & from);
    }
  if (!(first->flags & PC_ATTR_SAMPLE_ID_ALL))
    self->trailer_id_offset = 0;
}

gboolean
pc_parser_add_event (PcParser *self, PcCursor attr, PcCursor ids, GError **error)
{
  PcAttr parsed = parse_attr (attr);
  PcEvent *event;

  if (self->header->events->len == PC_MAX_EVENTS)
    {
      g_set_error (error, PC_ERROR, PC_ERROR_LIMIT,
                   _("The recording has more events than the limit of %u."), PC_MAX_EVENTS);
      return FALSE;
    }
  event = pc_header_add_event (self->header, &parsed);
  self->layouts[event->index] = pc_sample_layout_new (parsed.sample_type);
  pc_event_ids_add_event (&self->ids, event);
  while (ids.left >= 8)
    pc_event_ids_add (&self->ids, event, pc_cursor_u64 (&ids));

  if (event->index == 0)
    {
      locate_ids (self, &parsed);
      self->only_sampler = self->ids.stand_ins->pdata[0];
    }
  else if (parsed.sample_period != 0
           && (parsed.type != PC_TYPE_SOFTWARE || parsed.config != PC_SOFTWARE_DUMMY))
    self->only_sampler = NULL;
  return TRUE;
}

/* These records name their id in the body, whether or not they have a trailer. */
static void
take_id (PcParser *self, PcCursor *body, PcRecord *record)
{
  const PcEventId *id = pc_event_ids_find (&self->ids, pc_cursor_u64 (body));

  if (id != NULL)
    {
      record->id = id;
      record->event = id->event;
    }
}

static void
parse_task (PcCursor *body, PcRecord *record)
{
  record->task.pid = (gint32) pc_cursor_u32 (body);
  record->task.parent_pid = (gint32) pc_cursor_u32 (body);
  record->task.tid = (gint32) pc_cursor_u32 (body);
  record->task.parent_tid = (gint32) pc_cursor_u32 (body);
  if (record->pid == -1 && body->left >= 8)
    record->time_ns = pc_clamp_time (pc_cursor_u64 (body));
}

static void
parse_kernel_record (PcParser *self, PcCursor *body, PcRecord *record)
{
  switch (record->type)
    {
    case PC_RECORD_LOST:
      take_id (self, body, record);
      G_GNUC_FALLTHROUGH;
    case PC_RECORD_LOST_SAMPLES:
      record->lost.count = pc_cursor_u64 (body);
      break;
    case PC_RECORD_COMM:
      record->comm.pid = (gint32) pc_cursor_u32 (body);
      record->comm.tid = (gint32) pc_cursor_u32 (body);
      record->comm.name = (const char *) body->data;
      record->comm.name_size = body->left;
      break;
    case PC_RECORD_EXIT:
    case PC_RECORD_FORK:
      parse_task (body, record);
      break;
    case PC_RECORD_THROTTLE:
    case PC_RECORD_UNTHROTTLE:
      record->time_ns = pc_clamp_time (pc_cursor_u64 (body));
      take_id (self, body, record);
      record->throttle.stream_id = body->left >= 8 ? pc_cursor_u64 (body) : 0;
      break;
    case PC_RECORD_AUX:
      record->aux.offset = pc_cursor_u64 (body);
      record->aux.size = pc_cursor_u64 (body);
      record->aux.flags = pc_cursor_u64 (body);
      break;
    case PC_RECORD_ITRACE_START:
    case PC_RECORD_SWITCH_CPU_WIDE:
      record->task.pid = (gint32) pc_cursor_u32 (body);
      record->task.tid = (gint32) pc_cursor_u32 (body);
      break;
    default:
      break;
    }
}

static void
parse_auxtrace_info (PcParser *self, PcCursor *body, PcRecord *record)
{
  record->auxtrace_info.kind = pc_cursor_u32 (body);
  pc_cursor_u32 (body);
  record->auxtrace_info.n_words = MIN (body->left / 8, PC_AUXTRACE_INFO_WORDS);
  record->auxtrace_info.words = self->words;
  for (guint i = 0; i < PC_AUXTRACE_INFO_WORDS; i++)
    self->words[i] = body->left >= 8 ? pc_cursor_u64 (body) : 0;
}

static void
parse_auxtrace (PcCursor *body, PcRecord *record)
{
  record->auxtrace.payload.size = pc_cursor_u64 (body);
  record->auxtrace.offset = pc_cursor_u64 (body);
  record->auxtrace.reference = pc_cursor_u64 (body);
  record->auxtrace.ring = pc_cursor_u32 (body);
  record->tid = (gint32) pc_cursor_u32 (body);
  record->cpu = pc_check_cpu (pc_cursor_u32 (body));
}

static void
parse_thread_map (PcParser *self, PcCursor *body, PcRecord *record)
{
  guint64 n_threads = pc_cursor_u64 (body);

  g_array_set_size (self->threads, 0);
  for (guint64 i = 0; i < n_threads && body->left >= 24; i++)
    {
      PcMappedThread thread = { .tid = (gint32) pc_cursor_u64 (body) };

      memcpy (thread.comm, body->data, sizeof thread.comm);
      pc_cursor_take (body, sizeof thread.comm);
      g_array_append_val (self->threads, thread);
    }
  record->thread_map.n_threads = self->threads->len;
  record->thread_map.threads = (const PcMappedThread *) self->threads->data;
}

static void
parse_stat_config (PcCursor *body, PcRecord *record)
{
  guint64 n_terms = pc_cursor_u64 (body);

  record->stat_config.interval_ms = 0;
  record->stat_config.scale = TRUE;
  for (guint64 i = 0; i < n_terms && !body->overrun; i++)
    {
      guint64 tag = pc_cursor_u64 (body);
      guint64 value = pc_cursor_u64 (body);

      if (tag == STAT_CONFIG_INTERVAL)
        record->stat_config.interval_ms = value;
      else if (tag == STAT_CONFIG_SCALE)
        record->stat_config.scale = value != 0;
    }
}

/* perf gives an event that it could not open no id, and writes zeros for it under id 0. */
static PcParsed
parse_stat (PcParser *self, PcCursor *body, PcRecord *record)
{
  guint64 id = pc_cursor_u64 (body);

  record->id = pc_event_ids_find (&self->ids, id);
  if (record->id == NULL && self->ids.stand_ins->len == 1)
    record->id = self->ids.stand_ins->pdata[0];
  if (record->id == NULL)
    return id == 0 ? PC_PARSED_SKIP : PC_PARSED_MALFORMED;

  record->event = record->id->event;
  record->cpu = pc_check_cpu (pc_cursor_u32 (body));
  record->stat.thread = pc_cursor_u32 (body);
  record->stat.value = pc_cursor_u64 (body);
  record->stat.enabled_ns = pc_cursor_u64 (body);
  record->stat.running_ns = pc_cursor_u64 (body);
  return PC_PARSED_RECORD;
}

/* Records that describe the recording are left to pc-description.c. */
static PcParsed
parse_user_record (PcParser *self, PcCursor *body, PcRecord *record)
{
  if (record->type == PC_RECORD_STAT)
    return parse_stat (self, body, record);

  if (record->type == PC_RECORD_AUXTRACE_INFO)
    parse_auxtrace_info (self, body, record);
  else if (record->type == PC_RECORD_AUXTRACE)
    parse_auxtrace (body, record);
  else if (record->type == PC_RECORD_THREAD_MAP)
    parse_thread_map (self, body, record);
  else if (record->type == PC_RECORD_STAT_CONFIG)
    parse_stat_config (body, record);
  else if (record->type == PC_RECORD_STAT_ROUND)
    {
      record->stat_round.is_final = pc_cursor_u64 (body) != 0;
      record->time_ns = pc_clamp_time (pc_cursor_u64 (body));
    }
  return body->overrun ? PC_PARSED_MALFORMED : PC_PARSED_RECORD;
}

PcParsed
pc_parser_parse_other (PcParser *self, const guint8 *bytes, guint size, PcRecord *record)
{
  PcCursor body = { bytes + PC_RECORD_HEADER_SIZE, size - PC_RECORD_HEADER_SIZE,
                    self->header->big_endian };
  guint32 type = record->type;

  record->event = NULL;
  record->id = NULL;
  record->time_ns = 0;
  record->cpu = record->pid = record->tid = -1;

  if (!is_known (type))
    return type == 0 || type > G_MAXUINT16 ? PC_PARSED_MALFORMED : PC_PARSED_UNKNOWN;
  if (!pc_record_is_plausible (type, size))
    return PC_PARSED_MALFORMED;
  if (type == RECORD_MMAP || type == RECORD_MMAP2 || type == RECORD_READ
      || type == RECORD_FINISHED_INIT)
    return PC_PARSED_SKIP;
  if (type >= FIRST_USER_TYPE)
    return parse_user_record (self, &body, record);

  pc_parser_parse_trailer (self, &body, record);
  parse_kernel_record (self, &body, record);
  return body.overrun ? PC_PARSED_MALFORMED : PC_PARSED_RECORD;
}
