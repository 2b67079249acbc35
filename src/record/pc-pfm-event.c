#include "config.h"

#include "record/pc-pfm-event.h"

#include <glib/gi18n.h>
#include <linux/perf_event.h>

#include "record/pc-perf-event.h"

gboolean
pc_pfm_event_is_named (const char *text)
{
  return g_strstr_len (text, strcspn (text, "/"), "::") != NULL;
}

gboolean
pc_pfm_pmu_is_on (const PcPfmPmu *pmu, const PcTarget *target)
{
  const PcCpuModel *model = target->model;

  if (model == NULL || pmu->kind == PC_PFM_PMU_GENERIC)
    return pmu->is_present;
  return g_str_equal (pmu->name, model->id)
         || (model->uncore != NULL && g_str_has_prefix (pmu->name, model->uncore))
         || (model->vendor == PC_VENDOR_INTEL && g_str_equal (pmu->name, "rapl"));
}

/* FALSE only if the PMU has no event of that name. */
static gboolean
try_pmu (const char *pmu, const char *text, char **qualified, GError **error)
{
  g_autofree char *name = g_strconcat (pmu, "::", text, NULL);
  g_autoptr (GError) local = NULL;
  PcPfmEncoding encoding;

  if (pc_pfm_encode (name, &encoding, &local))
    *qualified = g_steal_pointer (&name);
  else if (local->code == PC_PLAN_ERROR_UNKNOWN_NAME)
    return FALSE;
  else
    g_propagate_error (error, g_steal_pointer (&local));
  return TRUE;
}

static void
refuse_name (const char *text, const PcTarget *target, GError **error)
{
  guint n_models;
  const PcCpuModel *models = pc_cpu_model_list (&n_models);

  for (guint i = 0; i < n_models; i++)
    {
      g_autofree char *elsewhere = NULL;

      if (try_pmu (models[i].id, text, &elsewhere, NULL) && elsewhere != NULL)
        {
          pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME,
                        _("libpfm4 knows no event “%s” for the target (%s). It has one for %s: "
                          "choose such a target, or write “%s”."),
                           text, pc_target_get_title (target), models[i].title, elsewhere);
          return;
        }
    }
  pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME, _("libpfm4 knows no event “%s”."), text);
}

char *
pc_pfm_event_qualify (const char *text, const PcTarget *target, GError **error)
{
  static const PcPfmPmuKind order[] = { PC_PFM_PMU_CORE, PC_PFM_PMU_GENERIC, PC_PFM_PMU_UNCORE };
  GPtrArray *pmus = pc_pfm_get_pmus ();
  PcPfmEncoding encoding;
  char *qualified = NULL;

  if (strstr (text, "::") != NULL)
    return pc_pfm_encode (text, &encoding, error) ? g_strdup (text) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    for (guint j = 0; j < pmus->len; j++)
      {
        const PcPfmPmu *pmu = pmus->pdata[j];

        if (pmu->kind == order[i] && pc_pfm_pmu_is_on (pmu, target)
            && try_pmu (pmu->boxes->pdata[0], text, &qualified, error))
          return qualified;
      }
  refuse_name (text, target, error);
  return NULL;
}

/* libpfm4 knows the kernel's names but does not tell them. */
static char *
name_uncore_pmu (const PcPfmEncoding *encoding)
{
  static const char *const names[][2] = {
    { "rapl", "power" },
    { "amd64_rapl", "power" },
    { "*_unc", "uncore" },
    { "amd64_*_nb", "amd_nb" },
    { "amd64_*_l3", "amd_l3" },
    { "*_unc_cbo", "uncore_cbox" },
    { "*_unc_sbo", "uncore_sbox" },
    { "*_unc_ubo", "uncore_ubox" },
  };
  const char *folded = encoding->pmu->name, *kind = strstr (folded, "_unc_");
  const char *number = encoding->box ? encoding->box + strlen (folded) : "";
  const char *separator = *number != '\0' ? "_" : "";

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_pattern_match_simple (names[i][0], folded))
      return g_strconcat (names[i][1], separator, number, NULL);
  return kind ? g_strconcat ("uncore_", kind + strlen ("_unc_"), separator, number, NULL) : NULL;
}

static char *
name_pmu_by_type (const PcPfmEncoding *encoding, const PcTarget *target)
{
  for (guint i = 0; encoding->pmu->is_present && i < target->pmus->len; i++)
    {
      const PcTargetPmu *pmu = target->pmus->pdata[i];

      if (pmu->type == encoding->type)
        return encoding->box ? g_strdup (pmu->name) : pc_target_fold_pmu_name (pmu->name);
    }
  return NULL;
}

static char *
name_pmu (const PcPfmEncoding *encoding, const PcTarget *target)
{
  char *name = name_pmu_by_type (encoding, target);

  if (name != NULL)
    return name;
  if (encoding->pmu->kind == PC_PFM_PMU_UNCORE)
    return name_uncore_pmu (encoding);
  /* A hybrid CPU has no PMU "cpu", and the type says "raw" for both kinds of core. */
  if (g_str_has_suffix (encoding->pmu->name, "_grt"))
    return g_strdup ("cpu_atom");
  if (g_str_has_suffix (encoding->pmu->name, "_glc") || pc_target_find_pmu (target, "cpu_core"))
    return g_strdup ("cpu_core");
  return g_strdup ("cpu");
}

/* What precedes the terms, where perf has a name for the event; otherwise NULL. */
static char *
name_event (const char *text, const PcPfmEncoding *encoding)
{
  g_auto (GStrv) parts = NULL;

  if (encoding->pmu->kind != PC_PFM_PMU_GENERIC)
    return NULL;
  if (encoding->type == PERF_TYPE_RAW)
    return g_strdup_printf ("r%" G_GINT64_MODIFIER "x", encoding->config);
  if (encoding->type != PERF_TYPE_TRACEPOINT)
    return pc_generic_event_get_name (encoding->type, encoding->config);
  parts = g_strsplit_set (strstr (text, "::") + 2, ":.", 3);
  return g_strconcat (parts[0], ":", parts[1], NULL);
}

static void
append_modifiers (GString *out, const PcPfmEncoding *encoding)
{
  const gboolean chosen[] = { encoding->user, encoding->kernel, encoding->hypervisor,
                              encoding->host, encoding->guest };

  /* Uncore PMUs refuse any exclusion, and perf drops its own by itself. */
  for (guint i = 0; encoding->pmu->kind != PC_PFM_PMU_UNCORE && i < G_N_ELEMENTS (chosen); i++)
    if (chosen[i])
      g_string_append_c (out, "ukhHG"[i]);
  for (guint i = 0; i < encoding->precise; i++)
    g_string_append_c (out, 'p');
  if (encoding->pinned)
    g_string_append_c (out, 'D');
  if (encoding->exclusive)
    g_string_append_c (out, 'e');
}

char *
pc_pfm_event_to_stock (const char *text, const PcPfmEncoding *encoding, const PcTarget *target,
                       GError **error)
{
  g_autofree char *event = name_event (text, encoding);
  g_autofree char *pmu = event ? NULL : name_pmu (encoding, target);
  GString *out;

  if (event == NULL && pmu == NULL)
    {
      pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                    _("The kernel’s name for the PMU of “%s” can be found only on a machine that "
                      "has it."),
                       text);
      return NULL;
    }

  out = g_string_new (event ? event : pmu);
  g_string_append_c (out, '/');
  if (event == NULL)
    g_string_append_printf (out, "config=0x%" G_GINT64_MODIFIER "x,", encoding->config);
  if (encoding->config1 != 0)
    g_string_append_printf (out, "config1=0x%" G_GINT64_MODIFIER "x,", encoding->config1);
  if (encoding->config2 != 0)
    g_string_append_printf (out, "config2=0x%" G_GINT64_MODIFIER "x,", encoding->config2);
  if (encoding->period != 0)
    g_string_append_printf (out, "period=%" G_GUINT64_FORMAT ",", encoding->period);
  if (encoding->frequency_hz != 0)
    g_string_append_printf (out, "freq=%" G_GUINT64_FORMAT ",", encoding->frequency_hz);
  g_string_append_printf (out, "name='%s'/", text);
  append_modifiers (out, encoding);
  return g_string_free (out, FALSE);
}
