#include "config.h"

#include "tables/pc-table-file.h"

#include "pc-tables-resources.h"

GArray *
pc_table_file_read (const char *name, gsize row_size, PcTableRowFunc add_row)
{
  g_autofree char *path = g_strconcat ("/io/github/perfchart/Perfchart/tables/", name, NULL);
  /* Naming the resource makes the linker keep it. */
  g_autoptr (GBytes) bytes = g_resource_lookup_data (pc_tables_get_resource (), path, 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (bytes, NULL), "\n", -1);
  GArray *rows = g_array_new (FALSE, FALSE, row_size);
  gboolean past_heading = FALSE;

  for (char **line = lines; *line != NULL; line++)
    {
      const char *cells[PC_TABLE_MAX_COLUMNS] = { NULL };
      char *rest = *line;

      if (*rest == '\0' || *rest == '#')
        continue;
      for (guint i = 0; i < PC_TABLE_MAX_COLUMNS && rest != NULL; i++)
        cells[i] = g_intern_string (strsep (&rest, "\t"));
      if (past_heading)
        add_row (cells, rows);
      past_heading = TRUE;
    }
  return rows;
}
