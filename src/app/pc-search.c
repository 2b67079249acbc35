#include "config.h"

#include "app/pc-search.h"

GStrv
pc_search_split (const char *query)
{
  g_autofree char *folded = g_utf8_casefold (query, -1);

  return g_strsplit (g_strstrip (folded), " ", -1);
}

gboolean
pc_search_matches (GStrv words, const char *folded_text)
{
  for (; *words != NULL; words++)
    if (strstr (folded_text, *words) == NULL)
      return FALSE;
  return TRUE;
}
