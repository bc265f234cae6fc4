#include "core/compare/lineup.h"

#include "core/base/numbers.h"
#include "core/compare/contest.h"
#include "core/job/configuration.h"
#include "core/layers/tree.h"
#include "core/query/field.h"
#include "core/query/telling.h"
#include "core/report/accuracy.h"
#include "core/report/path_name.h"

static const char *keep(Lineup *lineup, const char *text) {
    return text ? g_string_chunk_insert_const(lineup->strings, text) : NULL;
}

static LineupRow *row_for(Lineup *lineup, GArray *rows, GHashTable *places, Section section,
                          const char *key, const char *title) {
    LineupRow *row = key_map_element(places, rows, key_add_text(KEY_START + section, key));
    for (guint i = 0; !row->key && i < MOST_IN_LINEUP; i++)
        row->figures[i] = NAN;
    row->section = section;
    row->key = keep(lineup, key);
    row->title = keep(lineup, title);
    return row;
}

static const Accuracy *accuracy_in(const Report *report, const Difference *item) {
    const char *metric = text_after(item->key, "accuracy.");
    return metric ? accuracy_find(report, &(Accuracy){metric}) : NULL;
}

static int direction_of(const Report *report, const Difference *item) {
    if (accuracy_in(report, item))
        return accuracy_direction(accuracy_in(report, item));
    if (item->section != SECTION_STAGES || item->cause)
        return 0;
    return item->figure == FIGURE_NUMBER ? 1 : -1;
}

// An accuracy takes the scale of the first column that has it.
static double figure_of(const Lineup *lineup, const Report *report, const Difference *item) {
    const Accuracy *own = accuracy_in(report, item);
    if (!item->figure || !report_is_believed(report))
        return NAN;
    FOR_EACH_PTR (const Report, other, lineup->held)
        if (own && accuracy_find(other, own))
            return accuracy_on_scale(own, accuracy_find(other, own));
    // No job runs in no time or memory, so a zero stands for a figure that is missing.
    return item->a_figure.high > 0 ? item->a_figure.high : (double)NAN;
}

// A job's differences from itself are all of its facts.
static void add_facts(Lineup *lineup, GHashTable *places, guint column) {
    const Report *report = lineup_column(lineup, column)->report;
    g_autoptr(Differences) facts = differences_new(report, report);
    FOR_EACH (const Difference, item, facts->items) {
        LineupRow *row =
            row_for(lineup, lineup->rows, places, item->section, item->key, item->title);
        row->texts[column] = keep(lineup, item->a);
        row->figures[column] = figure_of(lineup, report, item);
        row->direction = direction_of(report, item);
    }
    Quantity median = report_time_by(report, STATISTIC_MEDIAN);
    if (known(median.value)) {
        LineupRow *row =
            row_for(lineup, lineup->rows, places, SECTION_STAGES, "inference.median_us", "Median");
        row->texts[column] = keep(lineup, format_time(median).text);
        row->figures[column] = report_is_believed(report) ? median.value : (double)NAN;
        row->direction = -1;
    }
}

static gint by_section(gconstpointer a, gconstpointer b) {
    return (int)((const LineupRow *)a)->section - (int)((const LineupRow *)b)->section;
}

static void find_rows(Lineup *lineup) {
    g_autoptr(GHashTable) places = key_map_new(NULL);
    for (guint i = 0; i < lineup->columns->len; i++)
        add_facts(lineup, places, i);
    FOR_EACH (LineupRow, row, lineup->rows)
        for (guint i = 1; i < lineup->columns->len; i++)
            row->differs |= row->texts[i] != row->texts[0];
    g_array_sort(lineup->rows, by_section);
}

// In a job that has layers, a kind that is absent costs nothing.
static double spread_of(const Lineup *lineup, const LineupRow *row) {
    double least = INFINITY, most = 0;
    for (guint i = 0; i < lineup->columns->len; i++)
        if (lineup_column(lineup, i)->report->details->layers->len) {
            least = MIN(least, row->texts[i] ? row->figures[i] : 0);
            most = MAX(most, row->texts[i] ? row->figures[i] : 0);
        }
    return most - least;
}

static gint widest_first(gconstpointer a, gconstpointer b, gpointer lineup) {
    return compare_doubles(spread_of(lineup, b), spread_of(lineup, a));
}

// Layers get new names from one build to another, so they are grouped by their op.
static void find_blocks(Lineup *lineup) {
    enum { MOST_BLOCKS = 5 };
    g_autoptr(GHashTable) places = key_map_new(NULL);
    Measure measure = MEASURE_NONE;
    for (guint i = 0; i < lineup->columns->len; i++) {
        const Report *report = lineup_column(lineup, i)->report;
        g_autoptr(CostTree) tree =
            report->details->layers->len ? cost_tree_of(report, GROUP_OP) : NULL;
        if (!tree)
            continue;
        if (!tree->measure || (measure && tree->measure != measure)) {
            g_array_set_size(lineup->blocks, 0);
            return;
        }
        measure = tree->measure;
        FOR_EACH_PTR (const CostNode, node, tree->root->children) {
            LineupRow *row =
                row_for(lineup, lineup->blocks, places, SECTION_STAGES, node->name, node->name);
            row->figures[i] = node->sides[1].cost;
            row->texts[i] = keep(lineup, format_cost(row->figures[i], measure).text);
        }
    }
    g_array_sort_with_data(lineup->blocks, widest_first, lineup);
    guint count = 0;
    while (count < MIN(lineup->blocks->len, MOST_BLOCKS) &&
           spread_of(lineup, &g_array_index(lineup->blocks, LineupRow, count)) > 0)
        count++;
    g_array_set_size(lineup->blocks, count);
}

static guint count_distinct(const GPtrArray *titles) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (char, title, titles)
        g_hash_table_add(seen, title);
    return g_hash_table_size(seen);
}

// Adds a field to every title, if that tells more of them apart.
static void add_to_titles(Lineup *lineup, const char *key) {
    g_autoptr(GPtrArray) longer = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lineup->columns->len; i++) {
        const Report *report = lineup_column(lineup, i)->report;
        const char *title = lineup->titles->pdata[i], *value = field_value_by_key(report, key);
        g_autofree char *stem = !*key && report->alone ? path_stem(report->path) : NULL;
        g_autofree char *words =
            value && field_named(key) == FIELD_COUNT ? field_in_words(key, value) : NULL;
        value = field_named(key) == FIELD_DEVICE ? device_without_maker(value)
                                                 : text_or(stem, text_or(words, value));
        g_ptr_array_add(longer, g_strconcat(title, *title && value ? " " : "", value, NULL));
    }
    guint count = count_distinct(longer);
    if (*key ? count > count_distinct(lineup->titles) : count == longer->len) {
        g_ptr_array_unref(lineup->titles);
        lineup->titles = g_steal_pointer(&longer);
    }
}

// Each job goes by its file's name if it has a file to itself, or else by what sets it apart.
static void find_titles(Lineup *lineup) {
    static const char *const KEYS[] = {"", "name", "component", "precision", "runtime", "device"};
    for (guint i = 0; i < lineup->columns->len; i++)
        g_ptr_array_add(lineup->titles, g_strdup(""));
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        add_to_titles(lineup, KEYS[i]);
    FOR_EACH_PTR (const Report, report, lineup->held)
        FOR_EACH (const Field, field, report->fields)
            if (field_has_use(field, USE_KEY))
                add_to_titles(lineup, field->key);
    TellingFields telling = telling_fields(lineup->held);
    for (guint i = 0; i < telling.count; i++)
        add_to_titles(lineup, telling.keys[i]);
    add_to_titles(lineup, "job");
    bool are_distinct = count_distinct(lineup->titles) == lineup->titles->len;
    for (guint i = 0; i < lineup->titles->len; i++) {
        g_autofree char *title = lineup->titles->pdata[i];
        lineup->titles->pdata[i] = are_distinct && *title
                                       ? g_steal_pointer(&title)
                                       : g_strstrip(g_strdup_printf("%s #%u", title, i + 1));
    }
}

Lineup *lineup_new(const GArray *columns, bool is_set, double threshold, GError **error) {
    if (columns->len < 2 || columns->len > MOST_IN_LINEUP) {
        fail(error, ERROR_USAGE, "compare takes 2 to %d jobs, and these are %s%s", MOST_IN_LINEUP,
             format_count(columns->len).text,
             columns->len > 2 ? "; narrow them with a filter" : "");
        return NULL;
    }
    Lineup *lineup = g_new(Lineup, 1);
    *lineup = (Lineup){measurement_list_new(columns->len),
                       g_ptr_array_new_with_free_func(g_free),
                       ARRAY_OF(LineupRow),
                       ARRAY_OF(LineupRow),
                       0,
                       threshold,
                       report_list_new(),
                       g_string_chunk_new(1024)};
    FOR_EACH (const Measurement, column, columns) {
        Measurement copy = measurement_copy(column);
        g_array_append_val(lineup->columns, copy);
        g_ptr_array_add(lineup->held, report_ref(column->report));
    }
    for (guint i = columns->len; i-- > 0;)
        if (!lineup_column(lineup, i)->has_obstacle)
            lineup->baseline = i;
    G_STATIC_ASSERT(MOST_IN_LINEUP <= 64);
    contests_find(lineup->held, is_set, lineup->contests);
    find_rows(lineup);
    find_blocks(lineup);
    find_titles(lineup);
    return lineup;
}

void lineup_free(Lineup *lineup) {
    g_array_unref(lineup->columns);
    g_ptr_array_unref(lineup->titles);
    g_array_unref(lineup->rows);
    g_array_unref(lineup->blocks);
    g_ptr_array_unref(lineup->held);
    g_string_chunk_free(lineup->strings);
    g_free(lineup);
}

guint lineup_baseline_of(const Lineup *lineup, guint index) {
    if (lineup->contests[index] == lineup->contests[lineup->baseline])
        return lineup->baseline;
    for (guint i = 0; i < lineup->columns->len; i++)
        if (lineup->contests[i] == lineup->contests[index] &&
            !lineup_column(lineup, i)->has_obstacle)
            return i;
    return lineup->contests[index];
}

Judgement lineup_judge(const Lineup *lineup, guint index) {
    return judge_measurements(lineup_column(lineup, lineup_baseline_of(lineup, index)),
                              lineup_column(lineup, index), lineup->threshold);
}

guint lineup_fastest(const Lineup *lineup, guint baseline) {
    guint fastest = baseline, compared = 0;
    for (guint i = 0; i < lineup->columns->len; i++) {
        if (lineup->contests[i] != lineup->contests[baseline])
            continue;
        double ratio = lineup_judge(lineup, i).ratio;
        compared += known(ratio);
        fastest = ratio < lineup_judge(lineup, fastest).ratio ? i : fastest;
    }
    // One that is timed in another way may be faster still.
    for (guint i = 0; i < lineup->columns->len; i++)
        if (lineup->contests[i] == lineup->contests[baseline] &&
            !known(lineup_judge(lineup, i).ratio) &&
            measurement_may_be_faster(lineup_column(lineup, i), lineup_column(lineup, fastest)))
            return NO_INDEX;
    return compared > 1 ? fastest : NO_INDEX;
}

bool lineup_is_best(const Lineup *lineup, const LineupRow *row, guint index) {
    bool beats_some = false;
    for (guint i = 0; i < lineup->columns->len; i++) {
        if (lineup->contests[i] != lineup->contests[index])
            continue;
        double lead = (row->figures[index] - row->figures[i]) * row->direction;
        if (lead < 0)
            return false;
        beats_some |= lead > 0;
    }
    return beats_some;
}
