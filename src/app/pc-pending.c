/* Lets the program link until src/app/analysis defines these. */

#include "config.h"

#include "app/analysis/pc-formula-editor.h"
#include "app/pc-tab.h"

static gboolean
never (PcSession *recording)
{
  return FALSE;
}

__attribute__ ((weak)) const PcTab pc_selection_tab = { "selection", "", never };

__attribute__ ((weak)) void
pc_formula_editor_present (GtkWindow *parent, PcDocument *document, const char *name)
{
}
