#include "config.h"

#include "app/record/pc-record-window.h"

void
pc_record_window_present (GtkApplication *application)
{
}

void
pc_record_window_record_machine (GtkApplication *application)
{
}
