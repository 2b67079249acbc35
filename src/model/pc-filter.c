#include "config.h"

#include "model/pc-filter.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "format/pc-text.h"
#include "series/pc-tasks.h"

/* In the form that names already use for bytes that cannot be shown. */
#define ESCAPED_COMMA "\\x2c"

struct _PcFilter
{
  GObject parent_instance;

  char *lists[PC_FILTER_N_PARTS];
  PcCpuSet *cpus;
  GHashTable *items[PC_FILTER_N_PARTS]; /* sets of ids or names; NULL if not set, and for CPUs */
};

G_DEFINE_FINAL_TYPE (PcFilter, pc_filter, G_TYPE_OBJECT)

static void
pc_filter_finalize (GObject *object)
{
  PcFilter *self = PC_FILTER (object);

  for (guint part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      g_free (self->lists[part]);
      g_clear_pointer (&self->items[part], g_hash_table_unref);
    }
  pc_cpu_set_unref (self->cpus);
  G_OBJECT_CLASS (pc_filter_parent_class)->finalize (object);
}

static void
pc_filter_class_init (PcFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_filter_finalize;
}

static void
pc_filter_init (PcFilter *self)
{
}

PcFilter *
pc_filter_new (void)
{
  return g_object_new (PC_TYPE_FILTER, NULL);
}

static gboolean
set_cpus (PcFilter *self, const char *list, GError **error)
{
  self->cpus = pc_cpu_set_parse (list, error);
  if (self->cpus != NULL)
    self->lists[PC_FILTER_CPU] = pc_cpu_set_to_string (self->cpus);
  return self->cpus != NULL;
}

static gboolean
set_ids (PcFilter *self, PcFilterPart part, const char *list, GError **error)
{
  g_auto (GStrv) items = g_strsplit (list, ",", -1);
  g_autoptr (GString) normal = g_string_new (NULL);

  self->items[part] = g_hash_table_new (NULL, NULL);
  for (guint i = 0; items[i] != NULL; i++)
    {
      gint64 id;

      if (!g_ascii_string_to_signed (g_strstrip (items[i]), 10, -1, G_MAXINT32, &id, NULL))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       part == PC_FILTER_PID ? _("“%s” is not a process id.")
                                             : _("“%s” is not a thread id."), items[i]);
          return FALSE;
        }
      if (g_hash_table_add (self->items[part], GINT_TO_POINTER (id)))
        g_string_append_printf (normal, "%s%d", normal->len > 0 ? "," : "", (int) id);
    }
  self->lists[part] = g_strdup (normal->str);
  return TRUE;
}

/* A name may hold commas and end in spaces, so each reading of the list counts. */
static void
set_names (PcFilter *self, const char *list)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) items = pc_filter_split_names (list);

  g_hash_table_add (names, g_strdup (list));
  for (guint i = 0; items[i] != NULL; i++)
    {
      g_hash_table_add (names, g_strdup (items[i]));
      g_hash_table_add (names, g_strdup (g_strstrip (items[i])));
    }
  self->items[PC_FILTER_COMM] = names;
  self->lists[PC_FILTER_COMM] = g_strdup (list);
}

char *
pc_filter_escape_name (const char *name)
{
  GString *text = g_string_new (name);

  g_string_replace (text, ",", ESCAPED_COMMA, 0);
  return g_string_free (text, FALSE);
}

GStrv
pc_filter_split_names (const char *list)
{
  GStrv names = g_strsplit (list, ",", -1);

  for (guint i = 0; names[i] != NULL; i++)
    {
      GString *name = g_string_new (names[i]);

      g_string_replace (name, ESCAPED_COMMA, ",", 0);
      g_free (names[i]);
      names[i] = g_string_free (name, FALSE);
    }
  return names;
}

static gboolean
set_part (PcFilter *self, PcFilterPart part, const char *list, GError **error)
{
  g_autofree char *printable = pc_text_from_bytes (list, -1);

  if (part == PC_FILTER_CPU)
    return set_cpus (self, printable, error);
  if (printable[0] == '\0')
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _("The list is empty."));
      return FALSE;
    }
  if (part != PC_FILTER_COMM)
    return set_ids (self, part, printable, error);
  set_names (self, printable);
  return TRUE;
}

PcFilter *
pc_filter_with (PcFilter *self, PcFilterPart part, const char *list, GError **error)
{
  g_autoptr (PcFilter) result = pc_filter_new ();

  for (PcFilterPart other = 0; other < PC_FILTER_N_PARTS; other++)
    if (other != part)
      {
        result->lists[other] = g_strdup (self->lists[other]);
        if (self->items[other] != NULL)
          result->items[other] = g_hash_table_ref (self->items[other]);
      }
  if (part != PC_FILTER_CPU)
    result->cpus = pc_cpu_set_ref (self->cpus);

  if (list != NULL && !set_part (result, part, list, error))
    return NULL;
  return g_steal_pointer (&result);
}

const char *
pc_filter_get (PcFilter *self, PcFilterPart part)
{
  return self->lists[part];
}

const PcCpuSet *
pc_filter_get_cpus (PcFilter *self)
{
  return self->cpus;
}

static gboolean
concerns_tasks (PcFilter *self)
{
  return self->items[PC_FILTER_PID] != NULL || self->items[PC_FILTER_TID] != NULL
         || self->items[PC_FILTER_COMM] != NULL;
}

gboolean
pc_filter_is_empty (PcFilter *self)
{
  return self->cpus == NULL && !concerns_tasks (self);
}

static gpointer
get_key (const PcTask *task, PcFilterPart part)
{
  if (part == PC_FILTER_COMM)
    return task->name;
  return GINT_TO_POINTER (part == PC_FILTER_PID ? task->pid : task->tid);
}

static char *
get_name (const PcTask *task, PcFilterPart part)
{
  return part == PC_FILTER_PID ? task->process_name : task->name;
}

static gboolean
passes_part (PcFilter *self, PcFilterPart part, const PcTask *task)
{
  return self->items[part] == NULL
         || g_hash_table_contains (self->items[part], get_key (task, part));
}

guint8 *
pc_filter_match_tasks (PcFilter *self, GArray *tasks)
{
  guint8 *passes = concerns_tasks (self) ? g_new (guint8, tasks->len) : NULL;

  for (guint i = 0; passes != NULL && i < tasks->len; i++)
    {
      const PcTask *task = &g_array_index (tasks, PcTask, i);

      passes[i] = passes_part (self, PC_FILTER_PID, task) && passes_part (self, PC_FILTER_TID, task)
                  && passes_part (self, PC_FILTER_COMM, task);
    }
  return passes;
}

/* The last name of each id in the list. Earlier ones are mostly the parent's, from before exec. */
static GHashTable *
name_ids (PcFilter *self, PcFilterPart part, GArray *tasks)
{
  GHashTable *names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < tasks->len; i++)
    {
      const PcTask *task = &g_array_index (tasks, PcTask, i);

      if (passes_part (self, part, task))
        g_hash_table_insert (names, get_key (task, part), get_name (task, part));
    }
  return names;
}

/* Clears the byte of each task that stands for none of the part's ids. */
static void
match_other_ids (PcFilter *self, PcFilterPart part, GArray *own_tasks, GArray *tasks,
                 guint8 *passes)
{
  g_autoptr (GHashTable) own_names = name_ids (self, part, own_tasks);
  g_autoptr (GHashTable) names = name_ids (self, part, tasks);
  g_autoptr (GHashTable) wanted_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer id;
  gpointer name;

  g_hash_table_iter_init (&iter, own_names);
  while (g_hash_table_iter_next (&iter, &id, &name))
    if (g_strcmp0 (name, g_hash_table_lookup (names, id)) == 0)
      g_hash_table_add (ids, id);
    else
      g_hash_table_add (wanted_names, name);

  for (guint i = 0; i < tasks->len; i++)
    if (g_hash_table_contains (wanted_names, get_name (&g_array_index (tasks, PcTask, i), part)))
      g_hash_table_add (ids, get_key (&g_array_index (tasks, PcTask, i), part));
  for (guint i = 0; i < tasks->len; i++)
    passes[i] &= g_hash_table_contains (ids, get_key (&g_array_index (tasks, PcTask, i), part));
}

guint8 *
pc_filter_match_other_tasks (PcFilter *self, GArray *own_tasks, GArray *tasks)
{
  guint8 *passes;

  if (!concerns_tasks (self))
    return NULL;

  passes = g_new0 (guint8, tasks->len);
  for (guint i = 0; i < tasks->len; i++)
    passes[i] = passes_part (self, PC_FILTER_COMM, &g_array_index (tasks, PcTask, i));
  for (PcFilterPart part = PC_FILTER_PID; part <= PC_FILTER_TID; part++)
    if (self->items[part] != NULL)
      match_other_ids (self, part, own_tasks, tasks, passes);
  return passes;
}
