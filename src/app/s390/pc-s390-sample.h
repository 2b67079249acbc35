/* One sample of counter sets or PAI counters, found among a session's tables. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

/* Samples are ordered by time, then by table and index. Valid only for the session that gave it. */
typedef struct
{
  guint table;
  gsize index;
  PcEventRow row;
} PcS390Sample;

/* In all of these, a `cpu` of -1 is any, and FALSE means that there is no such sample. */

/* The sample that was counting at that time, or else the nearest. */
gboolean pc_s390_sample_find (PcSession *session, gint64 time_ns, gint32 cpu, PcS390Sample *sample);

/* Moves to the next sample or, with a `direction` of -1, to the previous one. */
gboolean pc_s390_sample_step (PcSession *session, int direction, gint32 cpu, PcS390Sample *sample);

/* Counts from 1, among `n_samples`. */
gsize pc_s390_sample_get_place (PcSession *session, const PcS390Sample *sample, gsize *n_samples);

/* FALSE if the sample does not hold that counter. */
gboolean pc_s390_sample_get_value (PcSession *session, const PcS390Sample *sample, PcTrack *counter,
                                   guint64 *value);

G_END_DECLS
