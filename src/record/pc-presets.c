#include "config.h"

#include "record/pc-presets.h"

#include <glib/gi18n.h>

#define FORMAT_VERSION 1
#define FORMAT_GROUP "Perfchart Presets"

static const struct
{
  const char *name, *title, *description, *options;
} built_in[] = {
  { "ipc", N_ ("Instructions per Cycle"),
    N_ ("Shows instructions per cycle over time: when the code runs well and when it waits."),
    "events {cycles,instructions}" },
  { "cache", N_ ("Cache Misses"),
    N_ ("Shows what share of cache accesses miss, beside instructions per cycle."),
    "events {cycles,instructions},{cache-references,cache-misses}" },
  { "branches", N_ ("Branch Misses"),
    N_ ("Shows what share of branches are predicted wrongly, beside instructions per cycle."),
    "events {cycles,instructions},{branches,branch-misses}" },
  { "software", N_ ("Software Events"),
    N_ ("Shows CPU time, page faults, context switches and migrations, and works in any virtual "
        "machine."),
    "events cpu-clock,page-faults,context-switches,cpu-migrations" },
  { "power", N_ ("Frequency and Idle States"),
    N_ ("Shows each CPU’s frequency and idle states as the kernel asks for them."),
    "events power:cpu_frequency,power:cpu_idle all-cpus true" },
  { "pt-power", N_ ("Intel PT Power Events"),
    N_ ("Shows each CPU’s frequency and C-states as the hardware reports them through Intel PT."),
    "events intel_pt/branch=0,pwr_evt=1/ all-cpus true" },
  { "s390-counters", N_ ("IBM Z Counter Sets"),
    N_ ("Shows every authorised counter set of an IBM Z, with cycles per instruction and cache "
        "sourcing."),
    "events cpum_cf_diag/CF_DIAG/" },
  { "s390-crypto", N_ ("IBM Z Cryptography"),
    N_ ("Shows which cryptographic functions an IBM z16 or later runs, and when."),
    "events pai_crypto/CRYPTO_ALL/ all-cpus true" },
  { "s390-nnpa", N_ ("IBM Z Neural Network Assist"),
    N_ ("Shows which operations the AI accelerator of an IBM z16 or later runs, and when."),
    "events pai_ext/NNPA_ALL/ all-cpus true" },
};

static void
preset_free (gpointer data)
{
  PcPreset *self = data;

  g_free (self->name);
  g_free (self->title);
  g_free (self->description);
  g_strfreev (self->options);
  g_free (self);
}

static PcPreset *
add_preset (GPtrArray *presets, const char *name, const char *title, const char *description)
{
  PcPreset *self = g_new (PcPreset, 1);

  *self = (PcPreset){ g_strdup (name), g_strdup (title), g_strdup (description) };
  g_ptr_array_add (presets, self);
  return self;
}

GPtrArray *
pc_presets_new (void)
{
  GPtrArray *presets = g_ptr_array_new_with_free_func (preset_free);

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    add_preset (presets, built_in[i].name,
                _(built_in[i].title), _(built_in[i].description))->options =
                                           g_strsplit (built_in[i].options, " ", -1);
  return presets;
}

const PcPreset *
pc_presets_find (GPtrArray *presets, const char *name)
{
  for (guint i = 0; i < presets->len; i++)
    if (g_str_equal (((PcPreset *) presets->pdata[i])->name, name))
      return presets->pdata[i];
  return NULL;
}

void
pc_preset_apply (const PcPreset *self, PcPlan *plan, const PcTarget *target)
{
  g_ptr_array_set_size (plan->events, 0);
  plan->leader_sampling = plan->compress = plan->snapshot = FALSE;
  plan->call_graph = PC_CALL_GRAPH_NONE;
  plan->frequency_hz = PC_DEFAULT_FREQUENCY_HZ;
  /* IBM Z can count instructions but not sample them. */
  plan->mode = target->vendor == PC_VENDOR_IBM && g_str_equal (self->name, "ipc")
                   ? PC_MODE_COUNT
                   : PC_MODE_FREQUENCY;
  /* The options were checked when they were read. */
  for (char **option = self->options; *option != NULL; option += 2)
    pc_plan_set_option (plan, option[0], option[1], NULL);
}

char *
pc_presets_get_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "perfchart", "presets.ini", NULL);
}

static gboolean
check_name (const char *name, GError **error)
{
  g_autoptr (GPtrArray) presets = pc_presets_new ();

  if (pc_presets_find (presets, name) != NULL || g_str_equal (name, FORMAT_GROUP))
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID, _("The name “%s” is built in."), name);
  if (!g_utf8_validate (name, -1, NULL) || !g_regex_match_simple ("^[^][\\p{Cc}]+\\z", name, 0, 0))
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("A preset needs a name on one line, without square brackets."));
  return TRUE;
}

static gboolean
read_preset (GKeyFile *file, const char *name, GPtrArray *presets, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, name, NULL, NULL);
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();
  g_autoptr (PcPlan) trial = pc_plan_new ();
  g_autofree char *description = g_strdup ("");
  PcPreset *preset;

  if (!check_name (name, error))
    return FALSE;
  for (char **key = keys; *key != NULL; key++)
    {
      g_autofree char *value = g_key_file_get_string (file, name, *key, error);

      if (value != NULL && g_str_equal (*key, "description"))
        pc_plan_set_text (&description, g_strstrip (value));
      else if (value != NULL && pc_plan_set_option (trial, *key, g_strstrip (value), error))
        g_strv_builder_add_many (options, *key, value, NULL);
      else
        {
          g_prefix_error (error, "[%s] %s: ", name, *key);
          return FALSE;
        }
    }
  if (trial->events->len == 0)
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID, _("The preset “%s” has no events."), name);
  preset = add_preset (presets, name, name, description);
  preset->options = g_strv_builder_end (options);
  preset->is_users = TRUE;
  return TRUE;
}

static gboolean
read_presets (GKeyFile *file, GPtrArray *presets, GError **error)
{
  g_auto (GStrv) names = g_key_file_get_groups (file, NULL);
  int version = g_key_file_get_integer (file, FORMAT_GROUP, "version", NULL);

  if (version > FORMAT_VERSION)
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("A newer Perfchart wrote it, in format version %d."), version);
  if (version < 1 && names[0] != NULL)
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("It lacks the line “version=1” under “[%s]”."), FORMAT_GROUP);
  for (char **name = names; *name != NULL; name++)
    if (!g_str_equal (*name, FORMAT_GROUP) && !read_preset (file, *name, presets, error))
      return FALSE;
  return TRUE;
}

/* No file is the same as an empty one. */
static GKeyFile *
load (GPtrArray *presets, GError **error)
{
  g_autofree char *path = pc_presets_get_path ();
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) local = NULL;
  g_autofree char *text = NULL;
  gsize size;

  if (g_file_get_contents (path, &text, &size, &local))
    {
      gsize mark = g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;

      if (!g_utf8_validate (text, size, NULL))
        pc_plan_fail (&local, PC_PLAN_ERROR_SYNTAX, _("It is not UTF-8 text."));
      else if (g_key_file_load_from_data (file, text + mark, size - mark, G_KEY_FILE_KEEP_COMMENTS,
                                          &local))
        read_presets (file, presets, &local);
    }
  if (local == NULL || g_error_matches (local, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return g_steal_pointer (&file);
  pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                _("The presets in “%s” cannot be used. %s"), path, local->message);
  return NULL;
}

gboolean
pc_presets_add_users (GPtrArray *presets, GError **error)
{
  guint n_before = presets->len;
  g_autoptr (GKeyFile) file = load (presets, error);

  if (file == NULL)
    g_ptr_array_set_size (presets, n_before);
  return file != NULL;
}

/* Removes the preset, and writes it anew unless `plan` is NULL. */
static gboolean
rewrite (const char *name, const char *description, const PcPlan *plan, GError **error)
{
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  g_autofree char *path = pc_presets_get_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GKeyFile) file = check_name (name, error) ? load (presets, error) : NULL;
  g_auto (GStrv) options = plan ? pc_plan_list_options (plan) : NULL;

  if (file == NULL)
    return FALSE;
  g_key_file_set_integer (file, FORMAT_GROUP, "version", FORMAT_VERSION);
  g_key_file_remove_group (file, name, NULL);
  if (description != NULL && *description != '\0')
    g_key_file_set_string (file, name, "description", description);
  for (char **option = options; option != NULL && *option != NULL; option += 2)
    g_key_file_set_string (file, name, option[0], option[1]);
  g_mkdir_with_parents (folder, 0700);
  return g_key_file_save_to_file (file, path, error);
}

gboolean
pc_presets_save (const char *name, const char *description, const PcPlan *plan, GError **error)
{
  /* What is written must read back, or it would spoil the whole file. */
  if (plan->events->len == 0 || plan->events->len > PC_MAX_LISTED_EVENTS)
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("A preset needs from 1 to %d events."), PC_MAX_LISTED_EVENTS);
  return rewrite (name, description, plan, error);
}

gboolean
pc_presets_delete (const char *name, GError **error)
{
  return rewrite (name, NULL, NULL, error);
}
