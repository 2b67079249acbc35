#include "config.h"

#include "damage/pc-exercise.h"
#include "fuzz/pc-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (PcSession) session = pc_exercise_load (data, size);

  if (session != NULL)
    pc_exercise_use (session);
  return 0;
}
