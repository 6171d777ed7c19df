#include "import/scan/notation.h"

#include <string.h>

#define ALPHABET                                                                                   \
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#*+-/:<=>?@^_|~!$%&(),;[]{}`"

static bool read_digits(const char *text, gsize prefix, gsize end, int base, TpNotation *notation)
{
    guint64 value = 0;

    for (gsize i = prefix; i < end; i++) {
        int digit = g_ascii_isdigit(text[i]) ? text[i] - '0' : g_ascii_xdigit_value(text[i]);

        if (digit < 0 || digit >= base)
            return false;
        value = MIN(value * (guint64)base + (guint64)digit, G_MAXUINT32);
    }
    *notation = (TpNotation){base, prefix, end - prefix, (guint32)value};
    return end > prefix;
}

static bool read_prefixed(TpFormatId language, const char *text, gsize end, TpNotation *notation)
{
    static const struct {
        const char *prefix;
        int base;
        TpFormatId only; /* or TP_FORMAT_UNKNOWN */
    } forms[] = {
        {"0x", 16, TP_FORMAT_UNKNOWN},  {"0b", 2, TP_FORMAT_UNKNOWN},
        {"0o", 8, TP_FORMAT_UNKNOWN},   {"$", 16, TP_FORMAT_ASSEMBLY},
        {"#", 16, TP_FORMAT_ASSEMBLY},  {"%", 2, TP_FORMAT_ASSEMBLY},
        {"&h", 16, TP_FORMAT_ASSEMBLY}, {"&o", 8, TP_FORMAT_ASSEMBLY},
        {"&", 16, TP_FORMAT_ASSEMBLY},  {"@", 8, TP_FORMAT_ASSEMBLY},
        {"ᴇ", 16, TP_FORMAT_AXE},       {"|E", 16, TP_FORMAT_AXE},
        {"π", 2, TP_FORMAT_AXE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        gsize prefix = strlen(forms[i].prefix);

        if ((forms[i].only == TP_FORMAT_UNKNOWN || forms[i].only == language) && prefix < end &&
            g_ascii_strncasecmp(text, forms[i].prefix, prefix) == 0 &&
            read_digits(text, prefix, end, forms[i].base, notation))
            return true;
    }
    return false;
}

static bool read_suffixed(const char *text, gsize length, TpNotation *notation)
{
    static const char suffixes[] = "hbdoq";
    static const int bases[] = {16, 2, 10, 8, 8};
    const char *suffix = strchr(suffixes, g_ascii_tolower(text[length - 1]));

    return g_ascii_isdigit(text[0]) && suffix != NULL &&
           read_digits(text, 0, length - 1, bases[suffix - suffixes], notation);
}

/* Where the digits end: before C's suffixes of type, or a fraction of zeros. */
static gsize find_end(TpFormatId language, const char *text, gsize length)
{
    gsize end = length;

    while (end > 0 && text[end - 1] == '0')
        end--;
    if (end > 0 && text[end - 1] == '.')
        return end - 1;
    for (end = length; language == TP_FORMAT_C && end > 0 && strchr("uUlL", text[end - 1]) != NULL;)
        end--;
    return end;
}

bool tp_notation_read(TpFormatId language, const char *text, gsize length, TpNotation *notation)
{
    if (length == 0)
        return false;

    gsize end = find_end(language, text, length);
    if (language == TP_FORMAT_C && end > 1 && text[0] == '0' && g_ascii_isdigit(text[1]))
        return read_digits(text, 1, end, 8, notation);
    return read_digits(text, 0, end, 10, notation) ||
           (language == TP_FORMAT_ASSEMBLY && read_suffixed(text, length, notation)) ||
           read_prefixed(language, text, end, notation);
}

const char *tp_skip_minus(const char *text)
{
    static const char *const signs[] = {"-", "~", "⁻", "−"};

    for (gsize i = 0; !g_ascii_isdigit(*text) && i < G_N_ELEMENTS(signs); i++) {
        if (g_str_has_prefix(text, signs[i]))
            return text + strlen(signs[i]);
    }
    return text;
}

bool tp_is_minus_one(const char *text, gsize length)
{
    const char *digits = length > 1 ? tp_skip_minus(text) : text;

    return digits != text && digits + 1 == text + length && *digits == '1';
}

static bool parse_spelt_number(const char *text, gsize length, gint64 *number)
{
    const double plenty = 1e12;
    const char *digits = tp_skip_minus(text);
    const char *end = text + length;
    TpNotation notation;

    /* "1,0" has a decimal comma, but "1,000" could as well be a thousand. */
    for (int zeros = 0; zeros <= 2 && end - zeros > digits; zeros++) {
        if (end[-zeros - 1] != '0') {
            end -= end[-zeros - 1] == ',' ? zeros + 1 : 0;
            break;
        }
    }
    if (end <= digits)
        return false;
    if (tp_notation_read(TP_FORMAT_CSV, digits, (gsize)(end - digits), &notation) &&
        notation.value != G_MAXUINT32) {
        *number = digits != text ? -(gint64)notation.value : notation.value;
        return true;
    }

    /* NumPy writes even whole numbers as "1.000000e+00". */
    char *stop = NULL;
    double value = g_ascii_isdigit(*digits) ? MIN(g_ascii_strtod(digits, &stop), plenty) : 0;
    *number = (gint64)(digits != text ? -value : value);
    return stop == end && value == (double)(gint64)value;
}

bool tp_parse_whole_number(const char *text, gsize length, gint64 *number)
{
    TpNotation notation;

    /* Nearly every field is plain digits, and a large map has millions. */
    if (!read_digits(text, 0, length, 10, &notation) || notation.value == G_MAXUINT32)
        return parse_spelt_number(text, length, number);
    *number = notation.value;
    return true;
}

int tp_glyph_to_tile(char character)
{
    static const char alphabet[] = ALPHABET;
    const char *found = character != '\0' ? strchr(alphabet, character) : NULL;

    if (character == ' ' || character == '.')
        return 0;
    return found != NULL ? (int)(found - alphabet) : -1;
}

char tp_glyph_for_tile(guint32 tile)
{
    return ALPHABET[MIN(tile, tp_glyph_get_last_tile() + 1)];
}

guint32 tp_glyph_get_last_tile(void)
{
    return sizeof ALPHABET - 2;
}
