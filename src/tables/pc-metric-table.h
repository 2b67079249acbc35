/* The built-in metrics, from resources/tables/metrics.tsv. Everything returned is static. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Formulas of this family name counters by role (see PcTrackInfo). The others use their names. */
#define PC_METRIC_FAMILY_GENERIC "generic"

typedef struct
{
  const char *family; /* "generic", "s390" for every IBM Z machine, or "z16" */
  const char *name;   /* the id is "metric/" and this */
  const char *unit;
  guint rank;              /* as in PcTrackInfo */
  const char *title;       /* translated */
  const char *description; /* translated */
  const char *formula;
} PcMetricRow;

/* In the file's order. Any thread may call this. */
const PcMetricRow *pc_metric_table_get (guint *n_rows);

G_END_DECLS
