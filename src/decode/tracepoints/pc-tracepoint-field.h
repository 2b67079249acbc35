/* Numbers in the raw data of tracepoint samples. Their places differ between kernels, so they come
 * from the format text in the file. */

#pragma once

#include "format/pc-header.h"
#include "format/pc-record.h"

G_BEGIN_DECLS

typedef struct
{
  guint offset;
  guint size; /* 4 or 8 */
  gboolean big_endian;
} PcTracepointField;

gboolean pc_tracepoint_is (const PcHeader *header, const PcEvent *event, const char *system,
                           const char *name);

/* FALSE if the file has no usable format for the event, or the format has no such number. */
gboolean pc_tracepoint_field_find (const PcHeader *header, const PcEvent *event, const char *name,
                                   PcTracepointField *field);

/* FALSE if the sample is too short. */
gboolean pc_tracepoint_field_read (const PcTracepointField *self, const PcSample *sample,
                                   guint64 *value);

G_END_DECLS
