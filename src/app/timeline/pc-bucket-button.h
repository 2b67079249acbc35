/* Shows the bucket width, and lets the user fix it. */

#pragma once

#include <adwaita.h>

#include "model/view/pc-viewport.h"

G_BEGIN_DECLS

#define PC_TYPE_BUCKET_BUTTON (pc_bucket_button_get_type ())
G_DECLARE_FINAL_TYPE (PcBucketButton, pc_bucket_button, PC, BUCKET_BUTTON, AdwBin)

/* The narrowest and the widest that rows are drawn with. */
void pc_bucket_button_show (PcBucketButton *self, PcViewport *viewport, gint64 narrowest_ns,
                            gint64 widest_ns);

G_END_DECLS
