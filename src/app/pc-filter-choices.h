/* What one part of the filter can hold for a recording: a lazy GListModel of GtkStringObject
 * labels, which stays light with 100,000 threads. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

#define PC_TYPE_FILTER_CHOICES (pc_filter_choices_get_type ())
G_DECLARE_FINAL_TYPE (PcFilterChoices, pc_filter_choices, PC, FILTER_CHOICES, GObject)

/* Tasks come busiest first. Costs time by points: not for the main thread. */
PcFilterChoices *pc_filter_choices_new (PcSession *recording, PcFilterPart part,
                                        GCancellable *cancellable);

/* Leaves only the choices that match. For CPUs, the query is a list such as "0,2-3". */
void pc_filter_choices_search (PcFilterChoices *self, const char *query);

/* The choice as an item of the filter's list: a number or a name. */
char *pc_filter_choices_get_item (PcFilterChoices *self, guint position);

/* The set of such items that the filter holds. */
GHashTable *pc_filter_choices_collect_chosen (PcFilterChoices *self, PcFilter *filter);

G_END_DECLS
