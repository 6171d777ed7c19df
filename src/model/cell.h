/* Cells and directions, as the editor's own code likes to take them. */
#pragma once

#include "collide/flips.h"

static inline uint16_t tp_cell_tile(TpCell cell)
{
    return TP_CELL_TILE(cell);
}

/* The pixel of the unflipped tile that shows at (x, y) within `cell`. */
static inline TpPoint tp_cell_source(TpCell cell, int x, int y, int tile_width, int tile_height)
{
    TpPoint pixel = {x, y};

    tp_cell_unflip(cell, &pixel, tile_width, tile_height);
    return pixel;
}

static inline TpCoord tp_direction_dx(TpDirection direction)
{
    return (direction == TP_RIGHT) - (direction == TP_LEFT);
}

static inline TpCoord tp_direction_dy(TpDirection direction)
{
    return (direction == TP_DOWN) - (direction == TP_UP);
}
