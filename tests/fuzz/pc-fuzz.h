#pragma once

#include <glib.h>

/* Each target defines this for libFuzzer. */
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
