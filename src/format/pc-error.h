/* Why nothing could be read, and the limits past which a file is refused. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define PC_MAX_EVENTS 4096
#define PC_MAX_CPUS 8192

#define PC_ERROR (pc_error_quark ())

/* Messages are whole sentences that name the file where it matters. */
typedef enum
{
  PC_ERROR_MISSING,
  PC_ERROR_NOT_PERMITTED, /* pc_source_suggest_remedy() has the command that mends it */
  PC_ERROR_NO_RECORDING,  /* a folder without one */
  PC_ERROR_EMPTY,
  PC_ERROR_NOT_PERF_DATA,
  PC_ERROR_DAMAGED,
  PC_ERROR_LIMIT,
  PC_ERROR_IO,
} PcError;

GQuark pc_error_quark (void);

G_END_DECLS
