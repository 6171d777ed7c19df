/* What the panels need of GTK's widgets and input beyond its own calls. */
#pragma once

#include "base/rect.h"
#include "edit/signals.h"

#include <gtk/gtk.h>
#include <stdbool.h>

/* The resource path of a template, such as TP_UI("palette.ui"). */
#define TP_UI(name) "/org/tileprobe/Tileprobe/ui/" name

/* Use this for gtk_widget_set_tooltip_text, which costs a round trip to the display. */
void tp_widget_set_tooltip(GtkWidget *widget, const char *text);

void tp_widget_set_accessible_name(gpointer widget, const char *name);

/* Sets the accessible name, and the tooltip (the name itself if `tooltip` is NULL). */
void tp_widget_describe(GtkWidget *widget, const char *name, const char *tooltip);

/* The window that `widget` is in, or NULL once that has closed. */
GtkWindow *tp_widget_get_window(gpointer widget);

/* Gives `widget` an event controller, whose `signal` calls `handler` with `data` first. */
void tp_widget_listen(gpointer widget, gpointer controller, const char *signal, GCallback handler,
                      gpointer data);

/* A drawing area of at least this size, which assistive tools pass over. */
GtkWidget *tp_drawing_new(int width, int height, GtkDrawingAreaDrawFunc draw, gconstpointer data);

/* The same, which they see as an image. Give it a name. */
GtkWidget *tp_drawing_new_image(int width, int height, GtkDrawingAreaDrawFunc draw,
                                gconstpointer data);

/* Appends a tab, which shares the width with the others. */
void tp_tabs_add(GtkNotebook *tabs, const char *title, GtkWidget *page);
void tp_tabs_add_scrolling(GtkNotebook *tabs, const char *title, GtkWidget *panel);

/* Brings forward every tab that `widget` is in, and the Level view if another hides them. */
void tp_widget_reveal(GtkWidget *widget);

/* Sets a label's text only if it differs, since setting it always costs a new layout. */
void tp_label_update(GtkLabel *label, const char *text);
void tp_label_update_markup(GtkLabel *label, const char *markup);

/* The same, and hides the label while the text is NULL or empty. */
void tp_label_show(GtkLabel *label, const char *text);

/* Sets a field's text only if it differs, so that the cursor stays where it is. */
void tp_editable_update(gpointer editable, const char *text);

/* Makes the list hold `strings`. The rows before the first that differs are kept, so that an open
 * drop-down does not flicker. */
void tp_string_list_update(GtkStringList *list, const GPtrArray *strings);

void tp_widget_set_css_class(gpointer widget, const char *name, bool is_set);

void tp_box_clear(GtkBox *box);
void tp_list_box_clear(GtkListBox *list);

void tp_widget_copy_text(gpointer widget, const char *text);

typedef void (*TpMotionFunc)(gpointer data, double x, double y);

/* Calls `func` for each point that a drag has passed since its last event, and then for where it
 * is now. GTK merges the motions that arrive within a frame, which would cut the corners of a quick
 * stroke. A drag that GTK has broken off, for another button or a dialog, is nowhere. */
void tp_drag_foreach_motion(gpointer gesture, TpMotionFunc func, gpointer data);

/* (0, 0) for any other key. */
TpPoint tp_arrow_key_step(guint keyval);

/* Works around faults of the oldest GTK that we support, in every window, popover, drop-down,
 * spin button and text field that is shown from now on. Call it once, at start-up. */
void tp_quirks_init(void);

/* When a menu closes from a submenu, GTK 4.8 leaves the focus inside it, and every key goes dead.
 * This takes the focus back to where it was. */
void tp_quirks_guard_focus(GtkWindow *window);

/* The whole steps of zoom, inwards, that scrolling by `dy` makes. `rest` carries over what smooth
 * scrolling has left. */
int tp_wheel_take_steps(GtkEventController *scroll, double dy, double *rest);

/* Shows or hides a child of a GtkPaned. With one hidden, GTK 4.8 would go on swallowing the clicks
 * that fall where the divider was. It would also keep for ever the first of two panes hidden with
 * the focus inside, whose panels would then outlive the window. */
void tp_quirks_show_pane(GtkWidget *pane, bool visible);
