#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Lets libpfm4 encode for other CPUs than this one. It only sets an environment variable, so main()
 * calls it before any thread runs; libpfm4 itself starts on first use. */
void pc_pfm_prepare (void);

G_END_DECLS
