#include "tui/view/jobs.h"

#include "core/job/join.h"
#include "core/report/path_name.h"
#include "core/report/property.h"
#include "tui/view/models.h"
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
    TREND,
    PAST,
    COUNT,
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
    {"Change"},
    {"History", .spare = 3},
    {"Jobs", .right = true, .spare = 4},
    {"Memory", .right = true, .spare = 4},
    {"Layers", .spare = 5},
    {"Job", .spare = 7},
    {"Completed", .spare = 8},
    {"Path", .least = 30, .spare = 9, .cut = CUT_MIDDLE},
};

enum { MOST_GROUPS_UNFOLDED = 4 };

static bool is_tree(const JobList *list) {
    return list->group == FIELD_NAME && list->models;
}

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
    if (list->group != FIELD_COUNT && !is_tree(list))
        catalog_group(list->catalog, selection, list->group);
    return selection;
}

const Listing *node_leading_job(const Node *node) {
    return node->kind == NODE_MODEL ? node[1].item : node->item;
}

const Listing *node_own_job(const Node *node) {
    bool has_several = node->kind == NODE_MODEL && ((const Model *)node->item)->series != 1;
    return has_several ? NULL : node_leading_job(node);
}

static void format_model(const Model *model, Row *row) {
    put(row, NAME, ROLE_TITLE, text_or(model->name, "(unnamed)"));
    add_model_times(cell(row, TIME), model);
    add_model_trouble(cell(row, TREND), model);
    put(row, COUNT, ROLE_DIM, format_count(model->jobs).text);
}

static void put_marks(const JobList *list, const Listing *listing, Row *row) {
    bool is_marked = false;
    for (guint i = 0; list->marks && i < list->marks->len; i++)
        is_marked |= listing_key_of(list->marks->pdata[i]) == listing->key;
    put(row, FLAG, is_marked ? ROLE_MARK : ROLE_WARNING,
        is_marked                            ? "*"
        : report_is_flagged(listing->report) ? "!"
                                             : NULL);
    if (list->baseline && listing_key_of(list->baseline) == listing->key)
        put(row, CHANGE, ROLE_MARK, "baseline");
    else if (list->baseline)
        add_judgement(cell(row, CHANGE),
                      judge_reports(list->baseline, listing->report, list->threshold));
}

static void put_series(const ListedSeries *series, Row *row, bool with_count) {
    if (series->slowdown > 1)
        add_judgement(cell(row, TREND), (Judgement){VERDICT_SLOWER, series->slowdown});
    else if (series->has_past)
        put(row, TREND, ROLE_DIM,
            series->past && series->past->trend.unstable ? "unstable" : "no slower");
    if (series->past && series->past->points->len > 1)
        add_sparkline(cell(row, PAST), series->past);
    put(row, COUNT, ROLE_DIM, with_count ? format_count(series->jobs).text : NULL);
}

static void move_to_name(Row *row, guint column) {
    Line *name = cell(row, NAME), *part = cell(row, column);
    line_add(name, ROLE_DIM, name->width && part->width ? " · " : NULL);
    line_append(name, part);
    line_clear(part);
}

// In a tree, a row leaves out what the rows above it have said. All that tells a series from the
// others stands in its name, since that column is never left out.
static void put_below_model(const Node *node, const Report *report, Row *row) {
    g_autofree char *variant = configuration_variant(&report->config);
    Line *name = cell(row, NAME);
    line_clear(name);
    if (node->depth == 1) {
        line_add(name, ROLE_PLAIN, configuration_component(&report->config));
        line_add_item(name, ROLE_PLAIN, variant);
        line_clear(cell(row, DEVICE));
        put_fact(row, DEVICE, device_without_maker(report->config.device),
                 report_infers(report, PROPERTY_DEVICE));
        move_to_name(row, PRECISION);
        move_to_name(row, RUNTIME);
    } else {
        for (guint column = PRECISION; column <= RUNTIME; column++)
            line_clear(cell(row, column));
        line_add(name, ROLE_DIM, report->completed ? format_date(report->completed).text : NULL);
    }
    move_to_name(row, FIELDS);
    if (!name->width)
        move_to_name(row, DEVICE);
    if (!name->width)
        line_add(name, ROLE_DIM, text_or(report->job_id, path_base(report->path)));
}

static void format_job(const Table *table, const Node *node, Row *row) {
    const JobList *list = table->data;
    if (node->kind == NODE_MODEL) {
        const Listing *only = node_own_job(node);
        format_model(node->item, row);
        if (only)
            put_marks(list, only, row);
        return;
    }
    const Listing *listing = node->item;
    const Report *report = listing->report;
    const ListedSeries *series =
        list->models ? list->models->series_of[listing - list->catalog->listings] : NULL;
    put_marks(list, listing, row);
    put_configuration(row, NAME, report);
    add_telling_fields(cell(row, FIELDS), listing->telling, report);
    if (is_tree(list))
        put_below_model(node, report, row);
    bool is_series = series && series->listing == listing && node->depth < 2;
    if (is_series && is_tree(list))
        add_measurement(cell(row, TIME), &series->newest);
    else
        add_report_timing(cell(row, TIME), report);
    add_accuracy(cell(row, ACCURACY), report);
    if (is_series)
        put_series(series, row, is_tree(list));
    Range memory = report->inference.memory;
    double peak = report->inference.peak_bytes;
    if (report->suspect)
        put(row, MEMORY, ROLE_WARNING, "suspect");
    else if (known(memory.high))
        put(row, MEMORY, ROLE_PLAIN, format_memory(memory).text);
    else if (known(peak))
        line_addf(cell(row, MEMORY), ROLE_PLAIN, "peak %s", format_bytes(peak).text);
    add_placement(cell(row, LAYERS), report->placement);
    put(row, JOB, ROLE_JOB, report->job_id);
    put(row, DATE, ROLE_DIM, format_date(report->completed).text);
    put(row, PATH, ROLE_DIM, report->path);
    g_autoptr(GPtrArray) sources = report_sources(report);
    if (sources->len > 1)
        line_addf(cell(row, PATH), ROLE_DIM, " +%u", sources->len - 1);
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
    if (list->catalog->group_count[FIELD_RUNTIME] == 1)
        table_column(table, RUNTIME)->spare = table_column(table, MEMORY)->spare;
    // In a tree and in people's own tables, the name holds all that tells a row from the next.
    if (is_tree(list) || !list->catalog->has_details)
        table_column(table, NAME)->least *= 2;
    // Where many rows would look alike, what tells them apart is worth more than their memory.
    const Catalog *catalog = list->catalog;
    guint total = catalog->collection->reports->len;
    if (catalog->reruns * 4 >= total && !is_tree(list))
        table_column(table, catalog->dated_reruns * 2 > catalog->reruns ? DATE : JOB)->spare = 2;
    line_addf(table->title, ROLE_TITLE, "Jobs · %s", format_count(selection->len).text);
    if (selection->len < total)
        line_addf(table->title, ROLE_TITLE, " of %s", format_count(total).text);
    if (is_tree(list)) {
        table_column(table, ACCURACY)->spare = table_column(table, PAST)->spare;
        jobs_add_tree(table, list, selection);
        return table;
    }
    for (guint i = 0, group_end = 0; i < selection->len; i++) {
        const Listing *listing = selection->pdata[i];
        if (list->group != FIELD_COUNT && i == group_end)
            group_end = add_group_heading(table, list, selection, i);
        table_add(table, (Node){listing, listing->key, .depth = table->has_headings});
    }
    return table;
}
