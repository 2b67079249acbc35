/* The header bar's Export menu. Its keyboard shortcuts work anywhere in its window: Ctrl+E (CSV),
 * Ctrl+Shift+E (PNG), Ctrl+Shift+C (Copy Chart), Ctrl+Shift+T (Copy Table) and Ctrl+Shift+P (Copy
 * perf report Command).
 *
 * Signals:
 *   void "toast" (const char *text): plain text, not markup, about an export that has ended.
 *   char *"table-text" (void): asks for the visible tab's table as tab-separated text, which the
 *     button frees; NULL if there is none. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_EXPORT_BUTTON (pc_export_button_get_type ())
G_DECLARE_FINAL_TYPE (PcExportButton, pc_export_button, PC, EXPORT_BUTTON, AdwBin)

/* With NULL there is nothing to export. An export that has begun goes on. */
void pc_export_button_set_document (PcExportButton *self, PcDocument *document);

G_END_DECLS
