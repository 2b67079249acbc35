/* The user's formulas, kept in a key file that is read and written on another thread. Main thread
 * only. The signal "changed" follows the first reading and every change. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define PC_FORMULA_STORE_MAX_FORMULAS 200

#define PC_TYPE_FORMULA_STORE (pc_formula_store_get_type ())
G_DECLARE_FINAL_TYPE (PcFormulaStore, pc_formula_store, PC, FORMULA_STORE, GObject)

/* Starts empty, and begins to read. */
PcFormulaStore *pc_formula_store_new (const char *path);

/* Borrowed: the one in the user's config folder, which all windows share. */
PcFormulaStore *pc_formula_store_get_default (void);

gboolean pc_formula_store_is_loaded (PcFormulaStore *self);

/* Why the file could not be read; NULL if it could. Such a file is never overwritten. */
const char *pc_formula_store_get_problem (PcFormulaStore *self);

/* In the file's order. The lookup gives NULL if there is none. */
GStrv pc_formula_store_list (PcFormulaStore *self);
char *pc_formula_store_lookup (PcFormulaStore *self, const char *name);

/* Removes `old_name`, then sets `name` to `text`; either name may be NULL. If the file cannot be
 * written, the result is an error and the change still holds until the program ends. */
void pc_formula_store_change_async (PcFormulaStore *self, const char *old_name, const char *name,
                                    const char *text, GAsyncReadyCallback callback,
                                    gpointer user_data);
gboolean pc_formula_store_change_finish (PcFormulaStore *self, GAsyncResult *result,
                                         GError **error);

G_END_DECLS
