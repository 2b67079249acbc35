/* Hands what the lanes found to the dataset: tracks, the event table, problems and hints. */

#pragma once

#include "decode/pt/pc-pt-lane.h"

G_BEGIN_DECLS

/* `lanes` holds decoded PcPtLane, whose points and rows are taken. Fails only if cancelled. */
gboolean pc_pt_add_tracks (const PcPtJob *job, GPtrArray *lanes, GError **error);
void pc_pt_add_problems (const PcPtJob *job, GPtrArray *lanes);

G_END_DECLS
