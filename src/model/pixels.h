/* Grids of colours, and the masks that are made from them. */
#pragma once

#include "model/color.h"
#include "model/grid.h"

/* The colour that stands for empty space in some art. That is TP_COLOR_CLEAR if it has clear
 * pixels. Opaque art is taken to be drawn on `background` if it shows any, or on white if it is all
 * grey. */
TpColor tp_pixels_find_paper(const TpGrid *pixels, TpColor background);

/* What most likely stands for empty space in a picture of a whole level: TP_COLOR_CLEAR if it has
 * clear pixels, white if it is all grey, and otherwise its commonest colour. */
TpColor tp_picture_find_paper(const TpGrid *picture);

/* A new mask of the pixels that are neither clear nor `paper`. */
TpGrid *tp_pixels_to_mask(const TpGrid *pixels, TpColor paper);

/* A new picture that is `color` where the mask is set, and clear elsewhere. */
TpGrid *tp_mask_to_pixels(const TpGrid *mask, TpColor color);

/* The least depth that has all these colours. Black on white counts as 1-bit. */
TpDepth tp_pixels_find_depth(const TpGrid *pixels);

/* Makes every pixel of this colour clear. */
void tp_pixels_clear_color(TpGrid *pixels, TpColor color);

/* Appends a grid of 0 and 1, each row in whole bytes with the high bit leftmost. */
void tp_mask_pack_bits(const TpGrid *bits, GByteArray *bytes);
