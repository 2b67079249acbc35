#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/pc-application.h"
#include "app/pc-folders.h"
#include "record/pc-pfm.h"

int
main (int argc, char **argv)
{
  g_autofree char *locale_folder = pc_folders_get_locale ();
  g_autoptr (PcApplication) application = NULL;

  pc_pfm_prepare ();
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locale_folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  application = pc_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
