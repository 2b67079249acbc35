#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "export/pc-export.h"
#include "export/pc-output.h"
#include "export/pc-test-export.h"

typedef struct
{
  char *folder;
  char *older; /* the folder's only file, which holds "old" */
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer name)
{
  fixture->folder = pc_folder_new (name);
  fixture->older = g_build_filename (fixture->folder, "out.csv", NULL);
  g_assert_true (g_file_set_contents (fixture->older, "old", -1, NULL));
}

static void
tear_down (Fixture *fixture, gconstpointer name)
{
  g_free (fixture->folder);
  g_free (fixture->older);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = pc_file_read (path);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_untouched (Fixture *fixture)
{
  assert_holds (fixture->older, "old");
  g_assert_cmpuint (pc_folder_count (fixture->folder), ==, 1);
}

static PcOutput *
open_and_write (const char *path, const char *text, GError **error)
{
  g_autoptr (PcOutput) output = pc_output_open (path, NULL, error);

  if (output == NULL
      || !g_output_stream_write_all (pc_output_get_stream (output), text, strlen (text), NULL, NULL,
                                     error))
    return NULL;
  return g_steal_pointer (&output);
}

static gboolean
write_whole (const char *path, const char *text, GError **error)
{
  g_autoptr (PcOutput) output = open_and_write (path, text, error);

  return output != NULL && pc_output_commit (output, error);
}

static void
test_replace (Fixture *fixture, gconstpointer name)
{
  g_autoptr (PcOutput) output = NULL;
  struct stat status;

  g_assert_no_errno (g_chmod (fixture->older, 0640));
  output = open_and_write (fixture->older, "new", NULL);
  g_assert_true (g_output_stream_flush (pc_output_get_stream (output), NULL, NULL));
  assert_holds (fixture->older, "old");

  g_assert_true (pc_output_commit (output, NULL));
  assert_holds (fixture->older, "new");
  g_assert_cmpuint (pc_folder_count (fixture->folder), ==, 1);
  g_assert_no_errno (stat (fixture->older, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
}

static void
test_abandon (Fixture *fixture, gconstpointer name)
{
  g_autofree char *fresh = g_build_filename (fixture->folder, "fresh", NULL);

  pc_output_free (open_and_write (fixture->older, "new", NULL));
  pc_output_free (open_and_write (fresh, "new", NULL));
  assert_untouched (fixture);
}

static void
test_links (Fixture *fixture, gconstpointer name)
{
  g_autofree char *link = g_build_filename (fixture->folder, "link", NULL);
  g_autofree char *loop = g_build_filename (fixture->folder, "loop", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (symlink ("out.csv", link));
  g_assert_true (write_whole (link, "new", NULL));
  assert_holds (fixture->older, "new");

  g_assert_no_errno (g_unlink (fixture->older));
  g_assert_true (write_whole (link, "dangling", NULL));
  assert_holds (fixture->older, "dangling");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));

  g_assert_no_errno (symlink ("loop", loop));
  g_assert_false (write_whole (loop, "new", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_LINKS);
}

/* As with -o /dev/stdout >> log. */
static void
test_descriptor (Fixture *fixture, gconstpointer name)
{
  int fd = open (fixture->older, O_WRONLY | O_APPEND);
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", fd);

  g_assert_true (write_whole (path, "new", NULL));
  g_assert_no_errno (close (fd));
  assert_holds (fixture->older, "oldnew");
}

static gpointer
cancel_when_readable (gpointer data)
{
  GPollFD fd = { GPOINTER_TO_INT (g_object_get_data (data, "fd")), G_IO_IN };

  g_poll (&fd, 1, -1);
  g_cancellable_cancel (data);
  return NULL;
}

static void
test_fifo (Fixture *fixture, gconstpointer name)
{
  g_autofree char *fifo = g_build_filename (fixture->folder, "fifo", NULL);
  g_autofree char *much = g_strnfill (4 << 20, 'x');
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PcOutput) output = NULL;
  g_autoptr (GError) error = NULL;
  char buffer[8] = "";
  GThread *thread;
  int reader;

  g_assert_no_errno (mkfifo (fifo, 0600));
  reader = open (fifo, O_RDONLY | O_NONBLOCK);
  g_assert_true (write_whole (fifo, "new", NULL));
  g_assert_cmpint (read (reader, buffer, sizeof buffer), ==, 3);
  g_assert_cmpstr (buffer, ==, "new");

  /* A reader that has stopped does not keep Cancel from working. */
  output = pc_output_open (fifo, NULL, NULL);
  g_object_set_data (G_OBJECT (cancellable), "fd", GINT_TO_POINTER (reader));
  thread = g_thread_new ("cancel", cancel_when_readable, cancellable);
  g_output_stream_write_all (pc_output_get_stream (output), much, strlen (much), NULL, cancellable,
                             &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  close (reader);
}

static void
test_full_disk (Fixture *fixture, gconstpointer name)
{
  g_autofree char *much = g_strnfill (5000, 'x');
  g_autoptr (GError) error = NULL;
  struct rlimit usual;
  gboolean written;

  g_assert_false (write_whole ("/dev/full", "new", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_assert_nonnull (strstr (error->message, "/dev/full"));
  g_clear_error (&error);

  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }));
  written = write_whole (fixture->older, much, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_false (written);
  g_assert_nonnull (strstr (error->message, g_strerror (EFBIG)));
  assert_untouched (fixture);
}

static void
test_bad_places (Fixture *fixture, gconstpointer name)
{
  g_autofree char *missing = g_build_filename (fixture->folder, "no", "out.csv", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (pc_output_open (fixture->folder, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY);
  g_clear_error (&error);
  g_assert_null (pc_output_open (missing, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  assert_untouched (fixture);
}

static void
test_recording (Fixture *fixture, gconstpointer name)
{
  g_autofree char *data = g_build_filename (fixture->folder, "data", NULL);
  g_autofree char *part = g_build_filename (fixture->folder, "data.0", NULL);
  g_autofree char *alias = pc_test_path ("alias");
  const char *refused[] = { data, part, alias };
  g_autoptr (PcSource) source = NULL;
  g_autoptr (PcOutput) beside = NULL;

  g_assert_true (g_file_set_contents (data, "PERFILE2", -1, NULL));
  g_assert_true (g_file_set_contents (part, "records", -1, NULL));
  g_assert_no_errno (link (data, alias));
  source = pc_source_open (fixture->folder, NULL, NULL);
  g_assert_nonnull (source);

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (pc_output_open (refused[i], source, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
    }
  beside = pc_output_open (fixture->older, source, NULL);
  g_assert_nonnull (beside);
}

static void
test_sibling (Fixture *fixture, gconstpointer name)
{
  g_autofree char *data = g_build_filename (fixture->folder, "data", NULL);
  g_autofree char *part = g_build_filename (fixture->folder, "data.0", NULL);
  /* A header of 104 bytes with feature 24, which marks a directory. */
  const char head[104] = { 'P', 'E', 'R', 'F', 'I', 'L', 'E', '2', 104, [72 + 3] = 1 };
  g_autoptr (PcSource) source = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (data, head, sizeof head, NULL));
  g_assert_true (g_file_set_contents (part, "records", -1, NULL));
  source = pc_source_open (data, NULL, NULL);

  g_assert_null (pc_output_open (part, source, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
}

static void
test_signal (Fixture *fixture, gconstpointer name)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      if (open_and_write (fixture->older, "new", NULL) != NULL
          && pc_folder_count (fixture->folder) == 2)
        raise (SIGINT);
      _exit (1);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status));
  g_assert_cmpint (WTERMSIG (status), ==, SIGINT);
  assert_untouched (fixture);
}

static void
test_cells (void)
{
  static const struct
  {
    const char *text;
    char separator;
    const char *cell;
  } cases[] = {
    { "", ',', "" },
    { "event/cycles:u", ',', "event/cycles:u" },
    { "a,\"b\"", ',', "\"a,\"\"b\"\"\"" },
    { "a;=1", ',', "\"a;=1\"" },
    { "a\nb", ',', "\"a\nb\"" },
    { "=cmd()", ',', "'=cmd()" },
    { " =1,2", ',', "\"' =1,2\"" },
    { "@SUM(A1)", '\t', "'@SUM(A1)" },
    { "-2+3", '\t', "'-2+3" },
    { "+cmd", '\t', "'+cmd" },
    { "-1.5", ',', "-1.5" },
    { "+3,5 %", '\t', "+3,5 %" },
    { "a\tb", '\t', "\"a\tb\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      pc_export_append_cell (line, cases[i].text, cases[i].separator);
      g_assert_cmpstr (line->str, ==, cases[i].cell);
    }
}

#define ADD(name, test) g_test_add ("/output/" name, Fixture, name, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* A shell ignores it for what it runs in the background. */
  signal (SIGINT, SIG_DFL);

  ADD ("signal", test_signal);
  ADD ("replace", test_replace);
  ADD ("abandon", test_abandon);
  ADD ("links", test_links);
  ADD ("descriptor", test_descriptor);
  ADD ("fifo", test_fifo);
  ADD ("full-disk", test_full_disk);
  ADD ("bad-places", test_bad_places);
  ADD ("recording", test_recording);
  ADD ("sibling", test_sibling);
  g_test_add_func ("/output/cells", test_cells);
  return g_test_run ();
}
