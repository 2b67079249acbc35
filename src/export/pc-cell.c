#include "config.h"

#include <string.h>

#include "export/pc-export.h"

/* Spreadsheets run a cell that starts with one of these signs. "-1.5" and "+3 %" are harmless. */
static gboolean
looks_like_formula (const char *text)
{
  text += strspn (text, " \t\r\n");
  if (*text == '+' || *text == '-')
    return text[1 + strspn (text + 1, "0123456789.,% ")] != '\0';
  return *text == '=' || *text == '@';
}

void
pc_export_append_cell (GString *line, const char *text, char separator)
{
  /* In many locales a spreadsheet splits a CSV file at semicolons. */
  gboolean quoted = strchr (text, separator) != NULL
                    || strpbrk (text, separator == '\t' ? "\"\r\n" : "\"\r\n\t;") != NULL;

  if (quoted)
    g_string_append_c (line, '"');
  if (looks_like_formula (text))
    g_string_append_c (line, '\'');
  for (const char *p = text; *p != '\0'; p++)
    {
      if (*p == '"')
        g_string_append_c (line, '"');
      g_string_append_c (line, *p);
    }
  if (quoted)
    g_string_append_c (line, '"');
}
