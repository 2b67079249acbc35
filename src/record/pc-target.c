#include "config.h"

#include "record/pc-target.h"

#include <glib/gi18n.h>
#include <linux/capability.h>
#include <stdlib.h>
#include <sys/xattr.h>
#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#include "record/pc-advice.h"
#include "record/pc-host.h"
#include "tables/pc-s390-names.h"

static void
pmu_free (gpointer data)
{
  PcTargetPmu *pmu = data;

  g_free (pmu->name);
  g_hash_table_unref (pmu->events);
  g_clear_pointer (&pmu->caps, g_hash_table_unref);
  g_free (pmu);
}

static GHashTable *
new_text_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static PcTargetPmu *
add_pmu (PcTarget *self, const char *name)
{
  PcTargetPmu *pmu = g_new0 (PcTargetPmu, 1);

  pmu->name = g_strdup (name);
  pmu->type = G_MAXUINT32;
  pmu->events = new_text_table ();
  g_ptr_array_add (self->pmus, pmu);
  return pmu;
}

static PcTarget *
target_new (void)
{
  PcTarget *self = g_atomic_rc_box_new0 (PcTarget);

  self->pmus = g_ptr_array_new_with_free_func (pmu_free);
  self->paranoid = PC_PARANOID_UNKNOWN;
  return self;
}

static char *
read_text (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return NULL;
  return g_utf8_make_valid (g_strstrip (text), -1);
}

static gint64
read_number (const char *folder, const char *name, gint64 otherwise)
{
  g_autofree char *text = read_text (folder, name);

  return text ? g_ascii_strtoll (text, NULL, 10) : otherwise;
}

/* Files with a dot, such as "energy-pkg.scale", describe another one. */
static void
read_folder (GHashTable *table, const char *parent, const char *folder)
{
  g_autofree char *path = g_build_filename (parent, folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;
  char *text;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (strchr (name, '.') == NULL && (text = read_text (path, name)) != NULL)
      g_hash_table_insert (table, g_utf8_make_valid (name, -1), text);
}

static int
compare_pmus (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(PcTargetPmu **) a)->name, (*(PcTargetPmu **) b)->name);
}

static void
probe_pmus (PcTarget *self, const char *sysfs)
{
  g_autofree char *devices = g_build_filename (sysfs, "bus/event_source/devices", NULL);
  g_autoptr (GDir) dir = g_dir_open (devices, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (devices, name, NULL);
      g_autofree char *cpumask = read_text (path, "cpumask");
      PcTargetPmu *pmu = add_pmu (self, name);

      pmu->type = read_number (path, "type", G_MAXUINT32);
      pmu->is_uncore = cpumask != NULL && !g_str_has_prefix (name, "ibs_");
      pmu->caps = new_text_table ();
      read_folder (pmu->events, path, "events");
      read_folder (pmu->caps, path, "caps");
    }
  g_ptr_array_sort (self->pmus, compare_pmus);
}

static guint
count_counters (PcVendor vendor)
{
#if defined(__x86_64__) || defined(__i386__)
  guint eax, ebx, ecx, edx;

  if (vendor == PC_VENDOR_INTEL && __get_cpuid (0xa, &eax, &ebx, &ecx, &edx))
    return (eax >> 8) & 0xff;
  if (vendor == PC_VENDOR_AMD && __get_cpuid (0x80000001, &eax, &ebx, &ecx, &edx))
    return ecx & (1 << 23) ? 6 : 4; /* PerfCtrExtCore */
#endif
  return 0;
}

static void
probe_cpu (PcTarget *self, const char *procfs)
{
  g_autofree char *info = read_text (procfs, "cpuinfo");
  const char *machine = info ? strstr (info, "machine = ") : NULL;

  if (info == NULL)
    return;
  if (strstr (info, "GenuineIntel") != NULL)
    self->vendor = PC_VENDOR_INTEL;
  else if (strstr (info, "AuthenticAMD") != NULL)
    self->vendor = PC_VENDOR_AMD;
  else if (strstr (info, "IBM/S390") != NULL)
    self->vendor = PC_VENDOR_IBM;

  if (self->vendor == PC_VENDOR_IBM && machine != NULL)
    self->s390_family =
        pc_s390_get_family (g_ascii_strtoull (machine + strlen ("machine = "), NULL, 16));
  /* The two kinds of core in a hybrid CPU differ, and CPUID answers for only one. */
  if (pc_target_find_pmu (self, "cpu") != NULL)
    self->n_counters = count_counters (self->vendor);
}

/* Ours, which perf inherits, and those that setcap gave to its file. */
static guint64
read_capabilities (void)
{
  g_autofree char *status = read_text ("/proc/self", "status");
  g_autofree char *perf = g_find_program_in_path ("perf");
  const char *line = status ? strstr (status, "CapEff:") : NULL;
  guint64 bits = line ? g_ascii_strtoull (line + strlen ("CapEff:"), NULL, 16) : 0;
  struct vfs_ns_cap_data file = { 0 };

  if (perf != NULL && getxattr (perf, "security.capability", &file, sizeof file) > 0)
    bits |= GUINT32_FROM_LE (file.data[0].permitted)
            | (guint64) GUINT32_FROM_LE (file.data[1].permitted) << 32;
  return bits;
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char **) a, *(char **) b);
}

/* perf knows where tracefs is, mounts it if it may, and sees it from outside a sandbox. */
static GStrv
list_tracepoints (void)
{
  g_autofree char *text = pc_host_run ("perf", "list", "--raw-dump", "tracepoint", NULL);
  g_auto (GStrv) words = g_strsplit_set (text ? text : "", " \n", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  GStrv names;

  for (char **word = words; *word != NULL; word++)
    if (strchr (*word, ':') != NULL && g_str_is_ascii (*word))
      g_strv_builder_add (builder, *word);
  names = g_strv_builder_end (builder);
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

PcTarget *
pc_target_probe (void)
{
  const char *sysfs = g_getenv ("SYSFS_PATH") ? g_getenv ("SYSFS_PATH") : "/sys";
  const char *procfs = g_getenv ("PROCFS_PATH") ? g_getenv ("PROCFS_PATH") : "/proc";
  g_autofree char *perf = pc_host_run ("perf", "--version", NULL);
  g_autofree char *pkexec = pc_host_run ("pkexec", "--version", NULL);
  guint64 capabilities = read_capabilities ();
  PcTarget *self = target_new ();

  probe_pmus (self, sysfs);
  probe_cpu (self, procfs);
  self->tracepoints = list_tracepoints ();
  self->online_cpus = read_text (sysfs, "devices/system/cpu/online");
  self->max_frequency_hz = read_number (procfs, "sys/kernel/perf_event_max_sample_rate", 0);
  self->paranoid = read_number (procfs, "sys/kernel/perf_event_paranoid", PC_PARANOID_UNKNOWN);
  self->has_sys_admin = (capabilities >> CAP_SYS_ADMIN) & 1;
  self->has_perfmon = (capabilities >> CAP_PERFMON) & 1;
  self->has_perf = perf != NULL;
  self->has_pkexec = pkexec != NULL;
  return self;
}

static void
add_pmu_with_event (PcTarget *self, const char *name, const char *event, const char *terms)
{
  g_hash_table_insert (add_pmu (self, name)->events, g_strdup (event), g_strdup (terms));
}

PcTarget *
pc_target_new_for_model (const PcCpuModel *model)
{
  PcTarget *self = target_new ();

  self->model = model;
  self->vendor = model->vendor;
  self->n_counters = model->n_counters;
  self->tracepoints = g_new0 (char *, 1);
  add_pmu (self, model->vendor == PC_VENDOR_IBM ? "cpum_cf" : "cpu");
  if (model->pt != PC_PT_NONE)
    add_pmu (self, "intel_pt");
  if (model->vendor != PC_VENDOR_IBM)
    return self;

  self->s390_family = model->id;
  add_pmu_with_event (self, "cpum_cf_diag", "CF_DIAG", "event=0xbc000");
  add_pmu_with_event (self, "cpum_sf", "SF_CYCLES_BASIC", "event=0xb0000");
  g_hash_table_insert (pc_target_find_pmu (self, "cpum_sf")->events,
                       g_strdup ("SF_CYCLES_BASIC_DIAG"), g_strdup ("event=0xbd000"));
  if (g_str_equal (model->id, "z16") || g_str_equal (model->id, "z17"))
    {
      add_pmu_with_event (self, "pai_crypto", "CRYPTO_ALL", "event=0x1000");
      add_pmu_with_event (self, "pai_ext", "NNPA_ALL", "event=0x1800");
    }
  return self;
}

PcTarget *
pc_target_new (const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new ("local");
  const PcCpuModel *model;
  guint n_models;

  if (name == NULL || g_str_equal (name, "local"))
    return pc_target_probe ();
  if ((model = pc_cpu_model_find (name)) != NULL)
    return pc_target_new_for_model (model);

  model = pc_cpu_model_list (&n_models);
  for (guint i = 0; i < n_models; i++)
    g_string_append_printf (known, ", %s", model[i].id);
  pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME,
                _("There is no target “%s”. The targets are: %s."), name, known->str);
  return NULL;
}

PcTarget *
pc_target_ref (PcTarget *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
target_clear (gpointer data)
{
  PcTarget *self = data;

  g_ptr_array_unref (self->pmus);
  g_strfreev (self->tracepoints);
  g_free (self->online_cpus);
}

void
pc_target_unref (PcTarget *self)
{
  g_atomic_rc_box_release_full (self, target_clear);
}

const char *
pc_target_get_title (const PcTarget *self)
{
  return self->model ? self->model->title : _("This machine");
}

char *
pc_target_fold_pmu_name (const char *name)
{
  const char *last = strrchr (name, '_');

  if (g_str_has_prefix (name, "uncore_")
      && g_ascii_string_to_unsigned (last + 1, 10, 0, G_MAXUINT, NULL, NULL))
    return g_strndup (name, last - name);
  return g_strdup (name);
}

const PcTargetPmu *
pc_target_find_pmu (const PcTarget *self, const char *name)
{
  for (guint i = 0; i < self->pmus->len; i++)
    {
      const PcTargetPmu *pmu = self->pmus->pdata[i];
      g_autofree char *folded = pc_target_fold_pmu_name (pmu->name);

      if (g_pattern_match_simple (name, pmu->name) || g_str_equal (name, folded)
          || (g_str_has_prefix (folded, "uncore_")
              && g_str_equal (name, folded + strlen ("uncore_"))))
        return pmu;
    }
  return NULL;
}

const PcTargetPmu *
pc_target_get_core_pmu (const PcTarget *self)
{
  static const char *const names[] = { "cpu", "cpu_core", "cpum_cf", "armv*", "apple_*_pmu" };
  const PcTargetPmu *pmu = NULL;

  for (guint i = 0; pmu == NULL && i < G_N_ELEMENTS (names); i++)
    pmu = pc_target_find_pmu (self, names[i]);
  return pmu;
}

gboolean
pc_target_has_tracepoint (const PcTarget *self, const char *pattern)
{
  g_autoptr (GPatternSpec) spec = g_pattern_spec_new (pattern);

  for (char **name = self->tracepoints; *name != NULL; name++)
    if (g_pattern_spec_match_string (spec, *name))
      return TRUE;
  return FALSE;
}

gboolean
pc_target_permits (const PcTarget *self, int level)
{
  /* The levels above 2 are Debian's, and CAP_PERFMON does not lift them. */
  return self->paranoid <= level || self->has_sys_admin
         || (self->has_perfmon && self->paranoid <= 2);
}
