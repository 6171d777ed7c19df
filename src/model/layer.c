#include "model/layer.h"

#include "collide/world.h"

TpLayer *tp_layer_new(const char *name, TpLayerType type, TpGrid *grid)
{
    TpLayer *layer = g_new(TpLayer, 1);

    *layer = (TpLayer){
        .name = g_strdup(name),
        .type = type,
        .grid = grid,
        .color = TP_COLOR_BLACK,
        .opacity = 100,
        .visible = true,
        .collides = true,
    };
    return layer;
}

TpLayer *tp_layer_copy(const TpLayer *layer)
{
    TpLayer *copy = g_memdup2(layer, sizeof *layer);

    copy->name = g_strdup(layer->name);
    copy->grid = tp_grid_ref(layer->grid);
    copy->extra = g_strdup(layer->extra);
    return copy;
}

void tp_layer_free(TpLayer *layer)
{
    g_free(layer->name);
    tp_grid_unref(layer->grid);
    g_free(layer->extra);
    g_free(layer);
}

void tp_layer_count_tiles(const TpLayer *layer, gint64 *counts)
{
    const TpCell *cells = layer->grid->values;
    gsize count = tp_grid_count(layer->grid), i = 0;
    /* Four tallies, so that an increment need not wait for the last one to the same tile. */
    guint32 common[4][256] = {0};

    for (; i + 4 <= count; i += 4) {
        for (gsize lane = 0; lane < 4; lane++) {
            /* An empty cell wraps round to 0. */
            guint16 slot = tp_cell_tile(cells[i + lane] + 1);

            if (slot < 256)
                common[lane][slot]++;
            else
                counts[slot - 1]++;
        }
    }
    for (; i < count; i++)
        counts[tp_cell_tile(cells[i])]++;
    for (guint slot = 0; slot < 256; slot++)
        counts[tp_cell_tile(slot - 1)] +=
            common[0][slot] + common[1][slot] + common[2][slot] + common[3][slot];
}
