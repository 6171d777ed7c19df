#include "gui/tiles/palette-grid-private.h"

#include "gui/common/widgets.h"

/* In the widget's pixels. */
enum {
    NARROWEST_ART = 4,
    WIDEST_ART = 256,
    NARROWEST_FIT = 16, /* narrower tiles are hard to tell apart, so a wide sheet scrolls */
    WIDEST_FIT = 72,
    LOWEST_CAPTIONED_ART = 12,
    CAPTIONED_GAP = 4,
    TITLE_HEIGHT = 20,
    DIGIT_WIDTH = 5,
    MARK_WIDTH = 14,
};

G_DEFINE_FINAL_TYPE_WITH_CODE(TpPaletteGrid, tp_palette_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static int get_scroll(TpPaletteGrid *self, GtkOrientation orientation)
{
    GtkAdjustment *adjustment = self->adjustments[orientation];

    return adjustment != NULL ? (int)gtk_adjustment_get_value(adjustment) : 0;
}

/* The next width of a tile's art, up or down, that is a whole multiple of its own or
 * that halved. */
static int step_width(int tile_width, int width, int way)
{
    static const int zooms[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256};
    const int halvings = 6;
    const int count = (int)(halvings + G_N_ELEMENTS(zooms));

    for (int i = way > 0 ? 0 : count - 1; i >= 0 && i < count; i += way) {
        int step = i < halvings ? tile_width >> (halvings - i) : tile_width * zooms[i - halvings];

        if ((step - width) * way > 0 && step >= NARROWEST_ART && step <= WIDEST_ART)
            return step;
    }
    return width;
}

/* No narrower than still shows the highest number. */
static int captioned_width(const TpProject *project, int width)
{
    int narrowest = MARK_WIDTH + 2 * DIGIT_WIDTH - 1;

    for (int rest = (tp_project_tile_count(project) - 1) / 100; rest > 0; rest /= 10)
        narrowest += DIGIT_WIDTH + 1;
    return MAX(width, narrowest);
}

static int choose_art_width(TpPaletteGrid *self)
{
    int tile_width = tp_document_get_project(self->workspace->document)->tile_width;
    int room = gtk_widget_get_width(GTK_WIDGET(self)) / self->layout->numbers->width;

    if (self->art_width != 0)
        return self->art_width;
    if (self->fits_whole && room < MAX(tile_width, NARROWEST_FIT))
        return CLAMP(room, NARROWEST_ART, WIDEST_FIT);

    int least = step_width(tile_width, NARROWEST_FIT - 1, 1);
    return room > least ? step_width(tile_width, MIN(room, WIDEST_FIT) + 1, -1) : least;
}

TpPaletteMetrics tp_palette_grid_get_metrics(TpPaletteGrid *self)
{
    const TpProject *project = tp_document_get_project(self->workspace->document);
    TpPaletteMetrics metrics = {
        .layout = self->layout,
        .has_numbers = tp_commands_get_toggle(self->workspace->commands, "palette-numbers"),
        .cell.x = choose_art_width(self),
        .title_height = TITLE_HEIGHT,
        .scroll = {get_scroll(self, GTK_ORIENTATION_HORIZONTAL),
                   get_scroll(self, GTK_ORIENTATION_VERTICAL)},
    };
    int captions = metrics.has_numbers + (self->uses != NULL);

    /* Captioned tiles stand apart, and so can share out the whole width. */
    if (captions > 0) {
        int room = gtk_widget_get_width(GTK_WIDGET(self)) / self->layout->numbers->width;

        metrics.cell.x =
            captioned_width(project, self->art_width != 0 ? self->art_width + CAPTIONED_GAP
                                                          : MIN(room, WIDEST_FIT));
    }
    metrics.art_height = MAX(metrics.cell.x * project->tile_height / project->tile_width, 1);
    if (captions > 0)
        metrics.art_height = CLAMP(metrics.art_height, LOWEST_CAPTIONED_ART, 2 * metrics.cell.x);
    metrics.art_height = MIN(metrics.art_height, 2 * WIDEST_ART);
    metrics.cell.y = metrics.art_height + captions * TP_PALETTE_CAPTION_HEIGHT;
    return metrics;
}

static int row_top(const TpPaletteMetrics *metrics, int section, int row)
{
    return row * metrics->cell.y + section * metrics->title_height - metrics->scroll.y;
}

/* Of its first row. */
static int section_top(const TpPaletteMetrics *metrics, int section)
{
    return row_top(metrics, section,
                   tp_palette_layout_get_section(metrics->layout, section)->area.y);
}

static int section_near(const TpPaletteMetrics *metrics, int y)
{
    int section = (int)metrics->layout->sections->len - 1;

    while (section > 0 && section_top(metrics, section) - metrics->title_height > y)
        section--;
    return section;
}

TpRect tp_palette_place_area(const TpPaletteMetrics *metrics, TpPoint place)
{
    return (TpRect){
        place.x * metrics->cell.x - metrics->scroll.x,
        row_top(metrics, tp_palette_layout_find_section(metrics->layout, place.y), place.y),
        metrics->cell.x, metrics->cell.y};
}

TpPoint tp_palette_place_near(const TpPaletteMetrics *metrics, TpPoint point, int within)
{
    int section = within >= 0 ? within : section_near(metrics, point.y);
    TpRect area = tp_palette_layout_get_section(metrics->layout, section)->area;
    int column = tp_floor_div(point.x + metrics->scroll.x, metrics->cell.x);
    int row = tp_floor_div(point.y - row_top(metrics, section, 0), metrics->cell.y);

    return (TpPoint){CLAMP(column, 0, area.width - 1),
                     CLAMP(row, area.y, area.y + area.height - 1)};
}

int tp_palette_tile_at(const TpPaletteMetrics *metrics, TpPoint point)
{
    TpPoint place = tp_palette_place_near(metrics, point, -1);

    return tp_rect_contains(tp_palette_place_area(metrics, place), point.x, point.y)
               ? tp_palette_layout_get_tile(metrics->layout, place)
               : -1;
}

static void configure(GtkAdjustment *adjustment, int extent, int cell, int page)
{
    if (adjustment != NULL) {
        gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0,
                                 MAX(extent, page), cell, page * 0.9, page);
    }
}

static void view_changed(TpPaletteGrid *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "view-changed");
}

static void measure_scrolling(TpPaletteGrid *self)
{
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    const TpGrid *numbers = self->layout->numbers;
    int last = (int)self->layout->sections->len - 1;
    int page = gtk_widget_get_height(GTK_WIDGET(self));
    int bottom = row_top(&metrics, last, numbers->height);

    /* Where there is scrolling, even the last section can come to the top. */
    if (bottom + metrics.scroll.y > page)
        bottom = MAX(bottom, section_top(&metrics, last) + page);
    configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL], numbers->width * metrics.cell.x,
              metrics.cell.x, gtk_widget_get_width(GTK_WIDGET(self)));
    configure(self->adjustments[GTK_ORIENTATION_VERTICAL], bottom + metrics.scroll.y,
              metrics.cell.y, page);
    view_changed(self);
}

void tp_palette_grid_refresh(TpPaletteGrid *self)
{
    g_clear_pointer(&self->layout, tp_palette_layout_free);
    self->layout = tp_tile_selection_new_layout(self->selection);

    /* Other tiles may have come to the places that the selection was made from. */
    int current = tp_tile_selection_get_current(self->selection);
    if (!self->is_selecting && tp_palette_layout_get_tile(self->layout, self->anchor) != current)
        self->anchor = self->cursor = self->layout->places[current];
    measure_scrolling(self);
}

void tp_palette_grid_scroll_to(TpPaletteGrid *self, TpPoint scroll)
{
    gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL], scroll.x);
    gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_VERTICAL], scroll.y);
}

void tp_palette_grid_reveal_cursor(TpPaletteGrid *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    TpRect area = tp_palette_place_area(&metrics, self->cursor);
    int x = area.x + metrics.scroll.x;
    int y = area.y + metrics.scroll.y;

    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL], x, x + area.width);
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_VERTICAL], y, y + area.height);
}

void tp_palette_grid_zoom(TpPaletteGrid *self, int way, TpPoint anchor)
{
    int tile_width = tp_document_get_project(self->workspace->document)->tile_width;
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);
    TpPoint place = tp_palette_place_near(&metrics, anchor, -1);
    TpRect before = tp_palette_place_area(&metrics, place);

    self->art_width = way != 0 ? step_width(tile_width, choose_art_width(self), way) : 0;
    self->fits_whole = way == 0;
    measure_scrolling(self);
    metrics = tp_palette_grid_get_metrics(self);

    TpRect after = tp_palette_place_area(&metrics, place);
    TpPoint moved = {after.x + (anchor.x - before.x) * after.width / before.width,
                     after.y + MAX(anchor.y - before.y, 0) * after.height / before.height +
                         MIN(anchor.y - before.y, 0)};
    tp_palette_grid_scroll_to(self, (TpPoint){metrics.scroll.x + moved.x - anchor.x,
                                              metrics.scroll.y + moved.y - anchor.y});
}

const TpPaletteLayout *tp_palette_grid_get_layout(TpPaletteGrid *self)
{
    return self->layout;
}

char *tp_palette_grid_dup_title(TpPaletteGrid *self, int section)
{
    const GPtrArray *sheets = tp_document_get_project(self->workspace->document)->sheets;
    int sheet = tp_palette_layout_get_section(self->layout, section)->sheet;

    if (sheet >= 0)
        return g_filename_display_basename(((TpSheet *)sheets->pdata[sheet])->path);
    return g_strdup(self->layout->sections->len > 1 ? "Other tiles" : "All tiles");
}

int tp_palette_grid_get_top_section(TpPaletteGrid *self)
{
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);

    return section_near(&metrics, 0);
}

void tp_palette_grid_scroll_to_section(TpPaletteGrid *self, int section)
{
    TpPaletteMetrics metrics = tp_palette_grid_get_metrics(self);

    tp_palette_grid_scroll_to(self,
                              (TpPoint){0, metrics.scroll.y + section_top(&metrics, section)});
}

/* The widget. */

static void tp_palette_grid_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width,
                                          G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    measure_scrolling(TP_PALETTE_GRID(widget));
}

static void document_changed_cb(TpPaletteGrid *self, guint changes)
{
    if (changes & (TP_CHANGE_TILES | TP_CHANGE_PROJECT))
        tp_palette_grid_refresh(self);
}

static void loaded_cb(TpPaletteGrid *self)
{
    self->art_width = 0;
    self->fits_whole = false;
    tp_palette_grid_refresh(self);
}

static void selection_changed_cb(TpPaletteGrid *self)
{
    if (!self->is_selecting) {
        tp_palette_grid_refresh(self);
        self->cursor = self->anchor;
    }
    tp_palette_grid_reveal_cursor(self);
}

static void set_adjustment(TpPaletteGrid *self, GtkOrientation orientation,
                           GtkAdjustment *adjustment)
{
    if (self->adjustments[orientation] != NULL)
        g_signal_handlers_disconnect_by_data(self->adjustments[orientation], self);
    g_clear_object(&self->adjustments[orientation]);
    if (adjustment == NULL)
        return;

    self->adjustments[orientation] = g_object_ref_sink(adjustment);
    g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(view_changed), self);
}

static void tp_palette_grid_set_property(GObject *object, guint id, const GValue *value,
                                         G_GNUC_UNUSED GParamSpec *spec)
{
    TpPaletteGrid *self = TP_PALETTE_GRID(object);

    if (id <= PROP_VADJUSTMENT)
        set_adjustment(self, id - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void tp_palette_grid_get_property(GObject *object, guint id, GValue *value,
                                         G_GNUC_UNUSED GParamSpec *spec)
{
    TpPaletteGrid *self = TP_PALETTE_GRID(object);

    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, self->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void tp_palette_grid_dispose(GObject *object)
{
    TpPaletteGrid *self = TP_PALETTE_GRID(object);

    set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
    set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
    if (self->menu != NULL)
        gtk_widget_unparent(self->menu);
    g_clear_weak_pointer(&self->menu);
    g_clear_object(&self->menu_model);
    g_clear_pointer(&self->layout, tp_palette_layout_free);
    g_clear_pointer(&self->uses, g_array_unref);
    g_clear_pointer(&self->kept, g_array_unref);
    G_OBJECT_CLASS(tp_palette_grid_parent_class)->dispose(object);
}

static void tp_palette_grid_class_init(TpPaletteGridClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->set_property = tp_palette_grid_set_property;
    object_class->get_property = tp_palette_grid_get_property;
    object_class->dispose = tp_palette_grid_dispose;
    widget_class->size_allocate = tp_palette_grid_size_allocate;
    widget_class->snapshot = tp_palette_grid_draw;

    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    tp_signal_new("view-changed", TP_TYPE_PALETTE_GRID);
    gtk_widget_class_set_css_name(widget_class, "tile-palette");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void tp_palette_grid_init(TpPaletteGrid *self)
{
    self->gap = TP_PALETTE_NO_GAP;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    tp_widget_set_accessible_name(self, "Tile palette");
    tp_palette_grid_add_input(self);
}

TpPaletteGrid *tp_palette_grid_new(const TpWorkspace *workspace, GMenuModel *menu)
{
    TpPaletteGrid *self = g_object_new(TP_TYPE_PALETTE_GRID, NULL);

    self->workspace = workspace;
    self->selection = tp_tile_selection_for(workspace->document);
    self->menu_model = g_object_ref(menu);

    tp_follow(workspace->document, "changed", document_changed_cb, self);
    tp_follow(workspace->document, "loaded", loaded_cb, self);
    tp_follow(workspace->document, "brush-changed", gtk_widget_queue_draw, self);
    tp_follow(self->selection, "changed", selection_changed_cb, self);
    selection_changed_cb(self);
    return self;
}

void tp_palette_grid_set_uses(TpPaletteGrid *self, GArray *uses)
{
    if (uses == self->uses)
        return;
    g_clear_pointer(&self->uses, g_array_unref);
    self->uses = uses != NULL ? g_array_ref(uses) : NULL;
    measure_scrolling(self);
}
