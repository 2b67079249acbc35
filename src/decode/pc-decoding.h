/* The state that all decoders of one recording share. Only the decoding loop and the decoder of
 * ordinary counters look inside; the others use pc-decoder.h. */

#pragma once

#include "decode/pc-decoder.h"
#include "decode/pc-losses.h"
#include "decode/pc-threads.h"

G_BEGIN_DECLS

#define PC_MAX_DECODERS 8

/* Who sees an event's samples. */
typedef struct
{
  gboolean is_decided;
  gboolean is_owned;
  guint8 n_decoders;
  guint8 decoders[PC_MAX_DECODERS]; /* rows of the table; an owner comes last */
  guint64 n_samples;
} PcClaims;

struct _PcDecoding
{
  PcDataset *dataset;
  const PcCpuSet *cpus;
  GCancellable *cancellable;

  const PcDecoder *const *decoders; /* ends with NULL */
  gpointer states[PC_MAX_DECODERS];
  PcClaims claims[PC_MAX_EVENTS];

  guint32 thread; /* of the sample that is being decoded */
  PcThreads threads;
  PcTimeBounds bounds;
  PcLosses losses;
  GHashTable *id_counts;

  int *progress_permille;
  guint64 source_size;
  guint64 deferred_size;
  gsize finished_kib; /* atomic */
};

PcDecoding *pc_decoding_new (PcSource *source, const PcDecoder *const *decoders);
void pc_decoding_free (PcDecoding *self);

void pc_decoding_report_reading (PcDecoding *self, guint64 position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcDecoding, pc_decoding_free)

G_END_DECLS
