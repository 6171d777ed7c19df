#include "model/presets.h"

#include "model/names.h"
#include "model/settings.h"

#include <string.h>

#define PIXELS(count) ((TpFixed)((count)*TP_FIXED_ONE))

/* The numbers suit tiles of 8 px. Their fractions are coarse, which keeps a level proof small. */

/* Unhurried, for a screen that is only twelve tiles wide. */
static const TpPhysics calculator = {
    .rate = 60,
    .speed = PIXELS(0.75),
    .gravity = PIXELS(0.125),
    .jump = PIXELS(2.5),
    .jump_cut = PIXELS(0.75),
    .max_fall = PIXELS(2),
    .coyote = 4,
    .jump_buffer = 4,
    .step_up = 1,
    .corner_nudge = 1,
    .drop_through = 1,
    .climb = PIXELS(0.5),
};

/* Quick to start and stop, and forgiving. */
static const TpPhysics tight = {
    .rate = 60,
    .speed = PIXELS(1.5),
    .gravity = PIXELS(0.25),
    .jump = PIXELS(3.75),
    .jump_cut = PIXELS(1),
    .max_fall = PIXELS(3),
    .acceleration = PIXELS(0.25),
    .friction = PIXELS(0.5),
    .coyote = 6,
    .jump_buffer = 6,
    .step_up = 2,
    .corner_nudge = 3,
    .drop_through = 1,
    .climb = PIXELS(1),
};

/* Needs a run-up, and slides. */
static const TpPhysics momentum = {
    .rate = 60,
    .speed = PIXELS(2.5),
    .gravity = PIXELS(0.1875),
    .jump = PIXELS(3.5625),
    .jump_cut = PIXELS(1.5),
    .max_fall = PIXELS(4),
    .acceleration = PIXELS(0.125),
    .friction = PIXELS(0.125),
    .coyote = 4,
    .step_up = 3,
    .corner_nudge = 2,
    .drop_through = 1,
    .climb = PIXELS(1),
};

/* It keeps numbers for jumping, so that changing only the mode gives a working platformer. */
static const TpPhysics top_down = {
    .mode = TP_MODE_TOP_DOWN,
    .rate = 60,
    .speed = PIXELS(1),
    .gravity = PIXELS(0.1875),
    .jump = PIXELS(2.875),
    .jump_cut = PIXELS(1),
    .max_fall = PIXELS(3),
    .corner_nudge = 3,
    .climb = PIXELS(1),
};

const char *const tp_preset_names[] = {"basic",    "calculator", "tight",
                                       "momentum", "top-down",   NULL};
static const TpPhysics *const presets[TP_PRESET_COUNT] = {&tp_physics_basic, &calculator, &tight,
                                                          &momentum, &top_down};

static TpPhysics with_rule(const TpPhysics *preset, int32_t rule)
{
    TpPhysics physics = *preset;

    physics.rule = rule;
    return physics;
}

bool tp_preset_apply(const char *name, TpPhysics *physics, GError **error)
{
    int index = tp_names_find(tp_preset_names, name);

    if (index < 0) {
        g_autofree char *names = tp_names_join(tp_preset_names);
        return tp_fail(error, TP_ERROR_INVALID, "there is no preset \"%s\"; use %s", name, names);
    }
    *physics = with_rule(presets[index], physics->rule);
    return true;
}

int tp_preset_match(const TpPhysics *physics, int tile_height)
{
    for (int i = 0; tp_preset_names[i] != NULL; i++) {
        TpPhysics preset = with_rule(presets[i], physics->rule);

        tp_physics_scale(&preset, tile_height);
        if (memcmp(&preset, physics, sizeof preset) == 0)
            return i;
    }
    return -1;
}

void tp_physics_scale(TpPhysics *physics, int tile_height)
{
    const int usual = TP_PRESET_TILE_HEIGHT;

    for (const TpSetting *setting = tp_settings; setting->key != NULL; setting++) {
        bool is_pixels = setting->type == TP_SETTING_FIXED ||
                         setting->offset == offsetof(TpPhysics, step_up) ||
                         setting->offset == offsetof(TpPhysics, corner_nudge);
        int scaled = (tp_setting_get(setting, physics) * tile_height + usual - 1) / usual;

        if (is_pixels)
            tp_setting_set(setting, physics, MIN(scaled, setting->most));
    }
}
