#include "config.h"

#include "app/power/pc-residency-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/pc-units.h"

/* The CPU comes first and then the states; these follow. */
enum
{
  COLUMN_UNKNOWN,
  COLUMN_DEMOTED,
  COLUMN_FREQUENCY,
};

typedef struct
{
  PcResidency *residency;
  PcMeasure measure;
} Contents;

char *
pc_residency_name_row (const PcResidency *residency, guint row)
{
  gint32 cpu = pc_residency_get_row (residency, row)->cpu;

  if (row == 0)
    return g_strdup (_("All CPUs"));
  return cpu >= 0 ? g_strdup_printf (_("CPU %d"), cpu) : g_strdup (_("Unknown CPU"));
}

static double
measure_stay (const PcStay *stay, PcMeasure measure, gboolean is_unknown)
{
  if (measure == PC_MEASURE_SHARE || measure == PC_MEASURE_TIME)
    return stay->time_ns;
  if (is_unknown)
    return NAN;
  return measure == PC_MEASURE_ENTRIES ? stay->entries : pc_stay_get_mean_ns (stay);
}

static double
get_number (gconstpointer data, guint index, guint column)
{
  const Contents *contents = data;
  const PcResidencyRow *row = pc_residency_get_row (contents->residency, index);
  guint n_states = contents->residency->n_states;
  double value;

  if (column == 1 + n_states + COLUMN_FREQUENCY)
    return row->mean_mhz;
  if (column == 1 + n_states + COLUMN_DEMOTED)
    return row->n_requests > 0 ? 100.0 * row->n_demoted / row->n_requests : NAN;

  value = measure_stay (&row->stays[column - 1], contents->measure, column - 1 == n_states);
  return contents->measure == PC_MEASURE_SHARE ? value / row->span_ns : value;
}

static char *
format_stay (const PcStay *stay, PcMeasure measure, double value, gboolean exact)
{
  if (measure == PC_MEASURE_SHARE && stay->permille == 0 && stay->time_ns > 0)
    return g_strdup_printf (_("< %.1f %%"), 0.1);
  if (measure == PC_MEASURE_SHARE)
    return g_strdup_printf (_("%.1f %%"), stay->permille / 10.0);
  if (measure == PC_MEASURE_ENTRIES && !isnan (value))
    return pc_format_count (stay->entries);
  if (exact && !isnan (value))
    {
      g_autofree char *count = pc_format_count ((guint64) round (value));

      return g_strdup_printf (_("%s ns"), count);
    }
  return pc_format_value (value, "ns");
}

static char *
get_text (gconstpointer data, guint index, guint column, gboolean exact)
{
  const Contents *contents = data;
  const PcResidencyRow *row = pc_residency_get_row (contents->residency, index);
  guint n_states = contents->residency->n_states;
  double value;

  if (column == 0)
    return pc_residency_name_row (contents->residency, index);

  value = get_number (data, index, column);
  if (column <= 1 + n_states + COLUMN_UNKNOWN)
    return format_stay (&row->stays[column - 1], contents->measure, value, exact);
  if (column == 1 + n_states + COLUMN_FREQUENCY)
    return pc_format_value (value, "MHz");
  if (exact && !isnan (value))
    {
      g_autofree char *n_demoted = pc_format_count (row->n_demoted);
      g_autofree char *n_requests = pc_format_count (row->n_requests);

      /* Translators: sleeps that were shallower than requested, of all that were requested. */
      return g_strdup_printf (_("%s of %s"), n_demoted, n_requests);
    }
  return isnan (value) ? pc_format_value (value, "") : g_strdup_printf (_("%.1f %%"), value);
}

static void
free_contents (gpointer data)
{
  Contents *contents = data;

  pc_residency_unref (contents->residency);
  g_free (contents);
}

PcDataTable *
pc_residency_table_new (const PcResidency *residency)
{
  PcDataTable *table = g_object_new (PC_TYPE_DATA_TABLE, NULL);

  pc_data_table_set_label (table, _("Residency of each CPU"));
  pc_data_table_set_activatable (table, TRUE);
  pc_data_table_add_column (table, _("CPU"), 8, FALSE);
  for (guint i = 0; i < residency->n_states; i++)
    pc_data_table_add_column (table, g_array_index (residency->states->states, PcStateInfo, i).name,
                              5, TRUE);
  gtk_column_view_column_set_visible (pc_data_table_add_column (table, _("Unknown"), 5, TRUE),
                                                                residency->states != NULL);
  gtk_column_view_column_set_visible (pc_data_table_add_column (table, _("Shallower"), 7, TRUE),
                                                                residency->has_sleep_details);
  gtk_column_view_column_set_visible (pc_data_table_add_column (table, _("Mean Clock"), 9, TRUE),
                                                                residency->frequency != NULL);
  return table;
}

void
pc_residency_table_fill (PcDataTable *table, PcResidency *residency, PcMeasure measure)
{
  static const PcTableSource source = { get_text, get_number, free_contents };
  Contents contents = { pc_residency_ref (residency), measure };

  pc_data_table_set_rows (table, &source, g_memdup2 (&contents, sizeof contents),
                          residency->rows->len);
}
