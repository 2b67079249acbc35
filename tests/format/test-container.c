/* One recording in every form of the container must give the same records. */

#include "config.h"

#include <glib/gstdio.h>

#include "format/pc-reader.h"
#include "format/pc-text.h"
#include "support/pc-test.h"

#define N_SAMPLES 3000
#define ALL_FIELDS (((1 << 24) - 1) & ~PC_SAMPLE_READ)

static const char payload[] = "twelve bytes";

static PcBuilder *
start_recording (PcBuildFlags flags, guint64 fields)
{
  PcBuilder *builder = pc_builder_new (flags, 4);
  PcAttr attr = {
    .config = 1,
    .sample_period = 4000,
    .sample_type = fields,
    .flags = PC_ATTR_FREQ | PC_ATTR_EXCLUDE_KERNEL | PC_ATTR_EXCLUDE_HV,
    .sample_regs_user = 0xff,
    .sample_regs_intr = 0x7,
  };

  pc_builder_set_machine (builder, "build7", "riscv64", "Some CPU", "1,2,3");
  pc_builder_set_command_line (builder, "perf record -a");
  pc_builder_add_pmu (builder, 4, "cpu");
  pc_builder_add_event (builder, "first", &attr);
  attr.config = 3;
  pc_builder_add_event (builder, "second", &attr);
  return builder;
}

static PcOrigin
origin_of (guint i)
{
  return (PcOrigin){ i % 2, 5000000000 + 1000 * (gint64) i, (gint32) (i % 4), 70, 71 };
}

static void
add_samples (PcBuilder *builder, guint first, guint end)
{
  PcSampleFields fields = { .aux = payload, .aux_size = 8 };

  for (guint i = first; i < end; i++)
    {
      fields.period = 7 * i;
      pc_builder_sample (builder, origin_of (i), &fields);
    }
}

static void
assert_sample (const PcRecord *record, guint i)
{
  PcOrigin origin = origin_of (i);

  g_assert_cmpuint (record->event->index, ==, origin.event);
  g_assert_cmpint (record->time_ns, ==, origin.time_ns);
  g_assert_cmpint (record->cpu, ==, origin.cpu);
  g_assert_cmpint (record->pid, ==, origin.pid);
  g_assert_cmpint (record->tid, ==, origin.tid);
  g_assert_cmpuint (record->sample.period, ==, 7 * i);
  g_assert_cmpuint (record->sample.surplus_size, ==, 0);
  if (record->event->attr.sample_type & PC_SAMPLE_AUX)
    g_assert_cmpmem (record->sample.aux, record->sample.aux_size, payload, 8);
}

/* `problem` is the kind of the only one expected, or NULL. */
static PcHeader *
read_back (const char *path, guint n_expected, const char *problem)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = pc_problems_new ();
  g_autoptr (PcSource) source = pc_source_open (path, NULL, &error);
  g_autoptr (PcReader) reader = NULL;
  const PcRecord *record;
  guint n_samples = 0;

  g_assert_no_error (error);
  reader = pc_reader_new (source, problems, NULL, &error);
  g_assert_no_error (error);
  while ((record = pc_reader_next (reader, &error)) != NULL)
    if (record->type == PC_RECORD_SAMPLE)
      assert_sample (record, n_samples++);
  g_assert_no_error (error);
  g_assert_cmpuint (n_samples, ==, n_expected);
  g_assert_cmpuint (problems->len, ==, problem != NULL);
  if (problem != NULL)
    g_assert_cmpstr (((PcProblem *) problems->pdata[0])->kind, ==, problem);
  return pc_header_ref (pc_reader_get_header (reader));
}

static PcHeader *
fill_and_read_back (PcBuilder *builder, const char *problem)
{
  g_autofree char *path = NULL;

  add_samples (builder, 0, N_SAMPLES);
  path = pc_test_write (builder, "form.data");
  return read_back (path, N_SAMPLES, problem);
}

static const PcEvent *
event_of (const PcHeader *header, guint index)
{
  return header->events->pdata[index];
}

static void
test_forms (gconstpointer order)
{
  static const PcBuildFlags forms[] = {
    0,
    PC_BUILD_PIPE,
    PC_BUILD_ZSTD,
    PC_BUILD_ZSTD2,
    PC_BUILD_PIPE | PC_BUILD_ZSTD,
    PC_BUILD_PIPE | PC_BUILD_ZSTD2,
    PC_BUILD_32_BIT,
    PC_BUILD_OLD_MAGIC,
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (PcBuilder) builder =
          start_recording (forms[i] | GPOINTER_TO_UINT (order), PC_BUILD_USUAL_FIELDS);
      g_autoptr (PcHeader) header = fill_and_read_back (builder, NULL);

      g_assert_cmpstr (header->hostname, ==, "build7");
      g_assert_cmpstr (header->arch, ==, "riscv64");
      g_assert_cmpstr (header->command_line[2], ==, "-a");
      g_assert_cmpstr (pc_header_get_pmu_name (header, 4), ==, "cpu");
      g_assert_cmpuint (header->n_cpus, ==, 4);
      g_assert_cmpstr (event_of (header, 1)->name, ==, "second");
      g_assert_cmphex (event_of (header, 1)->attr.flags, ==,
                       PC_ATTR_FREQ | PC_ATTR_EXCLUDE_KERNEL | PC_ATTR_EXCLUDE_HV
                           | PC_ATTR_SAMPLE_ID_ALL);
    }
}

static void
test_sample_fields (gconstpointer order)
{
  static const guint64 layouts[] = {
    ALL_FIELDS,
    (ALL_FIELDS & ~(PC_SAMPLE_IDENTIFIER | PC_SAMPLE_WEIGHT)) | PC_SAMPLE_WEIGHT_STRUCT,
    (PC_BUILD_USUAL_FIELDS & ~PC_SAMPLE_IDENTIFIER) | PC_SAMPLE_ID,
  };

  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autoptr (PcBuilder) builder = start_recording (GPOINTER_TO_UINT (order), layouts[i]);

      pc_header_unref (fill_and_read_back (builder, NULL));
    }
}

static void
test_attr_sizes (gconstpointer order)
{
  static const guint sizes[] = { 64, 72, 96, 136, 256 };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (PcBuilder) builder = start_recording (
          GPOINTER_TO_UINT (order) | (i % 2 ? PC_BUILD_PIPE : 0), PC_BUILD_USUAL_FIELDS);
      g_autoptr (PcHeader) header = NULL;

      pc_builder_set_attr_size (builder, sizes[i / 2]);
      header = fill_and_read_back (builder, NULL);
      g_assert_cmphex (event_of (header, 0)->attr.sample_regs_user, ==,
                       sizes[i / 2] >= 88 ? 0xff : 0);
    }
}

static void
test_unknown_records (gconstpointer order)
{
  static const guint32 types[] = { 22, 40, 84, 200, 32769 };
  g_autoptr (PcBuilder) builder = start_recording (GPOINTER_TO_UINT (order), PC_BUILD_USUAL_FIELDS);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      pc_builder_begin (builder, types[i], 0);
      pc_builder_bytes (builder, payload, 3 * i);
      pc_builder_end (builder, NULL);
    }
  pc_header_unref (fill_and_read_back (builder, NULL));
}

static void
test_unfinished (gconstpointer order)
{
  for (guint zstd = 0; zstd <= PC_BUILD_ZSTD; zstd += PC_BUILD_ZSTD)
    {
      g_autoptr (PcBuilder) builder = start_recording (
          GPOINTER_TO_UINT (order) | PC_BUILD_UNFINISHED | zstd, PC_BUILD_USUAL_FIELDS);
      g_autoptr (PcHeader) header = fill_and_read_back (builder, "truncated");

      g_assert_null (header->hostname);
      g_assert_cmpstr (event_of (header, 0)->name, ==, "instructions:u");
      g_assert_cmpstr (event_of (header, 1)->name, ==, "cache-misses:u");
    }
}

static void
test_cut (gconstpointer order)
{
  const gsize sample_size = 56;

  for (guint pipe = 0; pipe <= PC_BUILD_PIPE; pipe += PC_BUILD_PIPE)
    {
      g_autoptr (PcBuilder) builder =
          start_recording (GPOINTER_TO_UINT (order) | pipe, PC_BUILD_USUAL_FIELDS);
      g_autoptr (GBytes) bytes = NULL;
      g_autofree char *path = NULL;
      const char *data, *end;
      gsize size;

      add_samples (builder, 0, 100);
      pc_builder_begin (builder, 200, 0);
      pc_builder_bytes (builder, payload, 8);
      pc_builder_end (builder, NULL);
      bytes = pc_builder_finish (builder);
      data = g_bytes_get_data (bytes, &size);
      end = (const char *) memmem (data, size, payload, 8) - 8;

      path = pc_test_write_bytes (data, end - data - 10 * sample_size - 1, "cut.data");
      pc_header_unref (read_back (path, 89, "truncated"));
    }
}

static void
test_text (void)
{
  static const char *const cases[][2] = {
    { "plain Größe", "plain Größe" },
    { "\x1b[31mred\n", "\\x1b[31mred\\x0a" },
    { "a\xffz\xc3", "a\\xffz\\xc3" },
    { "\xc2\x9b", "\\xc2\\x9b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = pc_text_from_bytes (cases[i][0], -1);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  pc_test_add_both_orders ("/container/forms", test_forms);
  pc_test_add_both_orders ("/container/sample-fields", test_sample_fields);
  pc_test_add_both_orders ("/container/attr-sizes", test_attr_sizes);
  pc_test_add_both_orders ("/container/unknown-records", test_unknown_records);
  pc_test_add_both_orders ("/container/unfinished", test_unfinished);
  pc_test_add_both_orders ("/container/cut", test_cut);
  g_test_add_func ("/container/text", test_text);
  return g_test_run ();
}
