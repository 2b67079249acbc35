/* A page under the chart. Each is a row in the window's table of tabs. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  const char *title; /* marked with N_() */

  /* A tab appears only when the unfiltered recording has data for it. */
  gboolean (*applies) (PcSession *recording);

  /* The widget follows the document by itself, and does no work while it is not mapped. */
  GtkWidget *(*create) (PcDocument *document);

  /* Its table as tab-separated text, for Copy Table. May be NULL. */
  char *(*copy_table) (GtkWidget *widget);
} PcTab;

extern const PcTab pc_selection_tab;
extern const PcTab pc_power_events_tab;
extern const PcTab pc_residency_tab;
extern const PcTab pc_counter_sets_tab;
extern const PcTab pc_recording_tab;

G_END_DECLS
