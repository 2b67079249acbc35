#include "config.h"

#include <string.h>

#include "fuzz/pc-fuzz.h"
#include "record/pc-event-list.h"
#include "record/pc-pfm.h"

/* What is read must be written so that it reads the same again. */
static void
check_round_trip (GPtrArray *events)
{
  g_autofree char *text = pc_event_list_format (events);
  PcListSpan place;
  g_autoptr (GPtrArray) again = pc_event_list_split (text, &place, NULL);

  g_assert_nonnull (again);
  g_assert_cmpuint (again->len, ==, events->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static PcTarget *target;
  g_autofree char *text = g_strndup ((const char *) data, size);
  PcListSpan place = { 0 };
  g_autoptr (GPtrArray) split = pc_event_list_split (text, &place, NULL);
  g_autoptr (GPtrArray) parsed = NULL;

  if (target == NULL)
    {
      pc_pfm_prepare ();
      target = pc_target_new ("skl", NULL);
      g_assert_nonnull (target);
    }
  if (split != NULL)
    check_round_trip (split);
  parsed = pc_event_list_parse (text, size % 3, target, &place, NULL);
  if (parsed == NULL)
    {
      g_assert_true (place.start <= place.end && place.end <= strlen (text));
      g_free (pc_event_list_mark (text, place));
    }
  return 0;
}
