#include "gui/tiles/palette-grid-private.h"

#include "edit/tiles/tile-list.h"
#include "gui/common/widgets.h"
#include "gui/tiles/tile-panels.h"

static int tile_at(TpPaletteGrid *self, double x, double y)
{
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);

    return tp_palette_tile_at(&metrics, (TpPoint){(int)x, (int)y});
}

static int count_tiles(TpPaletteGrid *self)
{
    return tp_project_tile_count(tp_document_get_project(self->workspace->document));
}

static int get_anchor_tile(TpPaletteGrid *self)
{
    return tp_palette_layout_get_tile(self->layout, self->anchor);
}

static void select_numbers(TpPaletteGrid *self, const GArray *numbers)
{
    self->is_selecting = true;
    tp_tile_selection_set(self->selection, numbers, get_anchor_tile(self));
    self->is_selecting = false;
}

/* The rectangle from the anchor to `cursor`, and whatever is kept. */
static void select_block(TpPaletteGrid *self, TpPoint cursor)
{
    TpRect block = tp_rect_between(self->anchor, cursor);
    g_autoptr(GArray) numbers =
        self->kept != NULL ? g_array_copy(self->kept) : g_array_new(FALSE, FALSE, sizeof(int));

    for (int row = block.y; row < block.y + block.height; row++) {
        for (int column = block.x; column < block.x + block.width; column++) {
            int number = tp_palette_layout_get_tile(self->layout, (TpPoint){column, row});
            g_array_append_val(numbers, number);
        }
    }
    self->cursor = cursor;
    select_numbers(self, numbers);
}

static void select_one(TpPaletteGrid *self, int number)
{
    self->anchor = self->layout->places[number];
    select_block(self, self->anchor);
}

static void deselect(TpPaletteGrid *self, int number)
{
    g_autoptr(GArray) numbers = g_array_copy(tp_tile_selection_get_numbers(self->selection));

    for (guint i = 0; i < numbers->len; i++) {
        if (g_array_index(numbers, int, i) == number)
            g_array_remove_index(numbers, i);
    }
    self->cursor = self->layout->places[number];
    select_numbers(self, numbers);
}

static void select_through(TpPaletteGrid *self, int number)
{
    self->cursor = self->layout->places[number];
    self->is_selecting = true;
    tp_tile_selection_set_range(self->selection, get_anchor_tile(self), number);
    self->is_selecting = false;
}

static void drag_begin_cb(TpPaletteGrid *self, double x, double y, GtkGesture *gesture)
{
    GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    int number = tile_at(self, x, y);
    bool is_selected = tp_tile_selection_contains(self->selection, number);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (number < 0) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
    } else if (modifiers & GDK_SHIFT_MASK) {
        select_through(self, number);
    } else if ((modifiers & GDK_CONTROL_MASK) && is_selected) {
        deselect(self, number);
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
    } else if (modifiers & GDK_CONTROL_MASK) {
        self->kept = g_array_ref(tp_tile_selection_get_numbers(self->selection));
        select_one(self, number);
    } else {
        self->is_moving = tp_commands_get_toggle(self->workspace->commands, "rearrange-tiles") ||
                          (modifiers & GDK_ALT_MASK);
        if (!self->is_moving || !is_selected)
            select_one(self, number);
    }
}

static void aim_move(TpPaletteGrid *self, const TpPaletteMetrics *metrics, TpPoint point)
{
    TpPoint place = tp_palette_place_near(metrics, point, -1);
    TpRect area = tp_palette_place_area(metrics, place);
    int number = tp_palette_layout_get_tile(self->layout, place);

    self->gap = number >= 0 ? number + (2 * (point.x - area.x) >= area.width)
                            : tp_palette_layout_step(self->layout, place, (TpPoint){-1, 0}) + 1;
    self->cursor = place;
    tp_palette_grid_reveal_cursor(self);
}

static void drag_update_cb(TpPaletteGrid *self, double dx, double dy, GtkGestureDrag *gesture)
{
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    double x = 0;
    double y = 0;

    gtk_gesture_drag_get_start_point(gesture, &x, &y);

    /* A block stays on the sheet on which it was begun. */
    TpPoint point = {(int)(x + dx), (int)(y + dy)};
    TpPoint place = tp_palette_place_near(
        &metrics, point, tp_palette_layout_find_section(self->layout, self->anchor.y));

    if (!self->is_moving && !tp_point_equal(place, self->cursor) &&
        !tp_point_equal(tp_palette_place_near(&metrics, point, -1), self->cursor))
        select_block(self, place);
    else if (self->is_moving &&
             (self->gap != TP_PALETTE_NO_GAP ||
              gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)dx, (int)dy)))
        aim_move(self, &metrics, point);
}

static void abandon_drag(TpPaletteGrid *self)
{
    self->gap = TP_PALETTE_NO_GAP;
    self->is_moving = false;
    g_clear_pointer(&self->kept, g_array_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void drag_end_cb(TpPaletteGrid *self)
{
    g_autoptr(GArray) numbers = g_array_ref(tp_tile_selection_get_numbers(self->selection));
    int gap = MIN(self->gap, count_tiles(self));

    abandon_drag(self);
    if (gap != TP_PALETTE_NO_GAP)
        tp_edit_move_tiles(tp_document_get_history(self->workspace->document), numbers, gap);
}

/* GTK cannot place a popover that points off the screen. So the menu points within the palette,
 * and hangs from the window's content, which stays where it is when a view moves the palette. */
static void show_menu(TpPaletteGrid *self, int x, int y)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkWidget *content = gtk_window_get_child(self->workspace->window);
    graphene_point_t at = {(float)CLAMP(x, 0, gtk_widget_get_width(widget)),
                           (float)CLAMP(y, 0, gtk_widget_get_height(widget))};

    if (!gtk_widget_compute_point(widget, content, &at, &at))
        return;
    if (self->menu == NULL) {
        g_set_weak_pointer(&self->menu, gtk_popover_menu_new_from_model(self->menu_model));
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_popover_set_position(GTK_POPOVER(self->menu), GTK_POS_RIGHT);
        gtk_widget_set_parent(self->menu, content);
    }
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                &(GdkRectangle){(int)at.x, (int)at.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void pressed_cb(TpPaletteGrid *self, int presses, double x, double y, GtkGesture *gesture)
{
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    int number = tile_at(self, x, y);

    if (gdk_event_triggers_context_menu(event)) {
        if (number >= 0 && !tp_tile_selection_contains(self->selection, number))
            select_one(self, number);
        show_menu(self, (int)x, (int)y);
    } else if (presses == 2 && number == get_anchor_tile(self) &&
               !(gdk_event_get_modifier_state(event) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))) {
        tp_commands_run(self->workspace->commands, "edit-tile");
    }
}

/* How far the key moves the cursor; 0,0 if it does not. */
static TpPoint key_step(TpPaletteGrid *self, const TpPaletteMetrics *metrics, guint keyval)
{
    int page = MAX(1, gtk_widget_get_height(GTK_WIDGET(self)) / metrics->cell.y);

    switch (keyval) {
    case GDK_KEY_Left:
        return (TpPoint){-1, 0};
    case GDK_KEY_Right:
        return (TpPoint){1, 0};
    case GDK_KEY_Up:
        return (TpPoint){0, -1};
    case GDK_KEY_Down:
        return (TpPoint){0, 1};
    case GDK_KEY_Page_Up:
        return (TpPoint){0, -page};
    case GDK_KEY_Page_Down:
        return (TpPoint){0, page};
    case GDK_KEY_Home:
        return (TpPoint){0, -self->layout->numbers->height};
    case GDK_KEY_End:
        return (TpPoint){0, self->layout->numbers->height};
    default:
        return (TpPoint){0};
    }
}

static void move_by(TpPaletteGrid *self, TpPoint step)
{
    const TpProject *project = tp_document_get_project(self->workspace->document);
    g_autoptr(GArray) numbers = g_array_ref(tp_tile_selection_get_numbers(self->selection));
    gint64 distance = step.x + (gint64)step.y * project->palette_columns;
    gint64 gap = distance < 0 ? g_array_index(numbers, int, 0) + distance
                              : g_array_index(numbers, int, numbers->len - 1) + distance + 1;

    tp_edit_move_tiles(tp_document_get_history(self->workspace->document), numbers,
                       (int)CLAMP(gap, 0, count_tiles(self)));
}

static const char *key_command(guint keyval, GdkModifierType modifiers)
{
    static const struct {
        guint keyval;
        GdkModifierType modifiers;
        const char *command;
    } keys[] = {
        {GDK_KEY_Return, 0, "edit-tile"},
        {GDK_KEY_Insert, 0, "insert-tile"},
        {GDK_KEY_Delete, 0, "delete-tiles"},
        {GDK_KEY_a, GDK_CONTROL_MASK, "select-all-tiles"},
        {GDK_KEY_d, GDK_CONTROL_MASK, "duplicate-tiles"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].keyval == gdk_keyval_to_lower(keyval) && keys[i].modifiers == modifiers)
            return keys[i].command;
    }
    return NULL;
}

static gboolean key_pressed_cb(TpPaletteGrid *self, guint keyval, G_GNUC_UNUSED guint keycode,
                               GdkModifierType state)
{
    GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    const char *command = key_command(keyval, modifiers);
    TpPoint step = key_step(self, &metrics, keyval);
    bool steps = step.x != 0 || step.y != 0;
    bool is_page_key = keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down;

    if (!gtk_widget_is_focus(GTK_WIDGET(self)))
        return FALSE;

    if (command != NULL) {
        tp_commands_run(self->workspace->commands, command);
    } else if (keyval == GDK_KEY_Escape && self->is_moving) {
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(self->drag));
    } else if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK)) {
        TpRect place = tp_palette_place_area(&metrics, self->cursor);
        show_menu(self, place.x + place.width / 2, place.y + place.height / 2);
    } else if (steps && modifiers == 0) {
        select_one(self, tp_palette_layout_step(self->layout, self->cursor, step));
    } else if (steps && modifiers == GDK_SHIFT_MASK) {
        select_block(
            self, self->layout->places[tp_palette_layout_step(self->layout, self->cursor, step)]);
    } else if (steps && modifiers == GDK_ALT_MASK && !is_page_key) {
        move_by(self, step);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean query_tooltip_cb(TpPaletteGrid *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    int number = by_keyboard ? tp_tile_selection_get_current(self->selection) : tile_at(self, x, y);

    if (number < 0 || (self->menu != NULL && gtk_widget_get_visible(self->menu)))
        return FALSE;

    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    TpRect place = tp_palette_place_area(&metrics, self->layout->places[number]);
    g_autofree char *tile =
        tp_describe_tile(tp_document_get_project(self->workspace->document), number);
    g_autofree char *text = g_strconcat(tile, "\nDouble-click to draw on it (Enter)", NULL);

    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){place.x, place.y, place.width, place.height});
    return TRUE;
}

/* Looking around. */

static void motion_cb(TpPaletteGrid *self, double x, double y)
{
    int before = self->has_pointer ? tile_at(self, self->pointer.x, self->pointer.y) : -1;

    self->has_pointer = true;
    self->pointer = (TpPoint){(int)x, (int)y};
    if (tile_at(self, x, y) != before)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave_cb(TpPaletteGrid *self)
{
    self->has_pointer = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean scroll_cb(TpPaletteGrid *self, G_GNUC_UNUSED double dx, double dy,
                          GtkEventController *controller)
{
    if (!(gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK))
        return FALSE;

    int steps = tp_wheel_take_steps(controller, dy, &self->wheel);
    for (int i = 0; i < ABS(steps); i++)
        tp_palette_grid_zoom(self, steps > 0 ? 1 : -1, self->pointer);
    return TRUE;
}

static void pan_begin_cb(TpPaletteGrid *self)
{
    self->pan_origin = tp_palette_grid_get_metrics(self).scroll;
}

static void pan_update_cb(TpPaletteGrid *self, double dx, double dy)
{
    tp_palette_grid_scroll_to(
        self, (TpPoint){self->pan_origin.x - (int)dx, self->pan_origin.y - (int)dy});
}

static void add_looking(TpPaletteGrid *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    GtkGesture *pan = gtk_gesture_drag_new();

    g_signal_connect_swapped(motion, "enter", G_CALLBACK(motion_cb), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave_cb), self);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scroll_cb), self);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(pan), GDK_BUTTON_MIDDLE);
    g_signal_connect_swapped(pan, "drag-begin", G_CALLBACK(pan_begin_cb), self);
    g_signal_connect_swapped(pan, "drag-update", G_CALLBACK(pan_update_cb), self);

    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pan));
}

void tp_palette_grid_add_input(TpPaletteGrid *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    self->drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(self->drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
    g_signal_connect_swapped(self->drag, "drag-update", G_CALLBACK(drag_update_cb), self);
    g_signal_connect_swapped(self->drag, "drag-end", G_CALLBACK(drag_end_cb), self);
    g_signal_connect_swapped(self->drag, "cancel", G_CALLBACK(abandon_drag), self);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(pressed_cb), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip_cb), NULL);

    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(self->drag));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    add_looking(self);
}
