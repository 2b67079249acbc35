#include "config.h"

#include "s390/pc-s390-builder.h"

#include <string.h>

#define DIAGNOSTIC_SIZE 112

static void
put (GByteArray *bytes, guint64 value, guint size)
{
  for (guint i = size; i-- > 0;)
    g_byte_array_append (bytes, &(guint8){ i < 8 ? value >> (8 * i) : 0 }, 1);
}

/* Rounded up, so that it converts back to the same nanosecond. */
static guint64
get_tod (gint64 time_ns)
{
  return PC_Z_TOD_AT_BOOT + ((guint64) time_ns * 512 + 124) / 125;
}

PcBuilder *
pc_z_builder_new (PcBuildFlags flags, guint n_cpus, const char *machine_type)
{
  PcBuilder *builder = pc_builder_new (flags | PC_BUILD_BIG_ENDIAN, n_cpus);
  g_autofree char *cpuid = g_strdup_printf ("IBM,%s,704,A01,3.7,002f", machine_type);

  pc_builder_set_machine (builder, "simulated", "s390x", NULL, cpuid);
  pc_builder_add_pmu (builder, PC_TYPE_RAW, "cpum_sf");
  pc_builder_add_pmu (builder, PC_Z_PMU_CF, "cpum_cf");
  pc_builder_add_pmu (builder, PC_Z_PMU_CF_DIAG, "cpum_cf_diag");
  pc_builder_add_pmu (builder, PC_Z_PMU_PAI_CRYPTO, "pai_crypto");
  pc_builder_add_pmu (builder, PC_Z_PMU_PAI_EXT, "pai_ext");
  return builder;
}

guint
pc_z_add_event (PcBuilder *builder, const char *name, guint32 type, guint64 config)
{
  PcAttr attr = {
    .type = type,
    .config = config,
    .sample_period = 1,
    .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_RAW,
  };

  return pc_builder_add_event (builder, name, &attr);
}

PcZSample
pc_z_sample_z16 (gint64 duration_ns)
{
  return (PcZSample){ 0x3931, 3, 7, { 6, 2, 20, 160, 48 }, .duration_ns = duration_ns };
}

GByteArray *
pc_z_encode_counter_sets (const PcZSample *sample, gint64 time_ns)
{
  static const guint first_numbers[] = { 0, 32, 64, 128, 448 };
  GByteArray *bytes = g_byte_array_new ();

  for (guint id = 0; id < G_N_ELEMENTS (first_numbers); id++)
    {
      if (sample->sizes[id] == 0)
        continue;
      put (bytes, 0xfeef, 2);
      put (bytes, id, 2);
      put (bytes, sample->sizes[id], 2);
      put (bytes, 0, 2);
      for (guint i = 0; i < sample->sizes[id]; i++)
        put (bytes, sample->values[first_numbers[id] + i], 8);
    }
  put (bytes, 0xc0 | sample->loss_flags, 1);
  put (bytes, 0, 7);
  put (bytes, sample->first_version, 2);
  put (bytes, sample->second_version, 2);
  put (bytes, 5200, 4);
  put (bytes, get_tod (time_ns), 8);
  put (bytes, sample->duration_ns > 0 ? get_tod (time_ns - sample->duration_ns) : 0, 8);
  put (bytes, 0, 16);
  put (bytes, PC_Z_TOD_AT_BOOT, 8);
  put (bytes, sample->machine_type, 2);
  put (bytes, 0, 6);
  return bytes;
}

void
pc_z_write_raw (PcBuilder *builder, PcOrigin origin, const GByteArray *payload)
{
  PcSampleFields fields = { .period = 1, .raw = payload->data, .raw_size = payload->len };

  pc_builder_sample (builder, origin, &fields);
}

void
pc_z_write_counter_sets (PcBuilder *builder, PcOrigin origin, const PcZSample *sample)
{
  g_autoptr (GByteArray) payload = pc_z_encode_counter_sets (sample, origin.time_ns);

  pc_z_write_raw (builder, origin, payload);
}

void
pc_z_write_pai_list (PcBuilder *builder, PcOrigin origin, const guint64 *values, guint n_values)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();

  for (guint i = 0; i < n_values; i++)
    if (values[i] != 0)
      {
        put (payload, i, 2);
        put (payload, values[i], 8);
      }
  pc_z_write_raw (builder, origin, payload);
}

void
pc_z_announce_sampling (PcBuilder *builder)
{
  pc_builder_begin (builder, PC_RECORD_AUXTRACE_INFO, 0);
  pc_builder_u32 (builder, 5);
  pc_builder_u32 (builder, 0);
  pc_builder_end (builder, NULL);
}

void
pc_z_encode_block (GByteArray *bytes, const char *entries, gint32 tid, gint64 time_ns,
                   guint64 n_lost)
{
  guint start = bytes->len;

  for (const char *entry = entries; *entry != '\0'; entry++)
    {
      put (bytes, 0x000101, 3);
      put (bytes,
           0x20 | (*entry == 'w') << 4 | (strchr ("ux", *entry) != NULL) << 3 | (*entry == 'x'), 1);
      put (bytes, 0x4000ffff, 4);
      put (bytes, 0x1000000, 8);
      put (bytes, 0, 8);
      put (bytes, G_GUINT64_CONSTANT (1) << 63 | tid, 8);
      put (bytes, 0x8004, 2);
      put (bytes, 0, DIAGNOSTIC_SIZE - 2);
    }
  put (bytes, 0, start + PC_Z_BLOCK_SIZE - 64 - bytes->len);
  put (bytes, 0xa0000000, 4);
  put (bytes, 32, 2);
  put (bytes, DIAGNOSTIC_SIZE, 2);
  put (bytes, n_lost, 8);
  put (bytes, get_tod (time_ns), 9);
  put (bytes, 0, 7 + 16);
  put (bytes, G_GUINT64_CONSTANT (1) << 63, 8);
  put (bytes, PC_Z_TOD_AT_BOOT, 8);
}
