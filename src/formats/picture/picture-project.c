#include "formats/picture/picture-project.h"

#include "model/cutting.h"
#include "model/pixels.h"

static void note_guesses(const TpProject *project, const TpGrid *picture, TpColor paper,
                         GPtrArray *notes)
{
    if (paper == TP_COLOR_CLEAR)
        tp_note(notes, "the picture's clear pixels are free, and the rest are solid");
    else if (paper == TP_COLOR_WHITE)
        tp_note(notes, "the picture's white pixels are free, and the rest are solid");
    else
        tp_note(notes, "the picture's commonest colour, #%06X, is free, and the rest are solid",
                paper & 0xFFFFFF);

    if (picture->width % project->tile_width != 0 || picture->height % project->tile_height != 0) {
        tp_note(notes,
                "%dx%d px is not a whole number of %dx%d tiles, so the last row and column are "
                "filled out with free pixels",
                picture->width, picture->height, project->tile_width, project->tile_height);
    }
}

TpProject *tp_picture_to_project(const TpGrid *picture, const char *level_name, int tile_width,
                                 int tile_height, GPtrArray *notes, GError **error)
{
    if (!tp_check_tile_size(tile_width, tile_height, error))
        return NULL;

    g_autoptr(TpProject) project = tp_project_new_empty(tile_width, tile_height);
    TpColor paper = tp_picture_find_paper(picture);
    g_autoptr(TpGrid) mask = tp_pixels_to_mask(picture, paper);
    g_autoptr(TpGrid) art = tp_grid_copy(picture);

    tp_pixels_clear_color(art, paper);
    g_ptr_array_add(project->tiles, tp_tile_new(tile_width, tile_height));
    TpGrid *cells = tp_picture_cut(art, mask, project->tiles, 0, error);
    if (cells == NULL)
        return NULL;

    project->depth = tp_pixels_find_depth(picture);
    if (paper != TP_COLOR_CLEAR)
        project->background = paper;
    g_ptr_array_add(project->levels, tp_level_new(level_name, cells));
    g_ptr_array_add(project->characters, tp_character_new_box("Box", tile_width, tile_height));

    /* Even a blank picture needs a solid tile to paint with. */
    if (!tp_project_ensure_tiles(project, 2, error) ||
        !tp_project_check_growth(project, 0, 0, 0, error))
        return NULL;
    note_guesses(project, picture, paper, notes);
    return g_steal_pointer(&project);
}
