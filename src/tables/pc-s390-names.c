#include "config.h"

#include "tables/pc-s390-names.h"

#include <glib/gi18n.h>

#include "tables/pc-table-file.h"

static const char *const families[] = { "z10", "z196", "zec12", "z13", "z14",
                                        "z15", "z16",  "z17",   NULL };

/* Parallel to `families`. */
static const guint16 machine_types[][2] = {
  { 0x2097, 0x2098 }, { 0x2817, 0x2818 }, { 0x2827, 0x2828 }, { 0x2964, 0x2965 },
  { 0x3906, 0x3907 }, { 0x8561, 0x8562 }, { 0x3931, 0x3932 }, { 0x9175, 0x9176 },
};

G_STATIC_ASSERT (G_N_ELEMENTS (machine_types) + 1 == G_N_ELEMENTS (families));

const char *const *
pc_s390_list_families (void)
{
  return families;
}

const char *
pc_s390_get_family (guint machine_type)
{
  for (guint i = 0; i < G_N_ELEMENTS (machine_types); i++)
    if (machine_types[i][0] == machine_type || machine_types[i][1] == machine_type)
      return families[i];
  return NULL;
}

static void
add_counter (const char *const *cells, GArray *rows)
{
  PcS390Counter counter = {
    .family = cells[0],
    .set = cells[1],
    .number = g_ascii_strtoull (cells[2], NULL, 10),
    .name = cells[3],
    .description = cells[4] != NULL ? gettext (cells[4]) : NULL,
  };

  g_array_append_val (rows, counter);
}

static int
compare_counters (gconstpointer a, gconstpointer b)
{
  const PcS390Counter *left = a;
  const PcS390Counter *right = b;

  if (left->number != right->number)
    return left->number < right->number ? -1 : 1;
  return strcmp (left->family, right->family);
}

/* Sorted by number and family. */
static GArray *
get_counters (void)
{
  static GArray *counters;

  if (g_once_init_enter (&counters))
    {
      GArray *rows = pc_table_file_read ("s390-counters.tsv", sizeof (PcS390Counter), add_counter);

      g_array_sort (rows, compare_counters);
      g_once_init_leave (&counters, rows);
    }
  return counters;
}

static const PcS390Counter *
find_in_family (const char *family, guint number)
{
  GArray *counters = get_counters ();
  PcS390Counter wanted = { .family = family, .number = number };

  return bsearch (&wanted, counters->data, counters->len, sizeof wanted, compare_counters);
}

const PcS390Counter *
pc_s390_find_counter (const char *family, guint number)
{
  const PcS390Counter *counter = family != NULL ? find_in_family (family, number) : NULL;

  return counter != NULL ? counter : find_in_family ("any", number);
}

GPtrArray *
pc_s390_list_counters (const char *family)
{
  GArray *counters = get_counters ();
  GPtrArray *list = g_ptr_array_new ();

  for (guint i = 0; i < counters->len; i++)
    {
      PcS390Counter *counter = &g_array_index (counters, PcS390Counter, i);

      if (g_str_equal (counter->family, "any") || g_strcmp0 (counter->family, family) == 0)
        g_ptr_array_add (list, counter);
    }
  return list;
}
