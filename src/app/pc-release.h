/* Freeing gigabytes takes long enough to stall the main loop, so another thread does it. */

#pragma once

#include "model/pc-document.h"

G_BEGIN_DECLS

/* From now on, the sessions that the document lets go of are freed on another thread. */
void pc_release_sessions_in_background (PcDocument *document);

G_END_DECLS
