#include "edit/character/loupe-editor.h"

#include "edit/character/body.h"
#include "edit/character/probes.h"

static const TpCharacter *get_character(const TpLoupeEditor *editor)
{
    return tp_project_get_character(tp_history_get_project(editor->history), editor->character);
}

bool tp_loupe_editor_get_selected(const TpLoupeEditor *editor, TpProbe *shown)
{
    if (editor->selected < 0)
        return false;

    g_autoptr(GArray) probes = tp_character_dup_play_probes(get_character(editor));
    if (editor->selected >= (int)probes->len)
        return false;
    *shown = tp_character_show_probe(get_character(editor),
                                     g_array_index(probes, TpProbe, editor->selected),
                                     editor->facing_left);
    return true;
}

void tp_loupe_editor_select_next(TpLoupeEditor *editor, int steps)
{
    g_autoptr(GArray) probes = tp_character_dup_play_probes(get_character(editor));
    int from = editor->selected < 0 && steps < 0 ? 0 : editor->selected;

    editor->selected = probes->len > 0 ? tp_floor_mod(from + steps, (int)probes->len) : -1;
}

static TpProbe store(const TpLoupeEditor *editor, TpProbe shown)
{
    return tp_character_store_probe(get_character(editor), shown, editor->facing_left);
}

bool tp_loupe_editor_change(TpLoupeEditor *editor, TpProbe shown, GError **error)
{
    if (!tp_loupe_editor_get_selected(editor, &(TpProbe){0}))
        return true;

    /* The step stays open until the selection is right, because closing it tells the views. */
    tp_history_begin(editor->history, "Change Probe");
    int index = tp_edit_change_probe(editor->history, editor->character, editor->selected,
                                     store(editor, shown), error);
    if (index >= 0)
        editor->selected = index;
    tp_history_commit(editor->history);
    return index >= 0;
}

bool tp_loupe_editor_delete(TpLoupeEditor *editor, GError **error)
{
    int index = editor->selected;

    if (!tp_loupe_editor_get_selected(editor, &(TpProbe){0}))
        return true;
    editor->selected = -1;
    return tp_edit_delete_probe(editor->history, editor->character, index, error);
}

/* A direction whose leading edge the probe would be on; failing that, the side that it lies to. */
static TpDirection guess_direction(const TpCharacter *character, TpPoint pixel)
{
    const TpGrid *body = character->body;
    bool inside = tp_grid_get_or(body, pixel.x, pixel.y, 0);

    for (TpDirection direction = 0; direction < TP_DIRECTION_COUNT; direction++) {
        int step = inside ? 1 : -1;

        if (inside != (bool)tp_grid_get_or(body, pixel.x + step * tp_direction_dx(direction),
                                           pixel.y + step * tp_direction_dy(direction), 0))
            return direction;
    }

    int across = (2 * pixel.x + 1 - body->width) * body->height;
    int along = (2 * pixel.y + 1 - body->height) * body->width;
    if (ABS(across) > ABS(along))
        return across < 0 ? TP_LEFT : TP_RIGHT;
    return along < 0 ? TP_UP : TP_DOWN;
}

static bool add_probe(TpLoupeEditor *editor, TpPoint pixel, GError **error)
{
    TpProbe shown = {pixel.x, pixel.y, guess_direction(get_character(editor), pixel)};

    editor->selected =
        tp_edit_add_probe(editor->history, editor->character, store(editor, shown), error);
    return editor->selected >= 0;
}

static bool paint(TpLoupeEditor *editor, TpPoint pixel, GError **error)
{
    TpPoint shift;
    bool painted = tp_edit_paint_body(editor->history, editor->character, editor->last, pixel,
                                      editor->drag_tool == TP_LOUPE_DRAW, &shift, error);

    editor->last = (TpPoint){pixel.x - shift.x, pixel.y - shift.y};
    editor->shift.x += shift.x;
    editor->shift.y += shift.y;
    return painted;
}

bool tp_loupe_editor_press(TpLoupeEditor *editor, TpLoupeTool tool, TpPoint pixel, GError **error)
{
    static const char *const labels[TP_LOUPE_TOOL_COUNT] = {"Move Probe", "Add Probe", "Draw Body",
                                                            "Erase Body"};

    g_return_val_if_fail(!editor->dragging, true);
    if (tool == TP_LOUPE_SELECT && !tp_loupe_editor_get_selected(editor, &(TpProbe){0}))
        return true;

    tp_history_begin(editor->history, labels[tool]);
    editor->dragging = true;
    editor->drag_tool = tool;
    editor->last = pixel;
    if (tool == TP_LOUPE_SELECT)
        return true;
    editor->selected = -1;
    return tool == TP_LOUPE_ADD ? add_probe(editor, pixel, error) : paint(editor, pixel, error);
}

bool tp_loupe_editor_drag(TpLoupeEditor *editor, TpPoint pixel, GError **error)
{
    TpProbe shown;

    if (!editor->dragging || tp_point_equal(pixel, editor->last))
        return true;
    if (editor->drag_tool == TP_LOUPE_DRAW || editor->drag_tool == TP_LOUPE_ERASE)
        return paint(editor, pixel, error);
    if (!tp_loupe_editor_get_selected(editor, &shown))
        return true;

    editor->last = pixel;
    shown.x = pixel.x;
    shown.y = pixel.y;
    return tp_loupe_editor_change(editor, shown, error);
}

void tp_loupe_editor_release(TpLoupeEditor *editor)
{
    if (!editor->dragging)
        return;
    editor->dragging = false;
    tp_history_commit(editor->history);
}

void tp_loupe_editor_cancel(TpLoupeEditor *editor)
{
    if (!editor->dragging)
        return;
    editor->dragging = false;
    editor->selected = -1;
    tp_history_cancel(editor->history);
}
