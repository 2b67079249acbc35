/* Which tracks a command works on. */

#include "config.h"

#include <fnmatch.h>
#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-request.h"
#include "export/pc-export.h"

/* A note names this many tracks, and counts the rest. */
#define MAX_NAMED_TRACKS 8

typedef struct
{
  GPtrArray *tracks;
  GHashTable *members;
} Choice;

static void
choose (Choice *choice, PcTrack *track)
{
  if (g_hash_table_add (choice->members, track))
    g_ptr_array_add (choice->tracks, g_object_ref (track));
}

static gboolean
choose_matches (Choice *choice, GListModel *tracks, const char *glob)
{
  gboolean found = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      /* A backslash is part of an id, as in "\x1b". */
      if (fnmatch (glob, pc_track_get_id (track), FNM_NOESCAPE) == 0)
        {
          choose (choice, track);
          found = TRUE;
        }
    }
  return found;
}

static gboolean
choose_glob (Choice *choice, PcSession *session, const char *glob, GError **error)
{
  PcTrack *named = pc_session_find_track (session, glob);

  if (named != NULL)
    choose (choice, named);
  else if (!choose_matches (choice, pc_session_get_tracks (session), glob)
           && !choose_matches (choice, pc_session_get_stacks (session), glob))
    return pc_cli_refuse (
        error,
        _("No track matches “%s”. Ids have the form source/name, such as event/cycles, and “perfchart-cli info” lists them."),
           glob);
  return TRUE;
}

static void
choose_metrics (Choice *choice, const PcRequest *request)
{
  for (guint i = 0; request->metrics != NULL && request->metrics[i] != NULL; i++)
    {
      const char *metric = request->metrics[i];
      g_autofree char *id = g_strdup_printf ("metric/%.*s", (int) strcspn (metric, "="), metric);
      PcTrack *track = pc_session_find_track (request->session, g_strchomp (id));

      if (track != NULL)
        choose (choice, track);
    }
}

static void
choose_default (Choice *choice, PcSession *session, PcDefaultTracks fallback)
{
  GListModel *tracks = pc_session_get_tracks (session);

  if (fallback == PC_CHOOSE_FIRST_SCREEN)
    {
      g_autoptr (GPtrArray) first = pc_session_pick_first_screen (session);

      for (guint i = 0; i < first->len; i++)
        choose (choice, g_ptr_array_index (first, i));
      return;
    }

  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      if (fallback == PC_CHOOSE_ALL || pc_track_get_kind (track) != PC_TRACK_METRIC)
        choose (choice, track);
    }
}

static gboolean
ignores_cpus (PcTrack *track)
{
  return (pc_track_get_ignored_filters (track) & PC_IGNORES_CPUS) != 0;
}

static gboolean
ignores_tasks (PcTrack *track)
{
  return (pc_track_get_ignored_filters (track) & PC_IGNORES_TASKS) != 0;
}

static gboolean
is_untimed (PcTrack *track)
{
  return pc_track_get_info (track)->untimed;
}

/* NULL if no track passes the test. */
static char *
list_tracks (GPtrArray *tracks, gboolean (*test) (PcTrack *track))
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < tracks->len; i++)
    if (test (g_ptr_array_index (tracks, i)) && count++ < MAX_NAMED_TRACKS)
      g_string_append_printf (list, count > 1 ? ", %s" : "%s",
                              pc_track_get_id (g_ptr_array_index (tracks, i)));

  if (count <= MAX_NAMED_TRACKS)
    return count > 0 ? g_strdup (list->str) : NULL;
  count -= MAX_NAMED_TRACKS;
  return g_strdup_printf (ngettext ("%s and %u more track", "%s and %u more tracks", count),
                          list->str, count);
}

static void
note_ignored_cpus (const char *path, GPtrArray *tracks)
{
  g_autofree char *cpuless = list_tracks (tracks, ignores_cpus);

  if (cpuless != NULL)
    pc_cli_say (_("%s: --cpu is ignored for tracks that have no CPUs: %s"), path, cpuless);
}

void
pc_request_note_ignored_filters (PcRequest *self, PcSession *session, GPtrArray *tracks)
{
  const char *path = pc_source_get_path (pc_session_get_dataset (session)->source);
  g_autoptr (GPtrArray) parts = pc_export_expand_stacks (tracks);
  g_autofree char *taskless = list_tracks (parts, ignores_tasks);
  g_autofree char *untimed = list_tracks (parts, is_untimed);

  note_ignored_cpus (path, parts);
  if (taskless != NULL)
    pc_cli_say (_("%s: --pid, --tid and --comm are ignored for tracks that have no threads: %s"),
                   path, taskless);
  if (untimed != NULL && (self->has_time_filter || self->interval_ns > 0))
    pc_cli_say (_("%s: --time and --interval are ignored for tracks that have no times: %s"), path,
                   untimed);
  if (untimed != NULL && pc_filter_get (self->filter, PC_FILTER_COMM) != NULL)
    pc_cli_say (_("%s: --comm may miscount renamed threads in tracks that have no times: %s"),
                   path, untimed);
}

gboolean
pc_request_choose_tracks (PcRequest *self, PcDefaultTracks fallback, GError **error)
{
  g_autoptr (GHashTable) members = g_hash_table_new (NULL, NULL);
  Choice choice = { g_ptr_array_new_with_free_func (g_object_unref), members };

  self->tracks = choice.tracks;
  choose_metrics (&choice, self);
  if (self->globs == NULL)
    choose_default (&choice, self->session, fallback);
  for (guint i = 0; self->globs != NULL && self->globs[i] != NULL; i++)
    if (!choose_glob (&choice, self->session, self->globs[i], error))
      return FALSE;

  if (fallback == PC_CHOOSE_EVENTS)
    note_ignored_cpus (self->path, self->tracks);
  else
    pc_request_note_ignored_filters (self, self->session, self->tracks);
  return TRUE;
}
