/* What the commands that read a recording share: their common options, loading and exit status. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

typedef enum
{
  PC_TAKES_FILTERS = 1 << 0, /* with --track and --metric */
  PC_TAKES_INTERVAL = 1 << 1,
} PcRequestFlags;

/* The texts are marked with N_(). */
typedef struct
{
  const char *name;
  const char *parameters;
  const char *summary;
  const char *example;
  PcRequestFlags flags;
} PcCommandHelp;

/* The tracks that a command takes when no --track is given. */
typedef enum
{
  PC_CHOOSE_ALL,
  PC_CHOOSE_RECORDED, /* all but the built-in metrics */
  PC_CHOOSE_FIRST_SCREEN,
  PC_CHOOSE_EVENTS, /* as RECORDED, for a command that prints events: unlike levels, they have
                       threads */
} PcDefaultTracks;

/* All zero is an empty request. */
typedef struct
{
  /* From the command line. */
  char *path;
  gboolean strict;
  PcFilter *filter;
  gboolean has_time_filter;
  GStrv globs;
  GStrv metrics;      /* "NAME=FORMULA" */
  gint64 interval_ns; /* 0 if not given */

  /* After loading. */
  PcSession *session; /* with the filter and the metrics */
  PcRange range;      /* the part of the session within --time */
  GPtrArray *tracks;  /* PcTrack, after choosing */
  gboolean has_problems;
} PcRequest;

void pc_request_clear (PcRequest *self);

/* `entries` are the command's own. Use G_OPTION_ARG_FILENAME for text: it takes any bytes. */
gboolean pc_request_parse (PcRequest *self, const PcCommandHelp *help, const GOptionEntry *entries,
                           int argc, char **argv, GError **error);

/* Both say each problem of the file on standard error. A baseline gets the same filter, and those
 * of the metrics that it has the counters for. */
gboolean pc_request_load (PcRequest *self, GError **error);
PcSession *pc_request_load_baseline (PcRequest *self, const char *path, GError **error);

/* Sets `tracks`, and says which of them cannot follow the filters. A track from --metric is always
 * among them. */
gboolean pc_request_choose_tracks (PcRequest *self, PcDefaultTracks fallback, GError **error);

/* Says which of `tracks`, of PcTrack, cannot follow the filters. */
void pc_request_note_ignored_filters (PcRequest *self, PcSession *session, GPtrArray *tracks);

/* Reports `error`, which may be NULL, and gives the exit status. */
int pc_request_finish (PcRequest *self, const GError *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PcRequest, pc_request_clear)

G_END_DECLS
