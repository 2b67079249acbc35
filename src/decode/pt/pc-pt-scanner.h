/* Turns one Intel PT byte stream into events. It takes the bytes in pieces of any size, allocates
 * nothing and knows nothing about files. */

#pragma once

#include "decode/pt/pc-pt-clock.h"
#include "decode/pt/pc-pt-event.h"
#include "decode/pt/pc-pt-packet.h"

G_BEGIN_DECLS

typedef struct
{
  /* Known times never decrease, except those that the caller gives to an error. */
  void (*emit) (const PcPtEvent *event, gpointer user_data);
  /* May be NULL. A time that it refuses counts as damage. */
  gboolean (*is_plausible) (gint64 time_ns, gpointer user_data);
  gpointer user_data;
} PcPtSink;

/* The fields are private, except for clock.reference, which the caller keeps up to date. */
typedef struct
{
  PcPtSink sink;
  PcPtClock clock;
  gint64 now_ns;     /* clock.now; PC_TIME_NONE before the stream's first TSC */
  gint64 emitted_ns; /* of the latest event */

  guint64 offset; /* in the stream, of the first byte not yet decoded */
  guint8 carried[2 * PC_PT_PSB_SIZE];
  guint n_carried;

  gboolean synchronized;
  gboolean broken;     /* a RESUME is due */
  gboolean overflowed; /* nothing but status packets has followed an OVF */
  gboolean bad_time;
  gboolean tsc_behind;
  gboolean disabled; /* between TIP.PGD and TIP.PGE */
  gboolean asleep;
  gboolean halted; /* the latest event was an EXSTOP */
  guint item_size;
  guint64 last_ip;
  int last_ratio; /* -1 at first */

  gboolean in_psb;
  PcPtEvent psb;
  int psb_ratio; /* -1 until the PSB+ has given one */

  gboolean has_pending;
  PcPtEvent pending; /* waits for its FUP */
} PcPtScanner;

void pc_pt_scanner_init (PcPtScanner *self, const PcPtSettings *settings, PcPtSink sink);
void pc_pt_scanner_feed (PcPtScanner *self, const guint8 *bytes, gsize size);

/* Counts bytes that are not fed, for the offsets of PSB events. */
void pc_pt_scanner_count_padding (PcPtScanner *self, gsize size);

/* The next bytes do not continue the last ones, or there are no more. */
void pc_pt_scanner_break (PcPtScanner *self, PcGapCauses causes);

/* Emits an error that the stream itself does not show. PC_TIME_NONE stands for the current time. */
void pc_pt_scanner_report (PcPtScanner *self, PcPtError error, gint64 time_ns);

/* Decodes a whole stream, which may hold any bytes. */
void pc_pt_scan (const PcPtSettings *settings, const guint8 *bytes, gsize size, PcPtSink sink);

G_END_DECLS
