#include "config.h"

#include "model/pc-document.h"

#include "model/pc-formula-store.h"

/* The recording and its baseline, which may be NULL, at one stage on their way to the screen. */
typedef struct
{
  PcSession *own;
  PcSession *baseline;
} Pair;

typedef struct
{
  Pair pair;
  PcFilter *filter;
} Filtering;

struct _PcDocument
{
  GObject parent_instance;

  Pair loaded;
  Pair filtered;
  Pair shown; /* with the formulas too */

  PcFilter *filter;
  GCancellable *filtering; /* NULL unless busy */
  gint64 baseline_offset_ns;
  PcViewport *viewport;
  PcRows *rows;
};

enum
{
  PROP_SESSION = 1,
  PROP_FILTER,
  PROP_BASELINE,
  PROP_BASELINE_OFFSET,
  PROP_BUSY,
  N_PROPS,
};

G_DEFINE_FINAL_TYPE (PcDocument, pc_document, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];

static void
notify (PcDocument *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
pair_clear (Pair *self)
{
  g_clear_object (&self->own);
  g_clear_object (&self->baseline);
}

static void
pair_set (Pair *self, const Pair *other)
{
  g_set_object (&self->own, other->own);
  g_set_object (&self->baseline, other->baseline);
}

/* A formula whose counters the recording lacks is simply not on offer. */
static PcSession *
add_formulas (PcSession *session)
{
  PcFormulaStore *store = pc_formula_store_get_default ();
  g_auto (GStrv) names = pc_formula_store_list (store);
  PcSession *result = g_object_ref (session);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *text = pc_formula_store_lookup (store, names[i]);
      g_autoptr (PcSession) next = pc_session_with_metric (result, names[i], text, NULL, NULL);

      if (next != NULL)
        g_set_object (&result, next);
    }
  return result;
}

static void
show_first_screen (PcDocument *self)
{
  g_autoptr (GPtrArray) tracks = pc_session_pick_first_screen (self->shown.own);

  for (guint i = 0; i < tracks->len; i++)
    pc_rows_set_shown (self->rows, pc_track_get_id (tracks->pdata[i]), TRUE);
}

/* Tells whether any row is left. */
static gboolean
drop_missing_rows (PcDocument *self, PcSession *session)
{
  g_auto (GStrv) ids = pc_rows_list_ids (self->rows);
  gboolean any_left = FALSE;

  for (guint i = 0; ids[i] != NULL; i++)
    if (pc_session_find_track (session, ids[i]) != NULL)
      any_left = TRUE;
    else
      pc_rows_set_shown (self->rows, ids[i], FALSE);
  return any_left;
}

static void
publish (PcDocument *self)
{
  g_autoptr (PcSession) session = add_formulas (self->filtered.own);
  g_autoptr (PcSession) baseline =
      self->filtered.baseline != NULL ? add_formulas (self->filtered.baseline) : NULL;
  /* Views may use the old ones until they hear of the new. */
  g_autoptr (PcSession) old_session = self->shown.own;
  g_autoptr (PcSession) old_baseline = self->shown.baseline;
  gboolean is_new = old_session == NULL
                    || pc_session_get_dataset (old_session) != pc_session_get_dataset (session);
  gboolean has_rows = drop_missing_rows (self, session);

  self->shown = (Pair){ g_steal_pointer (&session), g_steal_pointer (&baseline) };
  if (self->shown.own != old_session)
    notify (self, PROP_SESSION);
  if (self->shown.baseline != old_baseline)
    notify (self, PROP_BASELINE);

  if (is_new)
    pc_viewport_set_extent (self->viewport, pc_session_get_range (self->shown.own));
  if (is_new && !has_rows)
    show_first_screen (self);
}

static void
filtering_free (gpointer data)
{
  Filtering *filtering = data;

  pair_clear (&filtering->pair);
  g_object_unref (filtering->filter);
  g_free (filtering);
}

static void
filter_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Filtering *filtering = data;
  Pair *pair = &filtering->pair;
  Pair result = { pc_session_with_filter (pair->own, filtering->filter, cancellable) };

  if (result.own != NULL && pair->baseline != NULL)
    result.baseline = pc_session_with_filter_of (pair->baseline, result.own, cancellable);
  pair_clear (pair);
  *pair = result;
  g_task_return_boolean (task, TRUE);
}

/* The task holds no reference to the document, which cancels it when it goes. */
static void
on_filtered (GObject *source, GAsyncResult *result, gpointer data)
{
  Filtering *filtering = g_task_get_task_data (G_TASK (result));
  g_autoptr (PcDocument) self = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  self = g_object_ref (data);
  g_clear_object (&self->filtering);
  pair_set (&self->filtered, &filtering->pair);
  publish (self);
  notify (self, PROP_BUSY);
}

static void
start_filtering (PcDocument *self)
{
  Filtering *filtering = g_new0 (Filtering, 1);
  g_autoptr (GTask) task = NULL;

  pair_set (&filtering->pair, &self->loaded);
  filtering->filter = g_object_ref (self->filter);
  self->filtering = g_cancellable_new ();
  task = g_task_new (NULL, self->filtering, on_filtered, self);
  g_task_set_task_data (task, filtering, filtering_free);
  g_task_run_in_thread (task, filter_in_thread);
}

static void
refilter (PcDocument *self)
{
  gboolean was_busy = pc_document_get_busy (self);

  g_cancellable_cancel (self->filtering);
  g_clear_object (&self->filtering);
  if (pc_filter_is_empty (self->filter))
    {
      pair_set (&self->filtered, &self->loaded);
      publish (self);
    }
  else
    start_filtering (self);

  if (pc_document_get_busy (self) != was_busy)
    notify (self, PROP_BUSY);
}

static void
pc_document_dispose (GObject *object)
{
  g_cancellable_cancel (PC_DOCUMENT (object)->filtering);
  G_OBJECT_CLASS (pc_document_parent_class)->dispose (object);
}

static void
pc_document_finalize (GObject *object)
{
  PcDocument *self = PC_DOCUMENT (object);

  pair_clear (&self->shown);
  pair_clear (&self->filtered);
  pair_clear (&self->loaded);
  g_clear_object (&self->filtering);
  g_object_unref (self->filter);
  g_object_unref (self->viewport);
  g_object_unref (self->rows);
  G_OBJECT_CLASS (pc_document_parent_class)->finalize (object);
}

static void
pc_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PcDocument *self = PC_DOCUMENT (object);

  switch (id)
    {
    case PROP_SESSION:
      g_value_set_object (value, self->shown.own);
      break;
    case PROP_FILTER:
      g_value_set_object (value, self->filter);
      break;
    case PROP_BASELINE:
      g_value_set_object (value, self->shown.baseline);
      break;
    case PROP_BASELINE_OFFSET:
      g_value_set_int64 (value, self->baseline_offset_ns);
      break;
    case PROP_BUSY:
      g_value_set_boolean (value, pc_document_get_busy (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
pc_document_class_init (PcDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = pc_document_dispose;
  object_class->finalize = pc_document_finalize;
  object_class->get_property = pc_document_get_property;

  properties[PROP_SESSION] = g_param_spec_object ("session", NULL, NULL, PC_TYPE_SESSION, flags);
  properties[PROP_FILTER] = g_param_spec_object ("filter", NULL, NULL, PC_TYPE_FILTER, flags);
  properties[PROP_BASELINE] = g_param_spec_object ("baseline", NULL, NULL, PC_TYPE_SESSION, flags);
  properties[PROP_BASELINE_OFFSET] =
      g_param_spec_int64 ("baseline-offset", NULL, NULL, -PC_TIME_MAX, PC_TIME_MAX, 0, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
pc_document_init (PcDocument *self)
{
  self->filter = pc_filter_new ();
  self->rows = pc_rows_new ();
}

PcDocument *
pc_document_new (PcSession *recording)
{
  PcDocument *self = g_object_new (PC_TYPE_DOCUMENT, NULL);

  self->viewport = pc_viewport_new (pc_session_get_range (recording));
  pc_document_replace_recording (self, recording);
  g_signal_connect_object (pc_formula_store_get_default (), "changed", G_CALLBACK (publish), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
pc_document_replace_recording (PcDocument *self, PcSession *recording)
{
  g_return_if_fail (PC_IS_SESSION (recording));

  g_set_object (&self->loaded.own, recording);
  refilter (self);
}

PcSession *
pc_document_get_recording (PcDocument *self)
{
  return self->loaded.own;
}

PcSession *
pc_document_get_session (PcDocument *self)
{
  return self->shown.own;
}

gboolean
pc_document_get_busy (PcDocument *self)
{
  return self->filtering != NULL;
}

PcFilter *
pc_document_get_filter (PcDocument *self)
{
  return self->filter;
}

void
pc_document_set_filter (PcDocument *self, PcFilter *filter)
{
  g_return_if_fail (PC_IS_FILTER (filter));

  if (!g_set_object (&self->filter, filter))
    return;
  refilter (self);
  notify (self, PROP_FILTER);
}

PcSession *
pc_document_get_baseline (PcDocument *self)
{
  return self->shown.baseline;
}

void
pc_document_set_baseline (PcDocument *self, PcSession *recording)
{
  if (!g_set_object (&self->loaded.baseline, recording))
    return;

  pc_document_set_baseline_offset_ns (self, 0);
  if (recording == NULL)
    {
      g_clear_object (&self->filtered.baseline);
      publish (self);
    }
  if (recording != NULL || pc_document_get_busy (self))
    refilter (self);
}

gint64
pc_document_get_baseline_offset_ns (PcDocument *self)
{
  return self->baseline_offset_ns;
}

void
pc_document_set_baseline_offset_ns (PcDocument *self, gint64 offset_ns)
{
  offset_ns = CLAMP (offset_ns, -PC_TIME_MAX, PC_TIME_MAX);
  if (offset_ns == self->baseline_offset_ns)
    return;
  self->baseline_offset_ns = offset_ns;
  notify (self, PROP_BASELINE_OFFSET);
}

gint64
pc_document_get_baseline_shift_ns (PcDocument *self)
{
  gint64 shift_ns;

  if (self->shown.baseline == NULL)
    return 0;
  shift_ns = pc_session_get_range (self->shown.baseline).start_ns
             - pc_session_get_range (self->shown.own).start_ns - self->baseline_offset_ns;
  return CLAMP (shift_ns, -PC_TIME_MAX, PC_TIME_MAX);
}

PcViewport *
pc_document_get_viewport (PcDocument *self)
{
  return self->viewport;
}

PcRows *
pc_document_get_rows (PcDocument *self)
{
  return self->rows;
}
