/* Keeps the libraries' own leaks out of the window tests. Their stacks end at g_malloc() or in an
 * unloaded driver, so a suppression cannot tell them from ours. */

#include "config.h"

#include <glib-object.h>

#ifdef __SANITIZE_ADDRESS__

#include <sanitizer/lsan_interface.h>

/* GLib makes a table of quarks as it loads, and abandons it once GTK has filled it. */
__attribute__ ((used, section (".preinit_array"))) static void (*before_libraries) (void) =
    __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();

  /* Mesa leaks when GTK probes it. */
  g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
  /* For a perfchart that the test starts, which lacks this file. */
  g_setenv ("LSAN_OPTIONS", "detect_leaks=0", TRUE);
}

/* GTK 4.8's file chooser leaks in many places. */
int
__lsan_is_turned_off (void)
{
  return g_type_class_peek (g_type_from_name ("GtkFileChooserWidget")) != NULL;
}

#endif
