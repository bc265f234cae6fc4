// CSV and TSV, also as spreadsheets save them.
#include <csv.h>

#include "core/read/syntax/syntax.h"

enum { LINES_SEARCHED = 20 };

typedef struct {
    Document *document;
    struct csv_parser parser;
    guint line;
    bool has_ended; // the row in hand
} Csv;

static void take_field(void *field, size_t length, void *data) {
    Csv *csv = data;
    const char *text = length ? field : "";
    // hubdiff and spreadsheets put an apostrophe before text that would read as a formula.
    text += length > 1 && text[0] == '\'' && strchr("=+-@", text[1]);
    document_add_cell(csv->document, (Cell){.text = text, .line = csv->line});
}

static void end_row(int ending, void *csv) {
    (void)ending;
    ((Csv *)csv)->has_ended = true;
}

// Each of the first lines votes for the mark that is commonest in it.
static unsigned char find_delimiter(const char *text) {
    static const char MARKS[] = "\t;,";
    guint lines[sizeof MARKS] = {0}, best = sizeof MARKS - 2;
    for (guint i = 0; *text && i < LINES_SEARCHED; i++) {
        guint counts[sizeof MARKS] = {0}, most = 0;
        bool quoted = false;
        for (const char *line = text; *text && (quoted || !strchr("\r\n", *text)); text++) {
            quoted ^= *text == '"';
            // A comma between digits may be a decimal mark.
            bool is_decimal = *text == ',' && text > line && g_ascii_isdigit(text[-1]) &&
                              g_ascii_isdigit(text[1]);
            if (!quoted && !is_decimal && strchr(MARKS, *text))
                counts[strchr(MARKS, *text) - MARKS]++;
        }
        for (guint mark = 1; mark < sizeof MARKS; mark++)
            most = counts[mark] > counts[most] ? mark : most;
        lines[most] += counts[most] > 0;
        best = lines[most] > lines[best] ? most : best;
        text += strspn(text, "\r\n");
    }
    return (unsigned char)MARKS[best];
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\r\n");
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0');
}

// Reads the row at `at`, and returns what follows it; NULL if its quotes are wrong. Only a strict
// reading lets a cell go on over several lines, or a quote left open would swallow the next rows.
static const char *read_row(Csv *csv, const char *at, bool is_strict) {
    csv_set_opts(&csv->parser, CSV_APPEND_NULL | CSV_REPALL_NL | (is_strict ? CSV_STRICT : 0));
    csv->has_ended = false;
    bool is_sound = true;
    do {
        size_t length = strcspn(at, "\r\n");
        is_sound = csv_parse(&csv->parser, at, length, take_field, end_row, csv) == length &&
                   csv_parse(&csv->parser, "\n", 1, take_field, end_row, csv);
        at = next_line(at);
    } while (is_strict && is_sound && !csv->has_ended && *at);
    if (csv->has_ended)
        return at;
    csv_fini(&csv->parser, NULL, NULL, NULL);
    g_array_set_size(csv->document->cells, 0);
    return NULL;
}

void csv_parse_grid(Reading *reading, Document *document) {
    Csv csv = {document, .line = 1};
    csv_init(&csv.parser, 0);
    csv_set_delim(&csv.parser, find_delimiter(reading->text));
    Grid *grid = document_add_grid(document, NULL);
    grid->has_title = true;
    grid->has_semicolons = csv_get_delim(&csv.parser) == ';';
    for (const char *at = reading->text; *at && !grid->is_too_large;) {
        const char *end = read_row(&csv, at, true);
        end = end ? end : read_row(&csv, at, false);
        if (!end)
            reading_note(reading, PROBLEM_BROKEN, csv.line,
                         "a quote is never closed; the row is left out");
        else if (document->cells->len)
            document_end_row(document, csv.line);
        for (end = end ? end : next_line(at); at < end; at = next_line(at))
            csv.line++;
    }
    csv_free(&csv.parser);
}
