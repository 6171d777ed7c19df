#include "edit/play/movement.h"

#include <string.h>

void tp_edit_physics(TpHistory *history, int character, const TpPhysics *physics,
                     gconstpointer subject)
{
    const TpCharacter *before =
        tp_project_get_character(tp_history_get_project(history), character);

    if (memcmp(&before->physics, physics, sizeof *physics) == 0)
        return;
    if (subject != NULL)
        tp_history_begin_merging(history, "Change Physics", subject);
    else
        tp_history_begin(history, "Change Physics");
    tp_history_edit_character(history, character)->physics = *physics;
    tp_history_commit(history);
}

void tp_edit_edge(TpHistory *history, int level, TpDirection side, TpEdge edge)
{
    if (tp_project_get_level(tp_history_get_project(history), level)->edges[side] == edge)
        return;
    tp_history_begin(history, "Change Edge");
    tp_history_edit_level(history, level)->edges[side] = edge;
    tp_history_commit(history);
}

void tp_edit_spawn(TpHistory *history, int level, const TpPoint *spawn)
{
    const TpLevel *before = tp_project_get_level(tp_history_get_project(history), level);
    TpPoint place = spawn != NULL ? tp_point_within_limits(*spawn) : before->spawn;

    if (before->has_spawn == (spawn != NULL) && tp_point_equal(place, before->spawn))
        return;
    tp_history_begin(history, spawn != NULL ? "Move Spawn" : "Remove Spawn");

    TpLevel *after = tp_history_edit_level(history, level);
    after->has_spawn = spawn != NULL;
    after->spawn = place;
    tp_history_commit(history);
}

TpPoint tp_point_within_limits(TpPoint point)
{
    return (TpPoint){CLAMP(point.x, -TP_MAX_COORDINATE, TP_MAX_COORDINATE),
                     CLAMP(point.y, -TP_MAX_COORDINATE, TP_MAX_COORDINATE)};
}
