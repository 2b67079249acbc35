/* Unpacks the compressed records of one file. Their payloads form one zstd frame that never ends,
 * and the records inside straddle them. */

#pragma once

#include "format/pc-framer.h"

G_BEGIN_DECLS

/* A recording may unpack to this much, plus so many times its packed size. */
#define PC_MAX_INFLATED_MIB 64
#define PC_MAX_INFLATION 2000

typedef struct _PcInflater PcInflater;

PcInflater *pc_inflater_new (PcParser *parser);
void pc_inflater_free (PcInflater *self);

/* Gives the unpacked records. */
PcFramer *pc_inflater_get_framer (PcInflater *self);

/* Starts on another file's stream. */
void pc_inflater_reset (PcInflater *self);

/* `body` must stay valid while the inflater has input. Fails with PC_ERROR_DAMAGED. */
gboolean pc_inflater_feed (PcInflater *self, PcRecordType type, PcCursor body, GError **error);
gboolean pc_inflater_has_input (const PcInflater *self);

/* Fills the framer. Fails with PC_ERROR_DAMAGED or PC_ERROR_LIMIT. */
gboolean pc_inflater_run (PcInflater *self, GError **error);

G_END_DECLS
