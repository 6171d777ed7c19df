#include "gui/levels/screen-picture.h"

#include "collide/query.h"
#include "gui/play/playback.h"
#include "render/bitmap.h"
#include "render/draw.h"
#include "render/probes/figure.h"

#define BEZEL_COLOR ((TpColor)0xFF3A3C42)
#define PLATFORM_COLOR TP_COLOR_DARK_GREY

enum {
    BEZEL = 3,
    /* A larger screen is drawn smaller, so that the cost stays that of the panel. */
    MOST_PIXELS_A_SIDE = 512,
};

static void draw_moving_things(cairo_t *cr, const TpWorkspace *workspace,
                               const TpViewport *viewport)
{
    const TpWorld *world = &tp_playback_get_scene(workspace->playback)->world;
    const TpFrame *frame = tp_playback_get_frame(workspace->playback);
    const TpCharacter *character = tp_document_get_character(workspace->document);
    TpPoint position = {frame->state.x, frame->state.y};

    for (int i = 0; i < (int)world->platform_count; i++) {
        TpRect box = tp_platform_box(&world->platforms[i], frame->state.clock);
        tp_draw_fill(cr, tp_viewport_to_view(viewport, box), PLATFORM_COLOR);
    }
    /* The rim that the canvas gives a bare body would make it larger than it is. */
    if (character->sprite != NULL)
        tp_draw_character(cr, viewport, character, position, frame->state.faces_left, 1);
    else
        tp_draw_mask(cr, viewport, character->body, position, TP_BODY_COLOR, TP_COLOR_CLEAR);
}

static cairo_surface_t *new_picture(const TpWorkspace *workspace, TpRect frame, TpLcd lcd)
{
    const TpProject *project = tp_document_get_project(workspace->document);
    double zoom = fmin(1, (double)MOST_PIXELS_A_SIDE / MAX(frame.width, frame.height));
    TpViewport viewport = {zoom, (int)(frame.x * zoom), (int)(frame.y * zoom),
                           (int)ceil(frame.width * zoom), (int)ceil(frame.height * zoom)};
    cairo_surface_t *surface =
        tp_raster_level_surface(project, tp_document_get_level(workspace->document), &viewport, 0);
    g_autoptr(cairo_t) cr = cairo_create(surface);

    draw_moving_things(cr, workspace, &viewport);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
    tp_draw_fill(cr, tp_viewport_bounds(&viewport), project->background | TP_COLOR_BLACK);

    TpBitmap bitmap = tp_bitmap_begin(surface);
    for (int y = 0; y < bitmap.height; y++) {
        guint32 *row = tp_bitmap_row(&bitmap, y);
        for (int x = 0; x < bitmap.width; x++)
            row[x] = tp_lcd_shade(lcd, project->depth, row[x]);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

void tp_screen_picture_draw(cairo_t *cr, const TpWorkspace *workspace, TpRect frame, TpLcd lcd,
                            int width, int height)
{
    g_autoptr(cairo_surface_t) picture = new_picture(workspace, frame, lcd);
    TpRect pixels = {0, 0, cairo_image_surface_get_width(picture),
                     cairo_image_surface_get_height(picture)};
    double zoom = fmin(fmax(width - 2 * BEZEL, 1) / pixels.width,
                       fmax(height - 2 * BEZEL, 1) / pixels.height);

    if (zoom > 1)
        zoom = floor(zoom);

    TpRect area = {0, 0, (int)(pixels.width * zoom), (int)(pixels.height * zoom)};
    area.x = (width - area.width) / 2;
    area.y = (height - area.height) / 2;
    tp_draw_fill(cr, tp_rect_grow(area, BEZEL), BEZEL_COLOR);

    cairo_translate(cr, area.x, area.y);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             zoom < 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
}
