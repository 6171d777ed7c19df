#include "gui/canvas/painting.h"

#include "gui/canvas/painting-private.h"

static const TpOverlay overlay;

TpPaintTarget tp_painting_get_target(const TpPainting *self)
{
    TpDocument *document = self->workspace->document;

    return (TpPaintTarget){tp_document_get_history(document), tp_document_get_level_index(document),
                           tp_document_get_layer_index(document)};
}

static const TpBrush *get_brush(const TpPainting *self)
{
    return tp_document_get_brush(self->workspace->document);
}

static TpPaintInput to_input(const TpPainting *self, const TpPointer *pointer)
{
    bool on_terrain = tp_document_get_layer(self->workspace->document)->type == TP_LAYER_TERRAIN;

    return (TpPaintInput){
        .at = on_terrain ? pointer->pixel : pointer->cell,
        .secondary = pointer->button == GDK_BUTTON_SECONDARY,
        .shift = pointer->modifiers & GDK_SHIFT_MASK,
        .control = pointer->modifiers & GDK_CONTROL_MASK,
    };
}

static void redraw(TpPainting *self)
{
    tp_ghost_invalidate(self->ghost);
    gtk_widget_queue_draw(GTK_WIDGET(self->workspace->canvas));
}

void tp_painting_set_selection(TpPainting *self, TpRegion *selection)
{
    tp_painter_set_selection(self->painter, selection);
    redraw(self);
}

const TpRegion *tp_painting_get_editable_selection(TpPainting *self)
{
    const TpRegion *selection = tp_painter_get_selection(self->painter);
    TpPaintTarget target = tp_painting_get_target(self);
    g_autoptr(GError) error = NULL;

    if (selection == NULL) {
        tp_notices_show(self->workspace->notices,
                        "Nothing is selected. Press R and drag to select.");
    } else if (!tp_paint_target_check(&target, &error)) {
        tp_notices_show_error(self->workspace->notices, error);
        return NULL;
    }
    return selection;
}

void tp_painting_use_stamp(TpPainting *self, TpLayerType type, TpGrid *stamp)
{
    TpDocument *document = self->workspace->document;
    g_autoptr(TpGrid) owned = stamp;
    TpBrush brush = *get_brush(self);

    if (tp_grid_is_all(stamp, TP_CELL_EMPTY)) {
        tp_document_set_tool(document, TP_TOOL_ERASER);
    } else if (type == TP_LAYER_TILES) {
        tp_document_set_stamp(document, g_steal_pointer(&owned));
    } else {
        /* Picking one pixel goes back to the round brush. */
        brush.terrain_stamp = tp_grid_count(stamp) > 1 ? stamp : NULL;
        brush.tool = tp_tool_uses_stamp(brush.tool) ? brush.tool : TP_TOOL_PENCIL;
        tp_document_set_brush(document, &brush);
    }
}

static void snapshot(gpointer data, GtkSnapshot *snapshot, G_GNUC_UNUSED const TpViewport *viewport)
{
    TpPainting *self = data;
    TpCanvas *canvas = self->workspace->canvas;
    const TpPointer *pointer = tp_canvas_get_pointer(canvas);
    TpPaintTarget target = tp_painting_get_target(self);
    TpStroke stroke = {TP_GESTURE_NONE};

    if (pointer != NULL && tp_canvas_get_pointed_overlay(canvas) == &overlay) {
        TpPaintInput input = to_input(self, pointer);
        stroke = tp_painter_foresee(self->painter, &target, get_brush(self), &input);
    }
    tp_ghost_snapshot(self->ghost, snapshot, &target, &stroke,
                      tp_painter_get_selection(self->painter));
}

static bool press(gpointer data, const TpPointer *pointer)
{
    TpPainting *self = data;
    const TpBrush *brush = get_brush(self);
    TpPaintTarget target = tp_painting_get_target(self);
    TpPaintInput input = to_input(self, pointer);
    g_autoptr(GError) error = NULL;

    if (!tp_tool_works_on_cells(brush->tool))
        return false;
    if (brush->tool == TP_TOOL_AUTOTILE && !input.secondary &&
        tp_document_get_project(self->workspace->document)->autotiles->len == 0) {
        tp_notices_offer(self->workspace->notices,
                         "The auto-tile brush needs a set of edge and corner tiles.", "Set Up…",
                         "autotile-sets");
        return false;
    }
    if (!tp_painter_press(self->painter, &target, brush, &input, &error)) {
        tp_notices_show_error(self->workspace->notices, error);
        return false;
    }
    return true;
}

static void drag(gpointer data, const TpPointer *pointer)
{
    TpPainting *self = data;
    TpPaintInput input = to_input(self, pointer);

    tp_painter_drag(self->painter, get_brush(self), &input);
}

static void release(gpointer data, G_GNUC_UNUSED const TpPointer *pointer)
{
    TpPainting *self = data;
    TpGrid *picked = tp_painter_release(self->painter, get_brush(self));

    if (picked != NULL)
        tp_painting_use_stamp(self, tp_document_get_layer(self->workspace->document)->type, picked);
    redraw(self);
}

static void cancel(gpointer data)
{
    TpPainting *self = data;

    tp_painter_cancel(self->painter);
}

static const char *cursor(gpointer data, const TpPointer *pointer)
{
    TpPainting *self = data;
    TpPaintInput input = to_input(self, pointer);
    TpGesture gesture =
        tp_gesture_choose(get_brush(self), &input, tp_painter_get_selection(self->painter), false);

    if (gesture == TP_GESTURE_NONE)
        return NULL;
    if (gesture == TP_GESTURE_MOVE)
        return "move";
    return tp_gesture_edits(gesture) ? "default" : "crosshair";
}

static bool key(gpointer data, guint keyval, G_GNUC_UNUSED GdkModifierType modifiers)
{
    TpPainting *self = data;

    if (keyval != GDK_KEY_Escape || tp_painter_get_selection(self->painter) == NULL)
        return false;
    tp_painting_set_selection(self, NULL);
    return true;
}

static void destroy(gpointer data)
{
    TpPainting *self = data;

    g_signal_handlers_disconnect_by_data(self->workspace->document, self);
    g_signal_handlers_disconnect_by_data(self->workspace->canvas, self);
    g_cancellable_cancel(self->closing);
    g_object_unref(self->closing);
    tp_painter_free(self->painter);
    tp_ghost_free(self->ghost);
    g_free(self);
}

static const TpOverlay overlay = {snapshot, press, drag, release, cancel, cursor, key, destroy};

static void document_changed_cb(TpPainting *self)
{
    TpDocument *document = self->workspace->document;
    TpRect bounds = tp_grid_bounds(tp_document_get_layer(document)->grid);
    int level = tp_document_get_level_index(document);

    if (level != self->level || bounds.width != self->layer_bounds.width ||
        bounds.height != self->layer_bounds.height)
        tp_painter_reset(self->painter);
    self->level = level;
    self->layer_bounds = bounds;
    redraw(self);
}

static void loaded_cb(TpPainting *self)
{
    tp_painter_reset(self->painter);
}

void tp_painting_attach(const TpWorkspace *workspace)
{
    TpPainting *self = g_new0(TpPainting, 1);
    TpDocument *document = workspace->document;
    TpCommands *commands = workspace->commands;

    self->workspace = workspace;
    self->painter = tp_painter_new(g_random_int());
    self->ghost = tp_ghost_new(workspace);
    self->closing = g_cancellable_new();
    tp_canvas_add_overlay(workspace->canvas, &overlay, self);

    g_signal_connect_swapped(document, "changed", G_CALLBACK(document_changed_cb), self);
    g_signal_connect_swapped(document, "place-changed", G_CALLBACK(document_changed_cb), self);
    g_signal_connect_swapped(document, "loaded", G_CALLBACK(loaded_cb), self);
    g_signal_connect_swapped(document, "brush-changed", G_CALLBACK(redraw), self);
    g_signal_connect_swapped(workspace->canvas, "view-changed", G_CALLBACK(redraw), self);
    document_changed_cb(self);

    tp_clipboard_commands_add(self);
    tp_selection_commands_add(self);
    tp_replace_command_add(self);
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Pick a Tile or a Stamp", "Right-drag");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Line from the Last Cell", "Shift+click");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Circle Around It", "Ctrl+Shift+click");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Move the Cursor", "Arrows");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Click, or Hold to Drag", "Enter");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Right-click", "Alt+Enter");
    tp_commands_add_hint(commands, TP_GROUP_TOOLS, "Cancel a Drag", "Escape");
}
