#include "render/sampler.h"

#include "render/bitmap.h"

/* An average with no alpha is stored as this, since 0 means that it has not been found yet. */
#define CLEAR_AVERAGE ((TpColor)1)

TpSampler tp_sampler_new(const TpProject *project, const TpAxis *columns, double zoom)
{
    bool is_tiny = zoom < 1 && MAX(project->tile_width, project->tile_height) * zoom < 2;

    return (TpSampler){project, columns, is_tiny ? g_new0(TpColor, project->tiles->len) : NULL};
}

void tp_sampler_clear(TpSampler *sampler)
{
    g_free(sampler->averages);
}

static TpColor average_color(const TpGrid *pixels)
{
    /* An odd stride keeps a large tile cheap without locking on to a dither. */
    int stride = (MAX(pixels->width, pixels->height) / 8) | 1;
    guint red = 0, green = 0, blue = 0, alpha = 0, count = 0;

    for (int y = 0; y < pixels->height; y += stride) {
        for (int x = 0; x < pixels->width; x += stride, count++) {
            TpColor color = tp_grid_get(pixels, x, y);

            red += tp_color_red(color) * tp_color_alpha(color);
            green += tp_color_green(color) * tp_color_alpha(color);
            blue += tp_color_blue(color) * tp_color_alpha(color);
            alpha += tp_color_alpha(color);
        }
    }
    if (alpha == 0 || alpha < count)
        return CLEAR_AVERAGE;
    return tp_color_from_rgba(red / alpha, green / alpha, blue / alpha, alpha / count);
}

static void blend_averages(const TpSampler *sampler, const TpCell *cells, guint32 *pixels)
{
    const TpSample *columns = sampler->columns->samples;
    guint tile_count = sampler->project->tiles->len;

    for (int i = 0, count = sampler->columns->count; i < count; i++) {
        guint16 number = tp_cell_tile(cells[columns[i].cell]);

        if (number >= tile_count)
            continue;
        if (sampler->averages[number] == 0) {
            sampler->averages[number] =
                average_color(tp_project_get_tile(sampler->project, number)->pixels);
        }
        pixels[i] = tp_pixel_over(pixels[i], sampler->averages[number]);
    }
}

/* One row of a cell as it shows: pixel x of it is at `first + x * step` in the tile's grids. */
typedef struct {
    int first, step;
} TileRow;

static inline TileRow tile_row(const TpProject *project, TpCell cell, int y)
{
    int width = project->tile_width;

    if (!(cell & TP_CELL_FLIP_BITS))
        return (TileRow){y * width, 1};

    TpPoint first = tp_cell_source(cell, 0, y, width, project->tile_height);
    TpPoint next = tp_cell_source(cell, 1, y, width, project->tile_height);
    return (TileRow){first.y * width + first.x, (next.y - first.y) * width + next.x - first.x};
}

static void blend_tiles(const TpSampler *sampler, const TpCell *cells, int y, guint32 *pixels)
{
    const TpSample *columns = sampler->columns->samples;

    for (int i = 0; i < sampler->columns->count;) {
        int column = columns[i].cell;
        const TpTile *tile = tp_project_get_cell_tile(sampler->project, cells[column]);

        if (tile == NULL) {
            i++;
            continue;
        }

        TileRow row = tile_row(sampler->project, cells[column], y);
        const TpColor *colors = tile->pixels->values;
        for (; columns[i].cell == column; i++)
            pixels[i] = tp_pixel_over(pixels[i], colors[row.first + columns[i].offset * row.step]);
    }
}

static const guint32 *layer_row(const TpLayer *layer, const TpSample *row)
{
    int y = layer->type == TP_LAYER_TERRAIN ? row->pixel : row->cell;

    return &layer->grid->values[tp_grid_index(layer->grid, 0, y)];
}

void tp_sampler_blend_colors(const TpSampler *sampler, const TpLayer *layer, const TpSample *row,
                             guint32 *pixels)
{
    const guint32 *values = layer_row(layer, row);

    if (layer->type == TP_LAYER_TERRAIN) {
        for (int i = 0; i < sampler->columns->count; i++) {
            if (values[sampler->columns->samples[i].pixel])
                pixels[i] = tp_pixel_over(pixels[i], layer->color);
        }
    } else if (sampler->averages != NULL) {
        blend_averages(sampler, values, pixels);
    } else {
        blend_tiles(sampler, values, row->offset, pixels);
    }
}

/* Each sample is in a cell of its own, so a branch on its kind would often be mispredicted. */
static void read_tiny_kinds(const TpSampler *sampler, const TpCell *cells, int y, guint8 *kinds)
{
    const TpSample *columns = sampler->columns->samples;

    for (int i = 0, count = sampler->columns->count; i < count; i++) {
        TpCell cell = cells[columns[i].cell];
        const TpTile *tile = tp_project_get_cell_tile(sampler->project, cell);

        if (tile == NULL)
            continue;

        TileRow source = tile_row(sampler->project, cell, y);
        guint8 kind =
            (guint8)(tile->kind *
                     (tile->mask->values[source.first + columns[i].offset * source.step] != 0));

        kinds[i] = (guint8)(kind + kinds[i] * (kind == TP_KIND_FREE));
    }
}

void tp_sampler_read_kinds(const TpSampler *sampler, const TpLayer *layer, const TpSample *row,
                           guint8 *kinds)
{
    const guint32 *values = layer_row(layer, row);
    const TpSample *columns = sampler->columns->samples;

    if (layer->type == TP_LAYER_TILES && sampler->averages != NULL) {
        read_tiny_kinds(sampler, values, row->offset, kinds);
        return;
    }
    for (int i = 0; i < sampler->columns->count;) {
        if (layer->type == TP_LAYER_TERRAIN) {
            kinds[i] = values[columns[i].pixel] ? TP_KIND_SOLID : kinds[i];
            i++;
            continue;
        }

        int column = columns[i].cell;
        const TpTile *tile = tp_project_get_cell_tile(sampler->project, values[column]);
        if (tile == NULL || tile->kind == TP_KIND_FREE) {
            i++;
            continue;
        }

        TileRow source = tile_row(sampler->project, values[column], row->offset);
        for (; columns[i].cell == column; i++) {
            if (tile->mask->values[source.first + columns[i].offset * source.step])
                kinds[i] = (guint8)tile->kind;
        }
    }
}
