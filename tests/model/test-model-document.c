#include "config.h"

#include <stdio.h>
#include <string.h>

#include "model/pc-document.h"
#include "model/pc-formula-store.h"
#include "model/pc-loader.h"
#include "model/pc-sketch.h"

#define HEADER "[Perfchart]\nversion=1\n[Formulas]\n"

#define wait_for(condition)                                                                        \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static gboolean
change (PcFormulaStore *store, const char *old_name, const char *name, const char *text)
{
  g_autoptr (GAsyncResult) result = NULL;

  pc_formula_store_change_async (store, old_name, name, text, keep_result, &result);
  wait_for (result != NULL);
  return pc_formula_store_change_finish (store, result, NULL);
}

/* NULL `contents` leaves the file as it is. */
static PcFormulaStore *
open_store (const char *path, const char *contents)
{
  PcFormulaStore *store;

  if (contents != NULL)
    g_assert_true (
        g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  store = pc_formula_store_new (path);
  wait_for (pc_formula_store_is_loaded (store));
  return store;
}

static void
assert_formulas (PcFormulaStore *store, const char *expected)
{
  g_auto (GStrv) names = pc_formula_store_list (store);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *text = pc_formula_store_lookup (store, names[i]);

      g_string_append_printf (lines, "%s=%s;", names[i], text);
    }
  g_assert_cmpstr (lines->str, ==, expected);
}

static void
test_store_keeps (void)
{
  g_autofree char *path = pc_test_path ("new/folder/formulas.ini");
  g_autoptr (PcFormulaStore) store = pc_formula_store_new (path);
  g_autoptr (PcFormulaStore) other = NULL;
  g_autoptr (PcFormulaStore) later = NULL;

  /* Changes keep their order, even before the file is read. */
  pc_formula_store_change_async (store, NULL, "a", "1", NULL, NULL);
  pc_formula_store_change_async (store, NULL, "gone", "2", NULL, NULL);
  pc_formula_store_change_async (store, "a", "Größe / s", "\"x\\x2c;#\" *\n2", NULL, NULL);
  g_assert_true (change (store, "gone", NULL, NULL));
  assert_formulas (store, "Größe / s=\"x\\x2c;#\" * 2;");

  other = open_store (path, NULL);
  g_assert_true (change (other, NULL, "theirs", "3"));
  g_assert_true (change (store, NULL, "ours", "4"));
  later = open_store (path, NULL);
  assert_formulas (later, "Größe / s=\"x\\x2c;#\" * 2;theirs=3;ours=4;");
}

static void
test_store_edited (void)
{
  g_autofree char *path = pc_test_path ("edited.ini");
  g_autoptr (PcFormulaStore) store = open_store (
      path, "\xef\xbb\xbf[Perfchart]\r\nversion = 1 \r\n\r\n[Formulas]\r\n# mine\r\n  a = b / c  ");
  g_autofree char *contents = NULL;

  assert_formulas (store, "a=b / c;");
  g_assert_true (change (store, NULL, "d", "1"));
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_nonnull (strstr (contents, "# mine"));
}

static void
test_store_refuses (void)
{
  static const char *const rows[][2] = {
    { "[Perfchart]\nversion=2\n", "newer version" },
    { "[Formulas]\na=1\n", "version=1" },
    { HEADER "a=1\nnonsense\n", "nonsense" },
    { HEADER "a=1\na=2\n", "Two formulas" },
    { "[Perfchart]\nversion=1\n[formulas]\na=1\n", "[formulas]" },
  };
  g_autofree char *path = pc_test_path ("refused.ini");

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (PcFormulaStore) store = open_store (path, rows[i][0]);
      g_autofree char *contents = NULL;

      g_assert_nonnull (strstr (pc_formula_store_get_problem (store), rows[i][1]));
      g_assert_false (change (store, NULL, "b", "2"));
      assert_formulas (store, "b=2;");
      g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
      g_assert_cmpstr (contents, ==, rows[i][0]);
    }
}

static void
set_filter (PcDocument *document, PcFilterPart part, const char *list)
{
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (document), part, list, NULL);

  pc_document_set_filter (document, filter);
}

static guint64
get_cycles (PcSession *session)
{
  return pc_test_summarize (session, "event/cycles").sum;
}

static void
test_document_filters (void)
{
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcSession) baseline = pc_sketch_build_run ("cc1", 300, 20);
  g_autoptr (PcDocument) document = pc_document_new (run);

  pc_document_set_baseline (document, baseline);
  set_filter (document, PC_FILTER_PID, "100");
  set_filter (document, PC_FILTER_PID, "200");
  g_assert_true (pc_document_get_busy (document));
  g_assert_cmpuint (get_cycles (pc_document_get_session (document)), ==, 1040000);

  wait_for (!pc_document_get_busy (document));
  g_assert_cmpuint (get_cycles (pc_document_get_session (document)), ==, 40000);
  g_assert_cmpuint (get_cycles (pc_document_get_baseline (document)), ==, 80000);
  pc_document_set_baseline_offset_ns (document, 5);
  g_assert_cmpint (pc_document_get_baseline_shift_ns (document), ==, -5);

  set_filter (document, PC_FILTER_CPU, "1");
  pc_document_set_baseline (document, NULL);
  wait_for (!pc_document_get_busy (document));
  g_assert_null (pc_document_get_baseline (document));
  g_assert_cmpuint (get_cycles (pc_document_get_session (document)), ==, 20000);
}

static void
test_document_goes_while_busy (void)
{
  PcSession *run = pc_sketch_build_run ("cc1", 200, 10);
  PcDocument *document = pc_document_new (run);
  GWeakRef weak;

  g_weak_ref_init (&weak, run);
  set_filter (document, PC_FILTER_PID, "100");
  g_object_unref (document);
  for (; run != NULL; run = g_weak_ref_get (&weak))
    {
      g_object_unref (run);
      g_main_context_iteration (NULL, FALSE);
    }
  g_weak_ref_clear (&weak);
}

static void
assert_rows (PcDocument *document, const char *expected)
{
  g_auto (GStrv) ids = pc_rows_list_ids (pc_document_get_rows (document));
  g_autofree char *text = g_strjoinv (" ", ids);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_document_reloads (void)
{
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcSession) again = pc_sketch_build_run ("cc1", 200, 20);
  g_autoptr (PcDocument) document = pc_document_new (run);
  PcSketch *sketch = pc_sketch_new (77);
  g_autoptr (PcSession) other = NULL;

  assert_rows (document, "metric/ipc event/cycles event/instructions");
  pc_rows_set_shown (pc_document_get_rows (document), "event/cycles", FALSE);
  set_filter (document, PC_FILTER_TID, "201");
  pc_document_replace_recording (document, again);
  wait_for (!pc_document_get_busy (document));
  assert_rows (document, "metric/ipc event/instructions");
  g_assert_cmpuint (get_cycles (pc_document_get_session (document)), ==, 40000);

  pc_sketch_counter (sketch, "event/other", NULL);
  other = pc_sketch_finish (sketch);
  pc_document_replace_recording (document, other);
  wait_for (!pc_document_get_busy (document));
  assert_rows (document, "event/other");
  g_assert_cmpint (pc_viewport_get_visible (pc_document_get_viewport (document)).end_ns, ==, 77);
}

static void
test_document_offers_formulas (void)
{
  PcFormulaStore *store = pc_formula_store_get_default ();
  g_autoptr (PcSession) run = pc_sketch_build_run ("cc1", 200, 10);
  g_autoptr (PcDocument) document = pc_document_new (run);
  g_autoptr (PcDocument) later = NULL;

  g_assert_true (change (store, NULL, "half", "cycles / 2"));
  g_assert_true (change (store, NULL, "absent", "\"page-faults\""));
  later = pc_document_new (run);
  g_assert_cmpfloat (pc_test_summarize (pc_document_get_session (later), "metric/half").value, ==,
                     520000);
  g_assert_nonnull (pc_session_find_track (pc_document_get_session (document), "metric/half"));
  g_assert_null (pc_session_find_track (pc_document_get_session (document), "metric/absent"));

  pc_rows_set_shown (pc_document_get_rows (document), "metric/half", TRUE);
  g_assert_true (change (store, "half", NULL, NULL));
  assert_rows (document, "metric/ipc event/cycles event/instructions");
}

static void
test_loader (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcLoader) loader = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  pc_builder_add_event (builder, "cycles", &(PcAttr){ .sample_type = PC_BUILD_USUAL_FIELDS });
  pc_builder_sample (builder, (PcOrigin){ 0, 1000, 0, 1, 1 }, &(PcSampleFields){ .period = 42 });
  path = pc_test_write (builder, "loader.data");
  loader = pc_loader_new (path, NULL);
  pc_loader_load_async (loader, NULL, keep_result, &result);
  wait_for (result != NULL);
  session = pc_loader_load_finish (loader, result, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (get_cycles (session), ==, 42);

  g_assert_no_errno (remove (path));
  g_assert_null (pc_loader_load (loader, NULL, &error));
  g_assert_error (error, PC_ERROR, PC_ERROR_MISSING);
  g_assert_null (pc_loader_get_remedy (loader));
}

int
main (int argc, char **argv)
{
  g_autofree char *config = NULL;

  g_test_init (&argc, &argv, NULL);
  config = pc_test_path ("config");
  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  g_test_add_func ("/store/keeps", test_store_keeps);
  g_test_add_func ("/store/edited", test_store_edited);
  g_test_add_func ("/store/refuses", test_store_refuses);
  g_test_add_func ("/document/filters", test_document_filters);
  g_test_add_func ("/document/goes-while-busy", test_document_goes_while_busy);
  g_test_add_func ("/document/reloads", test_document_reloads);
  g_test_add_func ("/document/offers-formulas", test_document_offers_formulas);
  g_test_add_func ("/loader/loads", test_loader);
  return g_test_run ();
}
