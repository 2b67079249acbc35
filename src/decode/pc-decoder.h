/* The interface between the decoding loop and one decoder. A decoder is a row in pc-decode.c. */

#pragma once

#include "decode/pc-dataset.h"
#include "format/pc-record.h"
#include "series/pc-cpu-set.h"
#include "series/pc-series-builder.h"

G_BEGIN_DECLS

typedef struct _PcDecoding PcDecoding;

typedef enum
{
  PC_CLAIM_NONE,
  PC_CLAIM_WATCH, /* sees its samples; the event is still charted as a counter */
  PC_CLAIM_OWN,   /* the event only carries this decoder's data: no counter, and no total */
} PcClaim;

/* Only `create` and `free` are required. */
typedef struct
{
  gpointer (*create) (PcDecoding *decoding);

  /* Asked once per event, from what the file says, before its first sample or else at the end.
   * Decoders after one that owns the event are not asked. */
  PcClaim (*claim) (gpointer self, const PcEvent *event);

  /* Samples of claimed events. An owner that returns FALSE for an event's first sample gives the
   * event up: it becomes an ordinary one. The result is otherwise ignored. */
  gboolean (*sample) (gpointer self, const PcRecord *record);

  /* Every record but samples, in file order. */
  void (*record) (gpointer self, const PcRecord *record);

  /* Lets a decoder rename or regroup the counter track of an ordinary event. */
  void (*describe) (gpointer self, const PcEvent *event, PcTrackInfo *info);

  /* After the last record: adds tracks and tables. Fails only if cancelled or past a limit. */
  gboolean (*finish) (gpointer self, GError **error);

  void (*free) (gpointer self);
} PcDecoder;

extern const PcDecoder pc_pt_decoder;
extern const PcDecoder pc_s390_counter_set_decoder;
extern const PcDecoder pc_s390_pai_decoder;
extern const PcDecoder pc_s390_sampling_decoder;
extern const PcDecoder pc_power_tracepoint_decoder;
extern const PcDecoder pc_counter_decoder;

/* For the header, source, problems and metric families. */
PcDataset *pc_decoding_get_dataset (PcDecoding *self);
const PcCpuSet *pc_decoding_get_cpus (const PcDecoding *self);
GCancellable *pc_decoding_get_cancellable (const PcDecoding *self);

/* Names are known only after the last record, so while reading, points carry a thread's index in
 * place of a task's. A pid of -1 stands for "whichever process has that tid". */
guint32 pc_decoding_find_thread (PcDecoding *self, gint32 pid, gint32 tid);

/* Moves `n_bytes` of the progress bar from reading to finish(), which reports them as done. */
void pc_decoding_defer_work (PcDecoding *self, guint64 n_bytes);

/* The functions below are for finish(). Worker threads may call this group. */

void pc_decoding_report_work (PcDecoding *self, guint64 n_bytes);
guint32 pc_decoding_find_task (const PcDecoding *self, guint32 thread, gint64 time_ns);

/* FALSE for a time so far from the rest of the recording that only damage explains it. */
gboolean pc_decoding_is_time_plausible (const PcDecoding *self, gint64 time_ns);

/* From the first to just past the last plausible time in the file's records; may be empty. */
PcRange pc_decoding_get_record_range (const PcDecoding *self);

/* Adds the stretches in which records of that CPU (-1: of any) were lost or damaged. */
void pc_decoding_add_record_gaps (const PcDecoding *self, gint32 cpu, PcGaps *gaps);

/* pc_series_builder_finish() for a builder that holds threads: they become tasks. Points whose time
 * is not plausible are left out. `gaps` may be NULL, and is sealed here. */
PcSeries *pc_decoding_finish_series (const PcDecoding *self, PcSeriesBuilder *builder,
                                     PcSeriesKind kind, gint32 cpu, PcGaps *gaps);

/* The rest belongs to the decoding thread. Each takes over its arguments. */

/* `series` holds a PcSeries per CPU, in any order; NULL for none. A repeated id gets "#2". Ranks
 * in use: 10-19 power, 20-39 metrics, 40-49 stacks, 50-79 counters, 80-89 marks. */
void pc_decoding_add_track (PcDecoding *self, PcTrackInfo *info, GPtrArray *series);

/* Seals the table, whose rows hold tasks. */
void pc_decoding_add_table (PcDecoding *self, PcEventTable *table);

/* Copies the strings. */
void pc_decoding_add_hint (PcDecoding *self, const char *topic, const char *message,
                           const char *command);

G_END_DECLS
