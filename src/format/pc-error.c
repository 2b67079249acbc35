#include "config.h"

#include "format/pc-error.h"

GQuark
pc_error_quark (void)
{
  return g_quark_from_static_string ("pc-error");
}
