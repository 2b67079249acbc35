/* What the three decoders of IBM Z share: points and gaps per CPU, kept until tasks are known. */

#pragma once

#include "decode/pc-decoder.h"
#include "decode/s390/pc-s390-events.h"

G_BEGIN_DECLS

/* One CPU. */
typedef struct
{
  gint32 cpu;
  gint64 last_ns;   /* of the latest sample; 0 before the first */
  GArray *builders; /* PcSeriesBuilder, whose points hold threads */
  GArray *losses;
  PcGaps *gaps;    /* made on demand by finishing */
  PcSeries *blank; /* the same */
} PcS390Lane;

/* Twice what Linux allows on IBM Z. Every lane costs memory for each of hundreds of counters, so
 * higher numbers share the lane of no CPU. */
#define PC_S390_MAX_CPUS 1024

/* An array of PcS390Lane by CPU + 1, with NULL where a CPU has none. */
GPtrArray *pc_s390_lanes_new (void);
PcS390Lane *pc_s390_lanes_get (GPtrArray *lanes, gint32 cpu);

/* Valid until the next call for that lane. */
PcSeriesBuilder *pc_s390_lane_get_builder (PcS390Lane *self, guint index);

void pc_s390_lane_add_gap (PcS390Lane *self, PcRange range, PcGapCauses causes);

/* A gap from the latest sample to this one, which becomes the latest. */
void pc_s390_lane_lose_until (PcS390Lane *self, gint64 time_ns, PcGapCauses causes);

/* The one event whose samples a decoder reads. All zero is "none yet". */
typedef struct
{
  const PcEvent *event;
  gboolean is_certain;
  guint64 n_samples; /* valid or not */
} PcS390Claim;

/* Owns `event` if it is the first of that kind. */
PcClaim pc_s390_claim_event (PcS390Claim *self, PcDecoding *decoding, const PcEvent *event,
                             PcS390EventKind kind);

/* Reports a sample whose payload is invalid or, with a NULL `flaw`, missing, and leaves a gap in
 * `lanes`. FALSE if that shows the event to be an ordinary one, which is then given up. */
gboolean pc_s390_claim_skip_sample (PcS390Claim *self, PcDecoding *decoding, GPtrArray *lanes,
                                    const PcRecord *record, const PcS390Flaw *flaw);

/* The rest is for finish(). */

/* Whether no sample had a time, so that the tracks are untimed. */
gboolean pc_s390_lanes_lack_time (GPtrArray *lanes);

/* Moves the points that have no time to the start of the recording. */
void pc_s390_place_untimed (PcSeriesBuilder *builder, PcDecoding *decoding);

/* The lane's gaps and those of the file's records; sealed and borrowed. */
PcGaps *pc_s390_lane_get_gaps (PcS390Lane *self, PcDecoding *decoding);

/* The series of builder `index` on every lane, for pc_decoding_add_track(). */
GPtrArray *pc_s390_lanes_finish_counter (GPtrArray *lanes, PcDecoding *decoding, guint index);

/* Adds a copy of `rows`, which hold threads, with tasks in their place. Nothing if it is empty. */
void pc_s390_add_table (PcDecoding *decoding, PcEventTable *rows, guint n_numbers);

G_END_DECLS
