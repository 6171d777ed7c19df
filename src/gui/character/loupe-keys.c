/* The keys that work while the loupe has the focus. They come before the window's own. */
#include "gui/character/loupe-private.h"

typedef struct {
    guint keyval;
    GdkModifierType modifiers;
    void (*run)(TpLoupe *self, int argument);
    int argument;
} Key;

static void keep_cursor_in_view(TpLoupe *self)
{
    TpViewport before = self->viewport;

    tp_loupe_reveal(&self->viewport, self->cursor);
    self->steered |=
        before.scroll_x != self->viewport.scroll_x || before.scroll_y != self->viewport.scroll_y;
}

static void follow_selection(TpLoupe *self)
{
    TpProbe probe;

    if (tp_loupe_get_selected(self, &probe))
        self->cursor = (TpPoint){probe.x, probe.y};
    keep_cursor_in_view(self);
}

static void move(TpLoupe *self, int direction)
{
    TpProbe probe;

    if (tp_loupe_get_selected(self, &probe)) {
        probe.x += tp_direction_dx(direction);
        probe.y += tp_direction_dy(direction);
        tp_loupe_change_selected(self, probe);
    } else {
        self->cursor.x += tp_direction_dx(direction);
        self->cursor.y += tp_direction_dy(direction);
    }
    follow_selection(self);
}

static void aim(TpLoupe *self, int direction)
{
    TpProbe probe;

    if (tp_loupe_get_selected(self, &probe))
        tp_loupe_change_selected(self, (TpProbe){probe.x, probe.y, direction, 0, probe.mirrors});
}

static void toggle_mirroring(TpLoupe *self, G_GNUC_UNUSED int argument)
{
    TpProbe probe;

    if (tp_loupe_get_selected(self, &probe)) {
        probe.mirrors = !probe.mirrors;
        tp_loupe_change_selected(self, probe);
    }
}

static void select_next(TpLoupe *self, int steps)
{
    tp_loupe_editor_select_next(&self->editor, steps);
    follow_selection(self);
}

static void use_tool(TpLoupe *self, int tool)
{
    g_autoptr(GError) error = NULL;

    tp_loupe_editor_press(&self->editor, tool, self->cursor, &error);
    tp_loupe_finish_edit(self, error);
    tp_loupe_end_drag(self, true);
}

/* With a probe in hand this puts it down, so that the arrows move the cursor again. */
static void act(TpLoupe *self, G_GNUC_UNUSED int argument)
{
    TpRect cell =
        tp_viewport_to_view(&self->viewport, (TpRect){self->cursor.x, self->cursor.y, 1, 1});

    if (tp_loupe_get_selected(self, &(TpProbe){0}))
        self->editor.selected = -1;
    else if (self->tool != TP_LOUPE_SELECT)
        use_tool(self, self->tool);
    else
        self->editor.selected = tp_loupe_find_probe(
            &self->viewport, tp_document_get_character(self->workspace->document),
            self->editor.facing_left, cell.x + cell.width / 2.0, cell.y + cell.height / 2.0);
}

static void delete_probe(TpLoupe *self, G_GNUC_UNUSED int argument)
{
    tp_loupe_delete_selected(self);
}

static void choose_tool(TpLoupe *self, int tool)
{
    tp_loupe_set_tool(self, tool);
}

static void zoom(TpLoupe *self, int steps)
{
    TpViewport *viewport = &self->viewport;

    self->steered = steps != 0;
    if (steps != 0)
        tp_loupe_zoom(viewport, steps, viewport->width / 2.0, viewport->height / 2.0);
    else
        *viewport = tp_loupe_fit(tp_document_get_character(self->workspace->document),
                                 viewport->width, viewport->height);
}

static void use_clipboard(TpLoupe *self, int pastes)
{
    tp_commands_run(self->workspace->commands, pastes ? "paste-diagram" : "copy-diagram");
}

static const Key keys[] = {
    {GDK_KEY_Down, 0, move, TP_DOWN},
    {GDK_KEY_Up, 0, move, TP_UP},
    {GDK_KEY_Left, 0, move, TP_LEFT},
    {GDK_KEY_Right, 0, move, TP_RIGHT},
    {GDK_KEY_Down, GDK_CONTROL_MASK, aim, TP_DOWN},
    {GDK_KEY_Up, GDK_CONTROL_MASK, aim, TP_UP},
    {GDK_KEY_Left, GDK_CONTROL_MASK, aim, TP_LEFT},
    {GDK_KEY_Right, GDK_CONTROL_MASK, aim, TP_RIGHT},
    {GDK_KEY_Page_Down, 0, select_next, 1},
    {GDK_KEY_Page_Up, 0, select_next, -1},
    {GDK_KEY_space, 0, act},
    {GDK_KEY_Return, 0, act},
    {GDK_KEY_Insert, 0, use_tool, TP_LOUPE_ADD},
    {GDK_KEY_Delete, 0, delete_probe},
    {GDK_KEY_BackSpace, 0, delete_probe},
    {GDK_KEY_m, 0, toggle_mirroring},
    {GDK_KEY_s, 0, choose_tool, TP_LOUPE_SELECT},
    {GDK_KEY_a, 0, choose_tool, TP_LOUPE_ADD},
    {GDK_KEY_b, 0, choose_tool, TP_LOUPE_DRAW},
    {GDK_KEY_e, 0, choose_tool, TP_LOUPE_ERASE},
    {GDK_KEY_plus, 0, zoom, 1},
    {GDK_KEY_equal, 0, zoom, 1},
    {GDK_KEY_minus, 0, zoom, -1},
    {GDK_KEY_0, 0, zoom, 0},
    {GDK_KEY_c, GDK_CONTROL_MASK, use_clipboard, false},
    {GDK_KEY_v, GDK_CONTROL_MASK, use_clipboard, true},
};

static gboolean key_pressed_cb(TpLoupe *self, guint keyval, G_GNUC_UNUSED guint keycode,
                               GdkModifierType state)
{
    GdkModifierType modifiers = state & (GDK_CONTROL_MASK | GDK_ALT_MASK);

    if (keyval == GDK_KEY_Escape && (self->editor.dragging || self->editor.selected >= 0)) {
        tp_loupe_end_drag(self, false);
        self->editor.selected = -1;
        tp_loupe_refresh(self);
        return TRUE;
    }
    /* The key may be a command, such as Undo, that cannot run in the middle of a step. */
    tp_loupe_end_drag(self, true);

    /* Shift may be part of typing a sign, but with a letter it makes one of the window's keys. */
    if (g_unichar_isalpha(gdk_keyval_to_unicode(keyval)))
        modifiers |= state & GDK_SHIFT_MASK;
    for (const Key *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        if (key->keyval == gdk_keyval_to_lower(keyval) && key->modifiers == modifiers) {
            self->by_keys = true;
            key->run(self, key->argument);
            tp_loupe_refresh(self);
            return TRUE;
        }
    }
    return FALSE;
}

static void focus_changed_cb(TpLoupe *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && self->by_keys)
        tp_loupe_refresh(self);
}

void tp_loupe_add_key_input(TpLoupe *self)
{
    static const char *const hints[][2] = {
        {"Loupe: Select, Add, Draw, Erase", "S, A, B, E"},
        {"Loupe: Move the Probe or Cursor", "Arrows"},
        {"Loupe: Use the Tool, or Put Down", "Space"},
        {"Loupe: Next or Previous Probe", "Page Down, Page Up"},
        {"Loupe: Add or Delete a Probe", "Insert, Delete"},
        {"Loupe: Set the Probe's Direction", "Ctrl+Arrows"},
        {"Loupe: Mirror the Probe", "M"},
        {"Loupe: Delete or Erase", "Right-click"},
        {"Loupe: Zoom In, Out, to Fit", "+, -, 0"},
        {"Loupe: Copy or Paste a Diagram", "Ctrl+C, Ctrl+V"},
    };
    GtkEventController *controller = gtk_event_controller_key_new();

    for (gsize i = 0; i < G_N_ELEMENTS(hints); i++)
        tp_commands_add_hint(self->workspace->commands, TP_GROUP_CHARACTER, hints[i][0],
                             hints[i][1]);
    g_signal_connect_swapped(controller, "key-pressed", G_CALLBACK(key_pressed_cb), self);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(focus_changed_cb), NULL);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
