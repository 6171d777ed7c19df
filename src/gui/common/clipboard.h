/* Pasting art from other programs, which offer it as a picture or as text. */
#pragma once

#include "gui/common/workspace.h"

/* Ask this before reading: GTK 4.8 leaks on each read of a type that is not on offer. */
bool tp_clipboard_offers(GdkClipboard *clipboard, GType type);

/* `picture` is NULL if the clipboard holds none, and then `text` is its text, or "". */
typedef void (*TpPasteFunc)(gpointer object, TpGrid *picture, const char *text);

/* Calls `func` once the clipboard's owner has answered, unless the window has closed by then.
 * `object` is a GObject. A picture that cannot be read gets a notice instead. */
void tp_clipboard_read_art(const TpWorkspace *workspace, TpPasteFunc func, gpointer object);
