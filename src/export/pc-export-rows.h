/* The rows of an export in time order, merged from all its tracks and CPUs one at a time. */

#pragma once

#include "export/pc-export.h"
#include "model/pc-query.h"

G_BEGIN_DECLS

typedef enum
{
  PC_CELL_UNKNOWN,
  PC_CELL_INTEGER,
  PC_CELL_REAL,
  PC_CELL_STATE, /* `integer` is its index */
  PC_CELL_LABEL, /* `integer` is a mark's value, for its track's label function */
} PcCellType;

typedef struct
{
  PcCellType type;
  guint64 integer;
  double real;
} PcCell;

typedef struct
{
  guint track; /* index into the export's tracks */
  const PcTrackInfo *info;
  gint64 time_ns; /* PC_TIME_NONE in an untimed track; such rows come first */
  PcRange span;   /* what the value stands for; empty for a moment */
  gint32 cpu;     /* -1: unknown, or all */
  guint32 task;
  PcCell value;

  const PcBuckets *buckets; /* NULL for a point */
  guint bucket;
} PcExportRow;

typedef struct _PcExportRows PcExportRows;

/* The export's tracks hold no stacks. It is borrowed. */
PcExportRows *pc_export_rows_new (const PcExport *export);
void pc_export_rows_free (PcExportRows *self);

/* Valid until the next call; NULL at the end. */
const PcExportRow *pc_export_rows_next (PcExportRows *self);

/* The width of a track's buckets; 0 if it gives its points. */
gint64 pc_export_get_bucket_ns (const PcExport *export, PcTrack *track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcExportRows, pc_export_rows_free)

G_END_DECLS
