/* The counters of all counter-set samples, as columns beside one timeline per CPU and layout. A
 * column takes memory only once its counter has been other than zero on that CPU. */

#pragma once

#include "decode/s390/pc-s390-collector.h"

G_BEGIN_DECLS

/* A layout is a machine family with the sizes of its sets. It changes only when sets are authorized
 * or a guest is moved during the recording. */
#define PC_S390_MAX_LAYOUTS 16

typedef struct _PcS390Store PcS390Store;

typedef struct
{
  const PcS390CounterSets *sets;
  const char *family; /* static, or NULL */
  PcRange interval;
  gint32 cpu;
  guint32 thread;
  double share_read; /* of the file, to foresee how many samples will follow */
} PcS390StoreSample;

/* Uses the builders of `lanes`, which must outlive it. */
PcS390Store *pc_s390_store_new (GPtrArray *lanes);
void pc_s390_store_free (PcS390Store *self);

/* FALSE if the sample would be one layout too many. */
gboolean pc_s390_store_add (PcS390Store *self, const PcS390StoreSample *sample);

/* The family of the samples; NULL if none is known, or if they name several. */
const char *pc_s390_store_get_family (const PcS390Store *self);

/* Adds a track per counter. Fails only if cancelled. */
gboolean pc_s390_store_finish (PcS390Store *self, PcDecoding *decoding, GError **error);

G_END_DECLS
