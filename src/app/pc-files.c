#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-files.h"
#include "app/pc-folders.h"
#include "format/pc-text.h"

gboolean
pc_path_is_stream (const char *path)
{
  return g_str_equal (path, PC_STDIN_PATH) || g_str_has_prefix (path, "/dev/fd/")
         || g_str_has_prefix (path, "/proc/self/fd/");
}

gboolean
pc_file_is_stream (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return path != NULL && pc_path_is_stream (path);
}

gboolean
pc_file_is_example (GFile *file)
{
  g_autofree char *path = pc_folders_get_examples ();
  g_autoptr (GFile) examples = g_file_new_for_path (path);

  return g_file_has_parent (file, examples);
}

GFile *
pc_file_get_work_folder (GFile *file)
{
  return pc_file_is_stream (file) || pc_file_is_example (file) ? NULL : g_file_get_parent (file);
}

char *
pc_file_get_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  if (pc_file_is_stream (file) || name == NULL)
    return g_strdup (_("Piped Recording"));
  return pc_text_from_bytes (name, -1);
}

char *
pc_file_get_folder_title (GFile *file)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *below_home = NULL;
  g_autofree char *path = NULL;

  if (folder == NULL)
    return g_strdup ("");
  if (g_file_equal (folder, home))
    return g_strdup ("~");
  below_home = g_file_get_relative_path (home, folder);
  path = below_home != NULL ? g_strconcat ("~/", below_home, NULL) : g_file_get_parse_name (folder);
  return pc_text_from_bytes (path, -1);
}
