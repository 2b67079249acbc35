/* Named starting points for a plan: the built-in ones, and the user's in a key file. */

#pragma once

#include "record/pc-plan.h"

G_BEGIN_DECLS

typedef struct
{
  char *name;
  char *title;
  char *description; /* one sentence on what it will show */
  GStrv options;     /* keys and values in turn, for pc_plan_set_option() */
  gboolean is_users;
} PcPreset;

/* A new array of the built-in PcPreset. */
GPtrArray *pc_presets_new (void);
const PcPreset *pc_presets_find (GPtrArray *presets, const char *name);

/* Replaces the events and ways of recording, and keeps the workload and the output. */
void pc_preset_apply (const PcPreset *self, PcPlan *plan, const PcTarget *target);

/* The rest waits for the disk. A file that is damaged, or from a newer version, gives an error,
 * adds no preset and is never written to. */
char *pc_presets_get_path (void);
gboolean pc_presets_add_users (GPtrArray *presets, GError **error);
gboolean pc_presets_save (const char *name, const char *description, const PcPlan *plan,
                          GError **error);
gboolean pc_presets_delete (const char *name, GError **error);

G_END_DECLS
