/* Typed records in host byte order. Pointers stay valid until the reader's next record. */

#pragma once

#include "format/pc-event.h"
#include "format/pc-source.h"

G_BEGIN_DECLS

typedef enum
{
  PC_RECORD_LOST = 2,
  PC_RECORD_COMM = 3,
  PC_RECORD_EXIT = 4,
  PC_RECORD_THROTTLE = 5,
  PC_RECORD_UNTHROTTLE = 6,
  PC_RECORD_FORK = 7,
  PC_RECORD_SAMPLE = 9,
  PC_RECORD_AUX = 11,
  PC_RECORD_ITRACE_START = 12,
  PC_RECORD_LOST_SAMPLES = 13,
  PC_RECORD_SWITCH = 14,
  PC_RECORD_SWITCH_CPU_WIDE = 15,
  PC_RECORD_ATTR = 64,
  PC_RECORD_TRACING_DATA = 66,
  PC_RECORD_FINISHED_ROUND = 68,
  PC_RECORD_ID_INDEX = 69,
  PC_RECORD_AUXTRACE_INFO = 70,
  PC_RECORD_AUXTRACE = 71,
  PC_RECORD_THREAD_MAP = 73,
  PC_RECORD_CPU_MAP = 74,
  PC_RECORD_STAT_CONFIG = 75,
  PC_RECORD_STAT = 76,
  PC_RECORD_STAT_ROUND = 77,
  PC_RECORD_EVENT_UPDATE = 78,
  PC_RECORD_FEATURE = 80,
  PC_RECORD_COMPRESSED = 81,
  PC_RECORD_COMPRESSED2 = 83,
  /* Not perf's: the reader skipped damaged bytes here. */
  PC_RECORD_DAMAGE = 0x10000,
  /* Not perf's: the file ends here, before the recording did. */
  PC_RECORD_CUT,
} PcRecordType;

enum
{
  PC_MISC_SWITCH_OUT = 1 << 13,
  PC_MISC_COMM_EXEC = 1 << 13,
  PC_MISC_LOST_BY_FILTER = 1 << 15,
};

enum
{
  PC_AUX_TRUNCATED = 1 << 0,
  PC_AUX_OVERWRITE = 1 << 1,
  PC_AUX_PARTIAL = 1 << 2,
};

/* Kinds of AUXTRACE_INFO. */
enum
{
  PC_AUXTRACE_INTEL_PT = 1,
  PC_AUXTRACE_S390_SAMPLING = 5,
};

#define PC_AUXTRACE_INFO_WORDS 32

typedef struct
{
  const PcEventId *id; /* NULL if the file does not know it */
  guint64 value;       /* a running total */
} PcReadEntry;

typedef struct
{
  guint64 period; /* if the attr has PC_SAMPLE_PERIOD */
  guint n_reads;
  const PcReadEntry *reads;
  guint64 enabled_ns; /* running totals, set with `reads`; 0 unless read_format has them */
  guint64 running_ns;
  const guint8 *raw; /* never swapped; the size includes padding; NULL without PC_SAMPLE_RAW */
  guint32 raw_size;
  const guint8 *aux;
  guint32 aux_size;
  const guint8 *surplus; /* bytes after the declared fields */
  guint32 surplus_size;
} PcSample;

typedef struct
{
  gint32 tid; /* -1: all */
  char comm[16];
} PcMappedThread;

typedef struct
{
  PcRecordType type;
  guint16 misc;
  guint64 offset; /* in its file; that of the compressed record for one inside it */

  /* From a sample's fields or another kernel record's trailer. */
  const PcEvent *event; /* never NULL for a sample or STAT */
  const PcEventId *id;  /* the same; a file without ids gets one per event */
  gint64 time_ns;       /* 0: unknown, or "before everything"; never negative */
  gint32 cpu;           /* -1: unknown; otherwise below PC_MAX_CPUS */
  gint32 pid;           /* -1: unknown */
  gint32 tid;

  union
  {
    PcSample sample;
    struct
    {
      gint32 pid, tid;
      const char *name; /* raw bytes, not always terminated */
      gsize name_size;
    } comm;
    /* FORK and EXIT. ITRACE_START and SWITCH_CPU_WIDE set only pid and tid. */
    struct
    {
      gint32 pid, tid, parent_pid, parent_tid;
    } task;
    struct
    {
      guint64 count;
    } lost;
    struct
    {
      guint64 stream_id;
    } throttle;
    struct
    {
      guint64 offset, size, flags;
    } aux;
    struct
    {
      guint32 kind;
      guint n_words; /* those past it are 0 */
      const guint64 *words;
    } auxtrace_info;
    /* Also sets `cpu` and `tid`. In a file that was cut, the payload is what is left of it. */
    struct
    {
      PcExtent payload;
      guint64 offset, reference;
      guint32 ring;
    } auxtrace;
    struct
    {
      guint n_threads;
      const PcMappedThread *threads;
    } thread_map;
    struct
    {
      guint64 interval_ms;
      gboolean scale;
    } stat_config;
    /* Also sets `cpu`. */
    struct
    {
      guint32 thread; /* index into the thread map */
      guint64 value, enabled_ns, running_ns;
    } stat;
    /* Sets `time_ns`, since counting began. */
    struct
    {
      gboolean is_final;
    } stat_round;
  };
} PcRecord;

G_END_DECLS
