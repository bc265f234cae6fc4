#include "tui/view/models.h"

#include "tui/view/history.h"
#include "tui/view/words.h"

static Label format_token_time(double time) {
    return format_timing((Timing){{time, 0}, true});
}

void add_model_times(Line *line, const Model *model) {
    Range tokens = model->token_times;
    if (known(model->best.value))
        line_add(line, ROLE_PLAIN,
                 format_span(format_time(model->best), format_time(model->worst)).text);
    else if (known(tokens.low))
        line_add(line, ROLE_PLAIN,
                 format_span(format_token_time(tokens.high), format_token_time(tokens.low)).text);
}

void add_model_trouble(Line *line, const Model *model) {
    if (model->slowed)
        add_judgement(line, (Judgement){VERDICT_SLOWER, model->slowed->slowdown});
    if (model->failed)
        line_add_item(line, ROLE_SLOWER,
                      label_printf("%s failed", format_count(model->failed).text).text);
}

static void add_slowdown(Line *line, const Models *models) {
    const ListedSeries *series = models->slowed;
    const Configuration *config = &series->listing->report->config;
    add_model(line, config);
    line_add(line, ROLE_PLAIN, " is ");
    add_judgement(line, (Judgement){VERDICT_SLOWER, series->slowdown});
    if (config->device)
        line_addf(line, ROLE_PLAIN, " on %s", device_without_maker(config->device));
    if (series->past && series->past->standing == STANDING_REGRESSED) {
        const Point *point = series_point(series->past, series_headline(series->past)->at);
        // Jobs that came in one commit are told apart by their own dates.
        bool has_own_commit =
            point_revision(point)->id && point_revision(point) != point_revision(point - 1);
        Label since = has_own_commit ? format_revision(point_revision(point))
                                     : label_printf("%.10s", point_own_date(point).text);
        if (*since.text)
            line_addf(line, ROLE_PLAIN, " since %s", since.text);
    }
    if (models->slower > 1)
        line_add_item(line, ROLE_SLOWER,
                      label_printf("%s more slower", format_count(models->slower - 1).text).text);
}

void add_headline(Line *line, const Models *models, const Catalog *catalog) {
    guint broken = 0;
    FOR_EACH (const Problem, problem, catalog->collection->problems)
        broken += problem->severity >= PROBLEM_BROKEN;
    if (models->slowed)
        add_slowdown(line, models);
    else if (models->reruns)
        line_add(line, ROLE_FASTER, "No rerun is slower");
    if (models->failed)
        line_add_item(line, ROLE_SLOWER,
                      label_printf("%s failed", format_noun(models->failed, "job").text).text);
    if (broken)
        line_add_item(line, ROLE_WARNING,
                      label_printf("%s cannot be read", format_noun(broken, "result").text).text);
    if (!line->width && models->series->len > 1)
        line_add(line, ROLE_DIM, "No rerun found");
}

void add_counts(Line *line, const Catalog *catalog) {
    line_add_item(line, ROLE_DIM, format_noun(catalog->group_count[FIELD_NAME], "model").text);
    if (catalog->devices > 1)
        line_add_item(line, ROLE_DIM, format_noun(catalog->devices, "device").text);
    line_add_item(line, ROLE_DIM, format_noun(catalog->collection->reports->len, "job").text);
}

static gint trouble_and_name(gconstpointer left, gconstpointer right) {
    const Model *a = *(Model *const *)left, *b = *(Model *const *)right;
    int order = models_compare_trouble(a, b);
    return order ? order : text_compare_natural(a->name, b->name);
}

GPtrArray *models_in_order(const Models *models) {
    GPtrArray *ordered = g_ptr_array_new();
    for (guint i = 0; i < models->model_count; i++)
        if (models->models[i].series)
            g_ptr_array_add(ordered, models->models + i);
    g_ptr_array_sort(ordered, trouble_and_name);
    return ordered;
}

Table *models_view(const Models *models, const Catalog *catalog) {
    enum { NAME, TIMES, CHANGE, SERIES, JOBS };
    static const Column COLUMNS[] = {{"Name", .least = 24, .cut = CUT_MIDDLE},
                                     {"Inference", .right = true},
                                     {"Change"},
                                     {"Series", .right = true, .spare = 2},
                                     {"Jobs", .right = true, .spare = 1}};
    Table *table = TABLE_NEW(COLUMNS);
    table->frozen = 1;
    add_headline(table->title, models, catalog);
    add_counts(table->title, catalog);
    g_autoptr(GPtrArray) ordered = models_in_order(models);
    FOR_EACH_PTR (const Model, model, ordered) {
        Row *row = table_add_row(table, (Node){model});
        put(row, NAME, ROLE_PLAIN, text_or(model->name, "(unnamed)"));
        add_model_times(cell(row, TIMES), model);
        add_model_trouble(cell(row, CHANGE), model);
        put(row, SERIES, ROLE_DIM, format_count(model->series).text);
        put(row, JOBS, ROLE_DIM, format_count(model->jobs).text);
    }
    return table;
}
