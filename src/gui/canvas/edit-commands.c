/* The Edit menu's commands on cells. */
#include "gui/canvas/painting-private.h"

#include "base/phrases.h"
#include "base/text.h"
#include "document/formats/table.h"
#include "edit/paint/clip.h"
#include "edit/paint/patch.h"
#include "edit/paint/selection.h"
#include "formats/project/project-file.h"
#include "gui/canvas/canvas.h"
#include "gui/common/clipboard.h"
#include "gui/common/dialogs.h"
#include "gui/common/widgets.h"
#include "render/draw.h"

#define CLIP_MIME_TYPE "application/x-tileprobe-clip"

/* A boxed type for a clip (edit/paint/clip.h) on the clipboard. Within this process it travels as
 * itself; it is written out as a project file only when another process asks for it. */

static void written_cb(GObject *stream, GAsyncResult *result, gpointer serializer)
{
    GError *error = NULL;

    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, &error))
        gdk_content_serializer_return_success(serializer);
    else
        gdk_content_serializer_return_error(serializer, error);
}

static void serialize_clip(GdkContentSerializer *serializer)
{
    GError *error = NULL;
    GBytes *bytes = tp_project_write(
        g_value_get_boxed(gdk_content_serializer_get_value(serializer)), NULL, &error);

    if (bytes == NULL) {
        gdk_content_serializer_return_error(serializer, error);
        return;
    }
    gdk_content_serializer_set_task_data(serializer, bytes, (GDestroyNotify)g_bytes_unref);
    g_output_stream_write_all_async(
        gdk_content_serializer_get_output_stream(serializer), g_bytes_get_data(bytes, NULL),
        g_bytes_get_size(bytes), G_PRIORITY_DEFAULT,
        gdk_content_serializer_get_cancellable(serializer), written_cb, serializer);
}

static void spliced_cb(GObject *stream, GAsyncResult *result, gpointer deserializer)
{
    GError *error = NULL;
    TpProject *clip = NULL;

    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0) {
        g_autoptr(GBytes) bytes =
            g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
        g_autofree char *text = tp_text_decode(bytes, &error);

        clip = text != NULL ? tp_project_read(text, NULL, &error) : NULL;
    }
    if (clip == NULL) {
        gdk_content_deserializer_return_error(deserializer, error);
        return;
    }
    g_value_take_boxed(gdk_content_deserializer_get_value(deserializer), clip);
    gdk_content_deserializer_return_success(deserializer);
}

static void deserialize_clip(GdkContentDeserializer *deserializer)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();

    g_output_stream_splice_async(
        memory, gdk_content_deserializer_get_input_stream(deserializer),
        G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, gdk_content_deserializer_get_cancellable(deserializer), spliced_cb,
        deserializer);
}

static GType get_clip_type(void)
{
    static GType type; /* only the interface thread asks */

    if (type == 0) {
        type = g_boxed_type_register_static("TpClip", (GBoxedCopyFunc)tp_project_copy,
                                            (GBoxedFreeFunc)tp_project_free);
        gdk_content_register_serializer(type, CLIP_MIME_TYPE, serialize_clip, NULL, NULL);
        gdk_content_register_deserializer(CLIP_MIME_TYPE, type, deserialize_clip, NULL, NULL);
    }
    return type;
}

/* Cut, Copy and Paste. A copy is offered as a clip, which keeps flips and brings its tiles along,
 * and as text for other programs. Whatever is pasted becomes the stamp, as in Tiled. */

static GdkClipboard *get_clipboard(const TpPainting *self)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(self->workspace->window));
}

static void copy_region(TpPainting *self, const TpRegion *selection)
{
    TpDocument *document = self->workspace->document;
    const TpLayer *layer = tp_document_get_layer(document);
    g_autoptr(TpGrid) stamp = tp_selection_lift(layer, selection);
    g_autoptr(TpProject) clip = tp_clip_new(tp_document_get_project(document), layer->type, stamp);
    g_autofree char *text = tp_map_to_text(tp_clip_get_layer(clip)->grid);
    GdkContentProvider *forms[] = {gdk_content_provider_new_typed(get_clip_type(), clip),
                                   gdk_content_provider_new_typed(G_TYPE_STRING, text)};
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_union(forms, G_N_ELEMENTS(forms));

    gdk_clipboard_set_content(get_clipboard(self), content);
}

static void copy(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    const TpRegion *selection = tp_painter_get_selection(self->painter);

    if (selection != NULL)
        copy_region(self, selection);
    else
        tp_notices_show(self->workspace->notices,
                        "Nothing is selected. Press R and drag to select.");
}

static void cut(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    TpPaintTarget target = tp_painting_get_target(self);
    const TpRegion *selection = tp_painting_get_editable_selection(self);

    if (selection == NULL)
        return;
    copy_region(self, selection);
    tp_history_begin(target.history, "Cut");
    tp_edit_erase_selection(&target, selection);
    tp_history_commit(target.history);
    tp_painting_set_selection(self, NULL);
}

static bool check_layer_type(const TpPainting *self, TpLayerType type, GError **error)
{
    if (tp_document_get_layer(self->workspace->document)->type == type)
        return true;
    return tp_fail(error, TP_ERROR_INVALID, "the clipboard holds %s; turn to a %s layer to paste",
                   type == TP_LAYER_TILES ? "tiles" : "terrain",
                   type == TP_LAYER_TILES ? "tile" : "terrain");
}

static TpGrid *stamp_from_value(TpPainting *self, const GValue *value, GPtrArray *notes,
                                GError **error)
{
    TpHistory *history = tp_document_get_history(self->workspace->document);

    if (G_VALUE_HOLDS(value, get_clip_type())) {
        const TpProject *clip = g_value_get_boxed(value);

        if (!check_layer_type(self, tp_clip_get_layer(clip)->type, error))
            return NULL;
        return tp_edit_adopt_clip(history, clip, notes, error);
    }

    const char *text = g_value_get_string(value) != NULL ? g_value_get_string(value) : "";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autofree char *clean = tp_text_decode(bytes, error);
    g_autoptr(TpGrid) cells =
        clean != NULL ? tp_map_from_text(tp_formats, clean, notes, error) : NULL;

    if (cells == NULL || !check_layer_type(self, TP_LAYER_TILES, error) ||
        !tp_edit_adopt_numbers(history, cells, notes, error))
        return NULL;
    return g_steal_pointer(&cells);
}

static void pasted_cb(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, &error);

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    TpPainting *self = data;
    TpDocument *document = self->workspace->document;
    g_autoptr(GPtrArray) notes = tp_notes_new();

    tp_canvas_finish_drag(self->workspace->canvas);

    TpGrid *stamp = value != NULL ? stamp_from_value(self, value, notes, &error) : NULL;
    if (stamp == NULL) {
        g_autoptr(GError) shown =
            g_error_new(TP_ERROR, TP_ERROR_INVALID, "Nothing was pasted: %s", error->message);
        tp_notices_show_error(self->workspace->notices, shown);
        return;
    }

    TpBrush brush = *tp_document_get_brush(document);
    brush.tool = TP_TOOL_PENCIL;
    brush.random = false;
    tp_document_set_brush(document, &brush);
    tp_painting_set_selection(self, NULL);
    tp_painting_use_stamp(self, tp_document_get_layer(document)->type, stamp);
    tp_notices_show_notes(self->workspace->notices, "Pasted as a stamp. Click to place it.", notes);
}

static void paste(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    GdkClipboard *clipboard = get_clipboard(self);
    bool has_clip =
        gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), CLIP_MIME_TYPE);

    if (has_clip || tp_clipboard_offers(clipboard, G_TYPE_STRING))
        gdk_clipboard_read_value_async(clipboard, has_clip ? get_clip_type() : G_TYPE_STRING,
                                       G_PRIORITY_DEFAULT, self->closing, pasted_cb, self);
    else if (tp_clipboard_offers(clipboard, GDK_TYPE_TEXTURE))
        tp_notices_show(self->workspace->notices,
                        "A picture is pasted onto a tile, in the Tiles view.");
    else
        tp_notices_show(self->workspace->notices,
                        "Nothing was pasted: copy cells, Axe data, a matrix or CSV first.");
}

static void copy_position(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    const TpPointer *pointer = tp_canvas_get_pointer(self->workspace->canvas);

    if (pointer != NULL) {
        g_autofree char *text = g_strdup_printf("%d, %d", pointer->cell.x, pointer->cell.y);
        gdk_clipboard_set_text(get_clipboard(self), text);
    }
}

/* Select, delete, flip and rotate. The flips act on the selection while a selecting tool is in
 * hand, and otherwise on the stamp. */

static void select_all(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;

    tp_painting_set_selection(self, tp_region_new_full(self->layer_bounds));
}

static void select_none(gpointer data, G_GNUC_UNUSED int argument)
{
    tp_painting_set_selection(data, NULL);
}

static void invert_selection(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    g_autoptr(TpRegion) all = tp_region_new_full(self->layer_bounds);

    tp_painting_set_selection(
        self, tp_region_combine(all, TP_REGION_SUBTRACT, tp_painter_get_selection(self->painter)));
}

static void delete_selection(gpointer data, G_GNUC_UNUSED int argument)
{
    TpPainting *self = data;
    TpPaintTarget target = tp_painting_get_target(self);
    const TpRegion *selection = tp_painting_get_editable_selection(self);

    if (selection != NULL)
        tp_edit_erase_selection(&target, selection);
}

static void flip_selection(TpPainting *self, TpCell flips)
{
    tp_canvas_finish_drag(self->workspace->canvas);

    TpPaintTarget target = tp_painting_get_target(self);
    const TpRegion *selection = tp_painting_get_editable_selection(self);
    if (selection != NULL)
        tp_painting_set_selection(self, tp_edit_flip_selection(&target, selection, flips));
}

static void flip(gpointer data, int flips)
{
    TpPainting *self = data;
    TpDocument *document = self->workspace->document;
    const TpProject *project = tp_document_get_project(document);
    const TpBrush *brush = tp_document_get_brush(document);
    TpLayerType type = tp_document_get_layer(document)->type;
    const TpGrid *stamp = type == TP_LAYER_TERRAIN ? brush->terrain_stamp : brush->stamp;
    g_autoptr(GError) error = NULL;

    if (!tp_check_flips(project, type, (TpCell)flips, &error))
        tp_notices_show_error(self->workspace->notices, error);
    else if (tp_tool_selects(brush->tool) && tp_painter_get_selection(self->painter) != NULL)
        flip_selection(self, (TpCell)flips);
    else if (stamp != NULL)
        tp_painting_use_stamp(self, type, tp_stamp_flip(project, stamp, type, (TpCell)flips));
}

/* The dialog that replaces one tile with another everywhere. */

enum {
    PICTURE_SIZE = 32,
};

typedef struct {
    TpPainting *painting;
    GtkSpinButton *from, *to;
    GtkDropDown *scope;
} Replace;

static void draw_tile_cb(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const TpProject *project = tp_document_get_project(data);
    GtkWidget *spin = gtk_widget_get_next_sibling(GTK_WIDGET(area));
    g_autoptr(TpGrid) cell =
        tp_grid_new(1, 1, (TpCell)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin)));
    TpViewport viewport =
        tp_viewport_fit((TpRect){0, 0, project->tile_width, project->tile_height}, width, height);
    g_autoptr(cairo_surface_t) surface =
        tp_raster_cells_surface(project, cell, &viewport, TP_RASTER_NUMBERS);

    tp_draw_surface(cr, surface, (TpRect){0, 0, width, height});
}

static GtkSpinButton *add_tile_row(GtkGrid *form, TpDocument *document, const char *label,
                                   int number)
{
    int last = tp_project_tile_count(tp_document_get_project(document)) - 1;
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *spin = gtk_spin_button_new_with_range(0, last, 1);
    GtkWidget *picture = tp_drawing_new(PICTURE_SIZE, PICTURE_SIZE, draw_tile_cb, document);

    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), number <= last ? number : 0);
    tp_follow(spin, "value-changed", gtk_widget_queue_draw, picture);
    gtk_box_append(GTK_BOX(row), picture);
    gtk_box_append(GTK_BOX(row), spin);
    tp_form_add_row(form, label, row, NULL);
    tp_widget_describe(spin, label, "The tile's number");
    return GTK_SPIN_BUTTON(spin);
}

static bool apply_replacement(gpointer data, G_GNUC_UNUSED GError **error)
{
    Replace *self = data;
    TpPaintTarget target = tp_painting_get_target(self->painting);
    gsize count = tp_edit_replace_tile(&target, (TpScope)gtk_drop_down_get_selected(self->scope),
                                       gtk_spin_button_get_value_as_int(self->from),
                                       gtk_spin_button_get_value_as_int(self->to));

    tp_notices_show(self->painting->workspace->notices, "Replaced %" G_GSIZE_FORMAT " cell%s.",
                    count, tp_plural((gint64)count));
    return true;
}

static int pointed_tile(const TpWorkspace *workspace)
{
    const TpPointer *pointer = tp_canvas_get_pointer(workspace->canvas);
    const TpLayer *layer = tp_document_get_layer(workspace->document);

    if (pointer == NULL || layer->type != TP_LAYER_TILES)
        return 0;
    return tp_cell_tile(tp_grid_get_or(layer->grid, pointer->cell.x, pointer->cell.y, 0));
}

static void ask_replacement(gpointer data, G_GNUC_UNUSED int argument)
{
    static const char *const scopes[] = {"This layer", "This level", "Every level", NULL};
    Replace *self = g_new(Replace, 1);
    const TpWorkspace *workspace = ((TpPainting *)data)->workspace;
    TpDocument *document = workspace->document;
    GtkGrid *form = tp_form_new();

    self->painting = data;
    self->from = add_tile_row(form, document, "Replace tile", pointed_tile(workspace));
    self->to = add_tile_row(form, document, "With tile",
                            tp_cell_tile(tp_document_get_brush(document)->stamp->values[0]));
    self->scope = tp_form_add_choice(form, "In", gtk_string_list_new(scopes), TP_SCOPE_PROJECT,
                                     "Locked layers are left alone");
    tp_form_show(workspace, "Replace Tile", GTK_WIDGET(form), "Replace", apply_replacement, self);
}

static const TpCommand clipboard_commands[] = {
    {"cut", "Cut", "<Control>x", cut, 0, TP_COMMAND_LEVEL_VIEW},
    {"copy", "Copy", "<Control>c", copy, 0, TP_COMMAND_LEVEL_VIEW},
    {"paste", "Paste as Stamp", "<Control>v", paste, 0, TP_COMMAND_LEVEL_VIEW},
    {"copy-position", "Copy the Cell's Position", "<Alt>c", copy_position, 0,
     TP_COMMAND_LEVEL_VIEW | TP_COMMAND_NO_MENU},
    {0},
};

static const TpCommand selection_commands[] = {
    {"delete", "Delete", "Delete|BackSpace", delete_selection, 0, TP_COMMAND_LEVEL_VIEW},
    {"select-all", "Select All", "<Control>a", select_all, 0, TP_COMMAND_LEVEL_VIEW},
    {"select-none", "Select None", "<Control><Shift>a", select_none, 0, TP_COMMAND_LEVEL_VIEW},
    {"select-invert", "Invert Selection", "<Control>i", invert_selection, 0, TP_COMMAND_LEVEL_VIEW},
    {"replace-tile", "Replace Tile Everywhere…", "<Control><Alt>r", ask_replacement, 0,
     TP_COMMAND_NEW_SECTION},
    {0},
};

static const TpCommand flip_commands[] = {
    {"flip-x", "Flip Horizontally", "x", flip, TP_CELL_FLIP_X, TP_COMMAND_LEVEL_VIEW},
    {"flip-y", "Flip Vertically", "y", flip, TP_CELL_FLIP_Y, TP_COMMAND_LEVEL_VIEW},
    {"rotate-right", "Rotate Right", "z", flip, TP_FLIPS_CLOCKWISE, TP_COMMAND_LEVEL_VIEW},
    {"rotate-left", "Rotate Left", "<Shift>z", flip, TP_FLIPS_ANTICLOCKWISE, TP_COMMAND_LEVEL_VIEW},
    {0},
};

void tp_painting_add_commands(TpPainting *self)
{
    g_type_ensure(get_clip_type());
    tp_commands_add(self->workspace->commands, TP_GROUP_EDIT, clipboard_commands, self);
    tp_commands_add(self->workspace->commands, TP_GROUP_EDIT, selection_commands, self);
    tp_commands_add(self->workspace->commands, TP_GROUP_BRUSH, flip_commands, self);
}
