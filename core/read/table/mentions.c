#include "core/read/table/mentions.h"

#include "core/read/table/cell.h"
#include "core/read/words.h"

// With more, a table's mentions are a list of jobs, and a few words cannot pick among them.
enum { MOST_MENTIONS = 16 };

static bool speaks_of_time(const char *text) {
    static Pattern time = {"(?i)latenc|(?<![a-z])(ms|us|µs|μs)\\b"};
    return text_matches(text, &time);
}

static bool has_times(const Grid *grid) {
    FOR_EACH (const Row, row, grid->rows)
        for (guint i = 0; i < row->count; i++)
            if (speaks_of_time(row->cells[i].text))
                return true;
    return false;
}

// What has been met on the way down a document.
typedef struct {
    GHashTable *by_grid;
    GHashTable *placed;       // the Keys of the ids that a table of times or a mention has
    const Grid *above;        // the last table of times in this section, or NULL
    GArray *waiting;          // mentions that wait for the next such table
    size_t level, wait_level; // of the heading of this section, and of theirs
} Descent;

static Key key_of_id(const char *id) {
    return key_add_bytes(KEY_START, id, JOB_ID_LENGTH);
}

static void place_own_ids(const Descent *descent, const Grid *grid) {
    FOR_EACH (const Row, row, grid->rows)
        for (const Cell *cell = row->cells; cell < row->cells + row->count; cell++)
            for (const char *at = text_or(cell->link, cell->text); (at = strchr(at, 'j')); at++)
                if (job_id_at(at))
                    key_map_count(descent->placed, key_of_id(at));
}

static void give_waiting(const Descent *descent) {
    GArray *own = g_hash_table_lookup(descent->by_grid, descent->above);
    if (!own)
        g_hash_table_insert(descent->by_grid, (Grid *)descent->above, own = ARRAY_OF(Mention));
    g_array_append_vals(own, descent->waiting->data, descent->waiting->len);
    g_array_set_size(descent->waiting, 0);
}

// A mention is of the table above it in its section or, failing that, of the first below it in the
// section and its parts. A document with one table of times needs no such nearness.
static void take_line(Descent *descent, const char *line, guint number, bool has_one_table) {
    if (line_is_heading(line)) {
        descent->level = strspn(line, "#");
        descent->above = NULL;
        if (descent->level <= descent->wait_level && !has_one_table)
            g_array_set_size(descent->waiting, 0);
    }
    g_autoptr(GArray) mentions = ids_of_profile_jobs(line, number);
    // A line that gives a result of its own is about another run.
    bool has_result = mentions->len && (text_has_time(line) || text_has_word(line, "fail failed"));
    FOR_EACH (const Mention, mention, mentions)
        if (!has_result && key_map_count(descent->placed, key_of_id(mention->id)) == 1) {
            g_array_append_val(descent->waiting, *mention);
            descent->wait_level = descent->level;
        }
}

GHashTable *mentions_by_grid(const Document *document, const GPtrArray *lines) {
    g_autoptr(GHashTable) placed = key_map_new(NULL);
    g_autoptr(GArray) waiting = ARRAY_OF(Mention);
    Descent descent = {g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                       placed, .waiting = waiting};
    g_autofree const Grid **table_at = g_new0(const Grid *, lines->len + 1);
    g_autoptr(GHashTable) timed = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (Grid, grid, document->grids) {
        if (grid->is_block)
            continue;
        FOR_EACH (const Row, row, grid->rows)
            table_at[MIN(row->line, lines->len)] = grid;
        if (has_times(grid)) {
            g_hash_table_add(timed, grid);
            place_own_ids(&descent, grid);
        }
    }
    for (guint line = 1; g_hash_table_size(timed) && line <= lines->len; line++) {
        if (!table_at[line])
            take_line(&descent, lines->pdata[line - 1], line, g_hash_table_size(timed) == 1);
        else if (g_hash_table_contains(timed, table_at[line]))
            descent.above = table_at[line];
        if (descent.above && waiting->len)
            give_waiting(&descent);
    }
    return descent.by_grid;
}

// The last phrase before the id that says more than "profile job". Only the words' texts are kept.
static void find_label(const Mention *mention, Words *label) {
    size_t length = MIN((size_t)(mention->start - mention->text), sizeof(Label));
    g_autofree char *before = g_strndup(mention->start - length, length);
    g_auto(GStrv) phrases = g_strsplit_set(before, ",;:.[]()", -1);
    label->count = 0;
    for (guint i = g_strv_length(phrases); !label->count && i-- > 0;) {
        words_split(label, phrases[i]);
        words_drop(label, "profile profiling job jobs id link url ai hub");
    }
}

static bool row_has_word(const Row *row, const char *word) {
    for (guint i = 0; i < row->count; i++)
        if (text_has_word(row->cells[i].text, word))
            return true;
    return false;
}

// The only row that has every word of the label, or NO_INDEX.
static guint row_named_by(const Mention *mention, const Row *rows, guint count) {
    Words label;
    find_label(mention, &label);
    guint named = NO_INDEX;
    for (guint row = 0; label.count && row < count; row++) {
        guint found = 0;
        while (found < label.count && row_has_word(rows + row, label.at[found].text))
            found++;
        if (found == label.count && named != NO_INDEX)
            return NO_INDEX;
        named = found == label.count ? row : named;
    }
    return named;
}

const Mention **mentions_of_rows(const GArray *mentions, const Row *rows, guint count) {
    const Mention **of_rows = g_new0(const Mention *, count);
    g_autofree guint *claims = g_new0(guint, count);
    // After an id without a label, the labels of its line may follow their ids.
    guint doubtful_line = 0;
    for (guint i = 0; mentions && mentions->len <= MOST_MENTIONS && i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        guint row = count == 1 ? 0 : row_named_by(mention, rows, count);
        if (row == NO_INDEX || mention->line == doubtful_line)
            doubtful_line = mention->line;
        else
            of_rows[row] = claims[row]++ ? NULL : mention;
    }
    return of_rows;
}
