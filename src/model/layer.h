/* One sheet of a level: cells, or a bitmap drawn freehand. */
#pragma once

#include "model/color.h"
#include "model/grid.h"

typedef enum {
    TP_LAYER_TILES,   /* a TpCell for each cell of the level */
    TP_LAYER_TERRAIN, /* 0 or 1 for each pixel of the level; set pixels are solid */
} TpLayerType;

typedef struct {
    char *name;
    TpLayerType type;
    TpGrid *grid;
    TpColor color; /* of a terrain layer's set pixels */
    int opacity;   /* from 0 to 100 */
    bool visible, locked;
    bool collides; /* whether it is visible or not */
    char *extra;   /* see project.h */
} TpLayer;

/* A visible, colliding layer that takes over the caller's reference to `grid`. */
TpLayer *tp_layer_new(const char *name, TpLayerType type, TpGrid *grid);

/* The copy shares the grid. */
TpLayer *tp_layer_copy(const TpLayer *layer);
void tp_layer_free(TpLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TpLayer, tp_layer_free)

/* Adds the cells of a tile layer to `counts`, which has a place for each number up to
 * TP_CELL_EMPTY. */
void tp_layer_count_tiles(const TpLayer *layer, gint64 *counts);
