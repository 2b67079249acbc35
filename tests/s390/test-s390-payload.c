/* The parsers and the tables of names, on bytes and values from real machines where there are any.
 */

#include "config.h"

#include "decode/s390/pc-s390-payload.h"
#include "s390/pc-s390-builder.h"
#include "series/pc-formula.h"
#include "tables/pc-metric-table.h"
#include "tables/pc-s390-names.h"

static void
test_clock (void)
{
  g_assert_cmpint (pc_s390_tod_to_ns (4096), ==, 1000);
  g_assert_cmpint (pc_s390_tod_to_ns (511), ==, 124);
  g_assert_cmpint (pc_s390_tod_to_ns (G_MAXUINT64), ==, G_GINT64_CONSTANT (4503599627370495999));
  /* 36,524 days after 1900, when the clock was 0. */
  g_assert_cmpint (pc_s390_tod_to_unix_us (G_GUINT64_CONSTANT (0xb361183f48000000)), ==,
                   G_GINT64_CONSTANT (946684800) * G_USEC_PER_SEC);
}

static void
test_set_offsets (void)
{
  static const gsize offsets[] = { 0, 0x38, 0x50, 0xd8 };
  PcZSample sample = { 0x3906, 3, 5, { 6, 2, 16, 128 }, 0x08, 2500 };
  g_autoptr (GByteArray) bytes = pc_z_encode_counter_sets (&sample, 1000000);
  PcS390CounterSets sets;
  PcS390Flaw flaw;

  g_assert_true (pc_s390_parse_counter_sets (bytes->data, bytes->len, &sets, &flaw));
  for (guint id = 0; id < G_N_ELEMENTS (offsets); id++)
    g_assert_true (sets.sets[id].values == bytes->data + offsets[id] + 8);
  g_assert_cmpuint (sets.sets[PC_S390_SET_MT_DIAGNOSTIC].n_counters, ==, 0);
  g_assert_cmpuint (sets.trailer_offset, ==, 0x4e0);
  g_assert_cmphex (sets.trailer.flags, ==,
                   PC_S390_HAS_TOD_BASE | PC_S390_HAS_SPEED | PC_S390_DATA_LOST);
  g_assert_cmpuint (sets.trailer.first_version, ==, 3);
  g_assert_cmpuint (sets.trailer.second_version, ==, 5);
  g_assert_cmpuint (sets.trailer.speed_mhz, ==, 5200);
  g_assert_cmphex (sets.trailer.machine_type, ==, 0x3906);
  g_assert_cmphex (sets.trailer.base_tod, ==, PC_Z_TOD_AT_BOOT);
  g_assert_cmpint (pc_s390_trailer_get_duration_ns (&sets.trailer), ==, 2500);

  sets.trailer.start_tod = sets.trailer.end_tod + 1;
  g_assert_cmpint (pc_s390_trailer_get_duration_ns (&sets.trailer), ==, 0);
}

static void
test_invalid_sets (void)
{
  static const struct
  {
    gsize place;
    guint8 byte;
    int flaw_offset; /* -1: valid */
  } changes[] = {
    { 0x38, 0x00, 0x38 }, /* the mark */
    { 0x3b, 0x00, 0x38 }, /* a second basic set */
    { 0x3b, 0x09, -1 },   /* an unknown set */
    { 0x3c, 0x7f, 0x38 }, /* a count past the end */
    { 0xdb, 0x04, -1 },   /* the extended set as MT */
    { 0x05, 0x21, 0 },    /* more basic counters than numbers */
  };
  PcZSample sample = { 0x3906, 3, 5, { 6, 2, 16, 128 } };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GByteArray) bytes = pc_z_encode_counter_sets (&sample, 1000000);
      PcS390CounterSets sets;
      PcS390Flaw flaw;

      bytes->data[changes[i].place] = changes[i].byte;
      g_assert_cmpint (pc_s390_parse_counter_sets (bytes->data, bytes->len, &sets, &flaw)
                           ? -1
                           : (int) flaw.offset,
                       ==, changes[i].flaw_offset);
    }
}

/* Each cut is copied, so that a sanitizer sees a read past it. */
static void
test_cut_sets (void)
{
  PcZSample sample = pc_z_sample_z16 (1000);
  g_autoptr (GByteArray) bytes = pc_z_encode_counter_sets (&sample, 1000000);

  for (gsize size = 0; size < bytes->len; size++)
    {
      g_autofree guint8 *cut = g_memdup2 (bytes->data, size);
      PcS390CounterSets sets;
      PcS390Flaw flaw;

      g_assert_false (pc_s390_parse_counter_sets (cut, size, &sets, &flaw));
      g_assert_cmpuint (flaw.offset, <=, size);
    }
}

static void
test_pai_list (void)
{
  guint8 bytes[] = { 0, 7, 0, 0, 0, 0, 0, 0x53, 0x96, 0xaf, 0, 7, 0xfe, 0xef, 1, 2, 3, 4, 5, 6 };
  PcS390PaiList list;
  PcS390Flaw flaw;

  g_assert_true (pc_s390_parse_pai_list (bytes, 16, &list, &flaw));
  g_assert_cmpuint (list.n_entries, ==, 1);
  g_assert_cmpuint (pc_s390_pai_list_get (&list, 0).index, ==, 7);
  g_assert_cmphex (pc_s390_pai_list_get (&list, 0).value, ==, 0x5396af);

  g_assert_false (pc_s390_parse_pai_list (bytes, 18, &list, &flaw));
  g_assert_false (pc_s390_parse_pai_list (bytes, 20, &list, &flaw));
  g_assert_cmpuint (flaw.offset, ==, 10);
  bytes[0] = 2;
  g_assert_false (pc_s390_parse_pai_list (bytes, 12, &list, &flaw));
}

static void
test_old_block (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint8 *trailer;
  PcS390Block block;
  PcS390Flaw flaw;

  pc_z_encode_block (bytes, "ukw", 77, 1000, 0);
  trailer = bytes->data + PC_Z_BLOCK_SIZE - 64;
  memset (trailer, 0, 8);
  g_assert_false (pc_s390_parse_block (bytes->data, "z14", &block, &flaw));
  g_assert_true (pc_s390_parse_block (bytes->data, "z13", &block, &flaw));
  g_assert_cmpuint (block.n_entries, ==, 3);
  g_assert_true (pc_s390_block_get (&block, 2).is_waiting);
  g_assert_cmpint (pc_s390_block_get (&block, 2).tid, ==, 77);
  /* Without its flag the clock starts a byte earlier. */
  g_assert_cmphex (block.tod, ==, (PC_Z_TOD_AT_BOOT + 4096) >> 8);
}

static const char *
get_name (guint machine_type, guint number)
{
  const PcS390Counter *counter = pc_s390_find_counter (pc_s390_get_family (machine_type), number);

  return counter != NULL ? counter->name : NULL;
}

static void
test_names (void)
{
  static const guint n_extended[] = { 18, 24, 35, 54, 51, 55, 68, 75 };
  g_autoptr (GPtrArray) shared = pc_s390_list_counters (NULL);

  g_assert_cmpstr (get_name (0x2098, 129), ==, "L1D_L2_SOURCED_WRITES");
  g_assert_cmpstr (get_name (0x2817, 129), ==, "L1I_L2_SOURCED_WRITES");
  g_assert_cmpstr (get_name (0x2827, 129), ==, "ITLB1_MISSES");
  g_assert_cmpstr (get_name (0x2964, 129), ==, "DTLB1_WRITES");
  g_assert_cmpstr (get_name (0x3906, 129), ==, "DTLB2_WRITES");
  g_assert_cmpstr (get_name (0x8561, 265), ==, "DFLT_CCFINISH");
  g_assert_cmpstr (get_name (0x3931, 265), ==, "DFLT_CC");
  g_assert_cmpstr (pc_s390_get_family (0x9175), ==, "z17");
  g_assert_cmpstr (get_name (0x3933, 0), ==, "CPU_CYCLES");
  g_assert_null (get_name (0x3933, 129));
  g_assert_null (get_name (0x3931, 450));

  for (guint i = 0; i < G_N_ELEMENTS (n_extended); i++)
    {
      g_autoptr (GPtrArray) all = pc_s390_list_counters (pc_s390_list_families ()[i]);

      g_assert_cmpuint (all->len - shared->len, ==, n_extended[i]);
    }
  for (guint number = 0; number < 6; number++)
    {
      g_assert_nonnull (pc_s390_find_counter (NULL, number)->description);
      g_assert_nonnull (pc_s390_find_counter (NULL, 32 + number)->description);
    }
}

static gboolean
has_name (gconstpointer counter, gconstpointer name)
{
  return g_str_equal (((const PcS390Counter *) counter)->name, name);
}

static void
test_metric_table (void)
{
  guint n_rows;
  const PcMetricRow *rows = pc_metric_table_get (&n_rows);

  g_assert_cmpuint (n_rows, >, 60);
  for (const PcMetricRow *row = rows; row < rows + n_rows; row++)
    {
      g_autoptr (PcFormula) formula = pc_formula_parse (row->formula, NULL, NULL);
      g_autoptr (GPtrArray) counters = pc_s390_list_counters (row->family);

      g_assert_nonnull (formula);
      g_assert_cmpstr (row->title, !=, "");
      g_assert_true (g_str_has_suffix (row->description, "."));
      if (g_str_equal (row->family, PC_METRIC_FAMILY_GENERIC))
        continue;
      for (guint i = 0; i < pc_formula_get_n_inputs (formula); i++)
        g_assert_true (g_ptr_array_find_with_equal_func (
            counters, pc_formula_get_input (formula, i, NULL), has_name, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/s390/payload/clock", test_clock);
  g_test_add_func ("/s390/payload/set-offsets", test_set_offsets);
  g_test_add_func ("/s390/payload/invalid-sets", test_invalid_sets);
  g_test_add_func ("/s390/payload/cut-sets", test_cut_sets);
  g_test_add_func ("/s390/payload/pai-list", test_pai_list);
  g_test_add_func ("/s390/payload/old-block", test_old_block);
  g_test_add_func ("/s390/tables/names", test_names);
  g_test_add_func ("/s390/tables/metrics", test_metric_table);
  return g_test_run ();
}
