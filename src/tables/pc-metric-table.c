#include "config.h"

#include "tables/pc-metric-table.h"

#include <glib/gi18n.h>

#include "tables/pc-table-file.h"

static void
add_metric (const char *const *cells, GArray *rows)
{
  PcMetricRow row = {
    .family = cells[0],
    .name = cells[1],
    .unit = cells[2],
    .rank = g_ascii_strtoull (cells[3], NULL, 10),
    .title = gettext (cells[4]),
    .description = gettext (cells[5]),
    .formula = cells[6],
  };

  g_array_append_val (rows, row);
}

const PcMetricRow *
pc_metric_table_get (guint *n_rows)
{
  static GArray *rows;

  if (g_once_init_enter (&rows))
    g_once_init_leave (&rows, pc_table_file_read ("metrics.tsv", sizeof (PcMetricRow), add_metric));
  *n_rows = rows->len;
  return &g_array_index (rows, PcMetricRow, 0);
}
