#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-tab.h"

static gboolean
applies (PcSession *recording)
{
  return FALSE;
}

const PcTab pc_counter_sets_tab = { "counter-sets", N_ ("Counter Sets"), applies };
