/* What many tests need. Each function fails the test where it cannot do its job. */

#pragma once

#include "builder/pc-builder.h"
#include "model/pc-query.h"
#include "model/pc-session.h"

G_BEGIN_DECLS

typedef struct
{
  int status; /* the exit status, or -1 after a signal */
  char *out;
  char *err;
} PcTestRun;

/* A path in a folder that is removed when the test program ends. */
char *pc_test_path (const char *name);

/* Finishes the builder into such a file and returns its path. */
char *pc_test_write (PcBuilder *builder, const char *name);
char *pc_test_write_bytes (const void *bytes, gsize size, const char *name);

PcSession *pc_test_try_load (const char *path, GError **error);
PcSession *pc_test_load (const char *path);
PcSession *pc_test_load_built (PcBuilder *builder);

/* Over the whole session and all lanes. The track must exist. */
PcSummary pc_test_summarize (PcSession *session, const char *track_id);

/* The same from `start_ns` to just before `end_ns`. */
PcSummary pc_test_summarize_range (PcSession *session, const char *track_id, gint64 start_ns,
                                   gint64 end_ns);

PcEventTotal pc_test_event_total (PcSession *session, guint event);

/* Adds the test twice, with PC_BUILD_BIG_ENDIAN and without, as GUINT_TO_POINTER() data. */
void pc_test_add_both_orders (const char *path, GTestDataFunc function);

/* The first problem of that kind, or NULL. */
const char *pc_test_find_problem (PcSession *session, const char *kind);

/* A file of the folder that PERFCHART_CORPUS names, and the program that PERFCHART_SIMULATOR names.
 * Without the variable, the test is marked as skipped and the result is NULL. */
char *pc_test_corpus_file (const char *name);
const char *pc_test_simulator (void);

/* FALSE, with the test marked as skipped, if perf is missing or may not record here. */
gboolean pc_test_need_perf (void);

/* Runs a program from PATH, or the built perfchart-cli. The arguments end with NULL. */
PcTestRun pc_test_run (const char *program, ...) G_GNUC_NULL_TERMINATED;
PcTestRun pc_test_run_cli (const char *command, ...) G_GNUC_NULL_TERMINATED;
PcTestRun pc_test_runv (const char *const *argv);
void pc_test_run_clear (PcTestRun *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PcTestRun, pc_test_run_clear)

G_END_DECLS
