#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-search.h"
#include "app/pc-track-outline.h"
#include "model/pc-formula-store.h"
#include "model/pc-metrics.h"

/* A longer group starts folded, unless one of its tracks is on. */
#define MAX_OPEN_GROUP 12

G_DEFINE_FINAL_TYPE (PcOutlineLine, pc_outline_line, G_TYPE_OBJECT)

static guint line_changed_signal;

static void
clear_line (PcOutlineLine *line)
{
  g_clear_pointer (&line->text, g_free);
  g_clear_pointer (&line->folded_text, g_free);
  g_clear_pointer (&line->info, pc_track_info_unref);
  g_clear_pointer (&line->command, g_free);
  g_clear_pointer (&line->formula_name, g_free);
}

static void
pc_outline_line_finalize (GObject *object)
{
  clear_line (PC_OUTLINE_LINE (object));
  G_OBJECT_CLASS (pc_outline_line_parent_class)->finalize (object);
}

static void
pc_outline_line_class_init (PcOutlineLineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_outline_line_finalize;
  line_changed_signal = g_signal_new ("changed", PC_TYPE_OUTLINE_LINE, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void
pc_outline_line_init (PcOutlineLine *self)
{
}

struct _PcTrackOutline
{
  GObject parent_instance;
  PcDocument *document;
  GStrv words;
  GHashTable *known; /* kind and name → PcOutlineLine: owns every line that there ever was */
  GPtrArray *lines;  /* of the current session, parents before their children */
  GPtrArray *visible;
};

static GType
get_item_type (GListModel *model)
{
  return PC_TYPE_OUTLINE_LINE;
}

static guint
get_n_items (GListModel *model)
{
  return PC_TRACK_OUTLINE (model)->visible->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *visible = PC_TRACK_OUTLINE (model)->visible;

  return position < visible->len ? g_object_ref (visible->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcTrackOutline, pc_track_outline, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static gboolean
is_unfolded (PcOutlineLine *line)
{
  return line->parent == NULL || (line->parent->expanded && is_unfolded (line->parent));
}

static GPtrArray *
list_visible (PcTrackOutline *self)
{
  GPtrArray *visible = g_ptr_array_new ();
  PcOutlineLine *unlisted_group = NULL;

  for (guint i = 0; i < self->lines->len; i++)
    {
      PcOutlineLine *line = self->lines->pdata[i];

      line->heads_matches = line->kind == PC_LINE_GROUP && self->words[0] != NULL;
      if (self->words[0] == NULL)
        {
          if (is_unfolded (line))
            g_ptr_array_add (visible, line);
        }
      else if (line->kind == PC_LINE_GROUP)
        unlisted_group = line;
      else if (line->kind != PC_LINE_BLANKS && pc_search_matches (self->words, line->folded_text))
        {
          if (unlisted_group != NULL)
            g_ptr_array_add (visible, g_steal_pointer (&unlisted_group));
          g_ptr_array_add (visible, line);
        }
    }
  return visible;
}

/* Reports only the stretch that differs, so that the rows around it stay as they are. */
static void
update_visible (PcTrackOutline *self)
{
  g_autoptr (GPtrArray) before = self->visible;
  GPtrArray *after = list_visible (self);
  guint start = 0;
  guint before_end = before->len;
  guint after_end = after->len;

  while (start < MIN (before_end, after_end) && before->pdata[start] == after->pdata[start])
    start++;
  while (start < MIN (before_end, after_end)
         && before->pdata[before_end - 1] == after->pdata[after_end - 1])
    {
      before_end--;
      after_end--;
    }
  self->visible = after;
  if (before_end > start || after_end > start)
    g_list_model_items_changed (G_LIST_MODEL (self), start, before_end - start, after_end - start);
}

static void
announce_changes (PcTrackOutline *self, gboolean only_groups)
{
  for (guint i = 0; i < self->visible->len; i++)
    if (!only_groups || PC_OUTLINE_LINE (self->visible->pdata[i])->kind == PC_LINE_GROUP)
      g_signal_emit (self->visible->pdata[i], line_changed_signal, 0);
}

/* `expanded` applies only to a line that is new. */
static PcOutlineLine *
add_line (PcTrackOutline *self, PcLineKind kind, const char *name, PcOutlineLine *parent,
          gboolean expanded)
{
  g_autofree char *key = g_strdup_printf ("%d %s", kind, name);
  PcOutlineLine *line = g_hash_table_lookup (self->known, key);

  if (line == NULL)
    {
      line = g_object_new (PC_TYPE_OUTLINE_LINE, NULL);
      line->kind = kind;
      line->expanded = expanded;
      g_hash_table_insert (self->known, g_steal_pointer (&key), line);
    }
  clear_line (line);
  line->parent = parent;
  g_ptr_array_add (self->lines, line);
  return line;
}

static void
add_track (PcTrackOutline *self, PcTrack *track, PcOutlineLine *parent)
{
  const PcTrackInfo *info = pc_track_get_info (track);
  PcOutlineLine *line = add_line (self, PC_LINE_TRACK, info->id, parent, FALSE);
  g_autofree char *text =
      g_strjoin (" ", info->title, info->id, info->group, info->keywords ? info->keywords : "",
                 info->description ? info->description : "", NULL);

  line->text = g_strdup (info->title);
  line->folded_text = g_utf8_casefold (text, -1);
  line->info = pc_track_info_ref ((PcTrackInfo *) info);
  line->is_blank = parent->kind == PC_LINE_BLANKS;
  line->formula_name = g_strdup (pc_track_get_formula_name (track));
}

static void
add_hint (PcTrackOutline *self, const PcHint *hint, PcOutlineLine *group)
{
  g_autofree char *text = g_strjoin (" ", hint->topic, hint->message, hint->command, NULL);
  PcOutlineLine *line = add_line (self, PC_LINE_HINT, text, group, FALSE);

  line->text = g_strdup (hint->message);
  line->folded_text = g_utf8_casefold (text, -1);
  line->command = g_strdup (hint->command);
}

/* Judged without the filter, so that the list holds still while the user filters. */
static gboolean
is_blank (PcTrackOutline *self, PcTrack *track)
{
  PcTrack *unfiltered =
      pc_session_find_track (pc_document_get_recording (self->document), pc_track_get_id (track));

  return unfiltered != NULL && pc_track_is_blank (unfiltered);
}

/* Whether the hint's topic has the source of one of the tracks, as "pt/cstate" and "pt/frequency".
 */
static gboolean
belongs_with (const PcHint *hint, GPtrArray *tracks)
{
  size_t length = strcspn (hint->topic, "/") + 1;

  for (guint i = 0; i < tracks->len; i++)
    if (strncmp (hint->topic, pc_track_get_id (tracks->pdata[i]), length) == 0)
      return TRUE;
  return FALSE;
}

/* Takes the hints that belong here out of `hints`. */
static void
add_group (PcTrackOutline *self, GPtrArray *tracks, GPtrArray *hints)
{
  const char *name = pc_track_get_info (tracks->pdata[0])->group;
  g_autoptr (GPtrArray) blanks = g_ptr_array_new ();
  gboolean expanded = tracks->len <= MAX_OPEN_GROUP;
  PcOutlineLine *group;
  PcOutlineLine *fold;

  for (guint i = 0; i < tracks->len && !expanded; i++)
    expanded = pc_rows_is_shown (pc_document_get_rows (self->document),
                                 pc_track_get_id (tracks->pdata[i]));
  group = add_line (self, PC_LINE_GROUP, name, NULL, expanded);
  group->text = g_strdup (name);
  group->n_tracks = tracks->len;

  for (guint i = 0; i < tracks->len; i++)
    if (is_blank (self, tracks->pdata[i]))
      g_ptr_array_add (blanks, tracks->pdata[i]);
    else
      add_track (self, tracks->pdata[i], group);

  for (guint i = 0; i < hints->len;)
    if (belongs_with (hints->pdata[i], tracks))
      add_hint (self, g_ptr_array_steal_index (hints, i), group);
    else
      i++;

  if (blanks->len == 0)
    return;
  fold = add_line (self, PC_LINE_BLANKS, name, group, FALSE);
  /* Translators: %u is a number of tracks. */
  fold->text = g_strdup_printf (ngettext ("%u stayed at zero", "%u stayed at zero", blanks->len),
                                blanks->len);
  for (guint i = 0; i < blanks->len; i++)
    add_track (self, blanks->pdata[i], fold);
}

/* Arrays of borrowed tracks, one per group, in the order in which the groups first occur. */
static GPtrArray *
group_tracks (PcSession *session)
{
  GListModel *lists[] = { pc_session_get_tracks (session), pc_session_get_stacks (session) };
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < g_list_model_get_n_items (lists[list]); i++)
      {
        g_autoptr (PcTrack) track = g_list_model_get_item (lists[list], i);
        char *name = pc_track_get_info (track)->group;
        GPtrArray *group = g_hash_table_lookup (by_name, name);

        if (group == NULL)
          {
            group = g_ptr_array_new ();
            g_ptr_array_add (groups, group);
            g_hash_table_insert (by_name, name, group);
          }
        g_ptr_array_insert (group, pc_track_get_kind (track) == PC_TRACK_STACK ? 0 : -1, track);
      }
  return groups;
}

/* Why the user's formula has no track; NULL if it has one, or is about to. */
static char *
explain_unused_formula (PcSession *session, const char *name)
{
  g_autofree char *id = g_strconcat (PC_METRIC_ID_PREFIX, name, NULL);
  g_autofree char *text = pc_formula_store_lookup (pc_formula_store_get_default (), name);
  PcTrack *track = pc_session_find_track (session, id);
  g_autoptr (GError) error = NULL;
  g_autoptr (PcSession) trial = NULL;

  if (track != NULL && pc_track_get_formula_name (track) != NULL)
    return NULL;
  trial = pc_session_with_metric (session, name, text, NULL, &error);
  return trial == NULL ? g_strdup_printf ("%s: %s", name, error->message) : NULL;
}

/* A mistyped formula looks like one for another machine's counters, so both are listed. */
static void
add_unused_formulas (PcTrackOutline *self, PcSession *session)
{
  g_auto (GStrv) names = pc_formula_store_list (pc_formula_store_get_default ());
  PcOutlineLine *group = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    {
      char *reason = explain_unused_formula (session, names[i]);
      PcOutlineLine *line;

      if (reason == NULL)
        continue;
      if (group == NULL)
        {
          group = add_line (self, PC_LINE_GROUP, PC_METRIC_ID_PREFIX, NULL, FALSE);
          group->text = g_strdup (_("Formulas That Do Not Fit"));
          group->n_tracks = 0;
        }
      group->n_tracks++;
      line = add_line (self, PC_LINE_HINT, names[i], group, FALSE);
      line->text = reason;
      line->folded_text = g_utf8_casefold (names[i], -1);
      line->formula_name = g_strdup (names[i]);
    }
}

static void
rebuild (PcTrackOutline *self)
{
  PcSession *session = pc_document_get_session (self->document);
  g_autoptr (GPtrArray) groups = group_tracks (session);
  g_autoptr (GPtrArray) hints = g_ptr_array_new ();

  g_ptr_array_extend (hints, pc_session_get_dataset (session)->hints, NULL, NULL);
  g_ptr_array_set_size (self->lines, 0);
  for (guint i = 0; i < groups->len; i++)
    add_group (self, groups->pdata[i], hints);
  add_unused_formulas (self, session);
  if (hints->len > 0)
    {
      PcOutlineLine *group = add_line (self, PC_LINE_GROUP, "", NULL, TRUE);

      group->text = g_strdup (_("Notes"));
      group->n_tracks = hints->len;
      for (guint i = 0; i < hints->len; i++)
        add_hint (self, hints->pdata[i], group);
    }
  update_visible (self);
  announce_changes (self, FALSE);
}

static void
pc_track_outline_finalize (GObject *object)
{
  PcTrackOutline *self = PC_TRACK_OUTLINE (object);

  g_object_unref (self->document);
  g_strfreev (self->words);
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->visible);
  G_OBJECT_CLASS (pc_track_outline_parent_class)->finalize (object);
}

static void
pc_track_outline_class_init (PcTrackOutlineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_track_outline_finalize;
}

static void
pc_track_outline_init (PcTrackOutline *self)
{
  self->words = pc_search_split ("");
  self->known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->lines = g_ptr_array_new ();
  self->visible = g_ptr_array_new ();
}

PcTrackOutline *
pc_track_outline_new (PcDocument *document)
{
  PcTrackOutline *self = g_object_new (PC_TYPE_TRACK_OUTLINE, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::session", G_CALLBACK (rebuild), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pc_formula_store_get_default (), "changed", G_CALLBACK (rebuild), self,
                           G_CONNECT_SWAPPED);
  rebuild (self);
  return self;
}

void
pc_track_outline_search (PcTrackOutline *self, const char *query)
{
  g_strfreev (self->words);
  self->words = pc_search_split (query);
  update_visible (self);
  announce_changes (self, TRUE);
}

void
pc_track_outline_toggle (PcTrackOutline *self, PcOutlineLine *line)
{
  if (self->words[0] != NULL)
    return;
  line->expanded = !line->expanded;
  g_signal_emit (line, line_changed_signal, 0);
  update_visible (self);
}
