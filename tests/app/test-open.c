/* The ways in which a file arrives, and the pages for those that cannot be read. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/pc-command-box.h"
#include "app/pc-settings.h"
#include "pc-window-fixture.h"

#define NOBODY 65534

static guint
count_windows (void)
{
  return g_list_length (gtk_application_get_windows (fixture_get_application ()));
}

static void
test_windows (void)
{
  g_autofree char *first_path = fixture_write ("<b>first&.data", 101);
  g_autofree char *second_path = fixture_write ("second.data", 7);
  PcWindow *empty = fixture_open_empty ();
  PcWindow *second;

  g_assert_true (fixture_open (first_path) == empty);
  g_assert_cmpuint (fixture_get_cycles (empty), ==, 101 * FIXTURE_ROUND_CYCLES);
  fixture_wait_for_text (empty, "<b>first&.data");
  fixture_wait_for_text (empty, "<i>host · 2 CPUs · 100 ms");

  second = fixture_open (second_path);
  g_assert_cmpuint (count_windows (), ==, 2);
  g_assert_cmpuint (fixture_get_cycles (second), ==, 7 * FIXTURE_ROUND_CYCLES);
  g_assert_cmpuint (fixture_get_cycles (empty), ==, 101 * FIXTURE_ROUND_CYCLES);
  fixture_reset ();
}

static void
test_dialog (void)
{
  g_autofree char *path = fixture_write ("chosen.data", 10);
  PcWindow *window = fixture_open_empty ();

  pc_ui_key ("ctrl+o");
  fixture_choose_file (path);
  g_assert_cmpuint (fixture_get_cycles (window), ==, 10 * FIXTURE_ROUND_CYCLES);
  fixture_reset ();
}

static void
test_drop (void)
{
  g_autofree char *path = fixture_write ("dropped.data", 10);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *uri_list = g_strconcat (uri, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (uri_list, strlen (uri_list));
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  PcWindow *window = fixture_open_empty ();
  GtkEventController *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  GtkWidget *origin = gtk_label_new ("File manager");
  GtkWindow *manager = g_object_new (GTK_TYPE_WINDOW, "child", origin, "decorated", FALSE, NULL);

  g_signal_connect_swapped (source, "drag-end", G_CALLBACK (g_nullify_pointer), &source);
  gtk_widget_add_controller (origin, source);
  pc_ui_show (manager);
  pc_ui_move (origin, 0.5, 0.5);
  pc_ui_xdotool ("mousedown", "1", "sleep", "0.2", NULL); /* GTK starts no drag sooner */
  for (guint step = 0; step < 8; step++)
    pc_ui_xdotool ("mousemove_relative", "40", "40", NULL);
  pc_ui_xdotool ("mouseup", "1", NULL);
  g_assert_cmpuint (fixture_get_cycles (window), ==, 10 * FIXTURE_ROUND_CYCLES);
  /* Until it has ended, the drag holds the pointer. */
  pc_ui_wait_for (g_atomic_pointer_get (&source) == NULL);
  gtk_window_destroy (manager);
  fixture_reset ();
}

static void
test_recent (void)
{
  g_autofree char *path = fixture_write ("<u>again&.data", 10);
  PcWindow *window = fixture_open (path);
  g_auto (GStrv) recent = NULL;

  pc_ui_key ("ctrl+n");
  pc_ui_wait_for (count_windows () == 2 && pc_ui_front_window () != GTK_WINDOW (window));
  window = PC_WINDOW (pc_ui_front_window ());
  pc_ui_click (fixture_wait_for_text (window, "<u>again&.data"));
  g_assert_cmpuint (fixture_get_cycles (window), ==, 10 * FIXTURE_ROUND_CYCLES);
  recent = g_settings_get_strv (pc_settings_get (), "recent-files");
  g_assert_cmpuint (g_strv_length (recent), ==, 1);

  window = fixture_open_empty ();
  pc_ui_click (fixture_wait_for_text (window, "Remove from Recent Files"));
  pc_ui_wait_for (pc_ui_find_text (GTK_WIDGET (window), "<u>again&.data") == NULL);
  g_assert_true (pc_window_is_empty (window));
  fixture_reset ();
}

static void
test_examples (void)
{
  static const char *const examples[][2] = {
    { "Counters and IPC", "metric/ipc" },
    { "Frequency and C-States", "pt/cstate" },
    { "IBM Z Counter Sets", "s390/cpu_cycles" },
    { "IBM Z Crypto Counters", "pai/km_aes_128" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      PcWindow *window = fixture_open_empty ();
      PcSession *session;
      GtkWidget *title;

      pc_ui_click (fixture_wait_for_text (window, examples[i][0]));
      session = pc_document_get_session (fixture_wait_for_document (window));
      g_assert_nonnull (pc_session_find_track (session, examples[i][1]));
      title = pc_ui_find_type (GTK_WIDGET (window), ADW_TYPE_WINDOW_TITLE);
      g_assert_true (g_str_has_prefix (adw_window_title_get_subtitle (ADW_WINDOW_TITLE (title)),
                                       "Simulated example"));
      fixture_reset ();
    }
}

static char *
write_text (const char *name, const char *text)
{
  char *path = pc_test_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static char *
write_too_many_events (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);

  for (guint i = 0; i <= PC_MAX_EVENTS; i++)
    pc_builder_add_event (builder, "e", &(PcAttr){ .sample_type = PC_BUILD_USUAL_FIELDS });
  return pc_test_write (builder, "limit.data");
}

static void
test_errors (void)
{
  struct
  {
    char *path;
    const char *title;
  } cases[] = {
    { pc_test_path ("<b>missing&"), "File Not Found" },
    { pc_test_path ("folder"), "No Recording in This Folder" },
    { pc_test_path ("loop"), "Cannot Read the File" },
    { write_text ("empty.data", ""), "Empty File" },
    { write_text ("notes.data", "These are only notes.\n"), "Not a perf Recording" },
    { write_text ("damaged.data", "PERFILE2 and then nothing of use"), "Damaged Recording" },
    { write_too_many_events (), "Recording Exceeds a Limit" },
    { g_strdup ("unknown-scheme:perf.data"), "Cannot Read the File" },
  };

  g_assert_no_errno (g_mkdir (cases[1].path, 0700));
  g_assert_no_errno (symlink ("loop", cases[2].path));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = cases[i].path;
      PcWindow *window = fixture_start_opening (path);

      fixture_wait_for_text (window, cases[i].title);
      g_assert_null (pc_ui_find_type (GTK_WIDGET (window), PC_TYPE_COMMAND_BOX));
      g_assert_cmpuint (count_windows (), ==, 1);
    }
  pc_ui_click (fixture_wait_for_text (pc_ui_front_window (), "Start Page"));
  fixture_wait_for_text (pc_ui_front_window (), "Simulated Examples");
  fixture_reset ();
}

static void
test_not_permitted (void)
{
  g_autofree char *path = fixture_write ("private.data", 10);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *remedy = NULL;
  PcWindow *window = fixture_open_empty ();
  uid_t user = geteuid ();

  /* Root may read anything, so it steps down for the load. */
  g_assert_no_errno (g_chmod (path, 0));
  g_assert_no_errno (seteuid (user == 0 ? NOBODY : user));
  pc_window_open (window, file);
  pc_ui_wait_for (pc_window_is_empty (window));
  g_assert_no_errno (seteuid (user));

  fixture_wait_for_text (window, "Not Permitted to Read");
  pc_ui_screenshot (GTK_WINDOW (window), "not-permitted");
  pc_ui_click (fixture_wait_for_text (window, "Copy Command"));
  remedy = fixture_read_clipboard ();
  g_assert_nonnull (strstr (remedy, path));

  g_assert_no_errno (g_chmod (path, 0600));
  pc_ui_click (fixture_wait_for_text (window, "Try Again"));
  g_assert_cmpuint (fixture_get_cycles (window), ==, 10 * FIXTURE_ROUND_CYCLES);
  fixture_reset ();
}

/* A pipe that nobody writes to makes a load last for as long as the test needs. */
static void
test_stop_loading (void)
{
  g_autofree char *path = pc_test_path ("pipe");
  g_autofree char *small_path = fixture_write ("small.data", 10);
  g_autoptr (GFile) small = g_file_new_for_path (small_path);
  PcWindow *window;
  int writer;

  g_assert_no_errno (mkfifo (path, 0600));
  writer = open (path, O_RDWR | O_CLOEXEC);
  window = fixture_start_opening (path);
  fixture_wait_for_text (window, "Reading the Recording");
  g_assert_false (pc_window_is_empty (window));
  pc_ui_screenshot (GTK_WINDOW (window), "loading");
  pc_ui_click (fixture_wait_for_text (window, "Cancel"));
  fixture_wait_for_text (window, "Simulated Examples");

  g_assert_true (fixture_start_opening (path) == window);
  fixture_wait_for_text (window, "Reading the Recording");
  fixture_reset ();

  /* This load may be complete, but not yet delivered, when its window goes. */
  pc_window_open (fixture_open_empty (), small);
  fixture_reset ();
  g_assert_cmpuint (fixture_get_cycles (fixture_open (small_path)), ==, 10 * FIXTURE_ROUND_CYCLES);
  fixture_reset ();
  close (writer);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/open/windows", test_windows);
  g_test_add_func ("/open/dialog", test_dialog);
  g_test_add_func ("/open/drop", test_drop);
  g_test_add_func ("/open/recent", test_recent);
  g_test_add_func ("/open/errors", test_errors);
  g_test_add_func ("/open/not-permitted", test_not_permitted);
  g_test_add_func ("/open/stop-loading", test_stop_loading);
  g_test_add_func ("/open/examples", test_examples);
  return g_test_run ();
}
