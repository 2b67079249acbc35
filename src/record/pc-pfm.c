#include "config.h"

#include "record/pc-pfm.h"

void
pc_pfm_prepare (void)
{
  g_setenv ("LIBPFM_ENCODE_INACTIVE", "1", TRUE);
}
