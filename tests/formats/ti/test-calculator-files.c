/* The expected bytes are from TI's link protocol guide and token sheet, typed here by hand. */
#include "formats/ti/listing.h"
#include "formats/ti/values.h"

#include <string.h>

#define ONE "00 80 10 00 00 00 00 00 00 "
#define TEN "00 81 10 00 00 00 00 00 00 "

static GByteArray *parse_hex(const char *hex)
{
    GByteArray *bytes = g_byte_array_new();
    g_auto(GStrv) words = g_strsplit(hex, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0')
            g_byte_array_append(bytes, &(guint8){(guint8)g_ascii_strtoull(*word, NULL, 16)}, 1);
    }
    return bytes;
}

/* A file around these entries, made without the writer. */
static GBytes *frame(const char *signature, const char *hex)
{
    g_autoptr(GByteArray) entries = parse_hex(hex);
    GByteArray *file = g_byte_array_new();
    char header[53];
    gsize sum = 0;

    memset(header, '~', sizeof header);
    g_snprintf(header, sizeof header, "%s\x1A\x0A\x0B~Left over", signature);
    for (guint i = 0; i < entries->len; i++)
        sum += entries->data[i];
    tp_ti_append_word(g_byte_array_append(file, (guint8 *)header, sizeof header), entries->len);
    tp_ti_append_word(g_byte_array_append(file, entries->data, entries->len), sum);
    return g_byte_array_free_to_bytes(file);
}

/* An archived variable. `name` is its type and the eight bytes after that. */
static GBytes *frame_variable(const char *name, const char *data)
{
    g_autoptr(GByteArray) bytes = parse_hex(data);
    g_autofree char *entry =
        g_strdup_printf("0D 00 %X 00 %s 06 81 %X 00 %s", bytes->len, name, bytes->len, data);

    return frame("**TI83F*", entry);
}

static GBytes *frame_program(const char *tokens)
{
    g_autoptr(GByteArray) bytes = parse_hex(tokens);
    g_autofree char *data = g_strdup_printf("%X 00 %s", bytes->len, tokens);

    return frame_variable("06 47 5B 00 00 00 00 00 00", data);
}

static void assert_says(GError **error, const char *words)
{
    g_assert_nonnull(*error);
    if (strstr((*error)->message, words) == NULL)
        g_error("\"%s\" does not say \"%s\"", (*error)->message, words);
    g_clear_error(error);
}

static void test_worked_matrix(void)
{
    static const gint32 values[] = {0, 1, 2, 10, 255, -7};
    g_autoptr(TpGrid) numbers = tp_grid_new(3, 2, 0);

    memcpy(numbers->values, values, sizeof values);

    g_autoptr(GBytes) data = tp_ti_numbers_write(TP_TI_MATRIX, numbers);
    g_autoptr(GBytes) file =
        tp_ti_file_write(&(TpTiEntry){TP_TI_MATRIX, {0x5C}, data}, 1, "", NULL);
    g_autoptr(GByteArray) expected =
        parse_hex("49 00 0D 00 38 00 02 5C 00 00 00 00 00 00 00 00 00 38 00 03 02 "
                  "00 80 00 00 00 00 00 00 00 " ONE "00 80 20 00 00 00 00 00 00 " TEN
                  "00 82 25 50 00 00 00 00 00 80 80 70 00 00 00 00 00 00 88 05");
    const char *bytes = g_bytes_get_data(file, NULL);

    g_assert_cmpuint(g_bytes_get_size(file), ==, 130);
    g_assert_cmpmem(bytes, 11, "**TI83F*\x1A\x0A", 11);
    g_assert_cmpmem(bytes + 53, 130 - 53, expected->data, expected->len);
}

static void test_cells_that_are_not_tiles(void)
{
    static const char *const cases[][2] = {
        {"00 7F 50 00 00 00 00 00 00", "is 0.5, which is fractional"},
        {"00 80 10 00 00 00 00 00 01", "is 1.0000000000001, which is fractional"},
        {"80 80 70 00 00 00 00 00 00", "is -7, which is negative"},
        {"00 82 25 60 00 00 00 00 00", "is 256, which is too large"},
        {"00 E3 10 00 00 00 00 00 00", "is 1e+99, which is too large"},
        {"0C 80 10 00 00 00 00 00 00", "is a complex number"},
        {"18 7F 50 00 00 00 00 00 00", "is an exact-math value"},
        {"00 80 1F 00 00 00 00 00 00", "is damaged"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *data = g_strconcat("01 02 " ONE, cases[i][0], NULL);
        g_autofree char *message =
            g_strconcat("byte 83: cell 0,1, or [C](2,1), ", cases[i][1], NULL);
        g_autoptr(GBytes) bytes = frame_variable("02 5C 02 00 00 00 00 00 00", data);
        g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
        GError *error = NULL;

        g_assert_null(tp_ti_numbers_read(tp_ti_file_get(file, 0), 255, &error));
        assert_says(&error, message);
    }
}

static void test_original_ti83(void)
{
    g_autoptr(GBytes) bytes =
        frame("**TI83**", "0B 00 14 00 01 4D 41 50 00 00 00 00 00 14 00 02 00 " ONE TEN
                          "0B 00 02 00 01 5D 01 00 00 00 00 00 00 02 00 00 00");
    g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
    g_autoptr(TpGrid) numbers = tp_ti_numbers_read(tp_ti_file_get(file, 0), 255, NULL);
    GError *error = NULL;

    g_assert_cmpstr(tp_ti_file_get(file, 0)->name, ==, "ʟMAP");
    g_assert_cmpmem(numbers->values, tp_grid_count(numbers) * 4, ((guint32[]){1, 10}), 8);
    g_assert_null(tp_ti_numbers_read(tp_ti_file_get(file, 1), 255, &error));
    assert_says(&error, "L₂ is empty");
}

/* A list, a program and a matrix, each after the six bytes that start a record. */
#define GROUP(length, inner, program)                                                              \
    "0D 00 " length " 00 17 47 00 00 00 00 00 00 00 01 80 " length " 00 " inner " 00 "             \
    "01 00 00 11 22 00 03 5D 41 00 01 00 " TEN "05 00 00 11 22 00 02 50 31 " program               \
    " C2 00 00 11 22 00 5C 09 00 01 01 " ONE

static void test_group(void)
{
    g_autoptr(GBytes) bytes = frame("**TI83F*", GROUP("38", "36", "02 00 06 31"));
    g_autoptr(GBytes) expected = frame("**TI83F*", GROUP("39", "37", "03 00 06 32 33"));
    g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);

    g_assert_cmpuint(file->variables->len, ==, 3);
    g_assert_cmpstr(tp_ti_file_get(file, 0)->name, ==, "ʟA");
    g_assert_cmpstr(tp_ti_file_get(file, 1)->name, ==, "P1");
    g_assert_cmpstr(tp_ti_file_get(file, 2)->name, ==, "[J]");

    g_autoptr(TpTiListing) listing = tp_ti_listing_new(file, tp_ti_file_get(file, 1), NULL);
    g_autoptr(GBytes) edited = tp_ti_listing_splice(listing, &(TpTextEdit){1, 2, "23"}, 1, NULL);
    g_assert_true(g_bytes_equal(edited, expected));
}

static void test_faults_are_placed(void)
{
    static const char *const cases[][3] = {
        {"**TI89**", "", "another model"},
        {"**TI83F*", "0C 00", "byte 55: a variable should start here"},
        {"**TI83F*", "0D 00 02 00 05 41 0 0 0 0 0 0 0 0 0 03 00 0 0", "byte 70: the length of A"},
        {"**TI83F*", "0D 00 03 00 05 41 0 0 0 0 0 0 0 0 0 03 00 0 0", "byte 72: A is cut short"},
        {"**TI83F*", "0D 00 02 00 02 5C 0 0 0 0 0 0 0 0 0 02 00 2 2", "should have 38 bytes"},
        {"**TI83F*", "0D 00 03 00 17 41 0 0 0 0 0 0 0 0 0 03 00 1 0 5", "byte 74: a variable in"},
    };
    g_autoptr(GBytes) whole = frame_program("31 32");
    gsize size = g_bytes_get_size(whole);
    GError *error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) bytes = frame(cases[i][0], cases[i][1]);

        g_assert_null(tp_ti_file_read(bytes, &error));
        assert_says(&error, cases[i][2]);
    }
    for (gsize kept = 8; kept < size; kept++) {
        g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(whole, NULL), kept);
        g_autofree char *message = g_strdup_printf("byte %zu: the file is cut short", kept);

        g_assert_null(tp_ti_file_read(start, &error));
        assert_says(&error, message);
    }

    guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
    data[74]++;
    g_autoptr(GBytes) changed = g_bytes_new_take(data, size);
    g_assert_null(tp_ti_file_read(changed, &error));
    assert_says(&error, "byte 76: the checksum is");
}

/* With its checksum put right, a damaged group is either read or refused with a place. */
static void test_damage(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(83);

    for (int round = 0; round < 3000; round++) {
        char hex[] = GROUP("38", "36", "02 00 06 31");
        g_autoptr(GError) error = NULL;

        for (int i = 0; i < 2; i++) {
            int at = g_rand_int_range(random, 0, sizeof hex - 1);
            if (hex[at] != ' ')
                hex[at] = "0123456789ABCDEF"[g_rand_int_range(random, 0, 16)];
        }

        g_autoptr(GBytes) bytes = frame("**TI83F*", hex);
        g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, &error);
        g_assert_true(file != NULL || g_str_has_prefix(error->message, "byte "));
        for (guint i = 0; file != NULL && i < file->variables->len; i++) {
            const TpTiVariable *variable = tp_ti_file_get(file, i);
            G_GNUC_UNUSED g_autoptr(TpGrid) numbers = tp_ti_numbers_read(variable, 255, NULL);

            g_assert_cmpuint(variable->offset + variable->size, <=, g_bytes_get_size(bytes) - 2);
            g_assert_true(g_utf8_validate(variable->name, -1, NULL));
        }
    }
}

static void test_listings(void)
{
    static const char *const cases[][2] = {
        {"06 06 31 2B 30 07 06 30 2B 31 07 07 04 5C 00", "[[1,0][0,1]]→[A]"},
        {"06 30 31 30 32 30 33 07 04 61 00 3F 06 30 34 30 35 30 36 07", "[010203]→GDB1\n[040506]"},
        {"2A 30 31 30 31 2A 04 AA 00", "\"0101\"→Str1"},
        {"08 31 2B 32 09 04 EB 4D 41 50", "{1,2}→ʟMAP"},
        {"BB 2C B1 BB BA BB BC 60 09 5D 05", "ΔList(int(klPic0L₆"},
        {"3A 41 3F BB 2C B1 5E 81 5E 41", ".A\nData(sign{appvr₂"},
        /* The second byte of a token that has no name here must not pass for a bracket. */
        {"62 06 EF 3F 7E 07 26 BB", "‹6206›‹EF3F›‹7E07›‹26›‹BB›"},
        {"", ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) bytes = frame_program(cases[i][0]);
        g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
        g_autoptr(TpTiListing) listing = tp_ti_listing_new(file, tp_ti_file_get(file, 0), NULL);
        g_autoptr(GBytes) same = tp_ti_listing_splice(listing, NULL, 0, NULL);

        g_assert_cmpstr(listing->text, ==, cases[i][1]);
        g_assert_true(g_bytes_equal(same, bytes));
    }
}

static void test_compiled_programs(void)
{
    static const char *const bodies[] = {"BB 6D C9", "EF 7B C9"};

    for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autoptr(GBytes) bytes = frame_program(bodies[i]);
        g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
        GError *error = NULL;

        g_assert_null(tp_ti_listing_new(file, tp_ti_file_get(file, 0), &error));
        assert_says(&error, "byte 74: Gθ is a compiled program");
    }
}

static void test_splice(void)
{
    /* ‹EF3F›[01]→GDB1‹6206›[02] */
    g_autoptr(GBytes) bytes = frame_program("EF 3F 06 30 31 07 04 61 00 62 06 06 30 32 07");
    g_autoptr(GBytes) expected =
        frame_program("EF 3F 06 41 07 04 61 00 3F 06 47 44 42 31 07 62 06 06 31 2B 30 0A 07");
    g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
    g_autoptr(TpTiListing) listing = tp_ti_listing_new(file, tp_ti_file_get(file, 0), NULL);
    gsize first = strlen("‹EF3F›"), name_end = strlen("‹EF3F›[01]→GDB1");
    gsize second = strlen(listing->text) - 3;
    const TpTextEdit edits[] = {{first, name_end, "[A]→GDB1\n[GDB1]"},
                                {second, second + 2, "1,0ʳ"}};
    g_autoptr(GBytes) edited = tp_ti_listing_splice(listing, edits, 2, NULL);
    g_autofree char *huge = g_strnfill(65535, '0');
    GError *error = NULL;

    g_assert_true(g_bytes_equal(edited, expected));
    g_assert_null(tp_ti_listing_splice(listing, &(TpTextEdit){first, name_end - 1, ""}, 1, &error));
    assert_says(&error, "split a token");
    g_assert_null(tp_ti_listing_splice(listing, &(TpTextEdit){first, first, "€"}, 1, &error));
    assert_says(&error, "\"€\" cannot be written");
    g_assert_null(tp_ti_listing_splice(listing, &(TpTextEdit){first, first, huge}, 1, &error));
    assert_says(&error, "the limit of a calculator file is 65535");
}

static void test_pictures(void)
{
    const char *name = "07 60 09 00 00 00 00 00 00";
    g_autoptr(GBytes) bytes = frame_variable(name, "0C 00 80 01 0 0 0 0 0 0 0 0 0 02");
    g_autoptr(TpTiFile) file = tp_ti_file_read(bytes, NULL);
    const TpTiVariable *variable = tp_ti_file_get(file, 0);
    g_autoptr(TpGrid) pixels = tp_ti_picture_read(variable, NULL);
    g_autoptr(GBytes) data = tp_ti_picture_write(pixels);

    for (int x = 0; x < 96; x++)
        g_assert_cmpuint(tp_grid_get(pixels, x, 0), ==, x == 0 || x == 15 || x == 94);
    g_assert_cmpmem(g_bytes_get_data(data, NULL), g_bytes_get_size(data), variable->data, 14);

    g_autoptr(GBytes) odd_bytes = frame_variable(name, "01 00 FF");
    g_autoptr(TpTiFile) odd = tp_ti_file_read(odd_bytes, NULL);
    GError *error = NULL;
    g_assert_null(tp_ti_picture_read(tp_ti_file_get(odd, 0), &error));
    assert_says(&error, "Pic0 is not a monochrome picture");
}

typedef struct {
    guint prefix, token;
    GHashTable *names; /* of each token in the sheet, the newest */
} Sheet;

static void start_element(GMarkupParseContext *context, const char *element, const char **keys,
                          const char **values, gpointer data, G_GNUC_UNUSED GError **error)
{
    Sheet *sheet = data;

    for (int i = 0; keys[i] != NULL; i++) {
        guint value = (guint)g_ascii_strtoull(values[i] + (values[i][0] == '$'), NULL, 16);
        bool is_paired =
            g_slist_length((GSList *)g_markup_parse_context_get_element_stack(context)) > 2;

        if (g_str_equal(element, "two-byte"))
            sheet->prefix = value;
        else if (g_str_equal(element, "token"))
            sheet->token = (is_paired ? sheet->prefix << 8 : 0) | value;
        else if (g_str_equal(keys[i], "display") && g_str_equal(values[0], "en"))
            g_hash_table_insert(sheet->names, g_memdup2(&sheet->token, sizeof sheet->token),
                                g_strdup(g_str_equal(values[i], "\\'") ? "'" : values[i]));
    }
}

/* Each token of the published sheet is stepped over whole, and is spelt as there or by its code. */
static void test_published_sheet(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "..", "shared", "samples",
                                                  "ti", "ti-toolkit-8x-tokens.xml", NULL);
    g_autofree char *xml = NULL;

    if (!g_file_get_contents(path, &xml, NULL, NULL)) {
        g_test_skip("the published token sheet is not here");
        return;
    }

    g_autoptr(GHashTable) names = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(
        &(GMarkupParser){start_element}, 0, &(Sheet){.names = names}, NULL);
    g_assert_true(g_markup_parse_context_parse(context, xml, -1, NULL));
    g_assert_cmpuint(g_hash_table_size(names), ==, 809);

    for (guint token = 1; token <= G_MAXUINT16; token++) {
        const char *name = g_hash_table_lookup(names, &token);
        const guint8 bytes[] = {(guint8)(token >> 8), (guint8)token, '0'};
        gsize at = bytes[0] == 0;
        g_autoptr(GString) spelling = g_string_new(NULL);

        tp_ti_token_spell((TpTiToken)token, TP_TI_BASIC, spelling);
        if (name != NULL)
            g_assert_true(tp_ti_token_read(bytes, sizeof bytes, &at) == token && at == 2);

        /* The sequences u and v have ASCII spellings here, to tell them from letters. */
        if (!g_str_has_prefix(spelling->str, "‹") && spelling->str[0] != '|')
            g_assert_cmpstr(spelling->str, ==, name);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ti/worked-matrix", test_worked_matrix);
    g_test_add_func("/ti/cells-that-are-not-tiles", test_cells_that_are_not_tiles);
    g_test_add_func("/ti/original-ti83", test_original_ti83);
    g_test_add_func("/ti/group", test_group);
    g_test_add_func("/ti/faults-are-placed", test_faults_are_placed);
    g_test_add_func("/ti/damage", test_damage);
    g_test_add_func("/ti/listings", test_listings);
    g_test_add_func("/ti/published-sheet", test_published_sheet);
    g_test_add_func("/ti/compiled-programs", test_compiled_programs);
    g_test_add_func("/ti/splice", test_splice);
    g_test_add_func("/ti/pictures", test_pictures);
    return g_test_run();
}
