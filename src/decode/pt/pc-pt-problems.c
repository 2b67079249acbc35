#include "config.h"

#include "decode/pt/pc-pt-results.h"

#include <glib/gi18n.h>

static unsigned long long
count_errors (GPtrArray *lanes, PcPtError error)
{
  unsigned long long count = 0;

  for (guint i = 0; i < lanes->len; i++)
    count += ((PcPtLane *) g_ptr_array_index (lanes, i))->n_errors[error];
  return count;
}

static void
add_error_counts (GPtrArray *problems, GPtrArray *lanes)
{
  unsigned long long n_overflows = count_errors (lanes, PC_PT_OVERFLOW);
  unsigned long long n_losses =
      count_errors (lanes, PC_PT_LOST) + count_errors (lanes, PC_PT_PARTIAL);
  unsigned long long n_bad_packets = count_errors (lanes, PC_PT_BAD_PACKET);
  unsigned long long n_bad_times = count_errors (lanes, PC_PT_BAD_TIME);

  if (n_overflows > 0)
    pc_problems_add (
        problems, "overflow",
        ngettext (
            "The processor dropped Intel PT packets in %llu overflow, so events are missing there.",
            "The processor dropped Intel PT packets in %llu overflows, so events are missing there.",
            n_overflows),
        n_overflows);
  if (n_losses > 0)
    pc_problems_add (
        problems, "lost",
        ngettext (
            "Intel PT data was lost in %llu place. A larger buffer (perf record -m,16M) may help.",
            "Intel PT data was lost in %llu places. A larger buffer (perf record -m,16M) may help.",
            n_losses),
        n_losses);
  if (n_bad_packets > 0)
    pc_problems_add (
        problems, "damaged",
        ngettext (
            "The Intel PT trace has %llu bad packet. The bytes up to the next synchronization point were skipped.",
            "The Intel PT trace has %llu bad packets. After each, the bytes up to the next synchronization point were skipped.",
            n_bad_packets),
        n_bad_packets);
  if (n_bad_times > 0)
    pc_problems_add (
        problems, "damaged",
        ngettext (
            "The Intel PT trace has %llu timestamp that does not fit those around it. Events near it may be missing or misplaced.",
            "The Intel PT trace has %llu timestamps that do not fit those around them. Events near them may be missing or misplaced.",
            n_bad_times),
        n_bad_times);
}

void
pc_pt_add_problems (const PcPtJob *job, GPtrArray *lanes)
{
  GPtrArray *problems = pc_decoding_get_dataset (job->decoding)->problems;
  const GError *read_error = NULL;
  guint n_unsynchronized = 0;

  add_error_counts (problems, lanes);
  for (guint i = 0; i < lanes->len; i++)
    {
      const PcPtLane *lane = g_ptr_array_index (lanes, i);

      if (lane->error != NULL)
        read_error = lane->error;
      else if (!lane->has_psb && lane->stream->size > 0)
        n_unsynchronized++;
    }

  if (read_error != NULL)
    pc_problems_add (problems, "truncated",
                     _("Only part of the Intel PT trace could be read. %s"), read_error->message);
  if (n_unsynchronized > 0)
    pc_problems_add (
        problems, "damaged",
        ngettext (
            "The Intel PT trace of %u CPU or thread has no synchronization point (PSB), so it cannot be decoded.",
            "The Intel PT traces of %u CPUs or threads have no synchronization point (PSB), so they cannot be decoded.",
            n_unsynchronized),
        n_unsynchronized);
}
