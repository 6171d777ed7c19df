/* CSV, as programs write it and as spreadsheets do: any separator, quotes, titles and margins. */
#include "base/cancel.h"
#include "base/phrases.h"
#include "import/scan/data.h"
#include "import/scan/notation.h"

#include <string.h>

#define SEPARATORS ";,\t|"

typedef struct {
    const char *start, *end; /* the end is NULL before the first line */
    int number;              /* from 1 */
    const char *limit;       /* where the map's part of the text ends */
} Line;

typedef struct {
    const char *start;
    gsize length;
} Field;

/* Columns are counted from the start of the line; `first` to `end` spans those that are filled. */
typedef struct {
    int fields, numbers, words;
    int first, end;
} FieldCounts;

/* The rectangle that some lines of numbers fill. */
typedef struct {
    Line top, bottom;
    int rows;
    int first, end; /* columns */
    gint64 filled;  /* fields */
    int least_fields, most_fields;
} Extent;

typedef struct {
    TpMapScan *scan;
    const char *text;
    TpMark mark;
    const char *mark_at;
    Line title; /* the comment that names the map; its end is NULL if there is none */
    char separator;

    TpData data;
    Extent extent;
    bool has_gaps; /* there are blank fields among the numbers, so blank fields are cells */
    bool is_full;  /* so the fields of its lines need not be counted again */
    int gap_line;  /* the first blank line between rows, or 0 */
    int blanks, minus_ones, zeros, flipped;
} Reader;

static bool next_line(Line *line)
{
    if (line->end != NULL && line->end >= line->limit)
        return false;
    line->start = line->end != NULL ? line->end + 1 : line->start;
    line->number++;
    line->end = line->start + strcspn(line->start, "\n");
    return true;
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t';
}

static Field trim(const char *start, const char *end)
{
    while (start < end && (is_space(*start) || *start == '"' || *start == '\''))
        start++;
    while (end > start && (is_space(end[-1]) || end[-1] == '"' || end[-1] == '\''))
        end--;
    return (Field){start, (gsize)(end - start)};
}

/* `*at` starts at the line's start, and is NULL after its last field. */
static inline bool next_field(const Line *line, char separator, const char **at, Field *field)
{
    if (*at == NULL)
        return false;
    while (separator == ' ' && *at < line->end && is_space(**at))
        (*at)++;

    const char *end = *at;
    for (bool quoted = false; end < line->end && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    *field = trim(*at, end);
    *at = end < line->end ? end + 1 : NULL;
    return true;
}

static bool is_comment(const Line *line)
{
    const char *start = line->start + strspn(line->start, " \t");

    return (start[0] == '#' && !g_ascii_isupper(start[1])) || strncmp(start, "//", 2) == 0;
}

/* Whether it was meant as a number, even one that is no tile. */
static bool is_numeric(Field field)
{
    gint64 number = 0;

    for (const char *at = field.start; at < field.start + field.length; at++) {
        if (!g_ascii_isdigit(*at) && *at != '.' && *at != ',')
            return tp_parse_whole_number(field.start, field.length, &number);
    }
    return true;
}

static FieldCounts count_fields(const Line *line, char separator)
{
    FieldCounts counts = {0};
    Field field;

    for (const char *at = is_comment(line) ? NULL : line->start;
         next_field(line, separator, &at, &field); counts.fields++) {
        if (field.length == 0)
            continue;
        if (counts.numbers + counts.words == 0)
            counts.first = counts.fields;
        counts.end = counts.fields + 1;
        *(is_numeric(field) ? &counts.numbers : &counts.words) += 1;
    }
    return counts;
}

/* Titles may hold any punctuation, so the first line without words decides. */
static char find_separator(Line part)
{
    for (Line line = part; next_line(&line);) {
        for (const char *separator = SEPARATORS " "; *separator != '\0'; separator++) {
            Field content = trim(line.start, line.end);
            if (memchr(content.start, *separator, content.length) == NULL)
                continue;

            FieldCounts counts = count_fields(&line, *separator);
            if (counts.numbers > counts.words)
                return *separator;
        }
    }
    return ',';
}

/* A line that is mostly numbers is a row, so that a mistake in it is reported and not skipped. */
static bool is_row(FieldCounts counts)
{
    return counts.numbers > counts.words || (counts.numbers >= 2 && counts.numbers == counts.words);
}

static void widen(Extent *extent, const Extent *below)
{
    if (extent->rows == 0) {
        *extent = *below;
        return;
    }
    extent->bottom = below->bottom;
    extent->rows += below->rows;
    extent->first = MIN(extent->first, below->first);
    extent->end = MAX(extent->end, below->end);
    extent->filled += below->filled;
    extent->least_fields = MIN(extent->least_fields, below->least_fields);
    extent->most_fields = MAX(extent->most_fields, below->most_fields);
}

/* The rows after `*line` as far as the next blank line, at which `*line` is left. */
static Extent next_paragraph(Line *line, char separator)
{
    Extent extent = {0};

    while (!tp_work_is_cancelled() && next_line(line)) {
        FieldCounts counts = count_fields(line, separator);
        int filled = counts.numbers + counts.words;

        if (is_row(counts))
            widen(&extent, &(Extent){*line, *line, 1, counts.first, counts.end, filled,
                                     counts.fields, counts.fields});
        else if (filled == 0 && extent.rows > 0 && !is_comment(line))
            break;
    }
    return extent;
}

static bool has_gaps(const Extent *extent)
{
    return extent->least_fields >= extent->end &&
           extent->filled < (gint64)extent->rows * (extent->end - extent->first);
}

/* Whether every line in it is a row, and every row fills it. */
static bool is_full(const Extent *extent)
{
    return extent->filled ==
           (gint64)(extent->bottom.number - extent->top.number + 1) * (extent->end - extent->first);
}

/* Whether the `blank` line between two paragraphs ends a map. It does not if either has too
 * few rows to be a level, or if it could be a row of empty cells. */
static bool are_two_maps(const Extent *above, const Line *blank, const Extent *below)
{
    bool are_alike = above->most_fields == below->most_fields;

    return MIN(above->rows, below->rows) >= (are_alike ? 3 : 2) &&
           (blank->start + strspn(blank->start, " ") == blank->end ||
            (!has_gaps(above) && !has_gaps(below)));
}

static bool is_number(Field field, gint64 expected)
{
    gint64 number = 0;

    return tp_parse_whole_number(field.start, field.length, &number) && number == expected;
}

static Field get_field(const Reader *reader, const Line *line, int column, const char **at)
{
    Field field = {line->start, 0};

    *at = line->start;
    while (column-- >= 0 && next_field(line, reader->separator, at, &field))
        continue;
    return field;
}

/* Whether the first row and column count the others from `base`, around a blank corner. */
static bool has_labels(const Reader *reader, int base)
{
    const Extent *extent = &reader->extent;
    const char *at = NULL;
    Field field = get_field(reader, &extent->top, extent->first, &at);
    bool counts = field.length == 0 && extent->rows >= 3 && extent->end - extent->first >= 3;

    for (int x = 0; counts && x < extent->end - extent->first - 1; x++)
        counts =
            next_field(&extent->top, reader->separator, &at, &field) && is_number(field, base + x);
    for (Line line = extent->top; counts && line.number < extent->bottom.number;) {
        next_line(&line);
        if (is_row(count_fields(&line, reader->separator)))
            counts = is_number(get_field(reader, &line, extent->first, &at), base++);
    }
    return counts;
}

/* Settles which fields are cells. If there are blank fields among the numbers, the blank fields
 * around them are cells too; otherwise they are a margin. Returns the line of labels, or 0. */
static int find_cells(Reader *reader)
{
    Extent *extent = &reader->extent;
    GPtrArray *notes = reader->data.map->notes;
    int label_line = has_labels(reader, 0) || has_labels(reader, 1) ? extent->top.number : 0;

    reader->is_full = is_full(extent);
    extent->filled += label_line != 0;
    reader->has_gaps = has_gaps(extent);
    if (reader->has_gaps && label_line == 0) {
        extent->first = 0;
        extent->end = extent->least_fields;
    }
    if (extent->first > 0 || extent->most_fields > extent->end + 1)
        tp_note(notes, "blank columns beside the map were left out");
    if (label_line != 0) {
        tp_note(notes, "the first row and column only number the others, and were left out");
        reader->scan->has_more = true;
        extent->first++;
    }
    return label_line;
}

static void read_cell(Reader *reader, Field field)
{
    gint64 number = -1;
    TpCell cell = TP_CELL_EMPTY;

    if ((field.length > 0 && !tp_parse_whole_number(field.start, field.length, &number)) ||
        !tp_csv_number_to_cell(number, &cell))
        tp_data_reject_item(&reader->data, field.start, field.start + field.length);
    reader->blanks += field.length == 0;
    reader->minus_ones += field.length > 0 && number == -1;
    reader->zeros += tp_cell_tile(cell) == 0;
    reader->flipped += (cell & TP_CELL_FLIP_BITS) != 0;

    /* The place of a blank field is inside its quotes. */
    field.start -= field.length == 0 && field.start > reader->text && field.start[-1] == '"';
    tp_data_add(&reader->data, field.start, field.start + field.length, cell, TP_NUMERAL_FIELD, 1);
}

static void read_row(Reader *reader, const Line *line, int end)
{
    const char *at = line->start;
    Field field;

    tp_data_add_row(&reader->data, line->number, false);
    for (int column = 0; column < end && next_field(line, reader->separator, &at, &field);
         column++) {
        if (column >= reader->extent.first)
            read_cell(reader, field);
    }
}

static void skip_line(Reader *reader, const Line *line)
{
    const guint most_notes = 4;
    GPtrArray *notes = reader->data.map->notes;
    g_autofree char *excerpt = tp_excerpt(line->start, (gsize)(line->end - line->start));

    reader->scan->has_more = true;
    if (notes->len < most_notes)
        tp_note(notes, "line %d (\"%s\") is not a row of numbers, and was left out", line->number,
                excerpt);
    else if (notes->len == most_notes)
        tp_note(notes, "so were more lines");
}

/* With `is_recut`, the lines need not be the map's rows. */
static void read_line(Reader *reader, const Line *line, bool is_recut)
{
    const Extent *extent = &reader->extent;
    bool is_inside = line->number >= extent->top.number && line->number <= extent->bottom.number;

    if (is_inside && reader->is_full) {
        read_row(reader, line, extent->end);
        return;
    }

    FieldCounts counts = count_fields(line, reader->separator);
    bool is_blank = counts.numbers + counts.words == 0;

    /* Beside the rows, a line as full as they are with a number in it is a faulty row. */
    if (!is_inside && counts.numbers > 0 &&
        counts.numbers + counts.words == extent->end - extent->first &&
        (counts.fields > 2 || line->number > extent->bottom.number))
        is_inside = true;

    if (is_comment(line) || (!is_inside && !is_blank))
        skip_line(reader, line);
    else if (!is_blank)
        read_row(reader, line, is_recut && !reader->has_gaps ? counts.end : extent->end);
    else if (reader->has_gaps && counts.fields >= extent->end)
        read_row(reader, line, extent->end);
    else if (is_inside && reader->gap_line == 0)
        reader->gap_line = line->number;
}

static void finish_cells(Reader *reader)
{
    TpFoundMap *map = reader->data.map;
    guint rows = reader->data.rows->len;

    if (reader->gap_line != 0)
        tp_note(map->notes, "line %d is blank, and the rows around it were read as one map",
                reader->gap_line);
    if (reader->blanks > 0)
        tp_note(map->notes, "%d blank field%s read as empty", reader->blanks,
                reader->blanks == 1 ? " was" : "s were");
    if (reader->flipped > 0)
        tp_note(map->notes, "Tiled's flip flags were read in %d cell%s", reader->flipped,
                tp_plural(reader->flipped));

    /* A few blanks among many zeros are fields that nobody filled in. */
    map->is_zero_solid =
        reader->zeros > 0 && (reader->minus_ones > 0 || reader->blanks > reader->zeros);
    if (map->spelling == NULL)
        return;
    map->spelling->holds_cells = true;
    map->spelling->length = reader->data.numbers->len;
    if ((int)rows == map->cells->height && tp_data_get_even_length(&reader->data, rows) != 0)
        map->spelling->row = (guint)map->cells->width;
}

/* Rows such as "010001" are a map without separators, not one column of large numbers. */
static void check_column(const Reader *reader, Line part)
{
    for (Line line = part; reader->extent.end - reader->extent.first == 1 && next_line(&line);) {
        Field field = trim(line.start, line.end);

        if (field.length > 2 && field.start[0] == '0' && g_ascii_isdigit(field.start[1]))
            tp_found_map_fail_with(
                reader->data.map,
                &(TpRemedy){"from", .value = "text", .purpose = "if each digit is a cell"},
                TP_ERROR_INVALID, line.number,
                "the digits run together; put commas between the cells, or put each "
                "row in [ ] if it is Axe hex");
    }
}

/* Whether the numbers are to be decoded, and are not simply the cells. */
static bool has_layout(const Reader *reader)
{
    const TpLayout *marked = &reader->mark.layout;

    return reader->mark.kind == TP_MARK_MAP
               ? !tp_layout_is_plain(marked) || marked->cell_bits % 8 != 0
               : tp_data_has_layout(reader->scan->hints, &reader->mark);
}

static void read_map(Reader reader, Line part)
{
    TpMapScan *scan = reader.scan;
    TpFoundMap *map = tp_map_scan_add(scan, TP_FORMAT_CSV, reader.extent.top.number);
    bool is_encoded = has_layout(&reader);

    if (reader.title.end != NULL) {
        Field name = trim(reader.title.start + 1, reader.title.end);

        map->variable = g_strndup(name.start, name.length);
    }
    if (reader.mark.kind == TP_MARK_MAP)
        tp_spelling_add_mark(map->spelling, reader.text, reader.mark_at);

    TpData data = tp_data_begin(map, reader.text, reader.mark);
    data.has_rows = true;
    reader.data = data;
    check_column(&reader, part);

    int label_line = find_cells(&reader);
    for (Line line = part; tp_work_check(&map->error) && map->error == NULL && next_line(&line);) {
        if (line.number != label_line)
            read_line(&reader, &line, is_encoded || scan->hints.layout.width != 0);
    }
    if (is_encoded)
        tp_data_finish(&reader.data, scan->hints);
    else if (tp_data_finish_cells(&reader.data, scan->hints.layout.width))
        finish_cells(&reader);
    map->mark = reader.mark;
    map->unlikely = reader.mark.kind > TP_MARK_MAP;
    tp_data_clear(&reader.data);
}

/* Reads the lines between two marks. Unmarked, they may be several maps with blank
 * lines between. */
static void read_part(Reader reader, Line part)
{
    bool may_split = reader.mark.kind == TP_MARK_NONE;
    Line line = part;

    reader.separator = find_separator(part);
    reader.extent = next_paragraph(&line, reader.separator);
    if (reader.extent.rows == 0) {
        reader.scan->has_more |= part.start + strspn(part.start, " \t\n") < part.limit;
        return;
    }
    while (!tp_map_scan_is_full(reader.scan, line.number)) {
        Line blank = line;
        Extent below = next_paragraph(&line, reader.separator);

        if (below.rows == 0) {
            read_map(reader, part);
            return;
        }
        if (may_split && are_two_maps(&reader.extent, &blank, &below)) {
            read_map(reader, (Line){part.start, NULL, part.number, blank.start - 1});
            part = (Line){blank.end + 1, NULL, blank.number, part.limit};
            reader.extent.rows = 0;
        }
        widen(&reader.extent, &below);
    }
}

/* Each mark starts a map, and a comment straight above it is the map's name. */
void tp_csv_scan(G_GNUC_UNUSED TpFormatId format, const char *text, TpMapScan *scan)
{
    const char *limit = text + strlen(text);
    Reader reader = {scan, text};
    Line part = {text, .limit = limit};
    Line above = {0};
    TpMark next = {0};

    for (Line line = part; next_line(&line) && !tp_map_scan_is_full(scan, line.number);
         above = line) {
        if (*line.start != '#' || !tp_mark_read(line.start, (gsize)(line.end - line.start), &next))
            continue;

        bool has_title = above.end != NULL && above.start >= part.start && *above.start == '#';
        part.limit = has_title ? above.start : line.start;
        if (part.limit-- > part.start)
            read_part(reader, part);
        part = (Line){MIN(line.end + 1, limit), NULL, line.number, limit};
        reader = (Reader){scan, text, next, line.start, has_title ? above : (Line){0}};
    }
    read_part(reader, part);
}
