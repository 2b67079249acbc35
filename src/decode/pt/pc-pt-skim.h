/* The fast way over the packets that make up nearly all of a trace and are no events. */

#pragma once

#include "decode/pt/pc-pt-clock.h"

G_BEGIN_DECLS

/* Passes PAD, short TNT, TIP, MTC and CYC packets, and returns the number of bytes passed. Stops at
 * any other packet, and a little before the end. Not for use inside a PEBS block. */
gsize pc_pt_skim (const guint8 *bytes, gsize size, PcPtClock *clock, guint64 *last_ip);

G_END_DECLS
