#pragma once

#include <gtk/gtk.h>

#include "model/pc-session.h"

G_BEGIN_DECLS

/* A widget that says why the recording lacks that track's data and how to record it; NULL if the
 * recording has no such hint. */
GtkWidget *pc_power_hint_new (PcSession *session, const char *track_id);

G_END_DECLS
