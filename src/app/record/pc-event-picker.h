/* Searches every event that the target could record. "picked" gives the text of one. */

#pragma once

#include <adwaita.h>

#include "record/pc-target.h"

G_BEGIN_DECLS

#define PC_TYPE_EVENT_PICKER (pc_event_picker_get_type ())
G_DECLARE_FINAL_TYPE (PcEventPicker, pc_event_picker, PC, EVENT_PICKER, AdwWindow)

PcEventPicker *pc_event_picker_new (GtkWindow *parent, PcTarget *target);

G_END_DECLS
