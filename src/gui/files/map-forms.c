#include "gui/files/map-forms.h"

const TpMapForm tp_map_forms[TP_MAP_FORM_COUNT] = {
    {"Axe, byte cells", {TP_FORMAT_AXE, 8}},
    {"Axe, half-byte cells", {TP_FORMAT_AXE, 4}},
    {"Axe, two-byte cells", {TP_FORMAT_AXE, 16}},
    {"TI-BASIC matrix", {TP_FORMAT_MATRIX}},
    {"CSV", {TP_FORMAT_CSV}},
};

int tp_map_form_find(const TpMapStyle *style)
{
    for (int i = 0; i < TP_MAP_FORM_COUNT; i++) {
        const TpMapStyle *form = &tp_map_forms[i].style;

        if (form->format == style->format &&
            (form->cell_bits == 0 || form->cell_bits == style->cell_bits))
            return i;
    }
    return 0;
}

GtkStringList *tp_map_forms_new_model(void)
{
    GtkStringList *labels = gtk_string_list_new(NULL);

    for (int i = 0; i < TP_MAP_FORM_COUNT; i++)
        gtk_string_list_append(labels, tp_map_forms[i].label);
    return labels;
}
