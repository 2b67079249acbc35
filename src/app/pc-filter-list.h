/* A searchable list of what one part of the filter can hold, with a check box each. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_FILTER_LIST (pc_filter_list_get_type ())
G_DECLARE_FINAL_TYPE (PcFilterList, pc_filter_list, PC, FILTER_LIST, GtkBox)

void pc_filter_list_set_document (PcFilterList *self, PcDocument *document, PcFilterPart part);

G_END_DECLS
