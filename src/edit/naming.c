#include "edit/naming.h"

#include "model/project.h"

#include <string.h>

enum {
    MOST_DIGITS = 9,
};

const char *tp_level_get_name(gconstpointer level)
{
    return ((const TpLevel *)level)->name;
}

const char *tp_layer_get_name(gconstpointer layer)
{
    return ((const TpLayer *)layer)->name;
}

const char *tp_character_get_name(gconstpointer character)
{
    return ((const TpCharacter *)character)->name;
}

char *tp_naming_tidy(const char *text)
{
    return g_strstrip(g_strdelimit(g_strdup(text), "\t\r\n", ' '));
}

static int find(const GPtrArray *list, TpNameFunc get_name, const char *name)
{
    for (guint i = 0; i < list->len; i++) {
        if (g_str_equal(get_name(list->pdata[i]), name))
            return (int)i;
    }
    return -1;
}

char *tp_naming_next(const GPtrArray *list, TpNameFunc get_name, const char *name)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    int length = (int)strlen(name);
    int digits = 0;

    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(taken, (gpointer)get_name(list->pdata[i]));
    while (digits < MIN(length, MOST_DIGITS) && g_ascii_isdigit(name[length - digits - 1]))
        digits++;

    int stem = length - digits;
    int number = digits > 0 ? (int)g_ascii_strtoll(name + stem, NULL, 10) : 1;
    for (;;) {
        g_autofree char *next =
            g_strdup_printf("%.*s%s%0*d", stem, name, digits > 0 ? "" : " ", digits, ++number);

        if (!g_hash_table_contains(taken, next))
            return g_steal_pointer(&next);
    }
}

char *tp_naming_free(const GPtrArray *list, TpNameFunc get_name, const char *name)
{
    return find(list, get_name, name) < 0 ? g_strdup(name) : tp_naming_next(list, get_name, name);
}

bool tp_naming_check(const GPtrArray *list, TpNameFunc get_name, int index, const char *name,
                     const char *thing, GError **error)
{
    /* A file may hold names that could not be typed here, and they may stay. */
    if (g_str_equal(get_name(list->pdata[index]), name))
        return true;
    if (name[0] == '\0')
        return tp_fail(error, TP_ERROR_INVALID, "a %s needs a name", thing);
    if (find(list, get_name, name) >= 0)
        return tp_fail(error, TP_ERROR_INVALID,
                       "another %s is called “%s”; choose a different name", thing, name);
    return true;
}
