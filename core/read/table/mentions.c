#include "core/read/table/mentions.h"

#include "core/read/words.h"

// With more, a table's mentions are a list of jobs, and a few words cannot pick among them.
enum { MOST_MENTIONS = 16, LABEL_WORDS = 3 };

static bool has_times(const Grid *grid) {
    static Pattern time = {"(?i)latenc|(?<![a-z])(ms|us|µs|μs)\\b"};
    FOR_EACH (const Row, row, grid->rows)
        for (guint i = 0; i < row->count; i++)
            if (text_matches(row->cells[i].text, &time))
                return true;
    return false;
}

// What a walk down the lines of a document has met.
typedef struct {
    GHashTable *by_grid;
    GHashTable *placed; // the Keys of the ids that are in a table of times, or mentioned above
    const Grid *above;  // the last table of times in this section, or NULL
    GArray *waiting;    // mentions that wait for the next such table
    size_t level, wait_level; // of the heading of this section, and of theirs
} Walk;

static bool is_first_sight(const Walk *walk, const char *id) {
    return key_map_count(walk->placed, key_add_bytes(KEY_START, id, JOB_ID_LENGTH)) == 1;
}

static void give_waiting(const Walk *walk, const Grid *grid) {
    GArray *own = g_hash_table_lookup(walk->by_grid, grid);
    if (!own)
        g_hash_table_insert(walk->by_grid, (Grid *)grid, own = ARRAY_OF(Mention));
    g_array_append_vals(own, walk->waiting->data, walk->waiting->len);
    g_array_set_size(walk->waiting, 0);
}

// A mention is of the table above it in its section or, failing that, of the first below it in the
// section and its parts. A document with one table of times needs no such nearness.
static void take_line(Walk *walk, const char *line, guint number, bool is_only_table) {
    if (line_is_heading(line)) {
        walk->level = strspn(line, "#");
        walk->above = NULL;
        if (walk->level <= walk->wait_level && !is_only_table)
            g_array_set_size(walk->waiting, 0);
    }
    g_autoptr(GArray) mentions = ids_of_profile_jobs(line, number);
    FOR_EACH (const Mention, mention, mentions)
        if (is_first_sight(walk, mention->id)) {
            g_array_append_val(walk->waiting, *mention);
            walk->wait_level = walk->level;
        }
    if (walk->above && walk->waiting->len)
        give_waiting(walk, walk->above);
}

GHashTable *mentions_by_grid(const Document *document, const GPtrArray *lines) {
    g_autoptr(GHashTable) placed = key_map_new(NULL);
    g_autoptr(GArray) waiting = ARRAY_OF(Mention);
    Walk walk = {g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref), placed,
                 .waiting = waiting};
    g_autofree const Grid **grid_at = g_new0(const Grid *, lines->len + 1);
    g_autoptr(GHashTable) timed = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (Grid, grid, document->grids) {
        bool is_timed = !grid->is_block && has_times(grid) && g_hash_table_add(timed, grid);
        FOR_EACH (const Row, row, grid->rows) {
            guint line = MIN(row->line, lines->len);
            grid_at[line] = grid->is_block ? grid_at[line] : grid;
            for (const char *at = lines->pdata[line - 1]; is_timed && (at = strchr(at, 'j')); at++)
                if (job_id_at(at))
                    is_first_sight(&walk, at);
        }
    }
    for (guint line = 1; g_hash_table_size(timed) && line <= lines->len; line++)
        if (!grid_at[line])
            take_line(&walk, lines->pdata[line - 1], line, g_hash_table_size(timed) == 1);
        else if (g_hash_table_contains(timed, grid_at[line]))
            give_waiting(&walk, walk.above = grid_at[line]);
    return walk.by_grid;
}

static bool row_has_word(const Row *row, const char *word) {
    for (guint i = 0; i < row->count; i++)
        if (text_has_word(row->cells[i].text, word))
            return true;
    return false;
}

// The only row that has one of the last words before the id. NO_INDEX if those words disagree.
static guint row_named_by(const Mention *mention, const Row *rows, guint count) {
    const char *start = mention->start - MIN(mention->start - mention->text, (long)sizeof(Label));
    g_autofree char *label = g_strndup(start, (size_t)(mention->start - start));
    Words words;
    words_split(&words, label);
    guint named = NO_INDEX;
    for (guint i = words.count - MIN(words.count, LABEL_WORDS); i < words.count; i++) {
        guint found = 0, having = 0;
        for (guint row = 0; !step_of_word(words.at[i].text) && having < 2 && row < count; row++)
            if (row_has_word(rows + row, words.at[i].text)) {
                found = row;
                having++;
            }
        if (having == 1 && named != NO_INDEX && named != found)
            return NO_INDEX;
        named = having == 1 ? found : named;
    }
    return named;
}

const Mention **mentions_of_rows(const GArray *mentions, const Row *rows, guint count) {
    const Mention **of_rows = g_new0(const Mention *, count);
    g_autofree guint *claims = g_new0(guint, count);
    for (guint i = 0; mentions && mentions->len <= MOST_MENTIONS && i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        guint row = count == 1 ? 0 : row_named_by(mention, rows, count);
        if (row != NO_INDEX)
            of_rows[row] = claims[row]++ ? NULL : mention;
    }
    return of_rows;
}
