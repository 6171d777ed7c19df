/* Shared by palette-grid.c, which measures and scrolls, palette-draw.c and palette-input.c. */
#pragma once

#include "edit/document/tile-selection.h"
#include "gui/tiles/palette-grid.h"

#define TP_PALETTE_CAPTION_HEIGHT 12
#define TP_PALETTE_NO_GAP (-1)

struct _TpPaletteGrid {
    GtkWidget parent;
    const TpWorkspace *workspace;
    TpTileSelection *selection;
    TpPaletteLayout *layout;
    GMenuModel *menu_model;
    GtkWidget *menu; /* weak; NULL until it is first opened */
    GtkGesture *drag;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
    GArray *uses;
    int art_width;   /* of a tile, as the user has zoomed it; 0 to suit the widget */
    bool fits_whole; /* suiting the widget may make tiles tiny, as the user has asked for it */

    TpPoint anchor, cursor; /* the places of the fixed and the moving corner of a selection */
    bool is_selecting;      /* the selection is changing at our own request */
    GArray *kept;           /* what a drag adds to, or NULL */
    bool is_moving;         /* the drag moves tiles */
    int gap;                /* the tile before which they would land */

    bool has_pointer;
    TpPoint pointer;
    TpPoint pan_origin; /* the scroll when a pan began */
    double wheel;       /* smooth scrolling that has not yet made a whole zoom step */
};

typedef struct {
    const TpPaletteLayout *layout;
    bool has_numbers;
    TpPoint cell;     /* the size of each place, with its captions */
    int art_height;   /* the part of that above the captions */
    int title_height; /* above each section but the first */
    TpPoint scroll;
} TpPaletteMetrics;

TpPaletteMetrics tp_palette_grid_get_metrics(TpPaletteGrid *self);

/* In the widget's coordinates. */
TpRect tp_palette_place_area(const TpPaletteMetrics *metrics, TpPoint place);

/* The place nearest to a point of the widget, in the section `within`, or in any if that is -1. It
 * may hold no tile. */
TpPoint tp_palette_place_near(const TpPaletteMetrics *metrics, TpPoint point, int within);

/* -1 if there is none. */
int tp_palette_tile_at(const TpPaletteMetrics *metrics, TpPoint point);

void tp_palette_grid_scroll_to(TpPaletteGrid *self, TpPoint scroll);

/* Scrolls to it, and redraws. */
void tp_palette_grid_reveal_cursor(TpPaletteGrid *self);

void tp_palette_grid_draw(GtkWidget *widget, GtkSnapshot *snapshot);
void tp_palette_grid_add_input(TpPaletteGrid *self);
