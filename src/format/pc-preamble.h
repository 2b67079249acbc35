/* The fixed fields at the start of a recording. */

#pragma once

#include "format/pc-source.h"

G_BEGIN_DECLS

#define PC_PREAMBLE_SIZE 104
#define PC_N_FEATURES 256

typedef enum
{
  PC_FEATURE_TRACING_DATA = 1,
  PC_FEATURE_HOSTNAME = 3,
  PC_FEATURE_OS_RELEASE = 4,
  PC_FEATURE_VERSION = 5,
  PC_FEATURE_ARCH = 6,
  PC_FEATURE_N_CPUS = 7,
  PC_FEATURE_CPU_DESCRIPTION = 8,
  PC_FEATURE_CPUID = 9,
  PC_FEATURE_COMMAND_LINE = 11,
  PC_FEATURE_EVENT_NAMES = 12,
  PC_FEATURE_PMUS = 16,
  PC_FEATURE_GROUPS = 17,
  PC_FEATURE_STAT = 19,
  PC_FEATURE_SAMPLE_TIME = 21,
  PC_FEATURE_DIRECTORY = 24,
  PC_FEATURE_CLOCK_DATA = 29,
  PC_FEATURE_HYBRID = 30,
} PcFeature;

typedef enum
{
  PC_PREAMBLE_OK,
  PC_PREAMBLE_FOREIGN, /* no perf.data at all */
  PC_PREAMBLE_CUT,
  PC_PREAMBLE_DAMAGED,
} PcPreambleStatus;

typedef struct
{
  gboolean big_endian;
  gboolean is_pipe; /* then only data.offset is set of the rest */
  guint64 attr_entry_size;
  PcExtent attrs;
  PcExtent data;
  guint8 has_feature[PC_N_FEATURES];
} PcPreamble;

PcPreambleStatus pc_preamble_parse (PcPreamble *self, const guint8 *bytes, gsize size);

G_END_DECLS
