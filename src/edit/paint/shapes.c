#include "edit/paint/shapes.h"

#include <math.h>

void tp_shape_line(TpPoint from, TpPoint to, TpSpanFunc span, gpointer data)
{
    int across = ABS(to.x - from.x);
    int down = ABS(to.y - from.y);
    int error = across - down;

    for (TpPoint at = from;;) {
        span(at.x, at.y, 1, data);
        if (tp_point_equal(at, to))
            return;

        int doubled = 2 * error;
        if (doubled > -down) {
            error -= down;
            at.x += from.x < to.x ? 1 : -1;
        }
        if (doubled < across) {
            error += across;
            at.y += from.y < to.y ? 1 : -1;
        }
    }
}

/* One row of a shape that is symmetric within `box`: all but `inset` at each end, and but for its
 * middle from `hole_inset` on. */
static void emit_row(TpRect box, int row, int inset, int hole_inset, TpSpanFunc span, gpointer data)
{
    if (2 * hole_inset >= box.width) {
        span(box.x + inset, box.y + row, box.width - 2 * inset, data);
        return;
    }
    span(box.x + inset, box.y + row, hole_inset - inset, data);
    span(box.x + box.width - hole_inset, box.y + row, hole_inset - inset, data);
}

void tp_shape_rectangle(TpRect box, bool hollow, TpSpanFunc span, gpointer data)
{
    for (int row = 0; row < box.height; row++) {
        bool has_hole = hollow && row > 0 && row < box.height - 1;
        emit_row(box, row, 0, has_hole ? 1 : box.width, span, data);
    }
}

/* How many places at each end of a row have their centres outside the ellipse. */
static int ellipse_inset(TpRect box, int row)
{
    if (row < 0 || row >= box.height)
        return box.width;

    /* The middle rows reach the sides and every row has something, however thin the box. */
    int from_middle = ABS(2 * row + 1 - box.height);
    if (from_middle <= 1)
        return 0;

    double height = (double)from_middle / box.height;
    int inset = (int)ceil(box.width * (1 - sqrt(1 - height * height)) / 2 - 0.5);
    return MIN(inset, (box.width - 1) / 2);
}

void tp_shape_ellipse(TpRect box, bool hollow, TpSpanFunc span, gpointer data)
{
    for (int row = 0; row < box.height; row++) {
        int inset = ellipse_inset(box, row);
        int above = ellipse_inset(box, row - 1);
        int below = ellipse_inset(box, row + 1);
        int neighbours = MAX(above, below);

        emit_row(box, row, inset, hollow ? MAX(inset + 1, neighbours) : box.width, span, data);
    }
}
