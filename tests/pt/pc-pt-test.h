/* What the tests of whole Intel PT recordings share. */

#pragma once

#include "pc-pt-writer.h"
#include "support/pc-test.h"

G_BEGIN_DECLS

/* Where hand-built traces start, and their unit of time. */
#define PT_START_NS (10 * PC_NS_PER_SECOND)
#define PT_AT(us) (PT_START_NS + (us) *G_GINT64_CONSTANT (1000))

/* What `dump --itrace=LETTERS` prints. */
char *pt_test_dump (PcSession *session, const char *letters);

/* A lane's points as "VALUE@US …", where a state is its name and no value is "-"; then its gaps as
 * "[US,US]". Times count from PT_START_NS. */
char *pt_test_describe_lane (PcSession *session, const char *track_id, guint lane);

#define pt_assert_lane(session, track_id, lane, expected)                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *described = pt_test_describe_lane (session, track_id, lane);                  \
    g_assert_cmpstr (described, ==, expected);                                                     \
  }                                                                                                \
  G_STMT_END

/* Two CPUs from 0 to 100 µs; the source says what each does. */
PcSession *pt_test_load_sleepers (void);

char *pt_test_get_example_path (void);

G_END_DECLS
