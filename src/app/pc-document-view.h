/* The panes that show a document: notice, track list, chart and tabs. */

#pragma once

#include <adwaita.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_DOCUMENT_VIEW (pc_document_view_get_type ())
G_DECLARE_FINAL_TYPE (PcDocumentView, pc_document_view, PC, DOCUMENT_VIEW, AdwBin)

void pc_document_view_set_document (PcDocumentView *self, PcDocument *document);

/* Adds the toggles "show-sidebar" and "show-tabs". */
void pc_document_view_add_actions (PcDocumentView *self, GActionMap *map);

void pc_document_view_focus_chart (PcDocumentView *self);
void pc_document_view_focus_search (PcDocumentView *self);

/* Stores the sizes and visibility of the panes for later windows. */
void pc_document_view_save_state (PcDocumentView *self);

/* The visible tab as tab-separated text; NULL if it has no table or the tabs are hidden. */
char *pc_document_view_copy_table (PcDocumentView *self);

G_END_DECLS
