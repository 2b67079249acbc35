/* When, where and by whom one sample was taken, and its decoded trailer. */

#pragma once

#include <adwaita.h>

#include "app/s390/pc-s390-sample.h"
#include "model/view/pc-viewport.h"

G_BEGIN_DECLS

#define PC_TYPE_S390_SAMPLE_PANEL (pc_s390_sample_panel_get_type ())
G_DECLARE_FINAL_TYPE (PcS390SamplePanel, pc_s390_sample_panel, PC, S390_SAMPLE_PANEL, AdwBin)

void pc_s390_sample_panel_show (PcS390SamplePanel *self, PcSession *session,
                                const PcS390Sample *sample, PcClock clock, gboolean as_hex);

G_END_DECLS
