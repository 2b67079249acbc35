#include "config.h"

#include "export/dump/pc-s390-dump.h"

gboolean
pc_s390_dump_is_available (PcSession *session)
{
  return FALSE;
}

gboolean
pc_s390_dump_write (PcSession *session, PcRange range, GPtrArray *tracks, GOutputStream *stream,
                    GError **error)
{
  return TRUE;
}
