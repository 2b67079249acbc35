/* Why a file could not be opened, and what to do about it. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define PC_TYPE_ERROR_PAGE (pc_error_page_get_type ())
G_DECLARE_FINAL_TYPE (PcErrorPage, pc_error_page, PC, ERROR_PAGE, AdwBin)

/* `remedy` is a shell line, or NULL. */
void pc_error_page_set_error (PcErrorPage *self, const GError *error, const char *remedy);

G_END_DECLS
