#include "gui/common/clipboard.h"

#include "formats/picture/picture.h"

typedef struct {
    const TpWorkspace *workspace;
    GtkWindow *window; /* holds the workspace */
    TpPasteFunc func;
    GObject *object;
} Paste;

static void paste_free(Paste *paste)
{
    g_object_unref(paste->object);
    g_object_unref(paste->window);
    g_free(paste);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paste, paste_free)

bool tp_clipboard_offers(GdkClipboard *clipboard, GType type)
{
    return gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), type);
}

static void text_read_cb(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(Paste) paste = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (gtk_widget_get_realized(GTK_WIDGET(paste->window)))
        paste->func(paste->object, NULL, text != NULL ? text : "");
}

static void picture_read_cb(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(Paste) paste = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture =
        gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, &error);
    g_autoptr(GBytes) png = texture != NULL ? gdk_texture_save_to_png_bytes(texture) : NULL;
    g_autoptr(TpGrid) picture = png != NULL ? tp_picture_read(png, &error) : NULL;

    if (!gtk_widget_get_realized(GTK_WIDGET(paste->window)))
        return;
    if (picture != NULL)
        paste->func(paste->object, picture, NULL);
    else
        tp_notices_show_error(paste->workspace->notices, error);
}

void tp_clipboard_read_art(const TpWorkspace *workspace, TpPasteFunc func, gpointer object)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(workspace->window));
    bool has_picture = tp_clipboard_offers(clipboard, GDK_TYPE_TEXTURE);

    if (!has_picture && !tp_clipboard_offers(clipboard, G_TYPE_STRING)) {
        func(object, NULL, "");
        return;
    }

    Paste *paste = g_new(Paste, 1);
    *paste = (Paste){workspace, g_object_ref(workspace->window), func, g_object_ref(object)};
    if (has_picture)
        gdk_clipboard_read_texture_async(clipboard, NULL, picture_read_cb, paste);
    else
        gdk_clipboard_read_text_async(clipboard, NULL, text_read_cb, paste);
}
