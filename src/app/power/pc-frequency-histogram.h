/* The share of time at each frequency, for one row of a residency. */

#pragma once

#include <gtk/gtk.h>

#include "app/power/pc-residency.h"

G_BEGIN_DECLS

#define PC_TYPE_FREQUENCY_HISTOGRAM (pc_frequency_histogram_get_type ())
G_DECLARE_FINAL_TYPE (PcFrequencyHistogram, pc_frequency_histogram, PC, FREQUENCY_HISTOGRAM,
                      GtkWidget)

void pc_frequency_histogram_set_row (PcFrequencyHistogram *self, PcResidency *residency, guint row);

/* A line of tab-separated text for each bar. */
char *pc_frequency_histogram_to_text (PcFrequencyHistogram *self);

G_END_DECLS
