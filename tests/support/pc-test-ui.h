/* Drives the test's own windows with real input, through xdotool. Tests that use it run under
 * build-aux/with-display. Every call runs the main loop until its input has arrived. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Runs the main loop until the condition holds, and fails the test if it never does. */
#define pc_ui_wait_for(condition)                                                                  \
  for (gint64 since_us = g_get_monotonic_time (); !(condition);)                                   \
  pc_ui_wait_step (since_us, G_STRLOC, #condition)

void pc_ui_wait_step (gint64 since_us, const char *place, const char *condition);

/* Presents the window, waits for its first frame and gives it the keyboard. */
void pc_ui_show (GtkWindow *window);

/* Runs the main loop until pending input is handled and every window has drawn a frame. */
void pc_ui_settle (void);

/* The window or dialog that was mapped or pointed at last, or NULL. It gets the keys. */
GtkWindow *pc_ui_front_window (void);

/* The first mapped descendant of that type, with that id in its template, or whose label or tooltip
 * is that text. NULL if there is none. */
GtkWidget *pc_ui_find_type (GtkWidget *root, GType type);
GtkWidget *pc_ui_find_id (GtkWidget *root, const char *id);
GtkWidget *pc_ui_find_text (GtkWidget *root, const char *text);

/* x and y are shares of the widget's size, from 0 to 1. */
void pc_ui_move (GtkWidget *widget, double x, double y);
void pc_ui_click (GtkWidget *widget); /* two calls are never a double click */
void pc_ui_press_and_release (void);  /* a click where the pointer is */
void pc_ui_double_click (GtkWidget *widget);
void pc_ui_drag (GtkWidget *widget, guint button, double from_x, double to_x, double y);
void pc_ui_key (const char *keys); /* "ctrl+0" */
void pc_ui_type (const char *text);
void pc_ui_xdotool (const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Saves NAME.png in the folder that PERFCHART_SCREENSHOTS names; does nothing without it. */
void pc_ui_screenshot (GtkWindow *window, const char *name);

G_END_DECLS
