#include "config.h"

#include "export/dump/pc-pt-dump.h"

gboolean
pc_itrace_parse (const char *letters, PcItrace *itrace, GError **error)
{
  *itrace = (PcItrace){ 0 };
  return TRUE;
}

gboolean
pc_pt_dump_is_available (PcSession *session)
{
  return FALSE;
}

gboolean
pc_pt_dump_write (PcSession *session, PcRange range, GPtrArray *tracks, const PcItrace *itrace,
                  GOutputStream *stream, GError **error)
{
  return TRUE;
}
