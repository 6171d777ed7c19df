#include "gui/roles/role-picker.h"

#include "edit/document/tile-selection.h"
#include "edit/play/roles.h"
#include "gui/common/widgets.h"

#define INHERITED_LETTERS 30

struct _TpRoleButton {
    GtkBox parent;
    const TpWorkspace *workspace;
    const TpRoleOffer *offer;
    TpRole role, inherited;

    GtkMenuButton *button;
    GtkWidget *icon;
    GtkLabel *label;
    TpRolePicker *picker; /* NULL until it is first opened */
};

G_DEFINE_FINAL_TYPE(TpRoleButton, tp_role_button, GTK_TYPE_BOX)

const TpRole *tp_role_button_get_role(TpRoleButton *self)
{
    return &self->role;
}

void tp_role_button_set_role(TpRoleButton *self, const TpRole *role)
{
    const TpRole *shown = role->id != TP_ROLE_NONE ? role : &self->inherited;
    g_autofree char *name = tp_role_dup_label(shown);
    g_autofree char *label = g_strconcat(name, shown != role ? ", as its type" : "", NULL);

    self->role = *role;
    tp_role_icon_set(self->icon, shown->id);
    tp_label_update(self->label, shown->id == TP_ROLE_NONE ? self->offer->none_label : label);
}

void tp_role_button_inherit(TpRoleButton *self, const TpRole *role)
{
    TpRole own = self->role;

    self->inherited = *role;
    gtk_label_set_max_width_chars(self->label, INHERITED_LETTERS);
    tp_role_button_set_role(self, &own);
}

static void painted_cb(GtkMenuButton *button, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_data(clock, button);
    if (gtk_widget_get_mapped(GTK_WIDGET(button)))
        gtk_menu_button_popup(button);
}

/* A button that has just been shown is where it last was until the next frame. That may be off the
 * screen, where GTK cannot place a popover. */
void tp_role_button_open(TpRoleButton *self)
{
    GtkWidget *widget = GTK_WIDGET(self), *window = GTK_WIDGET(gtk_widget_get_root(widget));
    graphene_rect_t bounds;

    if (gtk_widget_compute_bounds(widget, window, &bounds) &&
        gtk_widget_contains(window, bounds.origin.x, bounds.origin.y))
        gtk_menu_button_popup(self->button);
    else
        tp_follow(gtk_widget_get_frame_clock(window), "after-paint", painted_cb, self->button);
}

static void picked_cb(TpRoleButton *self)
{
    tp_role_button_set_role(self, tp_role_picker_get_role(self->picker));
    g_signal_emit_by_name(self, "changed");
}

static void prepare_popup(GtkMenuButton *button, gpointer data)
{
    TpRoleButton *self = data;

    if (self->picker == NULL) {
        self->picker = tp_role_picker_new(self->workspace, self->offer);
        gtk_menu_button_set_popover(button,
                                    g_object_new(GTK_TYPE_POPOVER, "child", self->picker, NULL));
        tp_follow(self->picker, "changed", picked_cb, self);
        tp_follow(self->picker, "done", gtk_menu_button_popdown, button);
    }
    tp_role_picker_set_role(self->picker, &self->role);
}

static void tp_role_button_class_init(G_GNUC_UNUSED TpRoleButtonClass *klass)
{
    tp_signal_new("changed", TP_TYPE_ROLE_BUTTON);
}

static void tp_role_button_init(TpRoleButton *self)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);

    self->icon = tp_role_icon_new(TP_ROLE_NONE);
    self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL);
    gtk_box_append(GTK_BOX(content), self->icon);
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(self->label));
    self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", content, "always-show-arrow", TRUE,
                                "hexpand", TRUE, "focus-on-click", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(self->button, prepare_popup, self, NULL);
    tp_widget_describe(GTK_WIDGET(self->button), "Role", "What it does in play");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->button));
    gtk_widget_add_css_class(GTK_WIDGET(self), "role-button");
}

TpRoleButton *tp_role_button_new(const TpWorkspace *workspace, const TpRoleOffer *offer,
                                 const TpRole *role)
{
    TpRoleButton *self = g_object_new(TP_TYPE_ROLE_BUTTON, NULL);

    self->workspace = workspace;
    self->offer = offer;
    tp_role_button_set_role(self, role);
    return self;
}

/* The selected tiles' role. */

static void show_tile_role(TpRoleButton *self)
{
    TpDocument *document = self->workspace->document;
    const TpTile *tile = tp_project_get_cell_tile(
        tp_document_get_project(document),
        (TpCell)tp_tile_selection_get_current(tp_tile_selection_for(document)));

    /* The selection may not yet have heard that its tile has gone. */
    if (tile != NULL) {
        TpRole role = tp_tile_get_role(tile);
        tp_role_button_set_role(self, &role);
    }
}

/* The letters of a name, or the clicks on a number, are one undo step. */
static void set_tile_role(TpRoleButton *self)
{
    TpDocument *document = self->workspace->document;
    TpTileSelection *selection = tp_tile_selection_for(document);
    g_autoptr(GArray) numbers = g_array_ref(tp_tile_selection_get_numbers(selection));
    TpRole role = self->role;

    tp_edit_set_tiles_role(tp_document_get_history(document), numbers, &role, self);
}

static void seal_cb(TpRoleButton *self)
{
    tp_history_seal(tp_document_get_history(self->workspace->document));
}

GtkWidget *tp_tile_role_button_new(const TpWorkspace *workspace)
{
    static const TpRoleOffer offer = {.has_materials = true};
    TpRoleButton *self = tp_role_button_new(workspace, &offer, &(TpRole){TP_ROLE_FREE});

    tp_widget_describe(GTK_WIDGET(self->button), "Tile role", "What the selected tiles do in play");
    tp_follow(workspace->document, "changed", show_tile_role, self);
    tp_follow(tp_tile_selection_for(workspace->document), "changed", show_tile_role, self);
    tp_follow(gtk_widget_get_first_child(GTK_WIDGET(self->button)), "clicked", seal_cb, self);
    g_signal_connect(self, "changed", G_CALLBACK(set_tile_role), NULL);
    show_tile_role(self);
    return GTK_WIDGET(self);
}
