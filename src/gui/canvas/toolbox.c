#include "gui/canvas/toolbox.h"

#include "gui/canvas/brush-commands.h"

#define TOOL (TP_COMMAND_TOGGLE | TP_COMMAND_LEVEL_VIEW)

enum {
    BUTTONS_A_ROW = 8,
};

static void choose_tool(gpointer data, int tool)
{
    const TpWorkspace *workspace = data;

    tp_commands_run(workspace->commands, "view-level");
    tp_document_set_tool(workspace->document, (TpTool)tool);
}

/* In the order of TpTool. */
static const TpCommand tool_commands[TP_TOOL_COUNT + 1] = {
    {"tool-pencil", "Pencil", "b", choose_tool, TP_TOOL_PENCIL, TOOL},
    {"tool-eraser", "Eraser", "e", choose_tool, TP_TOOL_ERASER, TOOL},
    {"tool-fill", "Fill", "f", choose_tool, TP_TOOL_FILL, TOOL},
    {"tool-picker", "Picker", "k", choose_tool, TP_TOOL_PICKER, TOOL},
    {"tool-line", "Line", "l", choose_tool, TP_TOOL_LINE, TOOL},
    {"tool-rectangle", "Rectangle", "p", choose_tool, TP_TOOL_RECTANGLE, TOOL},
    {"tool-ellipse", "Ellipse", "c", choose_tool, TP_TOOL_ELLIPSE, TOOL},
    {"tool-autotile", "Auto-tile Brush", "t", choose_tool, TP_TOOL_AUTOTILE, TOOL},
    {"tool-select", "Rectangle Select", "r", choose_tool, TP_TOOL_SELECT_RECTANGLE,
     TOOL | TP_COMMAND_NEW_SECTION},
    {"tool-wand", "Wand", "w", choose_tool, TP_TOOL_SELECT_WAND, TOOL},
    {"tool-select-same", "Select Same Tile", "s", choose_tool, TP_TOOL_SELECT_SAME, TOOL},
    {"tool-objects", "Select Objects", "o", choose_tool, TP_TOOL_OBJECT_SELECT,
     TOOL | TP_COMMAND_NEW_SECTION},
    {"tool-point", "Point Object", "i", choose_tool, TP_TOOL_OBJECT_POINT, TOOL},
    {"tool-area", "Rectangle Object", "<Shift>i", choose_tool, TP_TOOL_OBJECT_RECTANGLE, TOOL},
    {"tool-platform", "Moving Platform", "m", choose_tool, TP_TOOL_PLATFORM, TOOL},
    {0},
};

static void brush_changed_cb(TpDocument *document, const TpWorkspace *workspace)
{
    TpTool current = tp_document_get_brush(document)->tool;

    for (TpTool tool = 0; tool < TP_TOOL_COUNT; tool++)
        tp_commands_set_toggle(workspace->commands, tool_commands[tool].name, tool == current);
}

GtkWidget *tp_toolbox_new(const TpWorkspace *workspace)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);

    tp_commands_add(workspace->commands, TP_GROUP_TOOLS, tool_commands, (gpointer)workspace);
    tp_brush_commands_add(workspace);
    for (int tool = 0; tool < TP_TOOL_COUNT; tool++) {
        const char *name = tool_commands[tool].name;
        g_autofree char *icon = g_strdup_printf("tp-%s-symbolic", name);

        gtk_grid_attach(GTK_GRID(grid), tp_commands_new_button(workspace->commands, name, icon),
                        tool % BUTTONS_A_ROW, tool / BUTTONS_A_ROW, 1, 1);
    }
    gtk_widget_add_css_class(grid, "tool-buttons");

    g_signal_connect(workspace->document, "brush-changed", G_CALLBACK(brush_changed_cb),
                     (gpointer)workspace);
    brush_changed_cb(workspace->document, workspace);
    return grid;
}
