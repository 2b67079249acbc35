#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_APPLICATION (pc_application_get_type ())
G_DECLARE_FINAL_TYPE (PcApplication, pc_application, PC, APPLICATION, AdwApplication)

/* g_application_open() shows each file in a window that has no recording, or else in a new one. */
PcApplication *pc_application_new (void);

G_END_DECLS
