/* The Tiles view's commands. */
#pragma once

#include "gui/tiles/art-editor.h"

void tp_art_commands_add(TpArtEditor *editor);

/* Appends a button for each. */
void tp_art_commands_fill_toolbar(TpCommands *all, GtkBox *toolbar);
