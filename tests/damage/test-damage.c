/* A recording that is cut anywhere, or has bytes flipped, gives a result or a clear error. */

#include "config.h"

#include "damage/pc-exercise.h"
#include "damage/pc-specimens.h"

#define N_ROUNDS 300
#define ROUNDS_PER_PICTURE 30

static guint64
count_samples (PcSession *session)
{
  GArray *totals = pc_session_get_dataset (session)->event_totals;
  guint64 count = 0;

  for (guint i = 0; i < totals->len; i++)
    count += g_array_index (totals, PcEventTotal, i).n_samples;
  return count;
}

/* A longer piece never has fewer samples, and a piece of a file always says that it is one. */
static void
test_cut (gconstpointer index)
{
  g_autoptr (GBytes) specimen = pc_specimen_build (GPOINTER_TO_UINT (index));
  guint64 n_samples = 0;
  gsize size;
  const guint8 *bytes = g_bytes_get_data (specimen, &size);

  for (gsize length = 0; length <= size; length++)
    {
      g_autoptr (PcSession) session = pc_exercise_load (bytes, length);
      const PcDataset *dataset;

      g_assert_true (session != NULL || (n_samples == 0 && length < size));
      if (session == NULL)
        continue;
      dataset = pc_session_get_dataset (session);
      g_assert_cmpuint (count_samples (session), >=, n_samples);
      n_samples = count_samples (session);
      g_assert_true (length == size || dataset->problems->len > 0
                     || dataset->header->container == PC_CONTAINER_PIPE);
      if (length % 16 == 0)
        pc_exercise_use (session);
    }
}

static void
test_flip (gconstpointer index)
{
  g_autoptr (GBytes) specimen = pc_specimen_build (GPOINTER_TO_UINT (index));
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (index));
  gsize size = g_bytes_get_size (specimen);
  guint n_opened = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (specimen, NULL), size);
      g_autoptr (PcSession) session = NULL;

      for (guint i = 0; i <= round % 8; i++)
        bytes[g_rand_int_range (random, 0, (gint32) size)] ^= g_rand_int_range (random, 1, 256);
      session = pc_exercise_load (bytes, size);
      if (session == NULL)
        continue;
      pc_exercise_use (session);
      if (n_opened++ % ROUNDS_PER_PICTURE == 0)
        pc_exercise_paint (session);
    }
  g_assert_cmpuint (n_opened, >, N_ROUNDS / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < pc_specimens_count (); i++)
    {
      g_autofree char *cut = g_strconcat ("/damage/cut/", pc_specimen_get_name (i), NULL);
      g_autofree char *flip = g_strconcat ("/damage/flip/", pc_specimen_get_name (i), NULL);

      g_test_add_data_func (cut, GUINT_TO_POINTER (i), test_cut);
      g_test_add_data_func (flip, GUINT_TO_POINTER (i), test_flip);
    }
  return g_test_run ();
}
