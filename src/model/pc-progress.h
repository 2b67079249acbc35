/* How far long work has come, and the way to cancel it. Functions take NULL for "nobody watches".
 */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  GCancellable *cancellable; /* may be NULL */
  int permille;              /* atomic */
} PcProgress;

/* FALSE, with `error` set, if the work is cancelled. */
static inline gboolean
pc_progress_report (PcProgress *self, double fraction, GError **error)
{
  if (self == NULL)
    return TRUE;
  g_atomic_int_set (&self->permille, (int) (fraction * 1000));
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

G_END_DECLS
