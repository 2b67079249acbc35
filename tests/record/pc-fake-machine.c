#include "config.h"

#include "record/pc-fake-machine.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "record/pc-host.h"

#define DEVICES "sys/bus/event_source/devices/"

static char *real_path;

static void
point_at (const char *variable, const char *name)
{
  g_autofree char *path = pc_test_path (name);

  g_mkdir_with_parents (path, 0700);
  g_setenv (variable, path, TRUE);
}

void
fake_init (int *argc, char ***argv)
{
  pc_pfm_prepare ();
  real_path = g_strdup (g_getenv ("PATH"));
  g_test_init (argc, argv, NULL);
  point_at ("XDG_CONFIG_HOME", "config");
  point_at ("XDG_DATA_HOME", "data");
  point_at ("HOME", "home"); /* perf keeps a cache there */
  fake_write ("config/gtk-4.0/settings.ini", "[Settings]\ngtk-font-name=Cantarell 11\n");
}

void
fake_write (const char *name, const char *text)
{
  g_autofree char *path = pc_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
}

/* `files` is "name=text" parted by spaces. */
static void
add_pmu (const char *name, const char *files)
{
  g_auto (GStrv) pairs = g_strsplit (files, " ", -1);
  g_autofree char *target = g_strconcat ("../bus/event_source/devices/", name, NULL);
  g_autofree char *link_name = g_strconcat ("sys/devices/", name, NULL);
  g_autofree char *link = pc_test_path (link_name);

  for (char **pair = pairs; *pair != NULL; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);
      g_autofree char *path = g_strconcat (DEVICES, name, "/", parts[0], NULL);
      g_autofree char *line = g_strconcat (parts[1], "\n", NULL);

      fake_write (path, line);
    }
  g_unlink (link);
  g_assert_no_errno (symlink (target, link));
}

/* Apart from the first three, the types are ones that no real kernel hands out. */
void
fake_use_sysfs (void)
{
  fake_write ("sys/devices/system/cpu/online", "0\n");
  fake_write ("sys/devices/system/cpu/possible", "0\n");
  fake_write ("sys/devices/system/cpu/present", "0\n");
  add_pmu ("software", "type=1");
  add_pmu ("tracepoint", "type=2");
  add_pmu ("cpu",
           "type=4 format/event=config:0-7 format/umask=config:8-15 events/mem-loads=event=0xcd");
  add_pmu ("uncore_imc_0",
           "type=910 cpumask=0 format/event=config:0-7 events/clockticks=event=0xff");
  add_pmu ("uncore_imc_1",
           "type=911 cpumask=0 format/event=config:0-7 events/clockticks=event=0xff");
  add_pmu ("uncore_cha_3", "type=912 cpumask=0 format/event=config:0-7");
  add_pmu ("intel_pt", "type=900 format/pt=config:0 format/cyc=config:1 format/pwr_evt=config:4 "
                       "format/fup_on_ptw=config:5 format/mtc=config:9 format/tsc=config:10 "
                       "format/noretcomp=config:11 format/ptw=config:12 format/branch=config:13 "
                       "format/mtc_period=config:14-17 format/psb_period=config:24-27 caps/mtc=1 "
                       "caps/mtc_periods=249 caps/psb_cyc=1 caps/psb_periods=3f caps/ptwrite=1 "
                       "caps/power_event_trace=0");
  add_pmu ("cpum_cf_diag", "type=901 format/event=config:0-63 events/CF_DIAG=event=0xbc000");
  add_pmu ("pai_crypto", "type=902 format/event=config:0-63 events/CRYPTO_ALL=event=0x1000");
  add_pmu ("pai_ext", "type=903 format/event=config:0-63 events/NNPA_ALL=event=0x1800");
  point_at ("SYSFS_PATH", "sys");
}

void
fake_use_paranoid (int level)
{
  g_autofree char *text = g_strdup_printf ("%d\n", level);

  fake_write ("proc/sys/kernel/perf_event_paranoid", text);
  point_at ("PROCFS_PATH", "proc");
}

void
fake_use_program (const char *name, const char *script)
{
  static guint n_folders;
  g_autofree char *file = g_strdup_printf ("bin%u/%s", n_folders++, name);
  g_autofree char *text = g_strdup_printf ("#!/bin/sh\n%s\n", script);
  g_autofree char *program = pc_test_path (file);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strconcat (folder, ":", g_getenv ("PATH"), NULL);

  fake_write (file, text);
  g_setenv ("PATH", path, TRUE);
}

void
fake_use_pkexec (void)
{
  fake_use_program ("pkexec", "[ \"$1\" = --version ] && exit 0\n"
                              "cd / && exec env -i PATH=\"$PATH\" HOME=\"$HOME\" \"$@\"");
}

void
fake_reset (void)
{
  g_setenv ("PATH", real_path, TRUE);
  g_unsetenv ("SYSFS_PATH");
  g_unsetenv ("PROCFS_PATH");
  g_unsetenv ("FLATPAK_ID");
}

gboolean
fake_need_perf_program (void)
{
  g_autofree char *version = pc_host_run ("perf", "--version", NULL);

  if (version == NULL)
    g_test_skip ("perf is missing");
  return version != NULL;
}

gboolean
fake_need_x86_tables (void)
{
  const char *box;
  gboolean has_tables =
      pc_pfm_find_pmu ("spr", &box) != NULL && pc_pfm_find_pmu ("amd64_fam19h_zen4", &box) != NULL;

  if (!has_tables)
    g_test_skip ("this libpfm4 has no tables for recent x86 CPUs");
  return has_tables;
}

PcPlan *
fake_plan (const char *key, ...)
{
  g_autoptr (GError) error = NULL;
  PcPlan *plan = pc_plan_new ();
  va_list args;

  g_free (plan->folder);
  plan->folder = pc_test_path ("");
  va_start (args, key);
  for (; key != NULL; key = va_arg (args, const char *))
    {
      pc_plan_set_option (plan, key, va_arg (args, const char *), &error);
      g_assert_no_error (error);
    }
  va_end (args);
  return plan;
}

char *
fake_run_verbosely (const PcPlan *plan, const PcTarget *target)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcPerfCommand) command = pc_perf_command_new (plan, target, &error);
  g_autofree char *line = NULL, *script = NULL;
  g_auto (PcTestRun) run = { 0 };

  g_assert_no_error (error);
  line = pc_shell_join ((const char *const *) command->argv);
  script = g_strconcat (
      "cd \"$1\"; perf () { if [ $1 = stat ]; then shift 2; exec perf stat -vv record \"$@\"; fi; "
      "shift; exec perf record -vv -N -B --no-bpf-event \"$@\"; }; ",
      line, NULL);
  run = pc_test_run ("sh", "-c", script, "sh", plan->folder, NULL);
  return g_strdup_printf ("%s\n%s", line, run.err);
}

/* A line is "  name   value", or "  { name, other }   value" for a union. */
static guint64
read_field (const char *block, const char *field)
{
  g_auto (GStrv) lines = g_strsplit (block, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit_set (*line, " ,", -1);

      if (g_strv_contains ((const char *const *) words, field))
        return g_ascii_strtoull (strrchr (*line, ' '), NULL, 0);
    }
  return 0;
}

guint64
fake_read_attr (const char *words, guint32 type, const char *field)
{
  g_auto (GStrv) blocks = g_strsplit (words, "perf_event_attr:\n", -1);

  for (char **block = blocks + 1; *block != NULL; block++)
    {
      (*block)[strcspn (*block, "-")] = 0; /* a line of dashes ends it */
      if (read_field (*block, "type") == type)
        return read_field (*block, field);
    }
  g_error ("perf built no attr of type %u:\n%s", type, words);
}

gboolean
fake_is_running (const char *text)
{
  g_autoptr (GPtrArray) processes = pc_host_list_processes ();

  for (guint i = 0; i < processes->len; i++)
    if (strstr (((PcProcess *) processes->pdata[i])->command_line, text) != NULL)
      return TRUE;
  return FALSE;
}
