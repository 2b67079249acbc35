#include "config.h"

#include "format/pc-source.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "format/pc-preamble.h"
#include "format/pc-text.h"

/* Enough for GIO to tell what a foreign file is. */
#define HEAD_SIZE 4096

typedef struct
{
  int fd;
  guint64 size;
} Part;

struct _PcSource
{
  char *path;
  char *name;
  GArray *parts;
};

static gboolean
fail_to_open (const char *path, int number, GError **error)
{
  g_autofree char *name = pc_text_from_bytes (path, -1);
  struct stat status;

  if (number == ENOENT || number == ENOTDIR)
    g_set_error (error, PC_ERROR, PC_ERROR_MISSING, _("“%s” does not exist."), name);
  else if (number != EACCES && number != EPERM)
    g_set_error (error, PC_ERROR, PC_ERROR_IO,
                 _("“%s” cannot be read: %s."), name, g_strerror (number));
  else if (stat (path, &status) == 0 && status.st_uid == 0)
    g_set_error (error, PC_ERROR, PC_ERROR_NOT_PERMITTED,
                 _("You may not read “%s”. It belongs to root, as when perf ran under sudo."),
                    name);
  else
    g_set_error (error, PC_ERROR, PC_ERROR_NOT_PERMITTED, _("You may not read “%s”."), name);
  return FALSE;
}

static gboolean
check_head (PcSource *self, const guint8 *head, gsize size, PcPreamble *preamble, GError **error)
{
  g_autofree char *type = NULL;
  g_autofree char *description = NULL;

  if (size == 0)
    {
      g_set_error (error, PC_ERROR, PC_ERROR_EMPTY,
                   _("“%s” is empty, as when perf fails before it starts recording."), self->name);
      return FALSE;
    }
  if (pc_preamble_parse (preamble, head, size) != PC_PREAMBLE_FOREIGN)
    return TRUE;

  type = g_content_type_guess (NULL, head, size, NULL);
  description = g_content_type_get_description (type);
  if (g_content_type_is_unknown (type))
    g_set_error (error, PC_ERROR, PC_ERROR_NOT_PERF_DATA,
                 _("“%s” is not a perf.data file."), self->name);
  else
    g_set_error (error, PC_ERROR, PC_ERROR_NOT_PERF_DATA,
                 _("“%s” is not a perf.data file; its type seems to be “%s”."), self->name,
                    description);
  return FALSE;
}

/* Takes over `fd`. */
static void
add_part (PcSource *self, int fd)
{
  struct stat status = { 0 };
  Part part = { fd, fstat (fd, &status) == 0 ? status.st_size : 0 };

  g_array_append_val (self->parts, part);
}

static gboolean
copy_stream (PcSource *self, int fd, GCancellable *cancellable, GError **error)
{
  g_autoptr (GInputStream) input = g_unix_input_stream_new (fd, FALSE);
  g_autoptr (GOutputStream) output = NULL;
  g_autofree char *copy_path = NULL;
  guint8 head[HEAD_SIZE];
  PcPreamble preamble;
  gsize size;
  int copy;

  /* Checking the head first keeps an endless foreign stream from filling the disk. */
  if (!g_input_stream_read_all (input, head, sizeof head, &size, cancellable, error)
      || !check_head (self, head, size, &preamble, error))
    return FALSE;

  copy = g_file_open_tmp ("perfchart-XXXXXX", &copy_path, error);
  if (copy < 0)
    return FALSE;
  g_unlink (copy_path);
  output = g_unix_output_stream_new (copy, FALSE);
  if (!g_output_stream_write_all (output, head, size, NULL, cancellable, error)
      || g_output_stream_splice (output, input, G_OUTPUT_STREAM_SPLICE_NONE, cancellable, error)
             < 0)
    {
      close (copy);
      return FALSE;
    }
  add_part (self, copy);
  return TRUE;
}

static gboolean
open_stream (PcSource *self, int fd, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (copy_stream (self, fd, cancellable, &cause))
    return TRUE;
  if (cause->domain == PC_ERROR || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, PC_ERROR, PC_ERROR_IO,
                 _("“%s” cannot be copied to a temporary file: %s."), self->name, cause->message);
  return FALSE;
}

static gint
compare_part_names (gconstpointer a, gconstpointer b)
{
  const char *name_a = *(const char *const *) a;
  const char *name_b = *(const char *const *) b;
  int longer = (int) strlen (name_a) - (int) strlen (name_b);

  return longer != 0 ? longer : strcmp (name_a, name_b);
}

static gboolean
open_siblings (PcSource *self, const char *header_path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (header_path);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  if (listing == NULL)
    return fail_to_open (folder, errno, error);
  while ((name = g_dir_read_name (listing)) != NULL)
    if (g_str_has_prefix (name, "data.")
        && g_ascii_string_to_unsigned (name + strlen ("data."), 10, 0, G_MAXUINT, NULL, NULL))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_part_names);

  for (guint i = 0; i < paths->len; i++)
    {
      int fd = open (paths->pdata[i], O_RDONLY | O_CLOEXEC | O_NONBLOCK);

      if (fd < 0)
        return fail_to_open (paths->pdata[i], errno, error);
      add_part (self, fd);
    }
  return TRUE;
}

static gboolean
open_file (PcSource *self, const char *path, GCancellable *cancellable, GError **error)
{
  /* Without O_NONBLOCK, opening a FIFO that has no writer could not be cancelled. */
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  guint8 head[HEAD_SIZE];
  PcPreamble preamble;
  struct stat status;
  gssize size;

  if (fd < 0)
    return fail_to_open (path, errno, error);
  if (fstat (fd, &status) == 0 && !S_ISREG (status.st_mode))
    {
      gboolean copied = open_stream (self, fd, cancellable, error);

      close (fd);
      return copied;
    }

  add_part (self, fd);
  size = pread (fd, head, sizeof head, 0);
  if (size < 0)
    return fail_to_open (path, errno, error);
  if (!check_head (self, head, size, &preamble, error))
    return FALSE;
  return !preamble.has_feature[PC_FEATURE_DIRECTORY] || open_siblings (self, path, error);
}

static gboolean
open_folder (PcSource *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = g_build_filename (self->path, "data", NULL);
  struct stat status;
  gboolean exists = stat (path, &status) == 0;

  if (!exists && errno == EACCES)
    return fail_to_open (self->path, EACCES, error);
  if (exists && S_ISREG (status.st_mode))
    return open_file (self, path, cancellable, error);
  g_set_error (
      error, PC_ERROR, PC_ERROR_NO_RECORDING,
      _("“%s” is a folder, but not one written by perf record --threads: it has no file named “data”."),
         self->name);
  return FALSE;
}

PcSource *
pc_source_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (PcSource) self = g_atomic_rc_box_new0 (PcSource);
  gboolean is_stdin = g_str_equal (path, "-");
  gboolean opened;

  self->path = g_strdup (path);
  self->name = is_stdin ? g_strdup (_("standard input")) : pc_text_from_bytes (path, -1);
  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));

  if (is_stdin)
    opened = open_stream (self, STDIN_FILENO, cancellable, error);
  else if (g_file_test (path, G_FILE_TEST_IS_DIR))
    opened = open_folder (self, cancellable, error);
  else
    opened = open_file (self, path, cancellable, error);
  return opened ? g_steal_pointer (&self) : NULL;
}

PcSource *
pc_source_ref (PcSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
source_clear (gpointer data)
{
  PcSource *self = data;

  for (guint i = 0; i < self->parts->len; i++)
    close (g_array_index (self->parts, Part, i).fd);
  g_array_unref (self->parts);
  g_free (self->path);
  g_free (self->name);
}

void
pc_source_unref (PcSource *self)
{
  g_atomic_rc_box_release_full (self, source_clear);
}

const char *
pc_source_get_path (const PcSource *self)
{
  return self->path;
}

const char *
pc_source_get_name (const PcSource *self)
{
  return self->name;
}

guint
pc_source_get_n_parts (const PcSource *self)
{
  return self->parts->len;
}

guint64
pc_source_get_part_size (const PcSource *self, guint part)
{
  return g_array_index (self->parts, Part, part).size;
}

guint64
pc_source_get_size (const PcSource *self)
{
  guint64 size = 0;

  for (guint i = 0; i < self->parts->len; i++)
    size += pc_source_get_part_size (self, i);
  return size;
}

gboolean
pc_source_read (const PcSource *self, PcExtent extent, void *buffer, GError **error)
{
  int fd = g_array_index (self->parts, Part, extent.part).fd;

  for (guint64 done = 0; done < extent.size;)
    {
      gssize size = pread (fd, (guint8 *) buffer + done, extent.size - done, extent.offset + done);

      if (size > 0)
        done += size;
      else if (size == 0)
        {
          g_set_error (error, PC_ERROR, PC_ERROR_IO,
                       _("“%s” has become shorter since it was opened."), self->name);
          return FALSE;
        }
      else if (errno != EINTR)
        return fail_to_open (self->path, errno, error);
    }
  return TRUE;
}

char *
pc_source_suggest_remedy (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *quoted = g_shell_quote (absolute);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  struct stat status;

  /* Behind a closed folder, owning the file would not help. */
  if (stat (path, &status) != 0)
    return g_strdup_printf (
        "sudo cp -r %s recording.data && sudo chown -R \"$USER\" recording.data", quoted);
  if (status.st_uid == getuid ())
    return g_strdup_printf (is_folder ? "chmod -R u+rX %s" : "chmod u+r %s", quoted);
  return g_strdup_printf ("sudo chown %s\"$USER\" %s", is_folder ? "-R " : "", quoted);
}
