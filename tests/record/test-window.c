#include "config.h"

#include "app/record/pc-machine-window.h"
#include "app/record/pc-record-window.h"
#include "record/pc-presets.h"
#include "record/pc-record-fixture.h"

static GtkWidget *
get_row (GtkWindow *window, int index)
{
  GtkWidget *list = pc_ui_find_id (fixture_wait_for_id (window, "events_editor"), "list");

  return list ? GTK_WIDGET (gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), index)) : NULL;
}

static void
remove_all_events (GtkWindow *window)
{
  gtk_widget_grab_focus (get_row (window, 0));
  for (guint i = 0; i < 10 && get_row (window, 0) != NULL; i++)
    pc_ui_key ("Delete");
  fixture_wait_for_words (window, "No event is chosen");
}

static GtkWindow *
open_picker (GtkWindow *window)
{
  pc_ui_click (fixture_wait_for_id (window, "add_button"));
  pc_ui_wait_for (pc_ui_front_window () != window);
  return pc_ui_front_window ();
}

static void
paste (GtkWindow *window, const char *text)
{
  fixture_fill (window, "paste_entry", text);
  pc_ui_key ("Return");
}

static void
test_pick_and_record (void)
{
  GtkWindow *window, *picker, *chart;
  PcSession *session;

  if (!pc_test_need_perf ())
    return;
  window = fixture_open_plan ();
  fixture_wait_for_words (window, "Enter a command");
  pc_ui_screenshot (window, "record-start");
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (window),
                                         fixture_wait_for_id (window, "command_row")));
  remove_all_events (window);
  g_assert_false (pc_pfm_is_started ());

  picker = open_picker (window);
  pc_ui_type ("task-clock");
  pc_ui_key ("Return");
  fixture_wait_for_words (window, "perf record -e task-clock ");
  pc_ui_screenshot (picker, "record-picker-software");
  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_front_window () == window);

  fixture_fill (window, "command_row", "sh -c 'echo \"$0\"; while :; do :; done' '$(a) b'");
  fixture_record (window);
  pc_ui_wait_for (gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (
                      GTK_TEXT_VIEW (fixture_wait_for_id (window, "output"))))
                  == strlen ("$(a) b"));
  pc_ui_wait_for (
      strcmp (gtk_label_get_text (GTK_LABEL (fixture_wait_for_id (window, "time_label"))), "0:00.5")
      > 0);
  pc_ui_screenshot (window, "record-running");
  pc_ui_click (fixture_wait_for_id (window, "stop_button"));

  session = fixture_wait_for_chart (&chart);
  g_assert_cmpuint (pc_test_summarize (session, "event/task-clock").sum, >, 0);
  pc_ui_wait_for (pc_ui_find_type (GTK_WIDGET (chart), g_type_from_name ("PcTimeline")) != NULL);
  pc_ui_screenshot (chart, "record-chart");
  pc_ui_click (fixture_wait_for_id (window, "back_button"));
  fixture_wait_for_words (window, "-o perf-2.data");
  fixture_reset ();
}

static GtkWidget *
wait_for_row (GtkWindow *picker, const char *words)
{
  GtkWidget *modifiers = fixture_wait_for_id (picker, "modifiers");

  return gtk_widget_get_ancestor (fixture_wait_for_words (modifiers, words), ADW_TYPE_ACTION_ROW);
}

static void
test_picker (void)
{
  GtkWindow *window, *picker;

  if (!fake_need_x86_tables ())
    return;
  window = fixture_open_plan ();
  fixture_choose (window, "target_row", "Intel Skylake");
  picker = open_picker (window);
  fixture_wait_for_words (picker, "cpu/config=");
  pc_ui_screenshot (picker, "record-picker-all");
  pc_ui_type ("skl::uops_issued.any");
  fixture_wait_for_words (picker, "cpu/config=0x10e,");
  gtk_widget_activate (wait_for_row (picker, "edge level"));
  fixture_wait_for_words (picker, "as e needs c");
  g_assert_false (gtk_widget_is_sensitive (fixture_wait_for_id (picker, "add_button")));
  pc_ui_screenshot (picker, "record-picker-refused");
  gtk_widget_grab_focus (
      pc_ui_find_type (wait_for_row (picker, "counter-mask in"), GTK_TYPE_SPIN_BUTTON));
  pc_ui_key ("ctrl+a");
  pc_ui_type ("3");
  pc_ui_key ("Return");
  fixture_wait_for_words (picker, "cpu/config=0x304010e,");
  pc_ui_screenshot (picker, "record-picker-encoded");
  pc_ui_click (fixture_wait_for_id (picker, "add_button"));
  fixture_wait_for_words (window, "name='skl::UOPS_ISSUED:ANY:e:c=3'");

  fixture_fill (picker, "search_entry", "skx_unc_imc cas_count:rd");
  fixture_wait_for_words (picker, "uncore_imc/config=0x304");
  pc_ui_screenshot (picker, "record-picker-uncore");
  fixture_reset ();
}

static void
test_edit_events (void)
{
  GtkWindow *window;
  int start, end;

  if (!fake_need_x86_tables ())
    return;
  window = fixture_open_plan ();
  fixture_choose (window, "target_row", "Intel Skylake");
  remove_all_events (window);
  paste (window, "cs,{inst_retired:any_p:u:c=1:i,nosuch}");
  fixture_wait_for_words (window, "knows no event “nosuch”. To leave the names to perf");
  gtk_editable_get_selection_bounds (GTK_EDITABLE (fixture_wait_for_id (window, "paste_entry")),
                                     &start, &end);
  g_assert_cmpint (start, ==, 31);
  g_assert_cmpint (end, ==, 37);
  pc_ui_screenshot (window, "record-paste-refused");

  paste (window, "cs,{inst_retired:any_p:u:c=1:i,unhalted_core_cycles},faults");
  fixture_wait_for_words (window, "-e \"{cpu/config=0x18000c0,");
  pc_ui_screenshot (window, "record-groups");
  pc_ui_click (fixture_wait_for_id (window, "pfm_switch"));
  fixture_wait_for_words (
      window,
      "-e cs --pfm-events '{skl::inst_retired:any_p:u:c=1:i,skl::unhalted_core_cycles}' -e faults");

  gtk_widget_grab_focus (get_row (window, 2));
  pc_ui_key ("alt+Up");
  fixture_wait_for_words (window, "'{skl::unhalted_core_cycles,skl::inst");
  pc_ui_key ("Delete");
  pc_ui_key ("Delete");
  pc_ui_key ("ctrl+g");
  fixture_wait_for_words (window, "-e '{cs,faults}' ");
  pc_ui_click (pc_ui_find_id (get_row (window, 1), "join_button"));
  fixture_wait_for_words (window, "-e cs -e faults ");

  pc_ui_move (get_row (window, 0), 0.3, 0.5);
  pc_ui_xdotool ("mousedown", "1", NULL);
  for (int step = 0; step < 4; step++)
    pc_ui_move (get_row (window, step / 2), 0.35 + 0.05 * step, 0.5);
  pc_ui_xdotool ("mouseup", "1", NULL);
  fixture_wait_for_words (window, "-e faults -e cs ");
  fixture_reset ();
}

static void
test_presets_and_pt (void)
{
  g_autoptr (GPtrArray) presets = pc_presets_new ();
  GtkWindow *window;
  GtkWidget *row;

  fake_use_sysfs ();
  window = fixture_open_plan ();
  fixture_choose (window, "preset_row", "Intel PT Power Events");
  fixture_wait_for_words (window, "lacks “pwr_evt”");
  g_assert_false (gtk_widget_is_sensitive (fixture_wait_for_id (window, "record_button")));
  pc_ui_screenshot (window, "record-pt");
  row = gtk_widget_get_ancestor (fixture_wait_for_words (window, "This CPU lacks it"),
                                 ADW_TYPE_ACTION_ROW);
  gtk_widget_grab_focus (row);
  pc_ui_key ("space");
  fixture_wait_for_words (window, "-e intel_pt/branch=0/ -a ");

  pc_ui_click (fixture_wait_for_id (window, "save_button"));
  fixture_fill (window, "name_entry", "<b>Mine & more");
  pc_ui_screenshot (window, "record-save-preset");
  pc_ui_key ("Return");
  fixture_wait_for_id (window, "delete_button");
  g_assert_true (pc_presets_add_users (presets, NULL));
  g_assert_cmpstr (pc_presets_find (presets, "<b>Mine & more")->options[1], ==,
                   "intel_pt/branch=0/");
  pc_ui_click (fixture_wait_for_id (window, "delete_button"));
  pc_ui_wait_for (pc_ui_find_id (GTK_WIDGET (window), "delete_button") == NULL);
  fixture_reset ();
}

static void
test_choose_process (void)
{
  g_autofree char *mark = g_uuid_string_random ();
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL, "sh", "-c", "read x", mark, NULL);
  g_autofree char *flag = g_strdup_printf (" -p %s ", g_subprocess_get_identifier (process));
  GtkWindow *window = fixture_open_plan ();

  fixture_choose (window, "watch_row", "Running processes");
  pc_ui_click (fixture_wait_for_id (window, "process_button"));
  fixture_wait_for_words (window, "come first"); /* or it could list xdotool typing the mark */
  fixture_fill (window, "search_entry", mark);
  fixture_wait_for_words (window, "1 process;");
  pc_ui_click (
      pc_ui_find_type (fixture_wait_for_id (window, "process_chooser"), GTK_TYPE_INSCRIPTION));
  fixture_wait_for_words (window, flag);
  pc_ui_screenshot (window, "record-processes");
  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_find_id (GTK_WIDGET (window), "process_chooser") == NULL);
  g_subprocess_force_exit (process);
  fixture_reset ();
}

static void
test_fallback_to_clock (void)
{
  g_autoptr (PcTarget) target = pc_target_probe ();
  GtkWindow *window, *chart;

  if (pc_target_get_core_pmu (target) != NULL)
    g_test_skip ("this machine has hardware counters");
  if (g_test_failed () || !pc_test_need_perf ())
    return;
  window = fixture_open_plan ();
  paste (window, "cycles");
  fixture_wait_for_words (window, "in place of cycles");
  fixture_fill (window, "command_row", "true");
  fixture_record (window);
  fixture_wait_for_words (window, "recorded cpu-clock, a timer, instead");
  fixture_wait_for_chart (&chart);
  fixture_reset ();
}

static void
test_close_while_recording (void)
{
  g_autofree char *mark = g_uuid_string_random ();
  g_autofree char *command = g_strconcat ("sh -c 'touch started; sleep 600; :' ", mark, NULL);
  g_autoptr (PcSession) session = NULL;
  GtkWindow *window;

  if (!pc_test_need_perf ())
    return;
  window = fixture_open_plan ();
  fixture_fill (window, "output_row", "closed.data");
  fixture_fill (window, "command_row", command);
  fixture_record (window);
  pc_ui_wait_for (g_file_test ("started", G_FILE_TEST_EXISTS));
  fixture_reset ();
  pc_ui_wait_for (!fake_is_running (mark));
  session = pc_test_load ("closed.data");
  g_assert_null (pc_test_find_problem (session, "truncated"));
}

static void
test_record_machine (void)
{
  GtkWindow *chart;

  if (!pc_test_need_perf ())
    return;
  pc_machine_window_present (fixture_get_application ());
  g_assert_cmpuint (pc_test_summarize (fixture_wait_for_chart (&chart), "event/cpu-clock").sum, >,
                    0);
  g_assert_cmpuint (g_list_length (gtk_application_get_windows (fixture_get_application ())), ==,
                    1);
  pc_ui_screenshot (chart, "record-machine-chart");
  fixture_reset ();
}

int
main (int argc, char **argv)
{
  fake_init (&argc, &argv);
  fixture_start ();
  g_test_add_func ("/window/pick-and-record", test_pick_and_record);
  g_test_add_func ("/window/picker", test_picker);
  g_test_add_func ("/window/edit-events", test_edit_events);
  g_test_add_func ("/window/presets-and-pt", test_presets_and_pt);
  g_test_add_func ("/window/choose-process", test_choose_process);
  g_test_add_func ("/window/fallback-to-clock", test_fallback_to_clock);
  g_test_add_func ("/window/close-while-recording", test_close_while_recording);
  g_test_add_func ("/window/record-machine", test_record_machine);
  return g_test_run ();
}
