#include "model/pixels.h"

static bool is_clear(TpColor color)
{
    return tp_color_alpha(color) < 128;
}

static bool is_grey(TpColor color)
{
    return tp_color_red(color) == tp_color_green(color) &&
           tp_color_green(color) == tp_color_blue(color);
}

TpColor tp_pixels_find_paper(const TpGrid *pixels, TpColor background)
{
    bool shows_background = false;
    bool all_grey = true;

    for (gsize i = 0, count = tp_grid_count(pixels); i < count; i++) {
        if (is_clear(pixels->values[i]))
            return TP_COLOR_CLEAR;
        shows_background |= pixels->values[i] == background;
        all_grey &= is_grey(pixels->values[i]);
    }
    if (shows_background)
        return background;
    return all_grey ? TP_COLOR_WHITE : TP_COLOR_CLEAR;
}

static TpColor commonest_color(const TpGrid *picture)
{
    const gsize most_samples = 1 << 18;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    gsize total = tp_grid_count(picture);
    TpColor commonest = picture->values[0];
    guint most = 0;

    /* An odd stride does not keep step with the tiles. */
    for (gsize i = 0; i < total; i += total / most_samples | 1) {
        gpointer key = GUINT_TO_POINTER(picture->values[i]);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;

        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            commonest = picture->values[i];
        }
    }
    return commonest;
}

TpColor tp_picture_find_paper(const TpGrid *picture)
{
    if (tp_pixels_find_paper(picture, TP_COLOR_CLEAR) == TP_COLOR_WHITE)
        return TP_COLOR_WHITE;
    return tp_pixels_find_paper(picture, commonest_color(picture));
}

/* Scanned and compressed paper is not quite white. This is halfway to the lighter of the greys. */
static bool is_nearly_white(TpColor color)
{
    return MIN(tp_color_red(color), MIN(tp_color_green(color), tp_color_blue(color))) > 0xD4;
}

TpGrid *tp_pixels_to_mask(const TpGrid *pixels, TpColor paper)
{
    TpGrid *mask = tp_grid_new(pixels->width, pixels->height, 0);

    for (gsize i = 0, count = tp_grid_count(pixels); i < count; i++) {
        TpColor color = pixels->values[i];

        mask->values[i] = !is_clear(color) &&
                          (paper == TP_COLOR_WHITE ? !is_nearly_white(color) : color != paper);
    }
    return mask;
}

TpGrid *tp_mask_to_pixels(const TpGrid *mask, TpColor color)
{
    TpGrid *pixels = tp_grid_copy(mask);

    for (gsize i = 0, count = tp_grid_count(mask); i < count; i++)
        pixels->values[i] = mask->values[i] ? color : TP_COLOR_CLEAR;
    return pixels;
}

TpDepth tp_pixels_find_depth(const TpGrid *pixels)
{
    TpDepth depth = TP_DEPTH_MONO;

    for (gsize i = 0, count = tp_grid_count(pixels); i < count; i++) {
        TpColor color = pixels->values[i];

        if (color == TP_COLOR_LIGHT_GREY || color == TP_COLOR_DARK_GREY)
            depth = TP_DEPTH_GREY;
        else if (color != TP_COLOR_CLEAR && color != TP_COLOR_BLACK && color != TP_COLOR_WHITE)
            return TP_DEPTH_COLOR;
    }
    return depth;
}

void tp_pixels_clear_color(TpGrid *pixels, TpColor color)
{
    for (gsize i = 0, count = tp_grid_count(pixels); i < count; i++) {
        if (pixels->values[i] == color)
            pixels->values[i] = TP_COLOR_CLEAR;
    }
}

void tp_mask_pack_bits(const TpGrid *bits, GByteArray *bytes)
{
    for (int y = 0; y < bits->height; y++) {
        for (int left = 0; left < bits->width; left += 8) {
            guint8 byte = 0;

            for (int x = left; x < left + 8; x++)
                byte = (guint8)(byte << 1 | (tp_grid_get_or(bits, x, y, 0) != 0));
            g_byte_array_append(bytes, &byte, 1);
        }
    }
}
