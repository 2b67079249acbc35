/* Turns the bytes of one record into a PcRecord. Parsing changes nothing but the parser's scratch
 * space, so it can also try bytes that may be no record. */

#pragma once

#include "format/pc-bytes.h"
#include "format/pc-event-ids.h"
#include "format/pc-header.h"
#include "format/pc-record.h"

G_BEGIN_DECLS

#define PC_RECORD_HEADER_SIZE 8
#define PC_MAX_RECORD_SIZE G_MAXUINT16

typedef enum
{
  PC_PARSED_RECORD,
  PC_PARSED_SKIP,    /* a known type that nothing needs */
  PC_PARSED_UNKNOWN, /* a type that a newer writer may have added */
  PC_PARSED_MALFORMED,
} PcParsed;

/* Offsets of the fields at the start of an event's samples; 0 where there is none. */
typedef struct
{
  guint8 task;
  guint8 time;
  guint8 cpu;
  guint8 period;
  guint8 fixed_size; /* what follows varies in size */
} PcSampleLayout;

typedef struct
{
  PcHeader *header;
  PcSampleLayout layouts[PC_MAX_EVENTS];
  PcEventIds ids;

  /* The event of all samples, if no other can have any; else they must carry an id. */
  const PcEventId *only_sampler;
  /* Where the id is: bytes into a sample, and before another record's end. 0: nowhere. */
  guint sample_id_offset;
  guint trailer_id_offset;

  /* Older pipe streams name their events before they list them. */
  GByteArray *early_names;

  /* What the last record points into. */
  PcReadEntry reads[PC_MAX_EVENTS];
  guint64 words[PC_AUXTRACE_INFO_WORDS];
  GArray *threads;
} PcParser;

PcParser *pc_parser_new (gboolean big_endian);
void pc_parser_free (PcParser *self);

/* `ids` is an array of u64. Fails past the limit on events. */
gboolean pc_parser_add_event (PcParser *self, PcCursor attr, PcCursor ids, GError **error);

/* Whether a known record could have that type and size. */
gboolean pc_record_is_plausible (guint32 type, guint size);

/* In pc-sample.c. The trailer is cut off `body`. */
PcSampleLayout pc_sample_layout_new (guint64 fields);
gboolean pc_parser_parse_sample (PcParser *self, const guint8 *bytes, guint size, PcRecord *record);
void pc_parser_parse_trailer (PcParser *self, PcCursor *body, PcRecord *record);

PcParsed pc_parser_parse_other (PcParser *self, const guint8 *bytes, guint size, PcRecord *record);

/* `size` is the record's own, at least PC_RECORD_HEADER_SIZE. */
static inline PcParsed
pc_parser_parse (PcParser *self, const guint8 *bytes, guint size, PcRecord *record)
{
  record->type = pc_load_u32 (bytes, self->header->big_endian);
  record->misc = pc_load_u16 (bytes + 4, self->header->big_endian);
  if (G_LIKELY (record->type == PC_RECORD_SAMPLE))
    return pc_parser_parse_sample (self, bytes, size, record) ? PC_PARSED_RECORD
                                                              : PC_PARSED_MALFORMED;
  return pc_parser_parse_other (self, bytes, size, record);
}

/* Keeps times where no sum or difference of two can overflow. */
static inline gint64
pc_clamp_time (guint64 time_ns)
{
  return (gint64) MIN (time_ns, (G_GUINT64_CONSTANT (1) << 62) - 2);
}

static inline gint32
pc_check_cpu (guint32 cpu)
{
  return cpu < PC_MAX_CPUS ? (gint32) cpu : -1;
}

G_END_DECLS
