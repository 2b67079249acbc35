#include "config.h"

#include "decode/s390/pc-s390-tracks.h"

#include <glib/gi18n.h>

#include "decode/s390/pc-s390-events.h"
#include "tables/pc-s390-names.h"

#define SET_PREFIX "s390/"
#define PAI_PREFIX "pai/"

typedef struct
{
  const char *name;
  const char *heading;
} SetNames;

/* By PcS390SetId, then the two PAI facilities. */
static const SetNames set_names[] = {
  { N_ ("Basic"), N_ ("Basic Counters") },
  { N_ ("Problem state"), N_ ("Problem-State Counters") },
  { N_ ("Crypto"), N_ ("Crypto Counters") },
  { N_ ("Extended"), N_ ("Extended Counters") },
  { N_ ("MT diagnostic"), N_ ("MT Diagnostic Counters") },
  { N_ ("PAI crypto"), N_ ("PAI Crypto Counters") },
  { N_ ("PAI NNPA"), N_ ("PAI NNPA Counters") },
};

static const SetNames *
get_set_names (guint number)
{
  guint id = PC_S390_N_SETS - 1;

  if (number >= PC_S390_PAI_CRYPTO)
    return &set_names[PC_S390_N_SETS + (number >= PC_S390_PAI_NNPA)];
  while (number < pc_s390_set_get_first_number (id))
    id--;
  return &set_names[id];
}

const char *
pc_s390_counter_get_set_name (guint number)
{
  return gettext (get_set_names (number)->name);
}

const char *
pc_s390_counter_get_group (guint number)
{
  return gettext (get_set_names (number)->heading);
}

char *
pc_s390_counter_get_name (const char *family, guint number)
{
  const PcS390Counter *counter = pc_s390_find_counter (family, number);

  return counter != NULL ? g_ascii_strdown (counter->name, -1) : NULL;
}

char *
pc_s390_counter_get_id (const char *family, guint number)
{
  const char *prefix = number >= PC_S390_PAI_CRYPTO ? PAI_PREFIX : SET_PREFIX;
  g_autofree char *name = pc_s390_counter_get_name (family, number);

  return name != NULL ? g_strconcat (prefix, name, NULL)
                      : g_strdup_printf ("%scounter_%u", prefix, number);
}

static void
replace (char **field, char *text)
{
  g_free (*field);
  *field = text;
}

void
pc_s390_counter_describe (const char *family, guint number, PcTrackInfo *info)
{
  const PcS390Counter *counter = pc_s390_find_counter (family, number);

  replace (&info->id, pc_s390_counter_get_id (family, number));
  replace (&info->title, counter != NULL ? pc_s390_counter_get_name (family, number)
                                         : g_strdup_printf (_("Counter %u"), number));
  replace (&info->group, g_strdup (pc_s390_counter_get_group (number)));
  replace (&info->description, counter != NULL ? g_strdup (counter->description) : NULL);
  /* pc_s390_track_get_number() reads the first word. */
  replace (&info->keywords, g_strdup_printf ("%u 0x%x", number, number));
}

PcTrackInfo *
pc_s390_counter_new_info (const char *family, guint number)
{
  PcTrackInfo *info = pc_track_info_new (PC_TRACK_COUNTER, "", "", "");

  pc_s390_counter_describe (family, number, info);
  return info;
}

gboolean
pc_s390_track_get_number (const PcTrackInfo *info, guint *number)
{
  if (info->kind != PC_TRACK_COUNTER || info->keywords == NULL
      || !(g_str_has_prefix (info->id, SET_PREFIX) || g_str_has_prefix (info->id, PAI_PREFIX)))
    return FALSE;
  *number = g_ascii_strtoull (info->keywords, NULL, 10);
  return TRUE;
}
