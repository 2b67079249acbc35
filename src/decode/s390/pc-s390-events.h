/* Tells the events of IBM Z from others with the same config, by what the file says. */

#pragma once

#include "decode/s390/pc-s390-payload.h"
#include "format/pc-header.h"
#include "format/pc-record.h"

G_BEGIN_DECLS

/* The configs of CRYPTO_ALL and NNPA_ALL. */
#define PC_S390_PAI_CRYPTO 0x1000
#define PC_S390_PAI_NNPA 0x1800

typedef enum
{
  PC_S390_EVENT_NONE,
  PC_S390_EVENT_COUNTER_SETS, /* CF_DIAG, sampled */
  PC_S390_EVENT_PAI_LIST,     /* CRYPTO_ALL or NNPA_ALL, sampled */
  PC_S390_EVENT_SAMPLING,     /* the event behind the sampling buffers */
  PC_S390_EVENT_COUNTER,      /* one counter, whose number is the config */
} PcS390EventKind;

/* `is_certain`, if not NULL, is set to FALSE where the file names no architecture or no PMU, so
 * that only a valid payload can confirm the result. */
PcS390EventKind pc_s390_classify_event (const PcHeader *header, const PcEvent *event,
                                        gboolean *is_certain);

/* The family that the file's CPUID names, as in pc-s390-names.h, or NULL. */
const char *pc_s390_get_header_family (const PcHeader *header);

/* The same for one sample, whose trailer has the last word. */
const char *pc_s390_get_trailer_family (const PcHeader *header, const PcS390Trailer *trailer);

/* A sample's raw data with its padding; NULL if there is none. The kernel writes it for PAI events
 * even where the file's attr does not ask for it. */
const guint8 *pc_s390_get_payload (const PcHeader *header, const PcSample *sample, gsize *size);

/* The sample's own time or, where it has none, its trailer's; 0 without either. */
gint64 pc_s390_get_sample_time (const PcRecord *record, const PcS390Trailer *trailer);

/* Whether the record announces that the file's AUXTRACE data are sampling buffers. */
gboolean pc_s390_announces_sampling (const PcRecord *record);

G_END_DECLS
