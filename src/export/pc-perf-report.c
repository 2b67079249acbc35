#include "config.h"

#include <string.h>

#include "export/pc-export.h"
#include "export/pc-plain.h"
#include "format/pc-text.h"

/* The line is pasted as text, so bytes that are not printable are spelled out as $'\xNN'. */
static void
append_word (GString *line, const char *bytes)
{
  g_autofree char *printable = pc_text_from_bytes (bytes, -1);
  const char *safe = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.,/:+";

  g_string_append_c (line, ' ');
  if (*bytes != '\0' && bytes[strspn (bytes, safe)] == '\0')
    g_string_append (line, bytes);
  else if (g_str_equal (printable, bytes))
    {
      g_autofree char *quoted = g_shell_quote (bytes);

      g_string_append (line, quoted);
    }
  else
    {
      g_string_append (line, "$'");
      for (const char *p = bytes; *p != '\0'; p++)
        g_string_append_printf (line, strchr (safe, *p) != NULL ? "%c" : "\\x%02x", (guchar) *p);
      g_string_append_c (line, '\'');
    }
}

/* perf compares names as the file has them, which undoes pc_text_from_bytes(). */
static char *
restore_bytes (const char *text)
{
  GString *bytes = g_string_new (NULL);

  for (const char *p = text; *p != '\0'; p++)
    {
      gboolean is_escape =
          p[0] == '\\' && p[1] == 'x' && g_ascii_isxdigit (p[2]) && g_ascii_isxdigit (p[3]);
      int byte = is_escape ? g_ascii_xdigit_value (p[2]) * 16 + g_ascii_xdigit_value (p[3]) : 0;

      if (byte == 0 || g_ascii_isprint (byte))
        g_string_append_c (bytes, *p);
      else
        {
          g_string_append_c (bytes, (char) byte);
          p += 3;
        }
    }
  return g_string_free (bytes, FALSE);
}

/* perf refuses -C where the samples have no CPUs. */
static gboolean
samples_have_cpus (const PcHeader *header)
{
  for (guint i = 0; i < header->events->len; i++)
    {
      const PcEvent *event = g_ptr_array_index (header->events, i);

      if (event->attr.sample_type & PC_SAMPLE_CPU)
        return TRUE;
    }
  return FALSE;
}

static void
append_filter (GString *line, PcFilter *filter, const PcHeader *header)
{
  static const char *const options[PC_FILTER_N_PARTS] = { "-C", "--pid", "--tid", "--comms" };

  for (guint part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      const char *list = pc_filter_get (filter, part);
      g_autofree char *bytes = list != NULL ? restore_bytes (list) : NULL;

      if (list == NULL || (part == PC_FILTER_CPU && !samples_have_cpus (header)))
        continue;
      append_word (line, options[part]);
      append_word (line, bytes);
    }

  /* perf filters whole rows, so a row that merged two threads would count both or neither. */
  if (pc_filter_get (filter, PC_FILTER_PID) != NULL
      || pc_filter_get (filter, PC_FILTER_TID) != NULL)
    g_string_append (line, " --sort comm,pid,dso,sym");
}

char *
pc_export_perf_report_command (PcSession *session, PcRange range)
{
  const PcDataset *dataset = pc_session_get_dataset (session);
  const char *path = pc_source_get_path (dataset->source);
  g_autofree char *absolute =
      g_str_equal (path, "-") ? g_strdup (path) : g_canonicalize_filename (path, NULL);
  GString *line = g_string_new ("perf report -i");

  append_word (line, absolute);
  if (dataset->has_time
      && (range.start_ns > dataset->range.start_ns || range.end_ns < dataset->range.end_ns))
    {
      g_autofree char *start = pc_plain_seconds (range.start_ns);
      g_autofree char *end = pc_plain_seconds (MAX (range.end_ns - 1, range.start_ns));

      g_string_append_printf (line, " --time %s,%s", start, end);
    }
  append_filter (line, pc_session_get_filter (session), dataset->header);
  return g_string_free (line, FALSE);
}
