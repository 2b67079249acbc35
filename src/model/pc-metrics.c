#include "config.h"

#include "model/pc-metrics.h"

#include <glib/gi18n.h>
#include <string.h>

#include "format/pc-text.h"
#include "model/pc-counter-names.h"
#include "model/pc-track-private.h"
#include "tables/pc-metric-table.h"

typedef struct
{
  const PcDataset *dataset;
  GPtrArray *counters;
  GPtrArray *scopes; /* PcTrackInfo: a counter for each pair of levels and core type */
  GPtrArray *metrics;
} Search;

/* One row of the table, for the counters of one scope. */
typedef struct
{
  const PcMetricRow *row;
  PcFormula *formula;
  gboolean by_role;
  const PcTrackInfo *scope;
} Wish;

static PcTrack *
new_metric (const PcDataset *dataset, PcTrackInfo *info, GPtrArray *inputs, PcFormula *formula)
{
  for (guint i = 0; i < inputs->len; i++)
    info->untimed |= pc_track_get_info (inputs->pdata[i])->untimed;
  return pc_track_new_composite (info, dataset->range, inputs, formula);
}

static char *
describe_inputs (GPtrArray *inputs)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < inputs->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            pc_counter_get_name (inputs->pdata[i]));
  return g_string_free (names, FALSE);
}

/* A clock has no core type, so on a hybrid CPU it pairs with nothing: its time is of both kinds. */
static gboolean
has_same_scope (gconstpointer a, gconstpointer b)
{
  const PcTrackInfo *left = a;
  const PcTrackInfo *right = b;

  return g_strcmp0 (left->levels, right->levels) == 0
         && g_strcmp0 (left->core_type, right->core_type) == 0;
}

static gboolean
has_same_source (PcTrack *a, PcTrack *b)
{
  const char *id = pc_track_get_id (a);

  return strncmp (id, pc_track_get_id (b), pc_counter_get_name (a) - id) == 0;
}

static gboolean
fits (const Wish *wish, PcTrack *counter, const char *name)
{
  const PcTrackInfo *info = counter->info;

  if (wish->by_role ? g_strcmp0 (info->role, name) != 0
                    : g_ascii_strcasecmp (pc_counter_get_name (counter), name) != 0)
    return FALSE;
  return !info->counts_samples && has_same_scope (info, wish->scope);
}

/* Of several that fit, one from the source of `model` is best, then one that counted. */
static PcTrack *
find_input (const Search *self, const Wish *wish, const char *name, PcTrack *model)
{
  PcTrack *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < self->counters->len; i++)
    {
      PcTrack *counter = self->counters->pdata[i];
      int score;

      if (!fits (wish, counter, name))
        continue;
      score =
          2 * (model != NULL && has_same_source (model, counter)) + !pc_track_is_blank (counter);
      if (score > best_score)
        {
          best = counter;
          best_score = score;
        }
    }
  return best;
}

static GPtrArray *
find_inputs_like (const Search *self, const Wish *wish, PcTrack *model)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < pc_formula_get_n_inputs (wish->formula); i++)
    {
      PcTrack *input =
          find_input (self, wish, pc_formula_get_input (wish->formula, i, NULL), model);

      if (input == NULL)
        return NULL;
      g_ptr_array_add (inputs, g_object_ref (input));
    }
  return g_steal_pointer (&inputs);
}

/* From one source if possible: a sampled event pairs badly with a counter set's counter. */
static GPtrArray *
find_inputs (const Search *self, const Wish *wish)
{
  g_autoptr (GPtrArray) any = find_inputs_like (self, wish, NULL);

  for (guint i = 0; any != NULL && i < any->len; i++)
    {
      g_autoptr (GPtrArray) inputs = find_inputs_like (self, wish, any->pdata[i]);
      guint n_alike = 0;

      while (n_alike < inputs->len && has_same_source (any->pdata[i], inputs->pdata[n_alike]))
        n_alike++;
      if (n_alike == inputs->len)
        return g_steal_pointer (&inputs);
    }
  return g_steal_pointer (&any);
}

static gboolean
has_id (gconstpointer track, gconstpointer id)
{
  return g_str_equal (((const PcTrack *) track)->info->id, id);
}

static char *
make_id (const Search *self, const Wish *wish)
{
  const char *core_type = wish->scope->core_type;
  g_autofree char *plain = g_strconcat (PC_METRIC_ID_PREFIX, core_type != NULL ? core_type : "",
                                        core_type != NULL ? "/" : "", wish->row->name, NULL);
  char *id = g_strdup (plain);

  for (guint n = 2; g_ptr_array_find_with_equal_func (self->metrics, id, has_id, NULL); n++)
    {
      g_free (id);
      id = g_strdup_printf ("%s#%u", plain, n);
    }
  return id;
}

static const char *
name_qualifier (const char *word)
{
  static const char *const names[][2] = {
    { "cpu_core", N_ ("P-cores") }, { "cpu_atom", N_ ("E-cores") }, { "u", N_ ("user mode") },
    { "k", N_ ("kernel mode") },    { "h", N_ ("hypervisor") },     { "", N_ ("all modes") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (word, names[i][0]))
      return _(names[i][1]);
  return word;
}

static char *
make_title (const Wish *wish, gboolean levels_differ)
{
  const PcTrackInfo *scope = wish->scope;
  const char *levels = name_qualifier (scope->levels != NULL ? scope->levels : "");

  if (scope->core_type != NULL && levels_differ)
    return g_strdup_printf ("%s (%s, %s)", wish->row->title, name_qualifier (scope->core_type),
                            levels);
  if (scope->core_type != NULL || levels_differ)
    return g_strdup_printf ("%s (%s)", wish->row->title,
                            levels_differ ? levels : name_qualifier (scope->core_type));
  return g_strdup (wish->row->title);
}

static char *
make_description (const Wish *wish, GPtrArray *inputs)
{
  g_autofree char *names = describe_inputs (inputs);
  g_autofree char *origin = g_strdup_printf (_("Computed from %s."), names);
  const char *caveat = NULL;

  for (guint i = 0; i < inputs->len && wish->scope->levels != NULL; i++)
    if (g_strcmp0 (pc_track_get_info (inputs->pdata[i])->role, "cpu_time") == 0)
      caveat = _("A clock that is counted and not sampled runs in every mode, which lowers the result.");
  return g_strjoin (" ", wish->row->description, origin, caveat, NULL);
}

static void
grant_wish (Search *self, const Wish *wish, gboolean levels_differ)
{
  g_autoptr (GPtrArray) inputs = find_inputs (self, wish);
  g_autoptr (PcTrackInfo) info = NULL;
  g_autofree char *title = make_title (wish, levels_differ);
  g_autofree char *id = make_id (self, wish);

  info = pc_track_info_new (PC_TRACK_METRIC, id, title, _("Metrics"));
  pc_track_info_set_unit (info, wish->row->unit, 1);
  info->description = make_description (wish, inputs);
  info->keywords = g_strdup (wish->row->name);
  info->rank = wish->row->rank;
  info->levels = g_strdup (wish->scope->levels);
  info->core_type = g_strdup (wish->scope->core_type);
  g_ptr_array_add (self->metrics, new_metric (self->dataset, info, inputs, wish->formula));
}

/* Only counters that the metric can use make it necessary to tell levels apart. */
static void
try_scopes (Search *self, Wish wish)
{
  g_autoptr (GArray) possible = g_array_new (FALSE, FALSE, sizeof (Wish));
  gboolean levels_differ = FALSE;

  for (guint i = 0; i < self->scopes->len; i++)
    {
      g_autoptr (GPtrArray) inputs = NULL;

      wish.scope = self->scopes->pdata[i];
      inputs = find_inputs (self, &wish);
      if (inputs == NULL)
        continue;
      g_array_append_val (possible, wish);
      levels_differ |=
          g_strcmp0 (wish.scope->levels, g_array_index (possible, Wish, 0).scope->levels) != 0;
    }
  for (guint i = 0; i < possible->len; i++)
    grant_wish (self, &g_array_index (possible, Wish, i), levels_differ);
}

GPtrArray *
pc_metrics_find_built_in (const PcDataset *dataset, GPtrArray *counters)
{
  g_autoptr (GPtrArray) scopes = g_ptr_array_new ();
  Search search = { dataset, counters, scopes, g_ptr_array_new_with_free_func (g_object_unref) };
  guint n_rows;
  const PcMetricRow *rows = pc_metric_table_get (&n_rows);

  for (guint i = 0; i < counters->len; i++)
    {
      PcTrack *counter = counters->pdata[i];

      if (!g_ptr_array_find_with_equal_func (scopes, counter->info, has_same_scope, NULL))
        g_ptr_array_add (scopes, counter->info);
    }

  for (const PcMetricRow *row = rows; row < rows + n_rows; row++)
    {
      gboolean by_role = g_str_equal (row->family, PC_METRIC_FAMILY_GENERIC);
      g_autoptr (PcFormula) formula = NULL;

      if (!by_role
          && !g_ptr_array_find_with_equal_func (dataset->metric_families, row->family, g_str_equal,
                                                NULL))
        continue;
      formula = pc_formula_parse (row->formula, NULL, NULL);
      g_assert (formula != NULL);
      try_scopes (&search, (Wish){ row, formula, by_role });
    }
  return search.metrics;
}

static gboolean
is_plain_name (const char *name)
{
  if (!g_utf8_validate (name, -1, NULL) || strpbrk (name, "=[]") != NULL || name[0] == '#'
      || name[0] == ' ' || g_str_has_suffix (name, " "))
    return FALSE;
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_isprint (g_utf8_get_char (at)))
      return FALSE;
  return TRUE;
}

gboolean
pc_metric_check_name (const char *name, GError **error)
{
  if (name[0] == '\0')
    g_set_error_literal (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_SYNTAX,
                         _("The formula needs a name."));
  else if (!is_plain_name (name))
    g_set_error_literal (
        error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_SYNTAX,
        _("A formula’s name cannot hold =, [, ] or control characters, start with # or a space, or end with a space."));
  else if (g_utf8_strlen (name, -1) > PC_METRIC_MAX_NAME_LENGTH)
    g_set_error (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_LIMIT,
                 _("The name is longer than the limit of %d characters."),
                    PC_METRIC_MAX_NAME_LENGTH);
  else
    return TRUE;
  return FALSE;
}

static GPtrArray *
resolve_inputs (GPtrArray *counters, PcFormula *formula, PcTextSpan *error_place, GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < pc_formula_get_n_inputs (formula); i++)
    {
      PcTrack *input = pc_counters_find (counters, pc_formula_get_input (formula, i, NULL), error);

      if (input == NULL)
        {
          pc_formula_get_input (formula, i, error_place);
          return NULL;
        }
      g_ptr_array_add (inputs, g_object_ref (input));
    }
  return g_steal_pointer (&inputs);
}

PcTrack *
pc_metric_new_users (const PcDataset *dataset, GPtrArray *counters, const char *name,
                     const char *text, PcTextSpan *error_place, GError **error)
{
  g_autofree char *id = g_strconcat (PC_METRIC_ID_PREFIX, name, NULL);
  g_autoptr (PcFormula) formula = NULL;
  g_autoptr (PcTrackInfo) info = NULL;
  g_autoptr (GPtrArray) inputs = NULL;
  g_autofree char *names = NULL;
  g_autofree char *shown = NULL;
  PcTrack *metric;

  if (error_place != NULL)
    *error_place = (PcTextSpan){ 0, 0 };
  if (pc_metric_check_name (name, error))
    formula = pc_formula_parse (text, error_place, error);
  if (formula != NULL)
    inputs = resolve_inputs (counters, formula, error_place, error);
  if (inputs == NULL)
    return NULL;

  names = describe_inputs (inputs);
  shown = pc_text_from_bytes (text, -1);
  info = pc_track_info_new (PC_TRACK_METRIC, id, name, _("Metrics"));
  info->description =
      inputs->len > 0 ? g_strdup_printf (_("Your formula %s, computed from %s."), shown, names)
                      : g_strdup_printf (_("Your formula %s."), shown);
  metric = new_metric (dataset, info, inputs, formula);
  metric->is_users = TRUE;
  return metric;
}
