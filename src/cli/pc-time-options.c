#include "config.h"

#include "cli/pc-time-options.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/pc-cli.h"

/* Digits with at most one point, times `unit_ns`, which is a power of ten. FALSE unless that is a
 * whole number of nanoseconds below PC_TIME_MAX. */
static gboolean
parse_decimal (const char *text, gint64 unit_ns, gint64 *time_ns)
{
  const char *p = text;
  gint64 whole = 0;

  for (; g_ascii_isdigit (*p); p++)
    {
      if (whole > PC_TIME_MAX / unit_ns / 10)
        return FALSE;
      whole = whole * 10 + g_ascii_digit_value (*p);
    }
  *time_ns = whole * unit_ns;

  if (*p == '.')
    for (p++; g_ascii_isdigit (*p); p++)
      {
        unit_ns /= 10;
        if (unit_ns == 0 && *p != '0')
          return FALSE;
        *time_ns += unit_ns * g_ascii_digit_value (*p);
      }
  return *p == '\0' && strpbrk (text, "0123456789") != NULL && *time_ns < PC_TIME_MAX;
}

gboolean
pc_parse_time_range (const char *text, PcRange *range, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);
  guint n_words = g_strv_length (words);
  gint64 ends_ns[2] = { 0, PC_TIME_MAX - 1 };
  gboolean valid = n_words == 1 || n_words == 2;

  for (guint i = 0; valid && i < n_words; i++)
    valid =
        *g_strstrip (words[i]) == '\0' || parse_decimal (words[i], PC_NS_PER_SECOND, &ends_ns[i]);

  if (!valid)
    return pc_cli_refuse (
        error,
        _("--time takes START,END in seconds with at most nine decimals, such as 641.25,641.5, and not “%s”."),
           text);
  if (ends_ns[0] > ends_ns[1])
    return pc_cli_refuse (error, _("--time %s ends before it starts."), text);

  *range = (PcRange){ ends_ns[0], ends_ns[1] + 1 };
  return TRUE;
}

gboolean
pc_parse_duration (const char *option, const char *text, gint64 *duration_ns, GError **error)
{
  static const struct
  {
    const char *suffix;
    gint64 ns;
  } units[] = {
    { "ns", 1 }, { "us", 1000 }, { "µs", 1000 }, { "ms", 1000000 }, { "s", PC_NS_PER_SECOND },
  };
  gboolean negative = text[0] == '-';
  const char *digits = negative ? text + 1 : text;
  g_autofree char *number = g_strndup (digits, strspn (digits, "0123456789."));
  const char *suffix = digits + strlen (number);

  suffix += strspn (suffix, " ");
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (suffix, units[i].suffix) && parse_decimal (number, units[i].ns, duration_ns))
      {
        if (negative)
          *duration_ns = -*duration_ns;
        return TRUE;
      }

  return pc_cli_refuse (
      error,
      _("%s takes a whole number of nanoseconds with a unit (ns, us, ms or s), such as 10ms or 0.5s, and not “%s”."),
         option, text);
}
