#include "formats/ti/listing.h"

#include <string.h>

static bool is_compiled(const guint8 *body, gsize size)
{
    /* The marks for the monochrome models, the 84 Plus C and the CE. */
    static const TpTiToken marks[] = {0xBB6D, 0xEF69, 0xEF7B};
    gsize at = 0;
    TpTiToken first = size > 0 ? tp_ti_token_read(body, size, &at) : 0;

    return first == marks[0] || first == marks[1] || first == marks[2];
}

/* In TI-BASIC a full stop at the start could only begin a number. */
static bool has_axe_header(const guint8 *body, gsize size)
{
    return size >= 2 && body[0] == TP_TI_FULL_STOP && !g_ascii_isdigit(body[1]);
}

TpTiListing *tp_ti_listing_new(const TpTiFile *file, const TpTiVariable *variable, GError **error)
{
    const guint8 *body = variable->data + 2;
    gsize size = tp_ti_get_word(variable->data);
    bool is_program = tp_ti_is_program(variable);

    if (is_program && is_compiled(body, size)) {
        g_set_error(error, TP_ERROR, TP_ERROR_UNSUPPORTED,
                    "byte %zu: %s is a compiled program, in which maps cannot be told from machine "
                    "code; open its source instead",
                    variable->offset + 2, variable->name);
        return NULL;
    }

    TpTiListing *listing = g_new(TpTiListing, 1);
    GString *text = g_string_new(NULL);
    *listing = (TpTiListing){
        .file = file,
        .variable = variable,
        .language = is_program && has_axe_header(body, size) ? TP_TI_AXE : TP_TI_BASIC,
        .places = g_array_new(FALSE, FALSE, sizeof(TpTiPlace)),
    };
    for (gsize at = 0;;) {
        TpTiPlace place = {text->len, variable->offset + 2 + at};

        g_array_append_val(listing->places, place);
        if (at == size)
            break;
        tp_ti_token_spell(tp_ti_token_read(body, size, &at), listing->language, text);
    }
    listing->text = g_string_free(text, FALSE);
    return listing;
}

void tp_ti_listing_free(TpTiListing *listing)
{
    g_free(listing->text);
    g_array_unref(listing->places);
    g_free(listing);
}

static const TpTiPlace *find_place(const TpTiListing *listing, gsize offset)
{
    const TpTiPlace *places = &g_array_index(listing->places, TpTiPlace, 0);
    guint low = 0, high = listing->places->len;

    while (high - low > 1) {
        guint middle = (low + high) / 2;

        if (places[middle].text <= offset)
            low = middle;
        else
            high = middle;
    }
    return &places[low];
}

static void copy_tokens(const TpTiListing *listing, const TpTiPlace *from, const TpTiPlace *to,
                        GByteArray *body)
{
    const guint8 *bytes = g_bytes_get_data(listing->file->bytes, NULL);

    g_byte_array_append(body, bytes + from->byte, (guint)(to->byte - from->byte));
}

/* The next token from `place` on that is spelt with more than one character, or `end`. */
static const TpTiPlace *find_word(const TpTiListing *listing, const TpTiPlace *place,
                                  const TpTiPlace *end)
{
    while (place < end &&
           g_utf8_next_char(listing->text + place->text) == listing->text + place[1].text)
        place++;
    return place;
}

/* Appends the token that `text` starts with, and returns the length of its spelling, or 0. */
static gsize append_new_token(const char *text, GByteArray *body)
{
    gsize length = (gsize)(g_utf8_next_char(text) - text);
    TpTiToken token = tp_ti_token_for_character(g_utf8_get_char(text));

    if (g_str_has_prefix(text, "Data(") || g_str_has_prefix(text, "ΔList(")) {
        length = strcspn(text, "(") + 1;
        token = tp_ti_token_for_word(text, length);
    }
    if (token == 0)
        return 0;
    tp_ti_token_write(token, body);
    return length;
}

static bool append_edit(const TpTiListing *listing, const TpTiPlace *from, const TpTiPlace *to,
                        const char *text, GByteArray *body, GError **error)
{
    const TpTiPlace *word = find_word(listing, from, to);

    while (*text != '\0') {
        gsize length = word < to ? word[1].text - word->text : 0;

        if (length > 0 && strncmp(text, listing->text + word->text, length) == 0) {
            copy_tokens(listing, word, word + 1, body);
            word = find_word(listing, word + 1, to);
        } else {
            length = append_new_token(text, body);
        }
        if (length == 0)
            return tp_fail(error, TP_ERROR_UNSUPPORTED,
                           "byte %zu: \"%.*s\" cannot be written into a calculator program",
                           from->byte, (int)(g_utf8_next_char(text) - text), text);
        text += length;
    }
    return true;
}

GBytes *tp_ti_listing_splice(const TpTiListing *listing, const TpTextEdit *edits, guint count,
                             GError **error)
{
    g_autoptr(GByteArray) body = g_byte_array_new();
    const TpTiPlace *done = find_place(listing, 0);

    for (const TpTextEdit *edit = edits; edit < edits + count; edit++) {
        const TpTiPlace *from = find_place(listing, edit->start);
        const TpTiPlace *to = find_place(listing, edit->end);

        g_return_val_if_fail(done <= from && from <= to, NULL);
        if (from->text != edit->start || to->text != edit->end) {
            g_set_error(error, TP_ERROR, TP_ERROR_UNSUPPORTED,
                        "byte %zu: the change would split a token of %s",
                        from->text != edit->start ? from->byte : to->byte, listing->variable->name);
            return NULL;
        }
        copy_tokens(listing, done, from, body);
        if (!append_edit(listing, from, to, edit->text, body, error))
            return NULL;
        done = to;
    }
    copy_tokens(listing, done, find_place(listing, G_MAXSIZE), body);

    /* Anything that the entry holds beyond its size word is kept too. */
    TpTiVariable used = *listing->variable;
    g_autoptr(GBytes) data = tp_ti_data_from_payload(body->data, body->len);
    used.size = 2 + tp_ti_get_word(used.data);
    return tp_ti_file_replace(listing->file, &used, data, error);
}
