/* Workarounds for faults in GTK's own widgets. Each can go when the oldest GTK that we support no
 * longer has its fault. */
#include "gui/common/widgets.h"

#include "gui/common/clipboard.h"

/* Without a compositor, whatever is clear round the arrow, the corners and the shadow
 * shows black. */
static void square_off(GtkPopover *popover)
{
    gtk_popover_set_has_arrow(popover, FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(popover), "opaque");
}

/* The focus goes to the button inside, which would be read out as "GtkToggleButton". */
static void name_button(GtkWidget *drop_down)
{
    gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_first_child(drop_down)),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY, drop_down, NULL, -1);
}

/* A spin button that is hidden while an arrow is held never hears of the release, and would go on
 * counting for ever. */
static void stop_spinning(GtkWidget *spin_button)
{
    for (GtkWidget *child = gtk_widget_get_first_child(spin_button); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(child);

        for (guint i = 0; GTK_IS_BUTTON(child) && i < g_list_model_get_n_items(controllers); i++) {
            g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);

            gtk_event_controller_reset(controller);
        }
    }
}

/* An entry claims any press that its text does not, which is one that leaves the cursor where it
 * is. A drag from there then fails to select. So it hears only presses on its margin. */
static void free_the_text(GtkWidget *entry)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(entry);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_GESTURE_CLICK(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_TARGET);
    }
}

/* A drag that begins on a placeholder sends the field its press again, and leaks the event. */
static void pass_through(GtkWidget *placeholder)
{
    gtk_widget_set_can_target(placeholder, FALSE);
}

/* A paste that finds no text leaks its task, and keeps the field alive for ever. So a field asks
 * only a clipboard that offers text. */
static void paste_cb(GtkWidget *field)
{
    if (!tp_clipboard_offers(gtk_widget_get_clipboard(field), G_TYPE_STRING))
        g_signal_stop_emission_by_name(field, "paste-clipboard");
}

static void middle_click_cb(GtkGesture *click)
{
    GtkWidget *field = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));

    if (!tp_clipboard_offers(gtk_widget_get_primary_clipboard(field), G_TYPE_STRING))
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void guard_paste(GtkWidget *field)
{
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_MIDDLE,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);

    g_signal_connect(field, "paste-clipboard", G_CALLBACK(paste_cb), NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(middle_click_cb), NULL);
    gtk_widget_add_controller(field, click);
}

/* GTK itself queues resizes in the middle of a layout pass: when a scrollbar comes or goes, and by
 * the crossing events that it sends when a divider goes from under the pointer. A widget that the
 * pass has skipped or finished then keeps a request that those above it drop, and is left blank.
 * So such a pass is followed by one that skips nothing.
 *
 * No signal tells of a resize, but each one reaches the window's size group. The watch is a widget
 * of no size in that group, so it needs measuring after a pass only if one was queued meanwhile. */
#define TP_TYPE_LAYOUT_WATCH (tp_layout_watch_get_type())
G_DECLARE_FINAL_TYPE(TpLayoutWatch, tp_layout_watch, TP, LAYOUT_WATCH, GtkWidget)

struct _TpLayoutWatch {
    GtkWidget parent;
    bool was_measured;
    bool is_repairing;
};

G_DEFINE_FINAL_TYPE(TpLayoutWatch, tp_layout_watch, GTK_TYPE_WIDGET)

static void tp_layout_watch_measure(GtkWidget *widget, G_GNUC_UNUSED GtkOrientation orientation,
                                    G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                                    int *minimum_baseline, int *natural_baseline)
{
    TP_LAYOUT_WATCH(widget)->was_measured = true;
    *minimum = *natural = 0;
    *minimum_baseline = *natural_baseline = -1;
}

static void tp_layout_watch_class_init(TpLayoutWatchClass *klass)
{
    GTK_WIDGET_CLASS(klass)->measure = tp_layout_watch_measure;
}

static void tp_layout_watch_init(G_GNUC_UNUSED TpLayoutWatch *self)
{
}

static void queue_allocate_all(GtkWidget *native)
{
    GQueue waiting = G_QUEUE_INIT;

    for (GtkWidget *widget = native; widget != NULL; widget = g_queue_pop_head(&waiting)) {
        gtk_widget_queue_allocate(widget);
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
             child = gtk_widget_get_next_sibling(child)) {
            if (gtk_widget_get_mapped(child) && !GTK_IS_NATIVE(child))
                g_queue_push_tail(&waiting, child);
        }
    }
}

static void laid_out_cb(GtkWidget *native)
{
    TpLayoutWatch *watch = g_object_get_data(G_OBJECT(native), "tp-layout-watch");

    watch->was_measured = false;
    gtk_widget_measure(GTK_WIDGET(watch), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    watch->is_repairing = watch->was_measured && !watch->is_repairing;
    if (watch->is_repairing)
        queue_allocate_all(native);
}

static void watch_layout(GtkWidget *native)
{
    g_autoptr(GtkSizeGroup) group = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    GtkWidget *watch = g_object_ref_sink(g_object_new(TP_TYPE_LAYOUT_WATCH, NULL));

    g_object_set_data_full(G_OBJECT(native), "tp-layout-watch", watch, g_object_unref);
    gtk_size_group_add_widget(group, watch);
    gtk_size_group_add_widget(group, native);
}

static void mend(GtkWidget *widget)
{
    if (GTK_IS_POPOVER(widget) && !gdk_display_is_composited(gtk_widget_get_display(widget)))
        square_off(GTK_POPOVER(widget));
    else if (GTK_IS_DROP_DOWN(widget))
        name_button(widget);
    else if (GTK_IS_SPIN_BUTTON(widget))
        g_signal_connect(widget, "unmap", G_CALLBACK(stop_spinning), NULL);
    else if (GTK_IS_ENTRY(widget) || GTK_IS_SEARCH_ENTRY(widget))
        free_the_text(widget);
    else if (GTK_IS_LABEL(widget) && GTK_IS_TEXT(gtk_widget_get_parent(widget)))
        pass_through(widget);
    else if (GTK_IS_TEXT(widget) || GTK_IS_TEXT_VIEW(widget))
        guard_paste(widget);
    if (GTK_IS_WINDOW(widget) || GTK_IS_POPOVER(widget))
        watch_layout(widget);
}

/* A widget may be realized many times, and a window or a popover then has a new surface. */
static gboolean realized_cb(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                            const GValue *values, G_GNUC_UNUSED gpointer data)
{
    GtkWidget *widget = g_value_get_object(&values[0]);

    if (g_object_replace_data(G_OBJECT(widget), "tp-mended", NULL, widget, NULL, NULL))
        mend(widget);
    if (GTK_IS_WINDOW(widget) || GTK_IS_POPOVER(widget))
        g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(widget)), "layout",
                                G_CALLBACK(laid_out_cb), widget,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return TRUE;
}

void tp_quirks_init(void)
{
    g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);

    g_signal_add_emission_hook(g_signal_lookup("realize", G_TYPE_FROM_CLASS(widget_class)), 0,
                               realized_cb, NULL, NULL);
}

typedef struct {
    GtkWindow *window;
    GtkWidget *before; /* weak: the last to have the focus outside a popover */
    guint idle;
} Guard;

static void guard_free(gpointer data)
{
    Guard *guard = data;

    g_clear_weak_pointer(&guard->before);
    g_clear_handle_id(&guard->idle, g_source_remove);
    g_free(guard);
}

static gboolean check_cb(gpointer data)
{
    Guard *guard = data;
    GtkWidget *focus = gtk_window_get_focus(guard->window);
    GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;

    guard->idle = 0;
    if (popover == NULL) {
        g_set_weak_pointer(&guard->before, focus);
    } else if (!gtk_widget_get_mapped(popover)) {
        bool can_return = guard->before != NULL && gtk_widget_get_mapped(guard->before);

        gtk_window_set_focus(guard->window, can_return ? guard->before : NULL);
    }
    return G_SOURCE_REMOVE;
}

/* The focus moves while the popover is still closing, so look afterwards, but before any key. */
static void focus_changed_cb(Guard *guard)
{
    if (guard->idle == 0)
        guard->idle = g_idle_add_full(G_PRIORITY_HIGH, check_cb, guard, NULL);
}

void tp_quirks_guard_focus(GtkWindow *window)
{
    Guard *guard = g_new0(Guard, 1);

    guard->window = window;
    g_object_set_data_full(G_OBJECT(window), "tp-focus-guard", guard, guard_free);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(focus_changed_cb), guard);
}

void tp_quirks_show_pane(GtkWidget *pane, bool visible)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(gtk_widget_get_parent(pane));

    if (!visible && gtk_widget_get_focus_child(gtk_widget_get_parent(pane)) == pane)
        gtk_root_set_focus(gtk_widget_get_root(pane), NULL);
    gtk_widget_set_visible(pane, visible);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_GESTURE_DRAG(controller))
            gtk_event_controller_set_propagation_phase(
                GTK_EVENT_CONTROLLER(controller), visible ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}
