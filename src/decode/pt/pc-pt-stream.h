/* One CPU's or one thread's trace: its payloads and losses as the file lists them, and the way to
 * pass them through a scanner as one stream. */

#pragma once

#include "decode/pt/pc-pt-payload.h"
#include "decode/pt/pc-pt-scanner.h"

G_BEGIN_DECLS

/* From an AUX record that flags missing data. */
typedef struct
{
  guint64 offset;   /* in the ring buffer's stream, of the end of the record's bytes */
  PcRange range;    /* when those bytes were written; 0 where unknown */
  gboolean partial; /* the holes lie within them, not after them */
} PcPtLoss;

typedef struct
{
  gint32 cpu;        /* -1: a thread's trace */
  guint32 thread;    /* of a thread's trace */
  gboolean overlaps; /* the payloads are snapshots or AUX samples */
  GArray *payloads;  /* PcPtPayload */
  GArray *losses;    /* PcPtLoss */
  guint64 size;      /* of all payloads */
  gint64 last_aux_ns;
} PcPtStream;

/* Told of each piece that is done; FALSE stops the decoding. */
typedef gboolean (*PcPtProgressFunc) (guint64 n_bytes, gpointer user_data);

PcPtStream *pc_pt_stream_new (gint32 cpu, guint32 thread);
void pc_pt_stream_free (PcPtStream *self);

/* Takes over the payload's bytes. */
void pc_pt_stream_add_payload (PcPtStream *self, PcPtPayload payload);
void pc_pt_stream_add_aux_record (PcPtStream *self, const PcRecord *record);

/* Feeds the whole stream to a new scanner. `progress` gets the sink's user data. Fails if cancelled
 * or if the file can no longer be read; the events up to there stand. */
gboolean pc_pt_stream_scan (const PcPtStream *self, const PcSource *source,
                            const PcPtSettings *settings, PcPtSink sink, PcPtProgressFunc progress,
                            GCancellable *cancellable, GError **error);

G_END_DECLS
