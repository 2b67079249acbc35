/* Keeps a tab up to date with its document's session and selection. The work runs on another
 * thread, only while the tab is mapped. */

#pragma once

#include <gtk/gtk.h>

#include "model/pc-document.h"

G_BEGIN_DECLS

#define PC_TYPE_FOLLOWER (pc_follower_get_type ())
G_DECLARE_FINAL_TYPE (PcFollower, pc_follower, PC, FOLLOWER, GObject)

typedef struct
{
  /* Copies what `run` needs out of the tab. */
  gpointer (*prepare) (GtkWidget *tab);
  GDestroyNotify free_job;

  /* On another thread. May give NULL if cancelled. */
  gpointer (*run) (gpointer job, GCancellable *cancellable);
  GDestroyNotify free_result;

  /* Takes over the result. NULL asks a hidden tab to let go of an outdated session. */
  void (*show) (GtkWidget *tab, gpointer result);

  /* Newer work waits for older, so that results keep coming during a drag. Otherwise, and always
   * for a new session, it cancels the older. */
  gboolean shows_every_result;
} PcFollowerFuncs;

/* The tab owns the follower, and drops it in dispose. `funcs` is static. The spinner, which belongs
 * to the tab, turns during work that takes long enough to notice. */
PcFollower *pc_follower_new (GtkWidget *tab, PcDocument *document, GtkSpinner *spinner,
                             const PcFollowerFuncs *funcs);

/* After a change of the tab's own controls. */
void pc_follower_update (PcFollower *self);

G_END_DECLS
