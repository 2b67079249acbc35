/* perf passes on Intel PT options that the CPU lacks, and the kernel refuses them without a word.
 */

#include "config.h"

#include "record/pc-review.h"

#include <glib/gi18n.h>

static const PcPtOption options[] = {
  { "branch", NULL, TRUE, N_ ("Every branch taken, which makes the trace very large") },
  { "pwr_evt", "power_event_trace", FALSE, N_ ("Entering and leaving C-states") },
  { "ptw", "ptwrite", FALSE, N_ ("Values written by the PTWRITE instruction") },
  { "fup_on_ptw", "ptwrite", FALSE, N_ ("The address of each PTWRITE") },
  { "cyc", "psb_cyc", FALSE, N_ ("Cycle counts, for the finest timing") },
  { "mtc", "mtc", TRUE, N_ ("Regular timing packets") },
};

/* Options without a switch in the window. */
static const PcPtOption rare_options[] = { { "event", "event_trace" }, { "notnt", "tnt_disable" } };

/* In these capabilities, bit N allows the value N. */
static const PcPtOption ranges[] = {
  { "mtc_period", "mtc_periods" },
  { "cyc_thresh", "cycle_thresholds" },
  { "psb_period", "psb_periods" },
};

const PcPtOption *
pc_pt_option_list (guint *n_options)
{
  *n_options = G_N_ELEMENTS (options);
  return options;
}

static guint64
get_capability (const PcTarget *target, const char *name)
{
  const PcTargetPmu *pmu = pc_target_find_pmu (target, "intel_pt");
  const char *text;

  if (name == NULL || pmu == NULL || pmu->caps == NULL)
    return G_MAXUINT64;
  text = g_hash_table_lookup (pmu->caps, name);
  return text ? g_ascii_strtoull (text, NULL, 16) : 0;
}

gboolean
pc_pt_option_is_supported (const PcPtOption *self, const PcTarget *target)
{
  return get_capability (target, self->capability) != 0;
}

static void
review_switch (PcReview *self, const PcPerfEvent *event, const PcPtOption *option)
{
  if (option->capability == NULL || pc_perf_event_get_number (event, option->term, 0) == 0)
    return;
  if (self->target->model != NULL)
    pc_advice_add (self->advice, PC_ADVICE_NOTE, "pt-caps",
                   _("Not every CPU with Intel PT has “%s”. On the target, "
                     "/sys/bus/event_source/devices/intel_pt/caps/%s must read 1."),
                      option->term, option->capability);
  else if (!pc_pt_option_is_supported (option, self->target))
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "pt-caps",
                   _("This CPU’s Intel PT lacks “%s” (caps/%s is 0). Turn that option off."),
                      option->term, option->capability);
}

void
pc_review_pt (PcReview *self, const PcPerfEvent *event)
{
  const PcCpuModel *model = self->target->model;

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    review_switch (self, event, &options[i]);
  for (guint i = 0; i < G_N_ELEMENTS (rare_options); i++)
    review_switch (self, event, &rare_options[i]);
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      guint64 value = pc_perf_event_get_number (event, ranges[i].term, 0);

      if (value > 15
          || (value > 0 && !(get_capability (self->target, ranges[i].capability) >> value & 1)))
        pc_advice_add (self->advice, PC_ADVICE_ERROR, "pt-caps",
                       _("The CPU does not allow this value of “%s” (see caps/%s)."),
                          ranges[i].term, ranges[i].capability);
    }

  if (pc_perf_event_get_number (event, "fup_on_ptw", 0)
      && !pc_perf_event_get_number (event, "ptw", 0))
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "pt-options", _("fup_on_ptw needs ptw."));
  /* Broadwell is also the one generation without timing packets. */
  if (pc_perf_event_get_number (event, "branch", 1) == 0
      && (model ? model->pt == PC_PT_WITH_BRANCHES_ONLY
                : get_capability (self->target, "mtc") == 0))
    pc_advice_add (self->advice, model ? PC_ADVICE_ERROR : PC_ADVICE_WARNING, "pt-options",
                   _("Broadwell’s Intel PT cannot turn branches off."));
  if (self->plan->mode == PC_MODE_COUNT)
    pc_advice_add (self->advice, PC_ADVICE_ERROR, "sample-only",
                   _("Intel PT is a trace and cannot be counted at intervals."));
}
