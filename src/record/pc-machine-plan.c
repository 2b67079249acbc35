#include "config.h"

#include "record/pc-machine-plan.h"

#include <glib/gi18n.h>

#include "record/pc-host.h"
#include "record/pc-review.h"

#define SETTLE_US 300000

/* perf gives up if one of its processes has ended, so those that live only a moment are left out.
 */
static char *
list_own_processes (void)
{
  g_autoptr (GPtrArray) earlier = pc_host_list_processes ();
  g_autoptr (GHashTable) earlier_pids = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) processes = NULL;
  GString *pids = g_string_new (NULL);

  for (guint i = 0; i < earlier->len; i++)
    g_hash_table_add (earlier_pids, GINT_TO_POINTER (((PcProcess *) earlier->pdata[i])->pid));
  g_usleep (SETTLE_US);
  processes = pc_host_list_processes ();
  for (guint i = 0; i < processes->len; i++)
    {
      const PcProcess *process = processes->pdata[i];

      if (process->is_own && g_hash_table_contains (earlier_pids, GINT_TO_POINTER (process->pid)))
        g_string_append_printf (pids, "%s%d", pids->len > 0 ? "," : "", process->pid);
    }
  return g_string_free (pids, FALSE);
}

PcPlan *
pc_machine_plan_new (const PcTarget *target, gboolean elevate, gboolean with_hardware,
                     GPtrArray *advice)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  gboolean with_kernel = elevate || pc_target_permits (target, 1);
  PcPlan *plan = pc_plan_new ();

  if (with_hardware && pc_target_get_core_pmu (target) != NULL && target->vendor != PC_VENDOR_IBM)
    pc_plan_set_option (plan, "events",
                        with_kernel ? "cycles,instructions" : "cycles:u,instructions:u", NULL);
  pc_plan_set_option (
      plan, "events",
      with_kernel ? "cpu-clock,page-faults,context-switches" : "cpu-clock:u,page-faults:u", NULL);
  plan->frequency_hz = 1000;
  plan->duration_ms = 5000;
  plan->elevate = elevate;
  plan->watch = PC_WATCH_SYSTEM;
  g_free (plan->folder);
  plan->folder = pc_host_make_recordings_folder ();
  g_free (plan->output);
  plan->output = g_date_time_format (now, "perf-%Y-%m-%d-%H%M%S.data");

  if (!elevate && !pc_target_permits (target, 0))
    {
      plan->watch = PC_WATCH_PROCESSES;
      g_free (plan->pids);
      plan->pids = list_own_processes ();
      pc_advice_suggest_paranoid (pc_advice_add (
          advice, PC_ADVICE_WARNING, "own-processes",
          _("perf_event_paranoid is %d, so only your own programs were recorded, not "
                           "the whole machine."),
             target->paranoid),
          0);
    }
  return plan;
}
