#include "tui/view/jobs.h"

#include "core/job/merge.h"
#include "tui/view/picture.h"
#include "tui/view/words.h"

enum {
    FLAG,
    NAME,
    PRECISION,
    DEVICE,
    RUNTIME,
    FIELDS,
    TIME,
    ACCURACY,
    CHANGE,
    PAST,
    MEMORY,
    LAYERS,
    JOB,
    DATE,
    PATH
};

static const Column COLUMNS[] = {
    {.natural = 1},
    CONFIGURATION_COLUMNS,
    {"Fields", .least = 16, .spare = 1},
    {"Inference", .right = true},
    {"Accuracy", .right = true, .spare = 1},
    {"Against *"},
    {"History", .spare = 3},
    {"Memory", .right = true, .spare = 4},
    {"Layers", .spare = 5},
    {"Job", .spare = 7},
    {"Completed", .spare = 8},
    {"Path", .least = 30, .spare = 9, .cut = CUT_MIDDLE},
};

enum { MOST_GROUPS_UNFOLDED = 4, MOST_PROBLEMS_UNFOLDED = 3 };

GPtrArray *jobs_select(const JobList *list, const Query *query) {
    bool by_change = list->order.key == SORT_CHANGE;
    GPtrArray *selection =
        catalog_select(list->catalog, query, by_change ? (SortOrder){SORT_NAME} : list->order);
    if (by_change && list->baseline) {
        g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
        FOR_EACH_PTR (const Listing, listing, selection)
            ARRAY_ADD(sortables, Sortable, listing, listing->report,
                      .change =
                          judge_reports(list->baseline, listing->report, list->threshold).ratio);
        g_ptr_array_unref(selection);
        selection = sortables_items(sortables, list->order);
    }
    if (list->group != FIELD_COUNT)
        catalog_group(list->catalog, selection, list->group);
    return selection;
}

static void add_telling_fields(Line *line, const Listing *listing) {
    for (guint i = 0; listing->telling && i < listing->telling->count; i++) {
        const char *key = listing->telling->keys[i],
                   *value = field_value_by_key(listing->report, key);
        if (!value)
            continue;
        // Words speak for themselves, but a number or a "yes" needs its key.
        bool needs_key =
            !g_unichar_isalpha(g_utf8_get_char(value)) || strlen(value) <= strlen("false");
        line_add(line, ROLE_DIM, line->width ? " · " : NULL);
        if (needs_key)
            line_addf(line, ROLE_DIM, "%s ", key);
        line_add(line, ROLE_PLAIN, value);
    }
}

static void format_job(const Table *table, const Node *node, Row *row) {
    const JobList *list = table->data;
    const Report *report = ((const Listing *)node->item)->report;
    if (list->baseline && listing_key_of(list->baseline) == node->key) {
        put(row, FLAG, ROLE_MARK, "*");
        put(row, CHANGE, ROLE_MARK, "baseline");
    } else {
        put(row, FLAG, ROLE_WARNING, report_is_flagged(report) ? "!" : NULL);
        if (list->baseline)
            add_judgement(cell(row, CHANGE),
                          judge_reports(list->baseline, report, list->threshold));
    }
    put_configuration(row, NAME, report);
    add_telling_fields(cell(row, FIELDS), node->item);
    add_report_timing(cell(row, TIME), report);
    add_accuracy(cell(row, ACCURACY), report);
    const Series *series =
        list->history ? history_find(list->history, history_report_key(report)) : NULL;
    if (series && series->points->len > 1)
        add_sparkline(cell(row, PAST), series);
    Range memory = report->stages[STAGE_INFERENCE].memory;
    if (report->suspect)
        put(row, MEMORY, ROLE_WARNING, "suspect");
    else if (known(memory.high))
        put(row, MEMORY, ROLE_PLAIN, format_memory(memory).text);
    add_placement(cell(row, LAYERS), report->placement);
    put(row, JOB, ROLE_JOB, report->job_id);
    put(row, DATE, ROLE_DIM, format_date(report->completed).text);
    put(row, PATH, ROLE_DIM, report->path);
    g_autoptr(GPtrArray) sources = report_sources(report);
    if (sources->len > 1)
        line_addf(cell(row, PATH), ROLE_DIM, " +%u", sources->len - 1);
}

static void add_problems(Table *table, const GArray *problems) {
    if (!problems->len)
        return;
    add_heading(table, ROLE_WARNING, "Problems", problems->len,
                problems->len > MOST_PROBLEMS_UNFOLDED);
    FOR_EACH (const Problem, problem, problems)
        add_problem(table_add_span(table, (Node){.depth = 1}, NAME), problem);
}

// Returns the end of the group that starts at `start`.
static guint add_group_heading(Table *table, const JobList *list, const GPtrArray *selection,
                               guint start) {
    Listing *const *listings = (Listing *const *)selection->pdata;
    guint end = start;
    while (end < selection->len &&
           listings[end]->group[list->group] == listings[start]->group[list->group])
        end++;
    bool folded = list->catalog->group_count[list->group] > MOST_GROUPS_UNFOLDED &&
                  end - start < selection->len;
    add_heading(table, ROLE_TITLE,
                text_or(field_value(listings[start]->report, list->group), "not known"),
                end - start, folded);
    return end;
}

Table *jobs_view(const JobList *list, const GPtrArray *selection) {
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_job;
    table->data = (gpointer)list;
    table->tree_column = NAME;
    if (!list->catalog->has_variants)
        table_column(table, PRECISION)->spare = table_column(table, LAYERS)->spare + 1;
    // Where many rows would look alike, what tells them apart is worth more than their memory.
    const Catalog *catalog = list->catalog;
    guint total = catalog->collection->reports->len;
    if (catalog->reruns * 4 >= total)
        table_column(table, catalog->dated_reruns * 2 > catalog->reruns ? DATE : JOB)->spare = 2;
    line_addf(table->title, ROLE_TITLE, "Jobs · %s", format_count(selection->len).text);
    if (selection->len < total)
        line_addf(table->title, ROLE_TITLE, " of %s", format_count(total).text);
    if (list->with_problems)
        add_problems(table, list->catalog->collection->problems);
    if (table->has_headings && list->group == FIELD_COUNT)
        add_heading(table, ROLE_TITLE, "Jobs", selection->len, false);
    for (guint i = 0, group_end = 0; i < selection->len; i++) {
        const Listing *listing = selection->pdata[i];
        if (list->group != FIELD_COUNT && i == group_end)
            group_end = add_group_heading(table, list, selection, i);
        table_add(table, (Node){listing, listing->key, .depth = table->has_headings});
    }
    return table;
}
