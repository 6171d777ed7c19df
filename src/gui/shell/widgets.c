#include "gui/shell/widgets.h"

#include "render/draw.h"

void tp_widget_set_tooltip(GtkWidget *widget, const char *text)
{
    if (g_strcmp0(text, gtk_widget_get_tooltip_text(widget)) == 0)
        return;

    /* For a visible widget GTK asks the display where the pointer is, and waits for the answer,
     * though the widget be in no window yet. */
    bool hides = gtk_widget_get_visible(widget) && gtk_widget_get_parent(widget) == NULL;

    if (hides)
        gtk_widget_set_visible(widget, FALSE);
    gtk_widget_set_tooltip_text(widget, text);
    if (hides)
        gtk_widget_set_visible(widget, TRUE);
}

void tp_widget_describe(GtkWidget *widget, const char *name, const char *tooltip)
{
    /* A button's own label would otherwise win over the name. */
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    tp_widget_set_tooltip(widget, tooltip != NULL ? tooltip : name);
}

void tp_widget_reveal(GtkWidget *widget)
{
    for (GtkWidget *page = widget; page != NULL; page = gtk_widget_get_parent(page)) {
        GtkWidget *tabs = gtk_widget_get_ancestor(page, GTK_TYPE_NOTEBOOK);
        int index = tabs != NULL ? gtk_notebook_page_num(GTK_NOTEBOOK(tabs), page) : -1;

        if (index >= 0)
            gtk_notebook_set_current_page(GTK_NOTEBOOK(tabs), index);
    }
}

static void create_menu(GtkMenuButton *button, gpointer menu)
{
    if (gtk_menu_button_get_menu_model(button) == NULL)
        gtk_menu_button_set_menu_model(button, menu);
}

void tp_menu_button_defer_model(GtkMenuButton *button, GMenuModel *menu)
{
    gtk_menu_button_set_create_popup_func(button, create_menu, g_object_ref(menu), g_object_unref);
}

void tp_label_update(GtkLabel *label, const char *text)
{
    if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
}

GtkGrid *tp_form_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

void tp_form_add_row(GtkGrid *form, const char *label, GtkWidget *control, const char *tooltip)
{
    GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0F, NULL);
    int row = 0;

    while (gtk_grid_get_child_at(form, 0, row) != NULL)
        row++;
    tp_widget_set_tooltip(caption, tooltip);
    gtk_widget_set_hexpand(control, TRUE);
    tp_widget_describe(control, label, tooltip);
    gtk_grid_attach(form, caption, 0, row, 1, 1);
    gtk_grid_attach(form, control, 1, row, 1, 1);
}

void tp_controller_foreach_motion(gpointer controller, double x, double y, TpMotionFunc func,
                                  gpointer data)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    double end_x = 0;
    double end_y = 0;

    if (event != NULL && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY &&
        gdk_event_get_position(event, &end_x, &end_y)) {
        guint count = 0;
        g_autofree GdkTimeCoord *passed = gdk_event_get_history(event, &count);

        for (guint i = 0; i < count; i++)
            func(data, x + passed[i].axes[GDK_AXIS_X] - end_x,
                 y + passed[i].axes[GDK_AXIS_Y] - end_y);
    }
    func(data, x, y);
}

static graphene_rect_t to_graphene(TpRect area)
{
    return GRAPHENE_RECT_INIT((float)area.x, (float)area.y, (float)area.width, (float)area.height);
}

GdkRGBA tp_color_to_rgba(TpColor color)
{
    return (GdkRGBA){(float)tp_color_red(color) / 255, (float)tp_color_green(color) / 255,
                     (float)tp_color_blue(color) / 255, (float)tp_color_alpha(color) / 255};
}

cairo_t *tp_snapshot_cairo(GtkSnapshot *snapshot, TpRect area)
{
    graphene_rect_t bounds = to_graphene(area);

    return gtk_snapshot_append_cairo(snapshot, &bounds);
}

void tp_snapshot_fill(GtkSnapshot *snapshot, TpRect area, TpColor color)
{
    graphene_rect_t bounds = to_graphene(area);
    GdkRGBA rgba = tp_color_to_rgba(color);

    if (!tp_rect_is_empty(area))
        gtk_snapshot_append_color(snapshot, &rgba, &bounds);
}

static void append_outline(GtkSnapshot *snapshot, TpRect area, TpColor color)
{
    tp_snapshot_fill(snapshot, (TpRect){area.x, area.y, area.width, 1}, color);
    tp_snapshot_fill(snapshot, (TpRect){area.x, area.y + area.height - 1, area.width, 1}, color);
    tp_snapshot_fill(snapshot, (TpRect){area.x, area.y + 1, 1, area.height - 2}, color);
    tp_snapshot_fill(snapshot, (TpRect){area.x + area.width - 1, area.y + 1, 1, area.height - 2},
                     color);
}

void tp_snapshot_frame(GtkSnapshot *snapshot, TpRect area, TpColor color)
{
    append_outline(snapshot, (TpRect){area.x - 1, area.y - 1, area.width + 2, area.height + 2},
                   TP_FRAME_RIM_COLOR);
    append_outline(snapshot, area, color);
}

GskRenderNode *tp_render_node_new(cairo_surface_t *surface, TpRect area)
{
    graphene_rect_t bounds = to_graphene(area);
    GskRenderNode *node = gsk_cairo_node_new(&bounds);
    g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);

    tp_draw_surface(cr, surface, area);
    return node;
}

char *tp_sentence(const char *message)
{
    g_autofree char *first_word = g_strndup(message, strcspn(message, " "));
    GString *text = g_string_new(message);

    /* A file name or an option keeps its case. */
    if (text->len > 0 && strpbrk(first_word, "./\\:") == NULL)
        text->str[0] = g_ascii_toupper(text->str[0]);
    if (text->len > 0 && strchr(".!?", text->str[text->len - 1]) == NULL)
        g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}
