#include "config.h"

#include "record/pc-catalogue.h"

#include <glib/gi18n.h>
#include <linux/perf_event.h>

#include "record/pc-perf-event.h"
#include "tables/pc-s390-names.h"

static void
source_free (gpointer data)
{
  PcEventSource *source = data;

  g_free (source->name);
  g_free (source->title);
  g_free (source);
}

static PcEventSource *
begin_source (PcCatalogue *self, const char *name, const char *title, gboolean is_on_target)
{
  PcEventSource *source = g_new (PcEventSource, 1);

  *source =
      (PcEventSource){ g_strdup (name), g_strdup (title), NULL, is_on_target, self->entries->len };
  g_ptr_array_add (self->sources, source);
  return source;
}

/* Adds to the latest source. `description` must last as long as the catalogue. */
static PcCatalogueEntry *
add_entry (PcCatalogue *self, const char *description, const char *name)
{
  PcEventSource *source = self->sources->pdata[self->sources->len - 1];
  PcCatalogueEntry entry = { .source = source,
                             .name = g_string_chunk_insert (self->strings, name),
                             .description = description ? description : "" };

  g_array_append_val (self->entries, entry);
  source->n_entries++;
  return &g_array_index (self->entries, PcCatalogueEntry, self->entries->len - 1);
}

static void
add_pmu_entry (PcCatalogue *self, const char *description, const char *pmu, const char *event)
{
  g_autofree char *name = g_strconcat (pmu, "/", event, "/", NULL);

  add_entry (self, description, name);
}

static void
add_pfm_event (PcCatalogue *self, const PcPfmEvent *event, int index)
{
  if (event->unit_masks->len == 0)
    add_entry (self, event->about.description, event->about.name)->pfm_index = index;
  for (guint i = 0; i < event->unit_masks->len; i++)
    {
      const PcPfmAttribute *mask = &g_array_index (event->unit_masks, PcPfmAttribute, i);
      g_autofree char *name = g_strconcat (event->about.name, ":", mask->name, NULL);
      PcCatalogueEntry *entry = add_entry (self, event->about.description, name);

      entry->pfm_index = index;
      entry->unit_mask = mask->name;
      entry->unit_mask_description = mask->description;
    }
}

static void
add_pfm_pmus (PcCatalogue *self, PcPfmPmuKind kind, gboolean is_on_target)
{
  GPtrArray *pmus = pc_pfm_get_pmus ();

  for (guint i = 0; i < pmus->len; i++)
    {
      /* libpfm4 lists CPUs as they came, and the newest matter most. */
      const PcPfmPmu *pmu = pmus->pdata[is_on_target ? i : pmus->len - 1 - i];

      if (pmu->kind != kind || pc_pfm_pmu_is_on (pmu, self->target) != is_on_target)
        continue;
      self->has_core_table |= is_on_target && kind == PC_PFM_PMU_CORE && pmu->first_event >= 0;
      begin_source (self, pmu->name, pmu->description, is_on_target)->pfm = pmu;
      /* perf_raw's one entry is a pattern, not a name. */
      for (int index = g_str_equal (pmu->name, "perf_raw") ? -1 : pmu->first_event; index >= 0;
           index = pc_pfm_get_next (index))
        {
          g_autoptr (PcPfmEvent) event = pc_pfm_describe (pmu, index);

          if (event != NULL)
            add_pfm_event (self, event, index);
        }
    }
}

static void
add_generic_events (PcCatalogue *self, gboolean software)
{
  guint n_events;
  const PcGenericEvent *events = pc_generic_event_list (&n_events);

  begin_source (self, software ? "software" : "hardware",
                software ? _("Software events") : _("Generic hardware events"), TRUE);
  for (guint i = 0; i < n_events; i++)
    if ((events[i].type == PERF_TYPE_SOFTWARE) == software)
      add_entry (self, _(events[i].description), events[i].name);
}

static void
add_sysfs_pmu (PcCatalogue *self, const PcTargetPmu *pmu)
{
  g_autofree char *name = pc_target_fold_pmu_name (pmu->name);
  g_autoptr (GList) events =
      g_list_sort (g_hash_table_get_keys (pmu->events), (GCompareFunc) strcmp);
  gboolean is_pt = g_str_equal (name, "intel_pt");

  if ((events == NULL && !is_pt) || pc_target_find_pmu (self->target, name) != pmu)
    return;
  begin_source (self, name, _("Events named by the kernel"), TRUE);
  if (is_pt)
    add_entry (self, _("Intel Processor Trace: frequency, sleep states, PTWRITE and branches"),
                        "intel_pt//");
  for (GList *event = events; event != NULL; event = event->next)
    add_pmu_entry (self, g_hash_table_lookup (pmu->events, event->data), name, event->data);
}

static void
add_tracepoints (PcCatalogue *self)
{
  /* For a machine whose list cannot be read. */
  static const char *const common[] = {
    "irq:irq_handler_entry",
    "power:cpu_frequency",
    "power:cpu_idle",
    "raw_syscalls:sys_enter",
    "sched:sched_switch",
    "sched:sched_wakeup",
    NULL,
  };
  const char *const *names = (const char *const *) self->target->tracepoints;

  begin_source (self, "tracepoint", _("Kernel tracepoints"), TRUE);
  for (names = *names ? names : common; *names != NULL; names++)
    add_entry (self, _("Kernel tracepoint"), *names);
}

static void
add_s390_counters (PcCatalogue *self, gboolean is_on_target)
{
  const char *const *families = pc_s390_list_families ();

  for (guint i = g_strv_length ((GStrv) families); i-- > 0;)
    {
      g_autoptr (GPtrArray) counters = NULL;

      if ((g_strcmp0 (families[i], self->target->s390_family) == 0) != is_on_target)
        continue;
      counters = pc_s390_list_counters (families[i]);
      begin_source (self, families[i], _("IBM Z counters"), is_on_target);
      for (guint j = 0; j < counters->len; j++)
        {
          const PcS390Counter *counter = counters->pdata[j];
          const char *pmu = g_str_equal (counter->set, "pai_crypto") ? "pai_crypto"
                            : g_str_equal (counter->set, "pai_nnpa") ? "pai_ext"
                                                                     : "cpum_cf";

          add_pmu_entry (self, counter->description, pmu, counter->name);
        }
    }
}

PcCatalogue *
pc_catalogue_new (PcTarget *target)
{
  PcCatalogue *self = g_atomic_rc_box_new0 (PcCatalogue);
  gboolean has_counters = pc_target_get_core_pmu (target) != NULL;

  self->target = pc_target_ref (target);
  self->sources = g_ptr_array_new_with_free_func (source_free);
  self->entries = g_array_new (FALSE, FALSE, sizeof (PcCatalogueEntry));
  self->strings = g_string_chunk_new (1 << 16);

  add_pfm_pmus (self, PC_PFM_PMU_CORE, TRUE);
  add_s390_counters (self, TRUE);
  add_generic_events (self, !has_counters);
  add_generic_events (self, has_counters);
  add_pfm_pmus (self, PC_PFM_PMU_UNCORE, TRUE);
  for (guint i = 0; i < target->pmus->len; i++)
    add_sysfs_pmu (self, target->pmus->pdata[i]);
  add_pfm_pmus (self, PC_PFM_PMU_GENERIC, TRUE);
  add_tracepoints (self);

  add_pfm_pmus (self, PC_PFM_PMU_CORE, FALSE);
  add_s390_counters (self, FALSE);
  add_pfm_pmus (self, PC_PFM_PMU_UNCORE, FALSE);
  add_pfm_pmus (self, PC_PFM_PMU_GENERIC, FALSE);
  return self;
}

PcCatalogue *
pc_catalogue_ref (PcCatalogue *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
catalogue_clear (gpointer data)
{
  PcCatalogue *self = data;

  pc_target_unref (self->target);
  g_ptr_array_unref (self->sources);
  g_array_unref (self->entries);
  g_string_chunk_free (self->strings);
}

void
pc_catalogue_unref (PcCatalogue *self)
{
  g_atomic_rc_box_release_full (self, catalogue_clear);
}

const PcEventSource *
pc_catalogue_find_source (const PcCatalogue *self, const char *name)
{
  const char *box;
  const PcPfmPmu *pmu = pc_pfm_find_pmu (name, &box);

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PcEventSource *source = self->sources->pdata[i];

      if (pmu ? source->pfm == pmu : g_ascii_strcasecmp (source->name, name) == 0)
        return source;
    }
  return NULL;
}

char *
pc_catalogue_entry_get_text (const PcCatalogueEntry *self, const char *box)
{
  const PcPfmPmu *pmu = self->source->pfm;

  if (pmu == NULL)
    return g_strdup (self->name);
  if (box == NULL)
    box = pmu->boxes->len > 1 ? pmu->name : pmu->boxes->pdata[0];
  return g_strconcat (box, "::", self->name, NULL);
}

const char *
pc_catalogue_entry_get_summary (const PcCatalogueEntry *self)
{
  return self->unit_mask ? self->unit_mask_description : self->description;
}
