#include "config.h"

#include "export/pc-test-export.h"

#include <glib/gstdio.h>

const PcHostileName pc_hostile_names[PC_N_HOSTILE_NAMES] = {
  { "=cmd()", "=cmd()" },
  { "<b>&", "<b>&" },
  { "a,\"b\"", "a,\"b\"" },
  { "\033[2Jx", "\\x1b[2Jx" },
  { "bad\xff\xc3", "bad\\xff\\xc3" },
  { "a;=1\nb", "a;=1\\x0ab" },
  { "$(x) 'ü'", "$(x) 'ü'" },
};

PcBuilder *
pc_usual_builder_new (guint n_samples)
{
  static const PcTask threads[] = { { 100, 100, "make" },
                                    { 100, 101, "worker" },
                                    { 200, 200, "cc1" } };
  PcBuilder *builder = pc_builder_new (0, 2);
  PcAttr attr = { .type = PC_TYPE_HARDWARE, .sample_type = PC_BUILD_USUAL_FIELDS };

  pc_builder_set_command_line (builder, "perf record make");
  pc_builder_add_event (builder, "cycles", &attr);
  attr.config = 1;
  pc_builder_add_event (builder, "instructions", &attr);

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    pc_builder_comm (builder, (PcOrigin){ .pid = threads[i].pid, .tid = threads[i].tid },
                     threads[i].name);
  for (guint i = 0; i < n_samples; i++)
    for (guint event = 0; event < 2; event++)
      {
        PcOrigin origin = { event, PC_USUAL_START_NS + (gint64) i * PC_USUAL_STEP_NS, i % 2,
                            threads[i % 3].pid, threads[i % 3].tid };

        pc_builder_sample (builder, origin, &(PcSampleFields){ (event + 1) * (1000 + i) });
      }
  return builder;
}

char *
pc_usual_write (guint n_samples, const char *name)
{
  g_autoptr (PcBuilder) builder = pc_usual_builder_new (n_samples);

  return pc_test_write (builder, name);
}

char *
pc_hostile_write (const char *name)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);

  pc_builder_set_machine (builder, "<i>\033]0;x\a", "x86_64", "&cpu;", NULL);
  for (guint i = 0; i < PC_N_HOSTILE_NAMES; i++)
    pc_builder_add_event (
        builder, pc_hostile_names[i].bytes,
        &(PcAttr){ .type = PC_TYPE_RAW, .config = i + 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  for (guint i = 0; i < PC_N_HOSTILE_NAMES; i++)
    {
      PcOrigin origin = { i, PC_NS_PER_SECOND + i * 1000, 0, 100 + i, 100 + i };

      pc_builder_comm (builder, origin, pc_hostile_names[i].bytes);
      origin.time_ns++;
      pc_builder_sample (builder, origin, &(PcSampleFields){ i + 1 });
    }
  return pc_test_write (builder, name);
}

/* Leaves `next` on the separator that ends the cell. */
static char *
parse_cell (const char **next)
{
  const char *p = *next;
  GString *cell = g_string_new (NULL);

  if (*p != '"')
    {
      g_string_append_len (cell, p, strcspn (p, ",\"\n"));
      p += cell->len;
    }
  else
    {
      for (p++; p[0] != '"' || p[1] == '"'; p += *p == '"' ? 2 : 1)
        {
          g_assert_true (*p != '\0');
          g_string_append_c (cell, *p);
        }
      p++;
    }
  *next = p;
  return g_string_free (cell, FALSE);
}

GPtrArray *
pc_csv_parse (const char *text)
{
  static const char heading[] = "time_ns,cpu,tid,track,value\n";
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  g_assert_true (g_str_has_prefix (text, heading));
  for (const char *p = text + strlen (heading); *p != '\0';)
    {
      char **cells = g_new0 (char *, 6);

      for (guint i = 0; i < 5; i++, p++)
        {
          cells[i] = parse_cell (&p);
          g_assert_true (*p == (i < 4 ? ',' : '\n'));
        }
      g_ptr_array_add (rows, cells);
    }
  return rows;
}

guint64
pc_csv_sum (GPtrArray *rows, const char *track_id)
{
  guint64 sum = 0;

  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (pc_csv_cell (rows, i, 3), track_id))
      sum += g_ascii_strtoull (pc_csv_cell (rows, i, 4), NULL, 10);
  return sum;
}

JsonObject *
pc_json_parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (text, &error);

  g_assert_no_error (error);
  g_assert_nonnull (root);
  return json_node_dup_object (root);
}

JsonObject *
pc_json_find (JsonObject *parent, const char *list, const char *key, const char *value)
{
  JsonArray *array = json_object_get_array_member (parent, list);

  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      JsonObject *item = json_array_get_object_element (array, i);

      if (g_strcmp0 (json_object_get_string_member (item, key), value) == 0)
        return item;
    }
  g_error ("Nothing in “%s” has the %s “%s”", list, key, value);
}

char *
pc_file_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

guint
pc_folder_count (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  g_assert_nonnull (folder);
  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

char *
pc_folder_new (const char *name)
{
  char *path = pc_test_path (name);

  g_assert_no_errno (g_mkdir (path, 0700));
  return path;
}
