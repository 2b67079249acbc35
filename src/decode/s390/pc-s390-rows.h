/* The event tables of IBM Z: one row per sample. Its counters are in the tracks. */

#pragma once

#include "decode/s390/pc-s390-payload.h"
#include "series/pc-event-table.h"

G_BEGIN_DECLS

#define PC_S390_COUNTER_SET_TABLE "s390/counter-sets"
#define PC_S390_PAI_TABLE "pai/lists"

/* A row's kind. */
typedef enum
{
  PC_S390_ROW_COUNTER_SETS,
  PC_S390_ROW_PAI_CRYPTO,
  PC_S390_ROW_PAI_NNPA,
} PcS390RowKind;

#define PC_S390_TRAILER_NUMBERS 5

static inline void
pc_s390_row_set_trailer (PcEventRow *row, const PcS390Trailer *trailer)
{
  row->numbers[0] = (guint64) trailer->flags << 48 | (guint64) trailer->machine_type << 32
                    | (guint64) trailer->first_version << 16 | trailer->second_version;
  row->numbers[1] = trailer->speed_mhz;
  row->numbers[2] = trailer->start_tod;
  row->numbers[3] = trailer->end_tod;
  row->numbers[4] = trailer->base_tod;
}

static inline PcS390Trailer
pc_s390_row_get_trailer (const PcEventRow *row)
{
  return (PcS390Trailer){
    .flags = (guint8) (row->numbers[0] >> 48),
    .machine_type = (guint16) (row->numbers[0] >> 32),
    .first_version = (guint16) (row->numbers[0] >> 16),
    .second_version = (guint16) row->numbers[0],
    .speed_mhz = row->numbers[1],
    .start_tod = row->numbers[2],
    .end_tod = row->numbers[3],
    .base_tod = row->numbers[4],
  };
}

G_END_DECLS
