// Plain text as a script prints it: columns under a rule, and lines of "key: value".
#include "core/read/syntax/syntax.h"
#include "core/read/waits.h"

enum { LONGEST_KEY = 40, LONGEST_CAPTION = 300 };

typedef struct {
    Document *document;
    const GPtrArray *lines;
    const Caption *heading; // of Markdown, above the line in hand
    guint captions_passed, caption_count;
} Text;

// "" past the end.
static const char *line_at(const Text *text, guint index) {
    return index < text->lines->len ? text->lines->pdata[index] : "";
}

static bool is_rule(const char *line) {
    return strlen(line) >= 3 && !line[strspn(line, "-= ─━═")];
}

// The last line of words above `index`, unless it is further up than a rule and a blank line.
static const Caption *caption_above(Text *text, guint index) {
    enum { MOST_SKIPPED = 3 };
    for (; text->captions_passed < text->caption_count; text->captions_passed++) {
        const Caption *caption = text->document->captions->pdata[text->captions_passed];
        if (caption->line > index)
            break;
        text->heading = caption->kind == CAPTION_HEADING ? caption : text->heading;
    }
    for (guint i = index; i-- > 0 && index - i <= MOST_SKIPPED;) {
        const char *line = line_at(text, i);
        if (text->heading && text->heading->line == i + 1)
            break;
        if (!*line || is_rule(line) || line_is_fence(line) || strlen(line) > LONGEST_CAPTION)
            continue;
        // In a log, only a word on its own is likely to be a title.
        bool is_title = line_is_heading(line) || !strpbrk(line, ":.| ");
        return document_add_caption(text->document,
                                    (Caption){line + strspn(line, "#"),
                                              is_title ? CAPTION_HEADING : CAPTION_SENTENCE,
                                              text->heading});
    }
    return text->heading;
}

static bool has_columns(const char *line) {
    return (strstr(line, "  ") || strchr(line, '\t')) && !strchr(line, '|') && !is_rule(line);
}

// Returns the index of the line after the table.
static guint take_table(Text *text, guint first) {
    document_add_grid(text->document, caption_above(text, first));
    guint index = first;
    for (; has_columns(line_at(text, index)); index += index == first ? 2 : 1) {
        g_autofree char *copy = g_strdup(line_at(text, index));
        for (char *at = copy, *end = copy; *at; at = end) {
            while (*end && *end != '\t' && !(end[0] == ' ' && g_ascii_isspace(end[1])))
                end++;
            char *gap = end;
            end = (char *)text_skip_spaces(end);
            *gap = '\0';
            document_add_cell(text->document, (Cell){.text = at, .line = index + 1});
        }
        document_end_row(text->document, index + 1);
    }
    return index;
}

// Adds the cell in a line such as "- **Job ID**: j...", unless its key starts the next block.
static bool take_pair(Text *text, guint index) {
    const char *line = line_at(text, index);
    line += strspn(line, "-*•> \t");
    const char *colon = strchr(line, ':');
    if (!colon || colon - line > LONGEST_KEY || strchr("\"'{|#", *line) ||
        !strchr(" \t*", colon[1]))
        return false;
    g_autofree char *key = g_strdelimit(g_strdup(line), "*`", ' ');
    key[colon - line] = '\0';
    g_strchomp(key);
    FOR_EACH (const Cell, cell, text->document->cells)
        if (g_str_equal(cell->key, key))
            return false;
    document_add_cell(text->document, (Cell){key, key + (colon - line) + 1, .line = index + 1});
    return true;
}

// Returns the index of the next line to read.
static guint take_at(Text *text, guint index) {
    const char *line = line_at(text, index);
    if (has_columns(line) && is_rule(line_at(text, index + 1)) &&
        has_columns(line_at(text, index + 2)) && !strstr(line, ": "))
        return take_table(text, index);
    guint end = index;
    while (end - index < LIMIT_COLUMNS && !line_is_wait(line_at(text, end)) && take_pair(text, end))
        end++;
    if (end == index)
        return index + 1;
    document_add_grid(text->document, caption_above(text, index))->is_block = true;
    document_end_row(text->document, index + 1);
    return end;
}

void text_parse(Document *document, const GPtrArray *lines) {
    Text text = {document, lines, .caption_count = document->captions->len};
    for (guint i = 0; i < lines->len;)
        i = take_at(&text, i);
}
