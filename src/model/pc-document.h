/* What one window shows: a recording, the user's filter and formulas, a baseline to compare with,
 * and the state of the view. Views share this and do not know each other. Main thread only.
 *
 * Properties that notify: "session", "filter", "baseline", "baseline-offset" and "busy". */

#pragma once

#include "model/pc-session.h"
#include "model/view/pc-rows.h"
#include "model/view/pc-viewport.h"

G_BEGIN_DECLS

#define PC_TYPE_DOCUMENT (pc_document_get_type ())
G_DECLARE_FINAL_TYPE (PcDocument, pc_document, PC, DOCUMENT, GObject)

/* Shows the recording's first screen, with the user's stored formulas on offer. */
PcDocument *pc_document_new (PcSession *recording);

/* After a reload. The filter, rows and zoom stay where they still apply. */
void pc_document_replace_recording (PcDocument *self, PcSession *recording);

/* As loaded. */
PcSession *pc_document_get_recording (PcDocument *self);

/* What to show: the recording with filter and formulas. Never NULL. While a new one is made on
 * another thread, this stays the old one and "busy" is TRUE. */
PcSession *pc_document_get_session (PcDocument *self);
gboolean pc_document_get_busy (PcDocument *self);

PcFilter *pc_document_get_filter (PcDocument *self);
void pc_document_set_filter (PcDocument *self, PcFilter *filter);

/* The second recording, with the same filter and formulas; NULL if there is none. */
PcSession *pc_document_get_baseline (PcDocument *self);
void pc_document_set_baseline (PcDocument *self, PcSession *recording);

/* Both recordings start together; a positive offset moves the baseline to the right. */
gint64 pc_document_get_baseline_offset_ns (PcDocument *self);
void pc_document_set_baseline_offset_ns (PcDocument *self, gint64 offset_ns);

/* Add this to a time of the session to get the baseline's time. */
gint64 pc_document_get_baseline_shift_ns (PcDocument *self);

/* The same objects for the document's whole life. */
PcViewport *pc_document_get_viewport (PcDocument *self);
PcRows *pc_document_get_rows (PcDocument *self);

G_END_DECLS
