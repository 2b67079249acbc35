#include "config.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "app/pc-filter-choices.h"
#include "app/pc-search.h"
#include "model/pc-breakdown.h"
#include "model/pc-units.h"

/* The strings belong to the model's chunk. */
typedef struct
{
  gint32 number;  /* CPU, pid or tid; 0 for a name */
  guint64 weight; /* its amount of the main counter */
  const char *name;
  const char *label;
  const char *folded_label;
} Choice;

struct _PcFilterChoices
{
  GObject parent_instance;
  PcFilterPart part;
  GStringChunk *strings;
  GArray *choices; /* Choice */
  GArray *matches; /* guint: indices of choices */
};

static Choice *
get_match (PcFilterChoices *self, guint position)
{
  return &g_array_index (self->choices, Choice, g_array_index (self->matches, guint, position));
}

static GType
get_item_type (GListModel *model)
{
  return GTK_TYPE_STRING_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PC_FILTER_CHOICES (model)->matches->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  if (position >= get_n_items (model))
    return NULL;
  return gtk_string_object_new (get_match (PC_FILTER_CHOICES (model), position)->label);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PcFilterChoices, pc_filter_choices, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
pc_filter_choices_finalize (GObject *object)
{
  PcFilterChoices *self = PC_FILTER_CHOICES (object);

  g_string_chunk_free (self->strings);
  g_array_unref (self->choices);
  g_array_unref (self->matches);
  G_OBJECT_CLASS (pc_filter_choices_parent_class)->finalize (object);
}

static void
pc_filter_choices_class_init (PcFilterChoicesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_filter_choices_finalize;
}

static void
pc_filter_choices_init (PcFilterChoices *self)
{
  self->strings = g_string_chunk_new (4096);
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  self->matches = g_array_new (FALSE, FALSE, sizeof (guint));
}

static void
add_choice (PcFilterChoices *self, gint32 number, const char *name, const char *label)
{
  g_autofree char *folded = g_utf8_casefold (label, -1);
  Choice choice = {
    .number = number,
    .name = g_string_chunk_insert_const (self->strings, name),
    .label = g_string_chunk_insert (self->strings, label),
    .folded_label = g_string_chunk_insert (self->strings, folded),
  };

  g_array_append_val (self->choices, choice);
}

static void
add_cpus (PcFilterChoices *self, const PcDataset *dataset)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < dataset->tracks->len; i++)
    {
      const PcTrackData *track = dataset->tracks->pdata[i];

      for (guint lane = 0; lane < track->series->len; lane++)
        {
          gint32 cpu = pc_series_get_cpu (track->series->pdata[lane]);
          g_autofree char *label = NULL;

          if (cpu < 0 || !g_hash_table_add (seen, GINT_TO_POINTER (cpu)))
            continue;
          label = g_strdup_printf (_("CPU %d"), cpu);
          add_choice (self, cpu, "", label);
        }
    }
}

/* Backwards, so that a process goes by the name that it had last, after any exec. */
static void
add_tasks (PcFilterChoices *self, GArray *tasks)
{
  gboolean by_name = self->part == PC_FILTER_COMM;
  PcGrouping grouping = self->part == PC_FILTER_PID ? PC_BY_PROCESS : PC_BY_THREAD;
  g_autoptr (GHashTable) seen =
      by_name ? g_hash_table_new (g_str_hash, g_str_equal) : g_hash_table_new (NULL, NULL);

  for (guint i = tasks->len - 1; i > PC_TASK_UNKNOWN; i--)
    {
      const PcTask *task = &g_array_index (tasks, PcTask, i);
      gint32 id = grouping == PC_BY_PROCESS ? task->pid : task->tid;
      g_autofree char *label = NULL;

      if (by_name && g_hash_table_add (seen, task->name))
        add_choice (self, 0, task->name, task->name);
      if (by_name || id < 0 || !g_hash_table_add (seen, GINT_TO_POINTER (id)))
        continue;
      label = pc_format_task (task, grouping);
      add_choice (self, id, grouping == PC_BY_PROCESS ? task->process_name : task->name, label);
    }
}

/* Keyed by pid, by tid, or by the address of a name in the chunk. */
static GHashTable *
sum_up (PcFilterChoices *self, PcSession *recording, PcTrack *track, GCancellable *cancellable)
{
  GArray *tasks = pc_session_get_dataset (recording)->tasks;
  gboolean by_name = self->part == PC_FILTER_COMM;
  g_autoptr (GArray) shares =
      pc_track_break_down (track, tasks, self->part == PC_FILTER_PID ? PC_BY_PROCESS : PC_BY_THREAD,
                           pc_session_get_range (recording), NULL, cancellable);
  GHashTable *sums = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; shares != NULL && i < shares->len; i++)
    {
      const PcShare *share = &g_array_index (shares, PcShare, i);
      gpointer key = by_name ? g_string_chunk_insert_const (
                         self->strings, g_array_index (tasks, PcTask, share->task).name)
                             : GINT_TO_POINTER (share->id);

      if (!g_hash_table_contains (sums, key))
        g_hash_table_insert (sums, key, g_new0 (guint64, 1));
      *(guint64 *) g_hash_table_lookup (sums, key) += share->sum;
    }
  return sums;
}

/* A system-wide recording names hundreds of tasks that never ran, so the busy ones must lead. */
static void
weigh_tasks (PcFilterChoices *self, PcSession *recording, GCancellable *cancellable)
{
  GListModel *tracks = pc_session_get_tracks (recording);
  g_autoptr (GHashTable) sums = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (tracks) && sums == NULL; i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      if (pc_track_get_kind (track) == PC_TRACK_COUNTER && !pc_track_is_blank (track))
        sums = sum_up (self, recording, track, cancellable);
    }
  for (guint i = 0; sums != NULL && i < self->choices->len; i++)
    {
      Choice *choice = &g_array_index (self->choices, Choice, i);
      const guint64 *sum = g_hash_table_lookup (
          sums, self->part == PC_FILTER_COMM ? choice->name : GINT_TO_POINTER (choice->number));

      choice->weight = sum != NULL ? *sum : 0;
    }
}

static int
compare_choices (gconstpointer first, gconstpointer second)
{
  const Choice *a = first;
  const Choice *b = second;
  int order = g_ascii_strcasecmp (a->name, b->name);

  if (a->weight != b->weight)
    return a->weight > b->weight ? -1 : 1;
  return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

PcFilterChoices *
pc_filter_choices_new (PcSession *recording, PcFilterPart part, GCancellable *cancellable)
{
  PcFilterChoices *self = g_object_new (PC_TYPE_FILTER_CHOICES, NULL);
  const PcDataset *dataset = pc_session_get_dataset (recording);

  self->part = part;
  if (part == PC_FILTER_CPU)
    add_cpus (self, dataset);
  else
    {
      add_tasks (self, dataset->tasks);
      weigh_tasks (self, recording, cancellable);
    }
  g_array_sort (self->choices, compare_choices);
  pc_filter_choices_search (self, "");
  return self;
}

void
pc_filter_choices_search (PcFilterChoices *self, const char *query)
{
  g_auto (GStrv) words = pc_search_split (query);
  g_autoptr (PcCpuSet) cpus = self->part == PC_FILTER_CPU ? pc_cpu_set_parse (query, NULL) : NULL;
  guint n_before = self->matches->len;

  g_array_set_size (self->matches, 0);
  for (guint i = 0; i < self->choices->len; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);

      if (cpus != NULL ? pc_cpu_set_contains (cpus, choice->number)
                       : pc_search_matches (words, choice->folded_label))
        g_array_append_val (self->matches, i);
    }
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_before, self->matches->len);
}

static char *
to_item (PcFilterChoices *self, const Choice *choice)
{
  if (self->part == PC_FILTER_COMM)
    return pc_filter_escape_name (choice->name);
  return g_strdup_printf ("%d", choice->number);
}

/* One item for each chosen CPU, id or name. */
static GStrv
list_items (PcFilterChoices *self, PcFilter *filter)
{
  const char *list = pc_filter_get (filter, self->part);
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  if (list != NULL && self->part != PC_FILTER_CPU)
    return g_strsplit (list, ",", -1);
  for (guint i = 0; list != NULL && i < self->choices->len; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);
      g_autofree char *item = to_item (self, choice);

      if (pc_cpu_set_contains (pc_filter_get_cpus (filter), choice->number))
        g_strv_builder_add (items, item);
    }
  return g_strv_builder_end (items);
}

GHashTable *
pc_filter_choices_collect_chosen (PcFilterChoices *self, PcFilter *filter)
{
  g_autofree char **items = list_items (self, filter);
  GHashTable *chosen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (char **item = items; *item != NULL; item++)
    g_hash_table_add (chosen, *item);
  return chosen;
}

char *
pc_filter_choices_get_item (PcFilterChoices *self, guint position)
{
  return to_item (self, get_match (self, position));
}
