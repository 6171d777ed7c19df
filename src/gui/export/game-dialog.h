/* Export Game. */
#pragma once

#include "gui/shell/workspace.h"

void tp_game_dialog_show(const TpWorkspace *workspace);
