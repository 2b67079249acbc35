/* A row's chart, kept up to date with the row and the document. Splits by process and by thread
 * are made on another thread. The signal "changed" follows every change. */

#pragma once

#include "chart/pc-chart.h"

G_BEGIN_DECLS

#define PC_TYPE_LIVE_CHART (pc_live_chart_get_type ())
G_DECLARE_FINAL_TYPE (PcLiveChart, pc_live_chart, PC, LIVE_CHART, GObject)

PcLiveChart *pc_live_chart_new (PcDocument *document, PcRow *row);

/* Valid until the next change; NULL while the session lacks the track. */
const PcChart *pc_live_chart_get (PcLiveChart *self);

/* Why a split that the row asks for is not there; NULL if none is missing. */
const char *pc_live_chart_get_status (PcLiveChart *self);

G_END_DECLS
