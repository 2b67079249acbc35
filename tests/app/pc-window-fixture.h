/* The real application inside the test's process, and a small recording whose totals are known. */

#pragma once

#include "app/pc-window.h"
#include "support/pc-test-ui.h"
#include "support/pc-test.h"

G_BEGIN_DECLS

/* Each millisecond, CPU 0 samples "make" and CPU 1 samples a process with markup for a name. */
#define FIXTURE_START_NS (10 * PC_NS_PER_SECOND)
#define FIXTURE_MAKE_PID 100
#define FIXTURE_MAKE_CYCLES 1000
#define FIXTURE_MARKUP_NAME "<b>&"
#define FIXTURE_MARKUP_PID 200
#define FIXTURE_MARKUP_CYCLES 30
#define FIXTURE_ROUND_CYCLES (FIXTURE_MAKE_CYCLES + FIXTURE_MARKUP_CYCLES)

/* In place of g_test_init(). */
void fixture_init (int *argc, char ***argv);
GtkApplication *fixture_get_application (void);

/* Event 0 is cycles and event 1 instructions. */
PcBuilder *fixture_build (PcBuildFlags flags, guint n_rounds);
char *fixture_write (const char *name, guint n_rounds);

/* As the desktop would: returns the window that took the file, without waiting for the load. */
PcWindow *fixture_start_opening (const char *path);
PcWindow *fixture_open (const char *path);
PcWindow *fixture_open_empty (void);

/* Runs the main loop until the window shows a document whose session is up to date. */
PcDocument *fixture_wait_for_document (PcWindow *window);
guint64 fixture_get_cycles (PcWindow *window);

/* Waits for the label, tooltip or template id to show anywhere in the window. */
GtkWidget *fixture_wait_for_text (gpointer window, const char *text);
GtkWidget *fixture_wait_for_id (gpointer window, const char *id);

/* Types the path into the file dialog that is about to appear. */
void fixture_choose_file (const char *path);

char *fixture_read_clipboard (void);

/* Closes every window, checks that the recording windows are freed, and forgets the settings. */
void fixture_reset (void);

G_END_DECLS
