/* Colours are 0xAARRGGBB, not premultiplied. A fully clear pixel is always TP_COLOR_CLEAR. */
#pragma once

#include <glib.h>

typedef guint32 TpColor;

#define TP_COLOR_CLEAR ((TpColor)0)
#define TP_COLOR_WHITE ((TpColor)0xFFFFFFFF)
#define TP_COLOR_LIGHT_GREY ((TpColor)0xFFAAAAAA)
#define TP_COLOR_DARK_GREY ((TpColor)0xFF555555)
#define TP_COLOR_BLACK ((TpColor)0xFF000000)

/* Which colours the project's device can show, and so which the pixel editor offers. In 1-bit art
 * a pixel is black or clear, and the project's background shows through. */
typedef enum {
    TP_DEPTH_MONO,
    TP_DEPTH_GREY,
    TP_DEPTH_COLOR,
} TpDepth;
#define TP_DEPTH_COUNT 3

static inline guint tp_color_alpha(TpColor color)
{
    return color >> 24;
}

static inline guint tp_color_red(TpColor color)
{
    return color >> 16 & 0xFF;
}

static inline guint tp_color_green(TpColor color)
{
    return color >> 8 & 0xFF;
}

static inline guint tp_color_blue(TpColor color)
{
    return color & 0xFF;
}

static inline TpColor tp_color_from_rgba(guint red, guint green, guint blue, guint alpha)
{
    return alpha == 0 ? TP_COLOR_CLEAR : alpha << 24 | red << 16 | green << 8 | blue;
}

/* Brightness from 0 to 255, whatever the alpha. */
static inline guint tp_color_luma(TpColor color)
{
    return (77 * tp_color_red(color) + 150 * tp_color_green(color) + 29 * tp_color_blue(color)) >>
           8;
}

static inline TpColor tp_color_with_alpha(TpColor color, guint alpha)
{
    return (color & 0xFFFFFF) | alpha << 24;
}
