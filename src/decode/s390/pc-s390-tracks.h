/* What the tracks of IBM Z counters are called. A counter is known by its number, which for PAI
 * includes the event's config, and by the machine's family, which may be NULL. */

#pragma once

#include "decode/pc-track-info.h"

G_BEGIN_DECLS

/* "s390/cpu_cycles", "pai/km_aes_128", "s390/counter_450". */
char *pc_s390_counter_get_id (const char *family, guint number);

/* In small letters, as perf prints it; NULL if it has none. */
char *pc_s390_counter_get_name (const char *family, guint number);

/* Replaces the id, title, group, description and keywords. */
void pc_s390_counter_describe (const char *family, guint number, PcTrackInfo *info);
PcTrackInfo *pc_s390_counter_new_info (const char *family, guint number);

/* FALSE unless the track was described by the functions above. */
gboolean pc_s390_track_get_number (const PcTrackInfo *info, guint *number);

/* The translated name of the counter's set, in a word or two. */
const char *pc_s390_counter_get_set_name (guint number);

/* The translated heading of that set in the track list. */
const char *pc_s390_counter_get_group (guint number);

G_END_DECLS
