#include "config.h"

#include "model/pc-formula-store.h"

#include <glib/gi18n.h>

#include "format/pc-text.h"
#include "model/pc-metrics.h"

#define FORMAT_VERSION 1
#define MAX_FILE_SIZE (1024 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define HEADER_GROUP "Perfchart"
#define FORMULA_GROUP "Formulas"

struct _PcFormulaStore
{
  GObject parent_instance;

  GFile *file;
  GKeyFile *keys;
  gboolean loaded;
  char *problem;
  GQueue waiting; /* GTask of each Change; the head is being written */
};

typedef struct
{
  char *old_name;
  char *name;
  char *text;
} Change;

G_DEFINE_FINAL_TYPE (PcFormulaStore, pc_formula_store, G_TYPE_OBJECT)

static guint changed_signal;

static void write_next (PcFormulaStore *self);

static void
pc_formula_store_finalize (GObject *object)
{
  PcFormulaStore *self = PC_FORMULA_STORE (object);

  g_object_unref (self->file);
  g_key_file_unref (self->keys);
  g_free (self->problem);
  G_OBJECT_CLASS (pc_formula_store_parent_class)->finalize (object);
}

static void
pc_formula_store_class_init (PcFormulaStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_formula_store_finalize;
  changed_signal = g_signal_new ("changed", PC_TYPE_FORMULA_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
pc_formula_store_init (PcFormulaStore *self)
{
  self->keys = g_key_file_new ();
}

static GStrv
list_names (GKeyFile *keys)
{
  GStrv names = g_key_file_get_keys (keys, FORMULA_GROUP, NULL, NULL);

  return names != NULL ? names : g_new0 (char *, 1);
}

static gboolean
check_version (GKeyFile *keys, GError **error)
{
  g_autoptr (GError) failure = NULL;
  int version = g_key_file_get_integer (keys, HEADER_GROUP, "version", &failure);

  if (failure != NULL || version < 1)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _("It does not start with the lines “[Perfchart]” and “version=1”."));
  else if (version > FORMAT_VERSION)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _("It is from a newer version of Perfchart."));
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_formulas (GKeyFile *keys, GError **error)
{
  g_auto (GStrv) names = list_names (keys);

  if (g_strv_length (names) > PC_FORMULA_STORE_MAX_FORMULAS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _("There are more formulas than the limit of %d."),
                      PC_FORMULA_STORE_MAX_FORMULAS);
      return FALSE;
    }

  for (guint i = 0; names[i] != NULL; i++)
    {
      if (g_strv_contains ((const char *const *) names + i + 1, names[i]))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _("Two formulas are named “%s”."), names[i]);
          return FALSE;
        }
      if (!pc_metric_check_name (names[i], error))
        return FALSE;
    }
  return TRUE;
}

/* Formulas under a mistyped heading would be missing without a word. */
static gboolean
check_groups (GKeyFile *keys, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (guint i = 0; groups[i] != NULL; i++)
    if (!g_str_equal (groups[i], HEADER_GROUP) && !g_str_equal (groups[i], FORMULA_GROUP))
      {
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                     _("Formulas belong under “[Formulas]”, and not under “[%s]”."), groups[i]);
        return FALSE;
      }
  return TRUE;
}

/* A missing file reads as an empty one. The result ends with a NUL. */
static char *
read_text (GFile *file, gsize *size, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, &failure);
  g_autofree char *text = g_malloc0 (MAX_FILE_SIZE + 1);

  *size = 0;
  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), text, MAX_FILE_SIZE + 1, size, NULL,
                             &failure);
  if (failure != NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (*size > MAX_FILE_SIZE)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                         _("It is larger than the limit of 1 MiB."));
  else if (!g_utf8_validate_len (text, *size, NULL))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("It is not UTF-8 text."));
  else
    return g_steal_pointer (&text);
  return NULL;
}

static gboolean
load_keys (GKeyFile *keys, GFile *file, GError **error)
{
  gsize size;
  g_autofree char *text = read_text (file, &size, error);
  gsize start;

  if (text == NULL)
    return FALSE;
  if (size == 0)
    {
      g_key_file_set_integer (keys, HEADER_GROUP, "version", FORMAT_VERSION);
      return TRUE;
    }

  start = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  return g_key_file_load_from_data (keys, text + start, size - start,
                                    G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error)
         && check_version (keys, error) && check_groups (keys, error)
         && check_formulas (keys, error);
}

static GKeyFile *
read_keys (GFile *file, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GError) failure = NULL;
  g_autofree char *cause = NULL;
  g_autofree char *path = NULL;

  if (load_keys (keys, file, &failure))
    return g_steal_pointer (&keys);

  g_assert (failure != NULL);
  path = g_file_get_parse_name (file);
  cause = pc_text_from_bytes (failure->message, MIN (strlen (failure->message), 300));
  g_set_error (error, failure->domain, failure->code,
               _("Your formulas in %s could not be read, and the file is left as it is. %s"), path,
                  cause);
  return NULL;
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GKeyFile *keys = read_keys (PC_FORMULA_STORE (source)->file, &error);

  if (keys != NULL)
    g_task_return_pointer (task, keys, (GDestroyNotify) g_key_file_unref);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  PcFormulaStore *self = PC_FORMULA_STORE (source);
  g_autoptr (GError) error = NULL;
  GKeyFile *keys = g_task_propagate_pointer (G_TASK (result), &error);

  if (keys != NULL)
    {
      g_key_file_unref (self->keys);
      self->keys = keys;
    }
  else
    self->problem = g_strdup (error->message);

  self->loaded = TRUE;
  write_next (self);
  g_signal_emit (self, changed_signal, 0);
}

PcFormulaStore *
pc_formula_store_new (const char *path)
{
  PcFormulaStore *self = g_object_new (PC_TYPE_FORMULA_STORE, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_read, NULL);

  self->file = g_file_new_for_path (path);
  g_task_run_in_thread (task, read_in_thread);
  return self;
}

PcFormulaStore *
pc_formula_store_get_default (void)
{
  static PcFormulaStore *store;

  if (store == NULL)
    {
      g_autofree char *path =
          g_build_filename (g_get_user_config_dir (), "perfchart", "formulas.ini", NULL);

      store = pc_formula_store_new (path);
    }
  return store;
}

gboolean
pc_formula_store_is_loaded (PcFormulaStore *self)
{
  return self->loaded;
}

const char *
pc_formula_store_get_problem (PcFormulaStore *self)
{
  return self->problem;
}

GStrv
pc_formula_store_list (PcFormulaStore *self)
{
  return list_names (self->keys);
}

/* Raw values, so that a line reads the same as after --metric, backslashes and all. */
char *
pc_formula_store_lookup (PcFormulaStore *self, const char *name)
{
  char *text = g_key_file_get_value (self->keys, FORMULA_GROUP, name, NULL);

  return text != NULL ? g_strstrip (text) : NULL;
}

static void
change_free (gpointer data)
{
  Change *change = data;

  g_free (change->old_name);
  g_free (change->name);
  g_free (change->text);
  g_free (change);
}

static void
apply_change (GKeyFile *keys, const Change *change)
{
  if (change->old_name != NULL && g_strcmp0 (change->old_name, change->name) != 0)
    g_key_file_remove_key (keys, FORMULA_GROUP, change->old_name, NULL);
  if (change->name != NULL)
    g_key_file_set_value (keys, FORMULA_GROUP, change->name, change->text);
}

/* Reads the file again first, to keep what an editor or another Perfchart has put there since. */
static gboolean
write_change (GFile *file, const Change *change, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GKeyFile) keys = read_keys (file, error);
  g_autofree char *contents = NULL;
  gsize size;

  if (keys == NULL)
    return FALSE;
  apply_change (keys, change);
  if (!check_formulas (keys, error))
    return FALSE;

  /* If this fails, so does the writing, with the better message. */
  g_mkdir_with_parents (g_file_peek_path (folder), 0700);
  contents = g_key_file_to_data (keys, &size, NULL);
  return g_file_replace_contents (file, contents, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL,
                                  error);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer change, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_change (PC_FORMULA_STORE (source)->file, change, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  PcFormulaStore *self = PC_FORMULA_STORE (source);
  g_autoptr (GTask) request = g_queue_pop_head (&self->waiting);
  GError *error = NULL;

  apply_change (self->keys, g_task_get_task_data (request));
  write_next (self);
  g_signal_emit (self, changed_signal, 0);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_task_return_boolean (request, TRUE);
  else
    g_task_return_error (request, error);
}

static void
write_next (PcFormulaStore *self)
{
  GTask *request = g_queue_peek_head (&self->waiting);
  g_autoptr (GTask) task = NULL;

  if (request == NULL)
    return;
  task = g_task_new (self, NULL, on_written, NULL);
  g_task_set_task_data (task, g_task_get_task_data (request), NULL);
  g_task_run_in_thread (task, write_in_thread);
}

void
pc_formula_store_change_async (PcFormulaStore *self, const char *old_name, const char *name,
                               const char *text, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *request;
  Change *change;

  g_return_if_fail (name == NULL || (pc_metric_check_name (name, NULL) && text != NULL));

  change = g_new (Change, 1);
  *change = (Change){ g_strdup (old_name), g_strdup (name), g_strdup (text) };
  if (text != NULL)
    g_strdelimit (change->text, "\r\n", ' ');

  request = g_task_new (self, NULL, callback, user_data);
  g_task_set_task_data (request, change, change_free);
  g_queue_push_tail (&self->waiting, request);
  if (self->loaded && self->waiting.length == 1)
    write_next (self);
}

gboolean
pc_formula_store_change_finish (PcFormulaStore *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}
