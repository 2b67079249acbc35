#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-tab.h"

static gboolean
applies (PcSession *recording)
{
  return FALSE;
}

const PcTab pc_power_events_tab = { "power-events", N_("Power Events"), applies };
