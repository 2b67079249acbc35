#include "config.h"

#include "app/pc-folders.h"
#include "app/pc-settings.h"

#define FORMAT_VERSION 1
#define MAX_RECENT_FILES 10

/* Our own folder comes first, since neither a build folder nor every prefix is on GLib's path. */
static GSettingsSchema *
find_schema (void)
{
  g_autofree char *folder = pc_folders_get_schemas ();
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL);
  GSettingsSchemaSource *source = own != NULL ? own : system;
  GSettingsSchema *schema = NULL;

  if (source != NULL)
    schema = g_settings_schema_source_lookup (source, PC_APP_ID, TRUE);
  if (schema == NULL)
    g_error ("The settings schema is missing. Run: glib-compile-schemas %s", folder);
  return schema;
}

GSettings *
pc_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();
      g_autoptr (GVariant) stored_version = NULL;

      settings = g_settings_new_full (schema, NULL, NULL);
      stored_version = g_settings_get_user_value (settings, "format-version");
      if (stored_version == NULL)
        g_settings_set_uint (settings, "format-version", FORMAT_VERSION);
      else if (g_variant_get_uint32 (stored_version) > FORMAT_VERSION)
        g_settings_delay (settings);
    }
  return settings;
}

gboolean
pc_settings_are_newer (void)
{
  return g_settings_get_uint (pc_settings_get (), "format-version") > FORMAT_VERSION;
}

static void
update_recent (GFile *file, gboolean put_first)
{
  g_auto (GStrv) before = g_settings_get_strv (pc_settings_get (), "recent-files");
  g_autofree char *uri = g_file_get_uri (file);
  const char *after[MAX_RECENT_FILES + 1] = { NULL };
  guint n_files = 0;

  if (put_first)
    after[n_files++] = uri;
  for (guint i = 0; before[i] != NULL && n_files < MAX_RECENT_FILES; i++)
    if (!g_str_equal (before[i], uri))
      after[n_files++] = before[i];
  g_settings_set_strv (pc_settings_get (), "recent-files", after);
}

void
pc_settings_add_recent (GFile *file)
{
  update_recent (file, TRUE);
}

void
pc_settings_remove_recent (GFile *file)
{
  update_recent (file, FALSE);
}
