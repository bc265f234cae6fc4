// Whether a comma in a table's numbers parts decimals or thousands.
#include "core/read/table/sheet.h"

// The decimal mark that a number shows, or 0: "1,250" could have either.
static char decimal_mark(const char *text) {
    size_t length = strspn(text, "0123456789.,");
    const char *last = NULL;
    for (const char *at = text; at < text + length; at++)
        last = (*at == '.' || *at == ',') && at > text && g_ascii_isdigit(at[1]) ? at : last;
    if (!last || (text[length] && strpbrk(text + length, "0123456789")))
        return 0;
    const char *first = strpbrk(text, ".,");
    bool is_sure = first == last ? text + length - last != 4 || last - text > 3 || *text == '0'
                                 : *first != *last;
    return (char)(is_sure ? *last : 0);
}

typedef struct {
    bool commas, points;
} DecimalMarks;

static DecimalMarks marks_in_column(const Sheet *sheet, guint column) {
    DecimalMarks marks = {0};
    for (guint row = 0; row < sheet->count; row++) {
        const Cell *cell = sheet_cell(sheet, row, column);
        marks.commas |= cell && decimal_mark(cell->text) == ',';
        marks.points |= cell && decimal_mark(cell->text) == '.';
    }
    return marks;
}

// The mark of a number such as "1,250", which may part decimals or thousands; else 0.
static char open_mark(const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool is_open = digits && digits <= 3 && *text != '0' &&
                   strspn(text, "0123456789.,") == digits + 4 &&
                   strspn(text + digits + 1, "0123456789") == 3;
    return (char)(is_open ? text[digits] : 0);
}

// Rewrites "1.234,5" as "1234.5".
static void take_comma_as_decimal(Cell *cell) {
    char *out = (char *)cell->text;
    size_t length = strspn(out, "0123456789.,");
    for (const char *in = cell->text; *in; in++)
        if (*in != '.' || in >= cell->text + length)
            *out++ = (char)(*in == ',' && g_ascii_isdigit(in[1]) ? '.' : *in);
    *out = '\0';
}

// "1.250 or 1250" is read as no figure, and tells the user why.
static void give_both_readings(Sheet *sheet, Cell *cell) {
    int digits = (int)strspn(cell->text, "0123456789");
    const char *rest = cell->text + digits + 1;
    g_autofree char *both =
        g_strdup_printf("%.*s.%.3s or %.*s%s", digits, cell->text, rest, digits, cell->text, rest);
    cell->text = g_string_chunk_insert(sheet->strings, both);
}

// A column's own numbers say what its decimal mark is. Failing that, the table's do.
static void settle_column(Sheet *sheet, guint column, DecimalMarks of_table) {
    DecimalMarks own = marks_in_column(sheet, column), marks = own;
    if (!own.commas && !own.points)
        marks = (DecimalMarks){of_table.commas || sheet->has_semicolons, of_table.points};
    for (guint row = 0; marks.commas && row < sheet->count; row++) {
        Cell *cell = sheet_cell(sheet, row, column);
        if (!cell)
            continue;
        char open = open_mark(cell->text);
        // Without any comma in the table, "5.250" is no thousand.
        if (open == '.' && (marks.points || !of_table.commas))
            continue;
        bool has_comma = memchr(cell->text, ',', strspn(cell->text, "0123456789.,")) != NULL;
        if (open && (marks.points || (open == '.' && !own.commas && !sheet->has_semicolons)))
            give_both_readings(sheet, cell);
        else if (marks.points ? decimal_mark(cell->text) == ',' : open || has_comma)
            take_comma_as_decimal(cell);
    }
}

// A version or a shape has its own use for points and commas.
static bool may_hold_figures(const Heading *heading) {
    return HOLDS[heading->holds].is_figure || (!heading->holds && heading->unit);
}

void sheet_settle_decimals(Sheet *sheet) {
    DecimalMarks of_table = {0};
    for (guint i = 0; i < sheet->header->count; i++)
        if (may_hold_figures(sheet_heading(sheet, i))) {
            DecimalMarks own = marks_in_column(sheet, i);
            of_table.commas |= own.commas;
            of_table.points |= own.points;
        }
    for (guint i = 0; (of_table.commas || sheet->has_semicolons) && i < sheet->header->count; i++)
        if (may_hold_figures(sheet_heading(sheet, i)))
            settle_column(sheet, i, of_table);
}
