/* Deciding what collides in a foreign map. docs/tiled-ldtk.md describes the sources. */
#pragma once

#include "formats/foreign/foreign.h"

typedef enum {
    TP_COLLISION_SHAPES,
    TP_COLLISION_PROPERTY,
    TP_COLLISION_LAYER,
    TP_COLLISION_OBJECTS,
    TP_COLLISION_COMMONEST,
    TP_COLLISION_NONE,
    TP_COLLISION_INVALID,
} TpCollisionSource;

/* The type of a source such as "layer:Walls". `name`, unless NULL, receives the part after the
 * colon. */
TpCollisionSource tp_collision_source_parse(const char *source, const char **name);

/* A phrase such as `the layer "Walls"`. */
char *tp_collision_source_describe(const char *source);

/* Every source that the map offers, the likeliest first. */
GPtrArray *tp_foreign_list_sources(const TpForeign *foreign);

/* Gives the tiles their kinds and masks, and says which layers collide, by the source that the
 * options name or else the likeliest. NULL after an error. */
TpForeignReport *tp_foreign_settle_collision(TpForeign *foreign);

/* Adds a hidden layer to the first level, which collides as the zone's shapes do. */
void tp_foreign_add_zone_layer(TpForeign *foreign, const TpZone *zone);

/* Adds to `counts`, which has TP_CELL_EMPTY + 1 places, how many cells hold each tile number. */
void tp_foreign_count_tiles(const TpForeign *foreign, const TpLayer *layer, gint64 *counts);
