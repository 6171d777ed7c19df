/* Small helpers that keep the panels alike. */
#pragma once

#include "model/color.h"
#include "model/rect.h"

#include <gtk/gtk.h>

/* Use this for gtk_widget_set_tooltip_text, which costs a round trip to the display. */
void tp_widget_set_tooltip(GtkWidget *widget, const char *text);

/* Sets the accessible name, and the tooltip (the name itself if `tooltip` is NULL). */
void tp_widget_describe(GtkWidget *widget, const char *name, const char *tooltip);

/* Brings forward every tab that `widget` is in. */
void tp_widget_reveal(GtkWidget *widget);

/* Gives the button a menu, whose widgets are made only when it is first opened. */
void tp_menu_button_defer_model(GtkMenuButton *button, GMenuModel *menu);

/* Sets a label's text only if it differs, since setting it always costs a new layout. */
void tp_label_update(GtkLabel *label, const char *text);

/* Appends a row to a two-column GtkGrid: `label`, and `control`, which is named after it. */
void tp_form_add_row(GtkGrid *form, const char *label, GtkWidget *control, const char *tooltip);

/* An empty form with the usual spacing. */
GtkGrid *tp_form_new(void);

typedef void (*TpMotionFunc)(gpointer data, double x, double y);

/* Calls `func` for each point that the pointer passed on its way to (x, y), where the controller's
 * current event ends, and then for that point. GTK merges the motions that arrive within a frame,
 * which would cut the corners of a quick stroke. */
void tp_controller_foreach_motion(gpointer controller, double x, double y, TpMotionFunc func,
                                  gpointer data);

GdkRGBA tp_color_to_rgba(TpColor color);

/* A Cairo context for drawing within `area` of a snapshot. Keep the area tight. */
cairo_t *tp_snapshot_cairo(GtkSnapshot *snapshot, TpRect area);

void tp_snapshot_fill(GtkSnapshot *snapshot, TpRect area, TpColor color);

/* The same frame as tp_draw_frame, without the cost of a Cairo node. */
void tp_snapshot_frame(GtkSnapshot *snapshot, TpRect area, TpColor color);

/* A node that shows an image surface over `area`, crisply, to keep from one frame to the next. */
GskRenderNode *tp_render_node_new(cairo_surface_t *surface, TpRect area);

/* An error's message as a sentence: with a capital and a full stop. */
char *tp_sentence(const char *message);
