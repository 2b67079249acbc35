#include "config.h"

#include "app/pc-folders.h"

/* The program and its tests lie two levels below the build folder. NULL once installed. */
static gpointer
find_build_folder (gpointer unused)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *marker = NULL;

  if (program == NULL)
    return NULL;
  marker = g_canonicalize_filename ("../../../meson-info", program);
  return g_file_test (marker, G_FILE_TEST_IS_DIR) ? g_path_get_dirname (marker) : NULL;
}

static char *
choose (const char *in_build_folder, const char *installed)
{
  static GOnce once = G_ONCE_INIT;
  const char *build_folder = g_once (&once, find_build_folder, NULL);

  if (build_folder != NULL)
    return g_build_filename (build_folder, in_build_folder, NULL);
  return g_canonicalize_filename (installed, "/");
}

char *
pc_folders_get_examples (void)
{
  return choose ("data/examples", PC_PKGDATADIR "/examples");
}

char *
pc_folders_get_locale (void)
{
  return choose ("po", PC_LOCALEDIR);
}

char *
pc_folders_get_schemas (void)
{
  return choose ("data", PC_PKGDATADIR "/../glib-2.0/schemas");
}
