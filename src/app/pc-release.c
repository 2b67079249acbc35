#include "config.h"

#include "app/pc-release.h"

/* Long enough for views and their cancelled tasks to drop their own references first. */
#define GRACE_MS 500

static void
unref_in_thread (GTask *task, gpointer source, gpointer sessions, GCancellable *cancellable)
{
  g_ptr_array_unref (sessions);
  g_task_return_boolean (task, TRUE);
}

static void
hand_to_thread (gpointer sessions)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, sessions, NULL);
  g_task_run_in_thread (task, unref_in_thread);
}

static void
release_later (gpointer sessions)
{
  g_timeout_add_once (GRACE_MS, hand_to_thread, sessions);
}

/* The document's own references are then never the last ones. */
static void
hold_sessions (PcDocument *document)
{
  GPtrArray *sessions = g_ptr_array_new_with_free_func (g_object_unref);
  PcSession *baseline = pc_document_get_baseline (document);

  g_ptr_array_add (sessions, g_object_ref (pc_document_get_recording (document)));
  g_ptr_array_add (sessions, g_object_ref (pc_document_get_session (document)));
  if (baseline != NULL)
    g_ptr_array_add (sessions, g_object_ref (baseline));
  g_object_set_data_full (G_OBJECT (document), "pc-held-sessions", sessions, release_later);
}

void
pc_release_sessions_in_background (PcDocument *document)
{
  g_signal_connect (document, "notify::session", G_CALLBACK (hold_sessions), NULL);
  g_signal_connect (document, "notify::baseline", G_CALLBACK (hold_sessions), NULL);
  hold_sessions (document);
}
