#include "config.h"

#include "record/pc-pfm.h"

#include <glib/gi18n.h>
#include <perfmon/pfmlib_perf_event.h>

#include "record/pc-perf-event.h"

/* The library that we run with can know more PMUs than the header that we were built with. */
#define MAX_PMU_ID (PFM_PMU_MAX + 1024)
#define DEFAULT_LEVELS (PFM_PLM0 | PFM_PLM3)

static GMutex mutex; /* libpfm4 has no locks of its own */
static GPtrArray *all_pmus;

void
pc_pfm_prepare (void)
{
  g_setenv ("LIBPFM_ENCODE_INACTIVE", "1", TRUE);
  g_unsetenv ("LIBPFM_FORCE_PMU"); /* it would hide the other PMUs */
}

gboolean
pc_pfm_is_started (void)
{
  return g_atomic_pointer_get (&all_pmus) != NULL;
}

/* "skx_unc_cha" for "skx_unc_cha17". */
static char *
fold_name (const pfm_pmu_info_t *info)
{
  gsize length = strlen (info->name);

  if (info->type == PFM_PMU_TYPE_UNCORE && strstr (info->name, "_unc_") != NULL)
    while (g_ascii_isdigit (info->name[length - 1]))
      length--;
  return g_strndup (info->name, length);
}

static void
add_pmu (GPtrArray *pmus, const pfm_pmu_info_t *info)
{
  g_autofree char *name = fold_name (info);
  PcPfmPmu *pmu = NULL;

  for (guint i = 0; i < pmus->len; i++)
    if (g_str_equal (((PcPfmPmu *) pmus->pdata[i])->name, name))
      pmu = pmus->pdata[i];
  if (pmu == NULL)
    {
      g_autoptr (GRegex) first_box = g_regex_new (" ?0( uncore)", 0, 0, NULL);

      pmu = g_new0 (PcPfmPmu, 1);
      pmu->name = g_steal_pointer (&name);
      pmu->description = g_regex_replace (first_box, info->desc, -1, 0, "\\1", 0, NULL);
      pmu->kind = info->type == PFM_PMU_TYPE_CORE     ? PC_PFM_PMU_CORE
                  : info->type == PFM_PMU_TYPE_UNCORE ? PC_PFM_PMU_UNCORE
                                                      : PC_PFM_PMU_GENERIC;
      pmu->boxes = g_ptr_array_new ();
      pmu->first_event = info->nevents > 0 ? info->first_event : -1;
      g_ptr_array_add (pmus, pmu);
    }
  pmu->is_present |= info->is_present;
  g_ptr_array_add (pmu->boxes, (gpointer) info->name);
}

GPtrArray *
pc_pfm_get_pmus (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (all_pmus == NULL)
    {
      GPtrArray *pmus = g_ptr_array_new ();

      pfm_initialize (); /* after a failure there are simply no PMUs */
      for (int id = 0; id < MAX_PMU_ID; id++)
        {
          pfm_pmu_info_t info = { .size = sizeof info };

          if (pfm_get_pmu_info (id, &info) == PFM_SUCCESS)
            add_pmu (pmus, &info);
        }
      g_atomic_pointer_set (&all_pmus, pmus);
    }
  return all_pmus;
}

const PcPfmPmu *
pc_pfm_find_pmu (const char *name, const char **box)
{
  GPtrArray *pmus = pc_pfm_get_pmus ();

  for (guint i = 0; i < pmus->len; i++)
    {
      const PcPfmPmu *pmu = pmus->pdata[i];

      for (guint j = 0; j < pmu->boxes->len; j++)
        if (g_ascii_strcasecmp (name, pmu->boxes->pdata[j]) == 0)
          {
            *box = pmu->boxes->pdata[j];
            return pmu;
          }
      if (g_ascii_strcasecmp (name, pmu->name) == 0)
        {
          *box = NULL;
          return pmu;
        }
    }
  return NULL;
}

/* libpfm4 encodes an absent uncore PMU only for the bare hardware, without perf's modifiers. */
static pfm_os_t
get_interface (const PcPfmPmu *pmu)
{
  return pmu->kind == PC_PFM_PMU_UNCORE && !pmu->is_present ? PFM_OS_NONE : PFM_OS_PERF_EVENT_EXT;
}

/* Many uncore tables have a placeholder. */
static const char *
clean_description (const char *description)
{
  return description == NULL || g_str_equal (description, "TBD") ? "" : description;
}

PcPfmEvent *
pc_pfm_describe (const PcPfmPmu *pmu, int index)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  pfm_event_info_t info = { .size = sizeof info };
  PcPfmEvent *self;

  if (pfm_get_event_info (index, get_interface (pmu), &info) != PFM_SUCCESS)
    return NULL;

  self = g_new (PcPfmEvent, 1);
  self->about = (PcPfmAttribute){ info.name, clean_description (info.desc), info.equiv, info.code,
                                  .is_precise = info.is_precise };
  self->unit_masks = g_array_new (FALSE, FALSE, sizeof (PcPfmAttribute));
  self->modifiers = g_array_new (FALSE, FALSE, sizeof (PcPfmAttribute));
  for (int i = 0; i < info.nattrs; i++)
    {
      pfm_event_attr_info_t attr = { .size = sizeof attr };
      PcPfmAttribute ours;

      /* perf ignores the modifier "cpu". */
      if (pfm_get_event_attr_info (index, i, get_interface (pmu), &attr) != PFM_SUCCESS
          || (attr.type != PFM_ATTR_UMASK && g_str_equal (attr.name, "cpu")))
        continue;
      ours = (PcPfmAttribute){
        attr.name,       clean_description (attr.desc),    attr.equiv, attr.code, attr.is_dfl,
        attr.is_precise, attr.type == PFM_ATTR_MOD_INTEGER
      };
      g_array_append_val (attr.type == PFM_ATTR_UMASK ? self->unit_masks : self->modifiers, ours);
    }
  return self;
}

int
pc_pfm_get_next (int index)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  return pfm_get_event_next (index);
}

void
pc_pfm_event_free (PcPfmEvent *self)
{
  g_array_unref (self->unit_masks);
  g_array_unref (self->modifiers);
  g_free (self);
}

static int
encode_for_perf (const char *text, PcPfmEncoding *out)
{
  struct perf_event_attr attr = { 0 };
  pfm_perf_encode_arg_t arg = { .attr = &attr, .size = sizeof arg };
  int result = pfm_get_os_event_encoding (text, DEFAULT_LEVELS, PFM_OS_PERF_EVENT_EXT, &arg);

  out->is_type_known = TRUE;
  out->type = attr.type;
  out->config = attr.config;
  out->config1 = attr.config1;
  out->config2 = attr.config2;
  out->period = attr.freq ? 0 : attr.sample_period;
  out->frequency_hz = attr.freq ? attr.sample_freq : 0;
  out->precise = attr.precise_ip;
  out->user = !attr.exclude_user;
  out->kernel = !attr.exclude_kernel;
  out->hypervisor = !attr.exclude_hv;
  out->host = !attr.exclude_host;
  out->guest = !attr.exclude_guest;
  out->pinned = attr.pinned;
  out->exclusive = attr.exclusive;
  out->names_cpu = arg.cpu != -1;
  return result;
}

/* The registers' values, moved to where the kernel wants them. */
static int
encode_absent_uncore (const char *text, PcPfmEncoding *out)
{
  const char *name = out->pmu->name;
  uint64_t codes[8] = { 0 };
  pfm_pmu_encode_arg_t arg = { .codes = codes, .count = G_N_ELEMENTS (codes), .size = sizeof arg };
  int result = pfm_get_os_event_encoding (text, DEFAULT_LEVELS, PFM_OS_NONE, &arg);

  out->config = codes[0];
  out->config1 = codes[1];
  if (g_str_has_suffix (name, "_cbo") || g_str_has_suffix (name, "_cha"))
    out->config1 |= codes[2] << 32;
  else
    out->config2 = codes[2];

  /* The kernel sets the bits that enable the counter, its interrupt and AMD's levels. */
  if (g_str_has_prefix (name, "amd64_"))
    out->config &= ~UINT64_C (0x530000);
  else if (g_regex_match_simple ("^(nhm|wsm|snb|ivb)_unc", name, 0, 0))
    out->config &= ~UINT64_C (0x500000);
  out->user = out->kernel = out->hypervisor = out->host = out->guest = TRUE;
  return result;
}

static const char *
explain (int result)
{
  switch (result)
    {
    case PFM_ERR_FEATCOMB:
      return _("These unit masks and modifiers cannot be combined.");
    case PFM_ERR_UMASK:
      return _("The event needs a unit mask, or one more.");
    case PFM_ERR_ATTR:
      return _("A unit mask or modifier is unknown to this event, or lacks another that it needs, "
               "as e needs c.");
    case PFM_ERR_ATTR_VAL:
      return _("A modifier’s value is missing or out of range.");
    case PFM_ERR_ATTR_SET:
      return _("A modifier is set twice, or the unit mask already sets it to another value.");
    case PFM_ERR_TOOMANY:
      return _("There are too many unit masks and modifiers.");
    case PFM_ERR_NOTSUPP:
      return _("This machine’s kernel does not offer the PMU.");
    default:
      return _("The text is not of the form EVENT:UMASK:MODIFIER.");
    }
}

static gboolean
has_attribute (GArray *attributes, const char *name)
{
  for (guint i = 0; i < attributes->len; i++)
    if (g_ascii_strcasecmp (g_array_index (attributes, PcPfmAttribute, i).name, name) == 0)
      return TRUE;
  return FALSE;
}

/* libpfm4 does not tell which word it stumbled over. `text` is EVENT:UMASK:MODIFIER. */
static char *
find_unknown_attribute (const PcPfmPmu *pmu, const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, ":.", -1);
  g_autofree char *name = g_strconcat (pmu->boxes->pdata[0], "::", words[0], NULL);
  g_autoptr (PcPfmEvent) event = NULL;
  int index;

  g_mutex_lock (&mutex);
  index = pfm_find_event (name);
  g_mutex_unlock (&mutex);
  if (index < 0 || (event = pc_pfm_describe (pmu, index)) == NULL)
    return NULL;
  for (char **word = words + 1; *word != NULL; word++)
    {
      (*word)[strcspn (*word, "=")] = '\0';
      /* A number is a raw unit mask, and "cpu" is left out of descriptions. */
      if (g_ascii_isalpha (**word) && !g_str_equal (*word, "cpu")
          && !has_attribute (event->unit_masks, *word) && !has_attribute (event->modifiers, *word))
        return g_strdup (*word);
    }
  return NULL;
}

static gboolean
refuse (const char *text, const PcPfmPmu *pmu, int result, GError **error)
{
  g_autofree char *unknown =
      result == PFM_ERR_ATTR ? find_unknown_attribute (pmu, strstr (text, "::") + 2) : NULL;

  if (result == PFM_ERR_NOTFOUND)
    return pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME,
                         _("libpfm4 knows no event “%s”."), text);
  if (unknown != NULL && pc_perf_event_is_modifiers (unknown))
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("libpfm4 does not take “%s” in “%s”. It spells perf’s :uk as :u:k, :pp "
                           "as :precise=2 and :D as :pinned."),
                            unknown, text);
  if (unknown != NULL)
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("“%s” in “%s” is no unit mask or modifier of that event."), unknown,
                            text);
  return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                       _("libpfm4 refuses “%s”. %s"), text, explain (result));
}

/* libpfm4 leaves on a level that the CPU cannot tell apart, as Intel's cannot the hypervisor. */
static gboolean
counts_any_level (const PcPfmEncoding *encoding, const char *text)
{
  return encoding->user || encoding->kernel
         || (encoding->hypervisor
             && g_regex_match_simple ("[^:][:.]h([:.=]|$)", text, G_REGEX_CASELESS, 0));
}

gboolean
pc_pfm_encode (const char *text, PcPfmEncoding *encoding, GError **error)
{
  /* What perf takes inside name='…'. Every name in libpfm4 fits. */
  const char *allowed = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-.:=";
  const char *rest = strstr (text, "::");
  g_autofree char *pmu_name = g_strndup (text, rest ? rest - text : 0);
  g_autofree char *exact = NULL;
  int result;

  *encoding = (PcPfmEncoding){ 0 };
  encoding->pmu = pc_pfm_find_pmu (pmu_name, &encoding->box);
  if (encoding->pmu == NULL)
    return pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME,
                         _("libpfm4 has no PMU named “%s”."), pmu_name);
  if (text[strspn (text, allowed)] != '\0')
    return pc_plan_fail (error, PC_PLAN_ERROR_SYNTAX,
                         _("“%s” holds a character that no libpfm4 event has."), text);

  exact = g_strconcat (encoding->box ? encoding->box : encoding->pmu->boxes->pdata[0], rest, NULL);
  g_mutex_lock (&mutex);
  result = get_interface (encoding->pmu) == PFM_OS_NONE ? encode_absent_uncore (exact, encoding)
                                                        : encode_for_perf (exact, encoding);
  g_mutex_unlock (&mutex);

  if (result != PFM_SUCCESS)
    return refuse (text, encoding->pmu, result, error);
  /* perf has no letters for these: leaving all of them out means everything. */
  if (!counts_any_level (encoding, text) || !(encoding->host || encoding->guest))
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("“%s” would count nothing, since every level is turned off."), text);
  return TRUE;
}
