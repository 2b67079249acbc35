#include "config.h"

#include "decode/s390/pc-s390-events.h"

#include "tables/pc-s390-names.h"

#define CONFIG_COUNTER_SETS 0xbc000
#define CONFIG_SAMPLING 0xbd000
#define LAST_SINGLE_COUNTER 495

/* The PMU that gives this config its meaning on IBM Z, or NULL. */
static const char *
get_expected_pmu (guint64 config)
{
  if (config == CONFIG_COUNTER_SETS)
    return "cpum_cf_diag";
  if (config == CONFIG_SAMPLING)
    return "cpum_sf";
  if (config <= LAST_SINGLE_COUNTER)
    return "cpum_cf";
  if (config >= PC_S390_PAI_CRYPTO && config < PC_S390_PAI_CRYPTO + PC_S390_PAI_N_INDICES)
    return "pai_crypto";
  if (config >= PC_S390_PAI_NNPA && config < PC_S390_PAI_NNPA + PC_S390_PAI_N_INDICES)
    return "pai_ext";
  return NULL;
}

static PcS390EventKind
get_kind (const PcHeader *header, const PcAttr *attr)
{
  gboolean is_only_read = attr->sample_period == 0 && (attr->sample_type & PC_SAMPLE_READ) != 0;
  gboolean is_sampled = !header->is_stat && !is_only_read;

  switch (attr->config)
    {
    case CONFIG_COUNTER_SETS:
      return is_sampled ? PC_S390_EVENT_COUNTER_SETS : PC_S390_EVENT_NONE;
    case CONFIG_SAMPLING:
      return is_sampled ? PC_S390_EVENT_SAMPLING : PC_S390_EVENT_NONE;
    case PC_S390_PAI_CRYPTO:
    case PC_S390_PAI_NNPA:
      return is_sampled ? PC_S390_EVENT_PAI_LIST : PC_S390_EVENT_COUNTER;
    default:
      return PC_S390_EVENT_COUNTER;
    }
}

static gboolean
is_named_after_pmu (const PcEvent *event, const char *pmu)
{
  return g_str_has_prefix (event->name, pmu) && event->name[strlen (pmu)] == '/';
}

PcS390EventKind
pc_s390_classify_event (const PcHeader *header, const PcEvent *event, gboolean *is_certain)
{
  const PcAttr *attr = &event->attr;
  const char *expected_pmu = get_expected_pmu (attr->config);
  gboolean is_raw = attr->type == PC_TYPE_RAW;
  PcS390EventKind kind;
  const char *pmu;
  gboolean certain;

  if (header->arch != NULL ? !g_str_has_prefix (header->arch, "s390") : !header->big_endian)
    return PC_S390_EVENT_NONE;
  if (expected_pmu == NULL || (!is_raw && attr->type <= PC_TYPE_BREAKPOINT))
    return PC_S390_EVENT_NONE;

  /* Several PMUs answer to the raw type, so the name that the file has for it says nothing. */
  pmu = is_raw ? NULL : pc_header_get_pmu_name (header, attr->type);
  if (pmu != NULL && !g_str_equal (pmu, expected_pmu))
    return PC_S390_EVENT_NONE;

  certain =
      pmu != NULL || is_named_after_pmu (event, expected_pmu) || (is_raw && header->arch != NULL);
  if (is_certain != NULL)
    *is_certain = certain;
  kind = get_kind (header, attr);
  /* A single counter has no payload that could confirm a guess. */
  return kind == PC_S390_EVENT_COUNTER && !certain ? PC_S390_EVENT_NONE : kind;
}

const char *
pc_s390_get_header_family (const PcHeader *header)
{
  const char *comma = header->cpuid != NULL ? strchr (header->cpuid, ',') : NULL;
  guint64 machine_type = comma != NULL ? g_ascii_strtoull (comma + 1, NULL, 16) : 0;

  return machine_type <= G_MAXUINT16 ? pc_s390_get_family (machine_type) : NULL;
}

const char *
pc_s390_get_trailer_family (const PcHeader *header, const PcS390Trailer *trailer)
{
  return trailer->machine_type != 0 ? pc_s390_get_family (trailer->machine_type)
                                    : pc_s390_get_header_family (header);
}

const guint8 *
pc_s390_get_payload (const PcHeader *header, const PcSample *sample, gsize *size)
{
  PcCursor surplus = { sample->surplus, sample->surplus_size, header->big_endian };

  if (sample->raw != NULL)
    {
      *size = sample->raw_size;
      return sample->raw;
    }
  *size = pc_cursor_u32 (&surplus);
  return !surplus.overrun && *size == surplus.left ? surplus.data : NULL;
}

gint64
pc_s390_get_sample_time (const PcRecord *record, const PcS390Trailer *trailer)
{
  if (record->time_ns != 0 || (trailer->flags & PC_S390_HAS_TOD_BASE) == 0
      || trailer->end_tod < trailer->base_tod)
    return record->time_ns;
  return pc_s390_tod_to_ns (trailer->end_tod - trailer->base_tod);
}

gboolean
pc_s390_announces_sampling (const PcRecord *record)
{
  return record->type == PC_RECORD_AUXTRACE_INFO
         && record->auxtrace_info.kind == PC_AUXTRACE_S390_SAMPLING;
}
