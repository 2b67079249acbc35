/* The rows of the Counter Sets tab: IBM Z counters over a range, and in one sample. */

#pragma once

#include "app/table/pc-data-table.h"
#include "app/s390/pc-s390-sample.h"

G_BEGIN_DECLS

enum
{
  PC_S390_COLUMN_NUMBER,
  PC_S390_COLUMN_NAME,
  PC_S390_COLUMN_SAMPLE,
  PC_S390_COLUMN_SET,
  PC_S390_COLUMN_TOTAL,
  PC_S390_COLUMN_RATE,
};

/* Lives in a g_atomic_rc_box. The fields before `lines` say what is asked for, and are owned. */
typedef struct
{
  PcSession *session;
  PcRange range;
  GStrv words; /* from pc_search_split(); a search also finds counters that are zero */
  gboolean shows_zeros;
  gboolean has_sample;
  PcS390Sample sample;
  gboolean as_hex;

  GArray *lines;
} PcS390Report;

/* Its data is a reference to a filled report. */
extern const PcTableSource pc_s390_report_source;

/* Costs time by counters and CPUs: not for the main thread. */
void pc_s390_report_fill (PcS390Report *self);

void pc_s390_report_unref (gpointer self);

G_END_DECLS
