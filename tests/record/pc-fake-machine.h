/* Made-up machines: a sysfs, a procfs and programs on PATH, which both perf and we take for real.
 */

#pragma once

#include "record/pc-perf-command.h"
#include "support/pc-test.h"

G_BEGIN_DECLS

/* In place of g_test_init(). Gives the test a home folder of its own. */
void fake_init (int *argc, char ***argv);

/* Writes a file below the test's folder, making the folders on the way. */
void fake_write (const char *name, const char *text);

/* Points SYSFS_PATH at a machine with an x86 core PMU, two memory controllers, Intel PT without
 * power events and the PMUs of an IBM Z, all at once. */
void fake_use_sysfs (void);

/* Points PROCFS_PATH at a kernel with that perf_event_paranoid. */
void fake_use_paranoid (int level);

/* Puts a shell script of that name first on PATH. */
void fake_use_program (const char *name, const char *script);

/* A pkexec that grants everything: it clears the environment and changes folder, as the real one.
 */
void fake_use_pkexec (void);

/* Back to the real machine. */
void fake_reset (void);

/* Marks the test as skipped unless perf is installed. */
gboolean fake_need_perf_program (void);

/* Marks the test as skipped unless libpfm4 has its x86 tables, as it does only on x86. */
gboolean fake_need_x86_tables (void);

/* A plan from keys and values in turn, for pc_plan_set_option(). It writes to the test's folder. */
PcPlan *fake_plan (const char *key, ...) G_GNUC_NULL_TERMINATED;

/* Has sh run the plan's command line with -vv, and returns what perf said. */
char *fake_run_verbosely (const PcPlan *plan, const PcTarget *target);

/* A field of the first perf_event_attr of that type in those words. perf omits fields that are 0.
 */
guint64 fake_read_attr (const char *words, guint32 type, const char *field);

/* Whether a process runs whose command line holds the text. */
gboolean fake_is_running (const char *text);

G_END_DECLS
