#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-application.h"
#include "app/pc-files.h"
#include "app/pc-settings.h"
#include "app/pc-window.h"

struct _PcApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (PcApplication, pc_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action;
  const char *keys[3];
} accelerators[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "app.shortcuts", { "<Control>question" } },
  { "win.compare", { "<Control>b" } },
  { "win.find-track", { "<Control>f" } },
  { "win.open", { "<Control>o" } },
  { "win.record", { "<Control>r" } },
  { "win.reload", { "F5" } },
  { "win.show-sidebar", { "F9" } },
  { "win.show-tabs", { "<Control>F9" } },
  { "window.close", { "<Control>w" } },
};

static void
new_window_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (pc_window_new (self)));
}

/* Closing lets each window save its state and stop its work. */
static void
quit_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
shortcuts_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/io/github/perfchart/Perfchart/window/pc-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  gtk_window_set_transient_for (window, gtk_application_get_active_window (self));
  gtk_window_present (window);
}

static void
about_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwAboutWindow *about = ADW_ABOUT_WINDOW (adw_about_window_new ());

  adw_about_window_set_application_name (about, g_get_application_name ());
  adw_about_window_set_application_icon (about, PC_APP_ID);
  adw_about_window_set_version (about, PC_VERSION);
  adw_about_window_set_developer_name (about, _("The Perfchart contributors"));
  /* Translators: your names, one on each line. */
  adw_about_window_set_translator_credits (about, _("translator-credits"));
  adw_about_window_set_license_type (about, GTK_LICENSE_MIT_X11);
  adw_about_window_set_comments (
      about,
      _("Charts counters, CPU frequency and sleep states from Linux perf recordings over time."));
  adw_about_window_add_legal_section (
      about,
      _("IBM Z Counters and Metrics"), NULL, GTK_LICENSE_CUSTOM,
         _("The names and formulas follow IBM’s definitions, as published in Linux and s390-tools."));
  gtk_window_set_transient_for (GTK_WINDOW (about), gtk_application_get_active_window (self));
  gtk_window_present (GTK_WINDOW (about));
}

static gboolean
color_scheme_from_setting (GValue *value, GVariant *setting, gpointer unused)
{
  const char *name = g_variant_get_string (setting, NULL);

  if (g_str_equal (name, "light"))
    g_value_set_enum (value, ADW_COLOR_SCHEME_FORCE_LIGHT);
  else if (g_str_equal (name, "dark"))
    g_value_set_enum (value, ADW_COLOR_SCHEME_FORCE_DARK);
  else
    g_value_set_enum (value, ADW_COLOR_SCHEME_DEFAULT);
  return TRUE;
}

static void
pc_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "about", about_activated },
    { "new-window", new_window_activated },
    { "quit", quit_activated },
    { "shortcuts", shortcuts_activated },
  };
  g_autoptr (GAction) color_scheme = g_settings_create_action (pc_settings_get (), "color-scheme");

  G_APPLICATION_CLASS (pc_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (PC_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  g_action_map_add_action (G_ACTION_MAP (application), color_scheme);
  g_settings_bind_with_mapping (pc_settings_get (), "color-scheme",
                                adw_style_manager_get_default (), "color-scheme",
                                G_SETTINGS_BIND_GET, color_scheme_from_setting, NULL, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i].action,
                                           accelerators[i].keys);
}

/* GTK lists the most recently focused window first. */
static PcWindow *
get_empty_window (GtkApplication *self)
{
  for (GList *link = gtk_application_get_windows (self); link != NULL; link = link->next)
    if (PC_IS_WINDOW (link->data) && pc_window_is_empty (link->data))
      return link->data;
  return pc_window_new (self);
}

static void
pc_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (get_empty_window (GTK_APPLICATION (application))));
}

static void
pc_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    {
      PcWindow *window = get_empty_window (GTK_APPLICATION (application));

      pc_window_open (window, files[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

/* A running instance cannot read this process's pipes, so a stream gets an instance of its own. */
static gboolean
pc_application_local_command_line (GApplication *application, char ***arguments, int *exit_status)
{
  for (char **argument = *arguments; *argument != NULL; argument++)
    {
      if (g_str_equal (*argument, "-"))
        {
          g_free (*argument);
          *argument = g_strdup (PC_STDIN_PATH);
        }
      if (pc_path_is_stream (*argument))
        g_application_set_flags (application,
                                 g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
    }
  return G_APPLICATION_CLASS (pc_application_parent_class)
      ->local_command_line (application, arguments, exit_status);
}

static int
pc_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("perfchart %s\n", PC_VERSION);
  return EXIT_SUCCESS;
}

static void
pc_application_class_init (PcApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = pc_application_startup;
  application_class->activate = pc_application_activate;
  application_class->open = pc_application_open;
  application_class->local_command_line = pc_application_local_command_line;
  application_class->handle_local_options = pc_application_handle_local_options;
}

static void
pc_application_init (PcApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_set_application_name ("Perfchart");
  g_application_set_option_context_parameter_string (application, _("[FILE…]"));
  g_application_set_option_context_summary (
      application, _("Charts Linux perf recordings over time. FILE is a perf.data file, a folder "
                     "from “perf record --threads”, or “-” for standard input."));
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _("Print the version and exit"), NULL);
}

PcApplication *
pc_application_new (void)
{
  return g_object_new (PC_TYPE_APPLICATION, "application-id", PC_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, "resource-base-path",
                       "/io/github/perfchart/Perfchart", NULL);
}
