#include "config.h"

#include "export/dump/pc-s390-aux.h"

gboolean
pc_s390_aux_is_available (PcSession *session)
{
  return FALSE;
}

gboolean
pc_s390_aux_write (PcSession *session, const char *folder, PcProgress *progress, GError **error)
{
  return TRUE;
}
