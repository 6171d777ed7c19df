#include "edit/tiles/tile-size.h"

typedef struct {
    TpPoint from, to;
} Scale;

static bool has_turned_cell(const TpGrid *cells)
{
    for (gsize i = 0, count = tp_grid_count(cells); i < count; i++) {
        if (cells->values[i] & TP_CELL_TRANSPOSE)
            return true;
    }
    return false;
}

bool tp_project_check_tile_size(const TpProject *project, TpPoint size, gint64 tile_count,
                                GError **error)
{
    gint64 tile_areas = tile_count;

    if (!tp_check_tile_size(size.x, size.y, error) || !tp_check_tile_count(tile_count, error))
        return false;
    for (int i = 0; i < tp_project_level_count(project); i++) {
        const TpLevel *level = tp_project_get_level(project, i);

        for (int j = 0; j < tp_level_layer_count(level); j++) {
            const TpLayer *layer = tp_level_get_layer(level, j);

            if (layer->type == TP_LAYER_TERRAIN) {
                tile_areas += (gint64)level->columns * level->rows;
            } else if (size.x != size.y && project->tile_width == project->tile_height &&
                       has_turned_cell(layer->grid)) {
                return tp_fail(error, TP_ERROR_INVALID,
                               "level “%s” has rotated cells, which need square tiles; choose a "
                               "square size, or replace those cells first",
                               level->name);
            }
        }
    }
    return tp_check_project_totals(0, tile_areas * size.x * size.y, error);
}

/* Each new pixel takes the old one under its middle. */
static TpGrid *stretch(const TpGrid *grid, int width, int height)
{
    TpGrid *stretched = tp_grid_new(width, height, 0);

    for (int y = 0; y < height; y++) {
        int source_y = (int)((2 * (gint64)y + 1) * grid->height / (2 * (gint64)height));

        for (int x = 0; x < width; x++) {
            int source_x = (int)((2 * (gint64)x + 1) * grid->width / (2 * (gint64)width));
            tp_grid_set(stretched, x, y, tp_grid_get(grid, source_x, source_y));
        }
    }
    return stretched;
}

static int scale_length(int length, int from, int to)
{
    return (int)CLAMP((gint64)length * to / from, -TP_MAX_COORDINATE, TP_MAX_COORDINATE);
}

static void scale_pair(TpCoord *x, TpCoord *y, Scale scale)
{
    *x = scale_length(*x, scale.from.x, scale.to.x);
    *y = scale_length(*y, scale.from.y, scale.to.y);
}

/* Something that had a size keeps at least a pixel of it. */
static void scale_size(TpCoord *width, TpCoord *height, Scale scale)
{
    *width = MAX(scale_length(*width, scale.from.x, scale.to.x), *width > 0);
    *height = MAX(scale_length(*height, scale.from.y, scale.to.y), *height > 0);
}

static void scale_platform(TpPlatform *platform, Scale scale)
{
    scale_size(&platform->width, &platform->height, scale);
    for (guint i = 0; i < platform->path->len; i++) {
        TpPoint *point = &g_array_index(platform->path, TpPoint, i);
        scale_pair(&point->x, &point->y, scale);
    }
}

static void scale_level(TpLevel *level, Scale scale)
{
    scale_pair(&level->spawn.x, &level->spawn.y, scale);
    for (guint i = 0; i < level->layers->len; i++) {
        TpLayer *layer = level->layers->pdata[i];

        if (layer->type == TP_LAYER_TERRAIN) {
            tp_grid_replace(&layer->grid, stretch(layer->grid, level->columns * scale.to.x,
                                                  level->rows * scale.to.y));
        }
    }
    for (guint i = 0; i < level->objects->len; i++) {
        TpRect *box = &((TpObject *)level->objects->pdata[i])->area;

        scale_pair(&box->x, &box->y, scale);
        scale_size(&box->width, &box->height, scale);
    }
    for (guint i = 0; i < level->platforms->len; i++)
        scale_platform(level->platforms->pdata[i], scale);
    for (guint i = 0; i < level->runs->len; i++) {
        TpRun *run = level->runs->pdata[i];
        scale_pair(&run->start.x, &run->start.y, scale);
    }
}

void tp_edit_set_tile_size(TpHistory *history, TpPoint size, int kept_sheet)
{
    const TpProject *before = tp_history_get_project(history);
    Scale scale = {{before->tile_width, before->tile_height}, size};

    if (tp_point_equal(size, scale.from))
        return;

    TpProject *project = tp_history_edit_project(history, TP_CHANGE_TILES | TP_CHANGE_LEVELS);
    project->tile_width = size.x;
    project->tile_height = size.y;
    for (int number = 0; number < tp_project_tile_count(project); number++) {
        TpTile *tile = tp_history_edit_tile(history, number);

        tp_grid_replace(&tile->pixels, stretch(tile->pixels, size.x, size.y));
        tp_grid_replace(&tile->mask, stretch(tile->mask, size.x, size.y));
        if (tile->sheet != kept_sheet)
            tp_tile_leave_sheet(tile);
    }
    for (int i = 0; i < tp_project_level_count(project); i++)
        scale_level(tp_history_edit_level(history, i), scale);
}
