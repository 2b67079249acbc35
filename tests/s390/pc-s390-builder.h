/* Writes the events and payloads of IBM Z into a PcBuilder. It shares no code with the decoders. */

#pragma once

#include "builder/pc-builder.h"

G_BEGIN_DECLS

enum
{
  PC_Z_PMU_CF = 8,
  PC_Z_PMU_CF_DIAG,
  PC_Z_PMU_PAI_CRYPTO,
  PC_Z_PMU_PAI_EXT,
};

#define PC_Z_TOD_AT_BOOT G_GUINT64_CONSTANT (0xe0a1b2c3d4e5f000)
#define PC_Z_N_COUNTERS 512
#define PC_Z_BLOCK_SIZE 4096

typedef struct
{
  guint16 machine_type;
  guint16 first_version;
  guint16 second_version;
  guint sizes[5];                  /* by set id; 0 leaves the set out */
  guint8 loss_flags;               /* beside the two that the kernel always sets */
  gint64 duration_ns;              /* 0 leaves the start out */
  guint64 values[PC_Z_N_COUNTERS]; /* by number */
} PcZSample;

/* A big-endian s390x machine of that type, such as "3931", with its PMUs. */
PcBuilder *pc_z_builder_new (PcBuildFlags flags, guint n_cpus, const char *machine_type);

/* With the usual fields and RAW. */
guint pc_z_add_event (PcBuilder *builder, const char *name, guint32 type, guint64 config);

/* A z16 with all its sets, every counter zero. */
PcZSample pc_z_sample_z16 (gint64 duration_ns);

GByteArray *pc_z_encode_counter_sets (const PcZSample *sample, gint64 time_ns);
void pc_z_write_counter_sets (PcBuilder *builder, PcOrigin origin, const PcZSample *sample);

/* Lists those of the `n_values` that are not zero, by their index. */
void pc_z_write_pai_list (PcBuilder *builder, PcOrigin origin, const guint64 *values,
                          guint n_values);

void pc_z_write_raw (PcBuilder *builder, PcOrigin origin, const GByteArray *payload);

void pc_z_announce_sampling (PcBuilder *builder);

/* Appends a block with an entry per letter: u is user mode, k the kernel, w a wait, x invalid. */
void pc_z_encode_block (GByteArray *bytes, const char *entries, gint32 tid, gint64 time_ns,
                        guint64 n_lost);

G_END_DECLS
