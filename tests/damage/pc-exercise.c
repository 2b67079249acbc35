#include "config.h"

#include "damage/pc-exercise.h"

#include <sys/mman.h>
#include <unistd.h>

#include "chart/pc-picture.h"
#include "export/dump/pc-pt-dump.h"
#include "export/dump/pc-s390-dump.h"
#include "export/pc-export.h"
#include "model/pc-loader.h"
#include "model/pc-query.h"

#define N_BUCKETS 7

PcSession *
pc_exercise_load (const guint8 *bytes, gsize size)
{
  int fd = memfd_create ("recording", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (PcLoader) loader = pc_loader_new (path, NULL);
  g_autoptr (GError) error = NULL;
  gssize n_written = write (fd, bytes, size);
  PcSession *session = pc_loader_load (loader, NULL, &error);

  close (fd);
  g_assert_cmpint (n_written, ==, (gssize) size);
  g_assert_true ((session == NULL) == (error != NULL));
  g_assert_true (error == NULL || (error->domain == PC_ERROR && *error->message != '\0'));
  return session;
}

static void
check_buckets (PcTrack *track, const PcGrid *grid)
{
  g_autoptr (PcBuckets) buckets = pc_track_query (track, PC_ALL_LANES, grid);
  PcSummary summary;
  guint64 sum = 0;

  pc_track_summarize (track, PC_ALL_LANES, grid->range, &summary);
  if (buckets->sum == NULL || !summary.known || pc_track_get_info (track)->untimed)
    return;
  for (guint i = 0; i < grid->n_buckets; i++)
    sum += buckets->sum[i];
  g_assert_cmpuint (sum, ==, summary.sum);
}

static void
write_all_formats (PcSession *session, GPtrArray *tracks, const PcGrid *grid)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  PcItrace itrace;

  for (PcExportFormat format = PC_EXPORT_CSV; format <= PC_EXPORT_TRACE; format++)
    pc_export_write (&(PcExport){ format, session, tracks, grid->range,
                                  format == PC_EXPORT_JSON ? grid->width_ns : 0 },
                     stream, NULL, NULL);
  if (pc_pt_dump_is_available (session) && pc_itrace_parse (NULL, &itrace, NULL))
    pc_pt_dump_write (session, grid->range, NULL, &itrace, stream, NULL);
  if (pc_s390_dump_is_available (session))
    pc_s390_dump_write (session, grid->range, NULL, stream, NULL);
  g_assert_true (g_utf8_validate_len (g_memory_output_stream_get_data (memory),
                                      g_memory_output_stream_get_data_size (memory), NULL));
}

void
pc_exercise_use (PcSession *session)
{
  PcRange range = pc_session_get_range (session);
  PcGrid grid = pc_grid_new (range, pc_range_length (range) / N_BUCKETS + 1);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (PcFilter) everything = pc_filter_new ();
  g_autoptr (PcFilter) filter = pc_filter_with (everything, PC_FILTER_TID, "10", NULL);
  g_autoptr (PcSession) filtered = pc_session_with_filter (session, filter, NULL);
  PcTrack *track;

  g_assert_true (0 <= range.start_ns && range.start_ns < range.end_ns);
  while ((track = g_list_model_get_item (pc_session_get_tracks (session), tracks->len)) != NULL)
    {
      g_ptr_array_add (tracks, track);
      check_buckets (track, &grid);
      check_buckets (pc_session_find_track (filtered, pc_track_get_id (track)), &grid);
    }
  write_all_formats (session, tracks, &grid);
}

void
pc_exercise_paint (PcSession *session)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GPtrArray) tracks = pc_session_pick_first_screen (session);
  g_autoptr (PcPicture) picture = pc_picture_new (session, tracks, pc_session_get_range (session),
                                                  &(PcPictureOptions){ .width = 480 });

  g_assert_true (pc_picture_write (picture, PC_PICTURE_SVG, stream, NULL, NULL));
}
