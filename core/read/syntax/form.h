// The one form that CSV, Markdown, HTML, JSON and plain text become: rows of cells, with their
// lines.
#pragma once

#include <cJSON.h>

#include "core/read/reading.h"

typedef struct {
    const char *key; // in a grid, NULL until the header is known
    const char *text;
    const char *link; // the text with the address after each link; NULL if it has none
    guint line;
    bool is_inferred; // its text is from elsewhere, such as the cell above a blank one
} Cell;

// A row of a table, or an object or a list in JSON.
typedef struct Row Row;
struct Row {
    Cell *cells;
    guint count, line;
    guint typed;     // how many cells its line has, which may be more than were kept
    const char *key; // in the object around it, or NULL
    Row *inner;      // its objects, and its lists of objects
    guint inner_count;
    const cJSON *json;
};

void row_clear(Row *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

// Empty if the row is too short.
static inline const char *row_text(const Row *row, guint column) {
    return column < row->count ? row->cells[column].text : "";
}

// Text above a table: a heading, the paragraph just above, or an earlier one of the section.
typedef struct Caption Caption;
struct Caption {
    const char *text;
    enum { CAPTION_HEADING, CAPTION_SENTENCE, CAPTION_EARLIER } kind;
    const Caption *outer; // the next one up
    guint line;
};

// The rows of a table as they stand, header and all. Lines of "key: value" make a block: one row
// whose cells have their keys.
typedef struct {
    GArray *rows; // Row
    const Caption *caption;
    bool is_block, has_title, has_semicolons, is_too_large;
} Grid;

// The grids of a file. It owns them, and their strings.
typedef struct {
    GPtrArray *grids, *captions;
    GStringChunk *strings;
    GArray *cells; // of the row that is being added
    size_t cell_count;
} Document;

Document document_new(void);
void document_clear(Document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

const Caption *document_add_caption(Document *document, Caption caption);
Grid *document_add_grid(Document *document, const Caption *caption);

// Copies the cell's texts. It waits for the end of its row.
void document_add_cell(Document *document, Cell cell);

// Adds the waiting cells to the last grid. NULL if that is past the limits.
Row *document_end_row(Document *document, guint line);
