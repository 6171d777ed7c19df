#include "cli/editor.h"

#include <errno.h>
#include <string.h>

#ifdef G_OS_UNIX
#include <unistd.h>
#endif

#define EDITOR_NAME "tileprobe-editor"

/* Asking the system sees through a symbolic link to the program; its name is the fallback. */
static char *find_own_folder(const char *name)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);

    if (self == NULL)
        self = g_find_program_in_path(name);
    return g_path_get_dirname(self != NULL ? self : name);
}

/* Only Unix can turn one program into another. Elsewhere, this one waits for it. */
static void become(char **arguments, GError **error)
{
#ifdef G_OS_UNIX
    execv(arguments[0], arguments);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s cannot be started: %s",
                arguments[0], g_strerror(errno));
#else
    int status = 0;

    if (g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status,
                     error))
        exit(g_spawn_check_wait_status(status, NULL) ? EXIT_SUCCESS : EXIT_FAILURE);
#endif
}

void tp_start_editor(char **argv, GError **error)
{
    g_autofree char *folder = find_own_folder(argv[0]);
    g_autofree char *beside = g_build_filename(folder, EDITOR_NAME, NULL);
    g_autofree char *editor = g_find_program_in_path(beside);

    if (editor == NULL) {
        g_set_error(error, TP_ERROR, TP_ERROR_UNSUPPORTED,
                    "there is no " EDITOR_NAME " in %s; build with GTK 4 to get it, or see "
                    "\"tileprobe --help\" for what works without it",
                    folder);
        return;
    }
    g_autofree char **arguments = g_memdup2(argv, (g_strv_length(argv) + 1) * sizeof *argv);
    arguments[0] = editor;
    become(arguments, error);
}
