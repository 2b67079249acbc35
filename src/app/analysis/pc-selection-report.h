/* The numbers of the Selection tab, and their wording. Set up on the main thread, computed on
 * another, and immutable afterwards. */

#pragma once

#include "app/table/pc-data-table.h"
#include "model/pc-breakdown.h"
#include "model/pc-document.h"

G_BEGIN_DECLS

typedef enum
{
  PC_TRACKS_NAME,
  PC_TRACKS_TOTAL,
  PC_TRACKS_THIS_RUN,
  PC_TRACKS_BASELINE,
  PC_TRACKS_CHANGE,
  PC_TRACKS_RATE,
  PC_TRACKS_MEAN,
  PC_TRACKS_MIN,
  PC_TRACKS_MAX,
  PC_TRACKS_NOTE,
  PC_TRACKS_N_COLUMNS,
} PcTracksColumn;

typedef enum
{
  PC_SHARES_NAME,
  PC_SHARES_PERCENT,
  PC_SHARES_TOTAL,
  PC_SHARES_IPC,
  PC_SHARES_N_COLUMNS,
} PcSharesColumn;

typedef struct
{
  PcSession *session;
  PcSession *baseline; /* may be NULL */
  PcRange range;
  PcRange baseline_range;
  gint64 bucket_ns;
  gboolean is_bucket_fixed;

  GArray *lines; /* one for each track that is shown */
  gboolean has_notes;
  gboolean has_ratios; /* lines whose first number is no sum */

  PcGrouping grouping;
  PcTrack *counter; /* of the session; may be NULL */
  PcTrack *ipc;     /* likewise */
  GArray *shares;   /* PcShare */
  guint64 sum;      /* of the shares */
} PcSelectionReport;

/* Their data is a reference to a report. */
extern const PcTableSource pc_tracks_source;
extern const PcTableSource pc_shares_source;

/* `counter_id` may be NULL. */
PcSelectionReport *pc_selection_report_new (PcDocument *document, const char *counter_id,
                                            PcGrouping grouping);
PcSelectionReport *pc_selection_report_ref (PcSelectionReport *self);
void pc_selection_report_unref (PcSelectionReport *self);

/* Incomplete if cancelled. */
void pc_selection_report_compute (PcSelectionReport *self, GCancellable *cancellable);

/* Why there are no shares. */
const char *pc_selection_report_explain_no_shares (const PcSelectionReport *self);

G_END_DECLS
