/* Reads a recording's records in file order. Records that only describe the recording go into its
 * header, compressed ones are unpacked, and types that no decoder needs are skipped. */

#pragma once

#include "format/pc-header.h"
#include "format/pc-problems.h"
#include "format/pc-record.h"

G_BEGIN_DECLS

typedef struct _PcReader PcReader;

/* What cannot be read is added to `problems`. Several readers can share a source. */
PcReader *pc_reader_new (PcSource *source, GPtrArray *problems, GCancellable *cancellable,
                         GError **error);
void pc_reader_free (PcReader *self);

PcHeader *pc_reader_get_header (PcReader *self);

/* NULL at the end, and also, with `error` set, when cancelled or past a limit. */
const PcRecord *pc_reader_next (PcReader *self, GError **error);

/* Bytes of the source passed so far. */
guint64 pc_reader_get_position (const PcReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcReader, pc_reader_free)

G_END_DECLS
