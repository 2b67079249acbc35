/* A residency as a table: a row per CPU and a column per state. */

#pragma once

#include "app/table/pc-data-table.h"
#include "app/power/pc-residency.h"

G_BEGIN_DECLS

/* What the states' columns hold. */
typedef enum
{
  PC_MEASURE_SHARE,
  PC_MEASURE_TIME,
  PC_MEASURE_ENTRIES,
  PC_MEASURE_MEAN_STAY,
} PcMeasure;

/* With the columns for that residency, and for any other of the same tracks. */
PcDataTable *pc_residency_table_new (const PcResidency *residency);
void pc_residency_table_fill (PcDataTable *table, PcResidency *residency, PcMeasure measure);

/* "All CPUs" or "CPU 3". */
char *pc_residency_name_row (const PcResidency *residency, guint row);

G_END_DECLS
