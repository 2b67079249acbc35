#include "config.h"

#include "cli/pc-request.h"

#include <glib/gi18n.h>

#include "cli/pc-cli.h"
#include "cli/pc-time-options.h"
#include "export/pc-export.h"
#include "export/pc-plain.h"
#include "format/pc-text.h"
#include "model/pc-loader.h"

/* Options that are read once and not kept. */
typedef struct
{
  GStrv files;
  GStrv lists[PC_FILTER_N_PARTS];
  char *time;
  char *interval;
} Words;

static void
words_clear (Words *self)
{
  g_strfreev (self->files);
  for (guint i = 0; i < PC_FILTER_N_PARTS; i++)
    g_strfreev (self->lists[i]);
  g_free (self->time);
  g_free (self->interval);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, words_clear)

void
pc_request_clear (PcRequest *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_object (&self->filter);
  g_clear_pointer (&self->globs, g_strfreev);
  g_clear_pointer (&self->metrics, g_strfreev);
  g_clear_pointer (&self->tracks, g_ptr_array_unref);
  g_clear_object (&self->session);
}

static void
add_common_options (PcRequest *self, GOptionContext *context, PcRequestFlags flags, Words *words)
{
  const GOptionEntry interval[] = {
    { "interval", 0, 0, G_OPTION_ARG_FILENAME, &words->interval,
      N_ ("Divide time into buckets this long, such as 10ms"), N_ ("DURATION") },
    { NULL },
  };
  const GOptionEntry filters[] = {
    { "cpu", 'C', 0, G_OPTION_ARG_FILENAME_ARRAY, &words->lists[PC_FILTER_CPU],
      N_ ("Only these CPUs, such as 0,2-3"), N_ ("LIST") },
    { "pid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->lists[PC_FILTER_PID],
      N_ ("Only these process ids"), N_ ("LIST") },
    { "tid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->lists[PC_FILTER_TID],
      N_ ("Only these thread ids"), N_ ("LIST") },
    { "comm", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->lists[PC_FILTER_COMM],
      N_ ("Only threads with these names"), N_ ("LIST") },
    { "comms", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &words->lists[PC_FILTER_COMM],
      NULL, NULL },
    { "time", 0, 0, G_OPTION_ARG_FILENAME, &words->time,
      N_ ("Only these seconds on perf’s clock; either end may be empty"), N_ ("START,END") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->globs,
      N_ ("Only tracks whose id matches, such as 'event/*'; repeatable"), N_ ("GLOB") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->metrics,
      N_ ("Add the track metric/NAME; repeatable"), N_ ("NAME=FORMULA") },
    { NULL },
  };
  const GOptionEntry always[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &self->strict,
      N_ ("Exit with 1 if the recording has any problem"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->files, NULL, NULL },
    { NULL },
  };

  if (flags & PC_TAKES_INTERVAL)
    g_option_context_add_main_entries (context, interval, GETTEXT_PACKAGE);
  if (flags & PC_TAKES_FILTERS)
    g_option_context_add_main_entries (context, filters, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, always, GETTEXT_PACKAGE);
}

static gboolean
parse_filter (PcRequest *self, const Words *words, GError **error)
{
  static const char *const options[PC_FILTER_N_PARTS] = { "--cpu", "--pid", "--tid", "--comm" };

  self->filter = pc_filter_new ();
  for (guint part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      g_autoptr (GError) cause = NULL;
      g_autofree char *list = NULL;
      g_autoptr (PcFilter) filter = NULL;

      if (words->lists[part] == NULL)
        continue;

      list = g_strjoinv (",", words->lists[part]);
      filter = pc_filter_with (self->filter, part, list, &cause);
      if (filter == NULL)
        return pc_cli_refuse (error, "%s: %s", options[part], cause->message);
      g_set_object (&self->filter, filter);
    }
  return TRUE;
}

/* Names from the file have passed through the same function. */
static const char *
make_printable (char **text)
{
  g_autofree char *bytes = *text;

  *text = pc_text_from_bytes (bytes, -1);
  return *text;
}

static gboolean
refuse_formula (const char *metric, const GError *cause, GError **error)
{
  return pc_cli_refuse (error, "--metric '%s': %s", metric, cause->message);
}

/* A slip in a formula is found before a large file is read. */
static gboolean
check_metrics (PcRequest *self, GError **error)
{
  for (guint i = 0; self->metrics != NULL && self->metrics[i] != NULL; i++)
    {
      const char *metric;
      const char *equals;
      g_autoptr (PcFormula) formula = NULL;
      g_autoptr (GError) cause = NULL;

      g_strstrip (g_strdelimit (self->metrics[i], "\t\r\n", ' '));
      metric = make_printable (&self->metrics[i]);
      equals = strchr (metric, '=');
      if (equals == NULL || equals == metric)
        return pc_cli_refuse (
            error,
            _("--metric takes NAME=FORMULA, such as ipc=instructions/cycles, and not “%s”."),
               metric);
      formula = pc_formula_parse (equals + 1, NULL, &cause);
      if (formula == NULL)
        return refuse_formula (metric, cause, error);
    }
  return TRUE;
}

static gboolean
parse_words (PcRequest *self, const Words *words, GError **error)
{
  if (words->files == NULL)
    return pc_cli_refuse (error, _("Name the recording to read, or - for standard input."));
  if (words->files[1] != NULL)
    return pc_cli_refuse (error,
                          _("Only one recording is read, so “%s” is one argument too many."),
                             words->files[1]);
  self->path = g_strdup (words->files[0]);

  for (guint i = 0; self->globs != NULL && self->globs[i] != NULL; i++)
    make_printable (&self->globs[i]);

  self->range = (PcRange){ 0, PC_TIME_MAX };
  self->has_time_filter = words->time != NULL;
  if (words->time != NULL && !pc_parse_time_range (words->time, &self->range, error))
    return FALSE;

  if (words->interval != NULL
      && !pc_parse_duration ("--interval", words->interval, &self->interval_ns, error))
    return FALSE;
  if (words->interval != NULL && self->interval_ns <= 0)
    return pc_cli_refuse (error, _("--interval must be longer than zero."));

  return parse_filter (self, words, error) && check_metrics (self, error);
}

/* perf's users write -C0, which GOption takes for two flags. */
static GStrv
copy_arguments (int argc, char **argv)
{
  GStrv copy = g_new0 (char *, argc + 1);
  gboolean in_options = TRUE;

  for (int i = 0; i < argc; i++)
    {
      if (in_options && g_str_has_prefix (argv[i], "-C") && g_ascii_isdigit (argv[i][2]))
        copy[i] = g_strconcat ("--cpu=", argv[i] + 2, NULL);
      else
        copy[i] = g_strdup (argv[i]);
      in_options = in_options && !g_str_equal (argv[i], "--");
    }
  return copy;
}

gboolean
pc_request_parse (PcRequest *self, const PcCommandHelp *help, const GOptionEntry *entries, int argc,
                  char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (_(help->parameters));
  g_autofree char *description = g_strdup_printf (_("FILE is a perf.data file, a directory from perf record --threads, or - for standard input.\n\nExample:\n  %s\n"),
      help->example);
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) arguments = copy_arguments (argc, argv);
  g_auto (Words) words = { NULL };

  g_option_context_set_summary (context, _(help->summary));
  g_option_context_set_description (context, description);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  add_common_options (self, context, help->flags, &words);

  if (!g_option_context_parse_strv (context, &arguments, &cause))
    return pc_cli_refuse (error, _("%s. “perfchart-cli %s --help” lists the options."),
                                    cause->message, help->name);
  return parse_words (self, &words, error);
}

/* The recording or, once that is loaded, its baseline. */
static PcSession *
load (PcRequest *self, const char *path, GError **error)
{
  g_autoptr (PcLoader) loader = pc_loader_new (path, pc_filter_get_cpus (self->filter));
  g_autoptr (GError) cause = NULL;
  g_autoptr (PcSession) session = pc_loader_load (loader, NULL, &cause);
  GPtrArray *problems;

  if (session == NULL)
    {
      if (pc_loader_get_remedy (loader) != NULL)
        g_set_error (error, cause->domain, cause->code,
                     _("%s This mends it: %s"), cause->message, pc_loader_get_remedy (loader));
      else
        g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  problems = pc_session_get_dataset (session)->problems;
  for (guint i = 0; i < problems->len; i++)
    pc_cli_say ("%s: %s", path, ((PcProblem *) g_ptr_array_index (problems, i))->message);
  self->has_problems |= problems->len > 0;

  if (pc_filter_is_empty (self->filter))
    return g_steal_pointer (&session);
  if (self->session != NULL)
    return pc_session_with_filter_of (session, self->session, NULL);
  return pc_session_with_filter (session, self->filter, NULL);
}

static gboolean
add_metric (PcSession **session, const char *metric, GError **error)
{
  const char *equals = strchr (metric, '=');
  g_autofree char *name = g_strchomp (g_strndup (metric, equals - metric));
  g_autoptr (GError) cause = NULL;
  g_autoptr (PcSession) extended =
      pc_session_with_metric (*session, name, equals + 1, NULL, &cause);

  if (extended == NULL)
    return refuse_formula (metric, cause, error);
  g_set_object (session, extended);
  return TRUE;
}

static void
apply_time_filter (PcRequest *self)
{
  PcRange whole = pc_session_get_range (self->session);
  g_autofree char *start = pc_plain_seconds (whole.start_ns);
  g_autofree char *end = pc_plain_seconds (whole.end_ns - 1);

  /* Each track then says that it cannot follow --time. */
  if (!pc_session_get_dataset (self->session)->has_time)
    {
      self->range = whole;
      return;
    }

  self->range = pc_range_intersect (self->range, whole);
  if (pc_range_length (self->range) == 0)
    pc_cli_say (_("--time lies outside the recording, which runs from %s to %s."), start, end);
}

/* A mistyped name or number would otherwise pass for a total of zero. */
static void
note_empty_filter (PcRequest *self)
{
  GListModel *tracks = pc_session_get_tracks (self->session);

  if (pc_filter_is_empty (self->filter))
    return;
  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      if (pc_track_get_kind (track) != PC_TRACK_METRIC && !pc_track_is_blank (track))
        return;
    }
  pc_cli_say (_("%s: No data passes the filters."), self->path);
}

gboolean
pc_request_load (PcRequest *self, GError **error)
{
  self->session = load (self, self->path, error);
  if (self->session == NULL)
    return FALSE;

  for (guint i = 0; self->metrics != NULL && self->metrics[i] != NULL; i++)
    if (!add_metric (&self->session, self->metrics[i], error))
      return FALSE;

  note_empty_filter (self);
  apply_time_filter (self);
  return pc_export_check_buckets (self->range, self->interval_ns, error);
}

PcSession *
pc_request_load_baseline (PcRequest *self, const char *path, GError **error)
{
  PcSession *session = load (self, path, error);

  for (guint i = 0; session != NULL && self->metrics != NULL && self->metrics[i] != NULL; i++)
    {
      g_autoptr (GError) cause = NULL;

      if (!add_metric (&session, self->metrics[i], &cause))
        pc_cli_say ("%s: %s", path, cause->message);
    }
  return session;
}

int
pc_request_finish (PcRequest *self, const GError *error)
{
  int status = error != NULL ? pc_cli_fail (error) : PC_EXIT_OK;

  return status == PC_EXIT_OK && self->strict && self->has_problems ? PC_EXIT_FAILED : status;
}
