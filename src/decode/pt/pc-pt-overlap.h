/* Snapshots and AUX samples are dumps of a ring buffer, so one may repeat the end of another. */

#pragma once

#include "decode/pt/pc-pt-payload.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 start;      /* of the new bytes; the payload's size if it has none */
  gboolean continues; /* they follow on from the older payload's last byte */
} PcPtOverlap;

/* The payload that was decoded last. Set `payload` and zero the rest, which saves searching it
 * again for each newer payload that adds nothing. */
typedef struct
{
  const PcPtPayload *payload;
  gboolean searched;
  guint64 last_psb; /* the last whole PSB+ with a TSC; the payload's size if there is none */
  guint64 last_tsc;
} PcPtTail;

/* `windows` are two: for the newer payload, and for the older. */
PcPtOverlap pc_pt_overlap_find (PcPtTail *tail, const PcPtPayload *newer, gboolean by_tsc,
                                PcPtWindow *windows);

G_END_DECLS
