/* Writes the inputs that the fuzzers start from. Usage: make-seeds FOLDER */

#include "config.h"

#include <string.h>

#include "damage/pc-specimens.h"
#include "s390/pc-s390-builder.h"

static void
save (const char *folder, const char *target, const void *bytes, gsize size)
{
  g_autofree char *name = g_compute_checksum_for_data (G_CHECKSUM_SHA1, bytes, size);
  g_autofree char *own_folder = g_build_filename (folder, target, NULL);
  g_autofree char *path = g_build_filename (own_folder, name, NULL);
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (own_folder, 0755);
  if (!g_file_set_contents (path, bytes, (gssize) size, &error))
    g_error ("%s", error->message);
}

int
main (int argc, char **argv)
{
  static const char *const texts[][2] = {
    { "formula", "max(instructions, 1.5e3) / (\"cpu-clock\" - -duration) * min(a, b)" },
    { "event-list", "inst_retired:any_p:u:c=1:i,{skl::UNHALTED_CORE_CYCLES,instructions}:S" },
    { "event-list", "-e 'cpu/config=0x1cd,period=9,name=x/upp,sched:sched_switch,r1a8:k'" },
  };
  PcZSample sample = pc_z_sample_z16 (1000);
  g_autoptr (GByteArray) sets = pc_z_encode_counter_sets (&sample, 5000);

  g_return_val_if_fail (argc == 2, 2);
  for (guint i = 0; i < pc_specimens_count (); i++)
    {
      g_autoptr (GBytes) bytes = pc_specimen_build (i);

      save (argv[1], "container", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
      if (g_str_equal (pc_specimen_get_name (i), "pt"))
        save (argv[1], "pt", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
    }
  save (argv[1], "s390", sets->data, sets->len);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    save (argv[1], texts[i][0], texts[i][1], strlen (texts[i][1]));
  return 0;
}
