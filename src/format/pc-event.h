/* One recorded event: its perf_event_attr and what the file says about it. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

enum
{
  PC_TYPE_HARDWARE = 0,
  PC_TYPE_SOFTWARE = 1,
  PC_TYPE_TRACEPOINT = 2,
  PC_TYPE_CACHE = 3,
  PC_TYPE_RAW = 4,
  PC_TYPE_BREAKPOINT = 5,
};

enum
{
  PC_SOFTWARE_CPU_CLOCK = 0,
  PC_SOFTWARE_TASK_CLOCK = 1,
  PC_SOFTWARE_DUMMY = 9,
};

/* Bits of sample_type. */
enum
{
  PC_SAMPLE_IP = 1 << 0,
  PC_SAMPLE_TID = 1 << 1,
  PC_SAMPLE_TIME = 1 << 2,
  PC_SAMPLE_ADDR = 1 << 3,
  PC_SAMPLE_READ = 1 << 4,
  PC_SAMPLE_CALLCHAIN = 1 << 5,
  PC_SAMPLE_ID = 1 << 6,
  PC_SAMPLE_CPU = 1 << 7,
  PC_SAMPLE_PERIOD = 1 << 8,
  PC_SAMPLE_STREAM_ID = 1 << 9,
  PC_SAMPLE_RAW = 1 << 10,
  PC_SAMPLE_BRANCH_STACK = 1 << 11,
  PC_SAMPLE_REGS_USER = 1 << 12,
  PC_SAMPLE_STACK_USER = 1 << 13,
  PC_SAMPLE_WEIGHT = 1 << 14,
  PC_SAMPLE_DATA_SRC = 1 << 15,
  PC_SAMPLE_IDENTIFIER = 1 << 16,
  PC_SAMPLE_TRANSACTION = 1 << 17,
  PC_SAMPLE_REGS_INTR = 1 << 18,
  PC_SAMPLE_PHYS_ADDR = 1 << 19,
  PC_SAMPLE_AUX = 1 << 20,
  PC_SAMPLE_CGROUP = 1 << 21,
  PC_SAMPLE_DATA_PAGE_SIZE = 1 << 22,
  PC_SAMPLE_CODE_PAGE_SIZE = 1 << 23,
  PC_SAMPLE_WEIGHT_STRUCT = 1 << 24,
};

/* Bits of read_format. */
enum
{
  PC_READ_ENABLED = 1 << 0,
  PC_READ_RUNNING = 1 << 1,
  PC_READ_ID = 1 << 2,
  PC_READ_GROUP = 1 << 3,
  PC_READ_LOST = 1 << 4,
};

/* The attr's one-bit fields, numbered in declaration order whatever the file's byte order. */
enum
{
  PC_ATTR_INHERIT = 1 << 1,
  PC_ATTR_EXCLUDE_USER = 1 << 4,
  PC_ATTR_EXCLUDE_KERNEL = 1 << 5,
  PC_ATTR_EXCLUDE_HV = 1 << 6,
  PC_ATTR_FREQ = 1 << 10,
  PC_ATTR_ENABLE_ON_EXEC = 1 << 12,
  PC_ATTR_PRECISE_LOW = 1 << 15,
  PC_ATTR_PRECISE_HIGH = 1 << 16,
  PC_ATTR_SAMPLE_ID_ALL = 1 << 18,
  PC_ATTR_EXCLUDE_HOST = 1 << 19,
  PC_ATTR_EXCLUDE_GUEST = 1 << 20,
  PC_ATTR_USE_CLOCKID = 1 << 25,
  PC_ATTR_CONTEXT_SWITCH = 1 << 26,
  PC_ATTR_WRITE_BACKWARD = 1 << 27,
};

typedef struct
{
  guint32 type;
  guint32 aux_sample_size;
  guint64 config;
  guint64 config1;
  guint64 sample_period; /* in Hz with PC_ATTR_FREQ */
  guint64 sample_type;
  guint64 read_format;
  guint64 flags;
  guint64 branch_sample_type;
  guint64 sample_regs_user;
  guint64 sample_regs_intr;
} PcAttr;

typedef struct
{
  guint index;  /* in the file's order */
  guint leader; /* index of its group's leader; its own outside a group */
  PcAttr attr;
  char *name;        /* as perf gives it; never NULL, but a pipe stream may still change it */
  char *unit;        /* of amount × scale; NULL for a plain count */
  double scale;      /* 1 unless the file says otherwise */
  gboolean is_named; /* by the file; otherwise the name is made from the attr */
  guint n_ids;
  GArray *cpus; /* gint32: the CPUs it is limited to, as an uncore event is; or NULL */
} PcEvent;

/* One of an event's ids: there is one per CPU or target thread. */
typedef struct
{
  guint64 id;
  guint index; /* dense over the file, for decoders' arrays */
  const PcEvent *event;
  gint32 ring; /* ID_INDEX's idx, cpu and tid; each -1 if unknown */
  gint32 cpu;
  gint32 tid;
} PcEventId;

G_END_DECLS
