#include "render/viewport.h"

TpRect tp_viewport_to_view(const TpViewport *viewport, TpRect pixels)
{
    int x = tp_viewport_to_view_x(viewport, pixels.x);
    int y = tp_viewport_to_view_y(viewport, pixels.y);

    return (TpRect){x, y, tp_viewport_to_view_x(viewport, pixels.x + pixels.width) - x,
                    tp_viewport_to_view_y(viewport, pixels.y + pixels.height) - y};
}

TpRect tp_viewport_visible(const TpViewport *viewport)
{
    TpPoint first = {tp_viewport_to_level_x(viewport, 0), tp_viewport_to_level_y(viewport, 0)};
    TpPoint last = {tp_viewport_to_level_x(viewport, viewport->width - 1),
                    tp_viewport_to_level_y(viewport, viewport->height - 1)};

    return tp_rect_between(first, last);
}

TpViewport tp_viewport_fit(TpRect pixels, int width, int height)
{
    double zoom = fmin(fmax(width, 1) / pixels.width, fmax(height, 1) / pixels.height);

    /* A whole zoom keeps every pixel the same size, and from 2 up it costs little room. */
    if (zoom >= 2)
        zoom = floor(zoom);
    return (TpViewport){
        .zoom = zoom,
        .scroll_x = (int)lround((pixels.x + pixels.width / 2.0) * zoom - width / 2.0),
        .scroll_y = (int)lround((pixels.y + pixels.height / 2.0) * zoom - height / 2.0),
        .width = width,
        .height = height,
    };
}

TpViewport tp_viewport_crop(const TpViewport *viewport, TpRect area)
{
    return (TpViewport){viewport->zoom, viewport->scroll_x + area.x, viewport->scroll_y + area.y,
                        area.width, area.height};
}

bool tp_viewport_equal(const TpViewport *a, const TpViewport *b)
{
    return a->zoom == b->zoom && a->scroll_x == b->scroll_x && a->scroll_y == b->scroll_y &&
           a->width == b->width && a->height == b->height;
}
