#include "config.h"

#include "pc-window-fixture.h"

#include "app/pc-application.h"
#include "app/pc-settings.h"

void
fixture_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;
  GApplication *application;

  g_test_init (argc, argv, NULL);
  application = G_APPLICATION (pc_application_new ());
  g_application_register (application, NULL, &error);
  g_assert_no_error (error);
  g_application_set_default (application);
}

GtkApplication *
fixture_get_application (void)
{
  return GTK_APPLICATION (g_application_get_default ());
}

PcBuilder *
fixture_build (PcBuildFlags flags, guint n_rounds)
{
  PcBuilder *builder = pc_builder_new (flags, 2);
  PcAttr attr = { .type = PC_TYPE_HARDWARE, .sample_type = PC_BUILD_USUAL_FIELDS };
  PcOrigin origins[] = {
    { 0, FIXTURE_START_NS, 0, FIXTURE_MAKE_PID, FIXTURE_MAKE_PID },
    { 0, FIXTURE_START_NS, 1, FIXTURE_MARKUP_PID, FIXTURE_MARKUP_PID },
  };
  const guint64 periods[] = { FIXTURE_MAKE_CYCLES, FIXTURE_MARKUP_CYCLES };

  pc_builder_set_machine (builder, "<i>host", "x86_64", "Test & Co", NULL);
  pc_builder_set_command_line (builder, "perf record -e {cycles,instructions} make");
  pc_builder_add_event (builder, "cycles", &attr);
  attr.config = 1;
  pc_builder_add_event (builder, "instructions", &attr);
  pc_builder_comm (builder, origins[0], "make");
  pc_builder_comm (builder, origins[1], FIXTURE_MARKUP_NAME);

  for (guint round = 0; round < n_rounds; round++)
    for (guint i = 0; i < 4; i++)
      {
        PcOrigin origin = origins[i / 2];

        origin.event = i % 2;
        origin.time_ns += round * G_GINT64_CONSTANT (1000000);
        pc_builder_sample (builder, origin, &(PcSampleFields){ .period = periods[i / 2] });
      }
  return builder;
}

char *
fixture_write (const char *name, guint n_rounds)
{
  g_autoptr (PcBuilder) builder = fixture_build (0, n_rounds);

  return pc_test_write (builder, name);
}

static PcWindow *
show_front_window (void)
{
  GtkWindow *window;

  pc_ui_wait_for ((window = pc_ui_front_window ()) != NULL);
  pc_ui_show (window);
  g_assert_true (PC_IS_WINDOW (window));
  return PC_WINDOW (window);
}

PcWindow *
fixture_start_opening (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);

  g_application_open (g_application_get_default (), &file, 1, "");
  return show_front_window ();
}

PcWindow *
fixture_open (const char *path)
{
  PcWindow *window = fixture_start_opening (path);

  fixture_wait_for_document (window);
  return window;
}

PcWindow *
fixture_open_empty (void)
{
  g_application_activate (g_application_get_default ());
  return show_front_window ();
}

PcDocument *
fixture_wait_for_document (PcWindow *window)
{
  pc_ui_wait_for (pc_window_get_document (window) != NULL
                  && !pc_document_get_busy (pc_window_get_document (window)));
  pc_ui_settle ();
  return pc_window_get_document (window);
}

guint64
fixture_get_cycles (PcWindow *window)
{
  PcSession *session = pc_document_get_session (fixture_wait_for_document (window));

  return pc_test_summarize (session, "event/cycles").sum;
}

GtkWidget *
fixture_wait_for_text (gpointer window, const char *text)
{
  g_test_message ("Looking for “%s”", text);
  pc_ui_wait_for (pc_ui_find_text (window, text) != NULL);
  return pc_ui_find_text (window, text);
}

GtkWidget *
fixture_wait_for_id (gpointer window, const char *id)
{
  g_test_message ("Looking for #%s", id);
  pc_ui_wait_for (pc_ui_find_id (window, id) != NULL);
  return pc_ui_find_id (window, id);
}

/* A dialog that is still loading its folder can lose keys, the focus or the text, and it takes
 * Enter only once it has looked at the path. So each step waits for what the last one did. */
void
fixture_choose_file (const char *path)
{
  pc_ui_wait_for (GTK_IS_FILE_CHOOSER (pc_ui_front_window ()));
  for (gint64 since_us = g_get_monotonic_time (); GTK_IS_FILE_CHOOSER (pc_ui_front_window ());)
    {
      GtkWidget *focus = gtk_window_get_focus (pc_ui_front_window ());

      if (!GTK_IS_EDITABLE (focus) || !gtk_widget_get_mapped (focus))
        pc_ui_key ("ctrl+l");
      else if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (focus)), path))
        gtk_editable_set_text (GTK_EDITABLE (focus), path);
      else
        pc_ui_key ("Return");
      pc_ui_wait_step (since_us, G_STRLOC, "the dialog closes");
    }
}

static void
text_read (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_assert_nonnull (*(char **) text);
}

char *
fixture_read_clipboard (void)
{
  char *text = NULL;

  gdk_clipboard_read_text_async (gdk_display_get_clipboard (gdk_display_get_default ()), NULL,
                                 text_read, &text);
  pc_ui_wait_for (g_atomic_pointer_get (&text) != NULL);
  return text;
}

void
fixture_reset (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;
  GList *windows;

  while ((windows = gtk_application_get_windows (fixture_get_application ())) != NULL)
    {
      gpointer window = windows->data;
      gpointer document = PC_IS_WINDOW (window) ? pc_window_get_document (window) : NULL;

      g_object_add_weak_pointer (window, &window);
      if (document != NULL)
        g_object_add_weak_pointer (document, &document);
      gtk_window_close (window);
      pc_ui_wait_for (g_atomic_pointer_get (&window) == NULL);
      pc_ui_wait_for (g_atomic_pointer_get (&document) == NULL);
    }

  g_object_get (pc_settings_get (), "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (pc_settings_get (), keys[i]);
}
