/* Fills in the header from feature sections, and from the records that stand for them in a pipe. */

#pragma once

#include "format/pc-parser.h"

G_BEGIN_DECLS

gboolean pc_description_wants_feature (guint64 feature);

/* Both fail with PC_ERROR_DAMAGED, after keeping what could be read, or with PC_ERROR_LIMIT. */
gboolean pc_description_add_feature (PcParser *parser, guint64 feature, PcCursor body,
                                     GError **error);
gboolean pc_description_add_record (PcParser *parser, PcRecordType type, PcCursor body,
                                    GError **error);

/* In pc-tracing-data.c. */
void pc_tracing_data_parse (PcHeader *header, PcCursor *cursor);

G_END_DECLS
