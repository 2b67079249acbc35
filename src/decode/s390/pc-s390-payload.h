/* The bytes that IBM Z hardware and its kernel write: counter sets, PAI lists and sampling blocks.
 * All are big-endian. The parsers take any bytes, allocate nothing, and point into their input. */

#pragma once

#include "format/pc-bytes.h"

G_BEGIN_DECLS

/* The time-of-day clock runs at 4096 units per microsecond. The result is below 2^62. */
static inline gint64
pc_s390_tod_to_ns (guint64 tod)
{
  return (tod >> 9) * 125 + (((tod & 0x1ff) * 125) >> 9);
}

/* Microseconds since 1970, leap seconds aside. */
gint64 pc_s390_tod_to_unix_us (guint64 tod);

/* Why a payload is invalid. */
typedef struct
{
  gsize offset;       /* in the payload */
  const char *reason; /* marked with N_() */
} PcS390Flaw;

/* Counter sets */

/* The first five are the ids in the file. */
typedef enum
{
  PC_S390_SET_BASIC,
  PC_S390_SET_PROBLEM_STATE,
  PC_S390_SET_CRYPTO,
  PC_S390_SET_EXTENDED,
  PC_S390_SET_MT_DIAGNOSTIC,
  PC_S390_N_SETS,
} PcS390SetId;

/* Counters of the sets have numbers below this. */
#define PC_S390_N_NUMBERS 1024

enum
{
  PC_S390_HAS_TOD_BASE = 0x80,
  PC_S390_HAS_SPEED = 0x40,
  PC_S390_MT_DATA_LOST = 0x20,
  PC_S390_AUTHORIZATION_CHANGED = 0x10,
  PC_S390_DATA_LOST = 0x08,
};

typedef struct
{
  guint id;
  guint n_counters;
  const guint8 *values;
} PcS390Set;

typedef struct
{
  guint8 flags;
  guint16 first_version;
  guint16 second_version;
  guint16 machine_type; /* its digits as hex */
  guint32 speed_mhz;
  guint64 end_tod;
  guint64 start_tod;
  guint64 base_tod; /* the clock at boot */
  guint64 unused[2];
} PcS390Trailer;

typedef struct
{
  PcS390Set sets[PC_S390_N_SETS]; /* by id; an absent one has no counters */
  gsize trailer_offset;
  PcS390Trailer trailer;
} PcS390CounterSets;

gboolean pc_s390_parse_counter_sets (const guint8 *data, gsize size, PcS390CounterSets *sets,
                                     PcS390Flaw *flaw);

/* Reads the set at `offset`, whatever its id, and moves past it. FALSE if there is none. */
gboolean pc_s390_next_set (const guint8 *data, gsize size, gsize *offset, PcS390Set *set);

/* The number of a set's first counter. */
guint pc_s390_set_get_first_number (PcS390SetId id);

static inline guint64
pc_s390_set_get_value (const PcS390Set *self, guint index)
{
  return pc_load_u64 (self->values + index * sizeof (guint64), TRUE);
}

/* How long the sample counted; 0 if the trailer does not say. */
gint64 pc_s390_trailer_get_duration_ns (const PcS390Trailer *self);

/* PAI lists */

/* The hardware keeps its counters in one page, so an index is below this. */
#define PC_S390_PAI_N_INDICES 512

typedef struct
{
  const guint8 *entries;
  guint n_entries;
} PcS390PaiList;

typedef struct
{
  guint index; /* from 1; adding the event's config gives the counter's number */
  guint64 value;
} PcS390PaiEntry;

gboolean pc_s390_parse_pai_list (const guint8 *data, gsize size, PcS390PaiList *list,
                                 PcS390Flaw *flaw);
PcS390PaiEntry pc_s390_pai_list_get (const PcS390PaiList *self, guint position);

/* Sampling blocks */

#define PC_S390_BLOCK_SIZE 4096

typedef struct
{
  const guint8 *entries;
  guint n_entries;
  guint entry_size;
  guint64 n_lost;
  guint64 tod;
  gboolean has_base;
  guint64 base_tod;
} PcS390Block;

typedef struct
{
  gboolean is_valid;
  gboolean is_waiting;
  gboolean in_problem_state;
  gint32 tid;
} PcS390BlockEntry;

/* `data` has PC_S390_BLOCK_SIZE bytes. Old machines leave out the entries' size, which then follows
 * from `family`, as in pc-s390-names.h. */
gboolean pc_s390_parse_block (const guint8 *data, const char *family, PcS390Block *block,
                              PcS390Flaw *flaw);
PcS390BlockEntry pc_s390_block_get (const PcS390Block *self, guint position);

G_END_DECLS
