#include "model/sheet.h"

TpSheet *tp_sheet_new(const char *path)
{
    TpSheet *sheet = g_new0(TpSheet, 1);

    sheet->path = g_strdup(path);
    return sheet;
}

TpSheet *tp_sheet_copy(const TpSheet *sheet)
{
    TpSheet *copy = g_memdup2(sheet, sizeof *sheet);

    copy->path = g_strdup(sheet->path);
    copy->extra = g_strdup(sheet->extra);
    return copy;
}

void tp_sheet_free(TpSheet *sheet)
{
    g_free(sheet->path);
    g_free(sheet->extra);
    g_free(sheet);
}

/* Some sheets have their margin only above and to the left, so none is needed on the far side. */
static int count_fitting(const TpSheet *sheet, int length, int tile_length)
{
    return MAX(0, length - sheet->margin + sheet->spacing) / (tile_length + sheet->spacing);
}

TpPoint tp_sheet_measure(const TpSheet *sheet, const TpGrid *picture, TpPoint size)
{
    return (TpPoint){count_fitting(sheet, picture->width, size.x),
                     count_fitting(sheet, picture->height, size.y)};
}

TpRect tp_sheet_cell_area(const TpSheet *sheet, TpPoint cell, TpPoint size)
{
    return (TpRect){sheet->margin + cell.x * (size.x + sheet->spacing),
                    sheet->margin + cell.y * (size.y + sheet->spacing), size.x, size.y};
}
