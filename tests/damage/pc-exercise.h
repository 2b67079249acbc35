/* Does with any bytes what a user would do with a recording, and checks what must always hold. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

/* NULL if the bytes were refused, which must come with a reason. */
PcSession *pc_exercise_load (const guint8 *bytes, gsize size);

/* Queries, filters, exports and dumps. */
void pc_exercise_use (PcSession *session);

void pc_exercise_paint (PcSession *session);

G_END_DECLS
