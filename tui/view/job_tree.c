// The order of the browser's tree: models, their series, and the jobs of each.
#include "tui/view/jobs.h"

// A model or a series, and what of it is selected.
typedef struct {
    guint rows; // below it
    guint next; // the place of its next row, once it has one; else 0
} Branch;

static gint trouble_first(gconstpointer a, gconstpointer b) {
    return models_compare_trouble(*(Model *const *)a, *(Model *const *)b);
}

static const ListedSeries *series_of(const JobList *list, const Listing *listing) {
    return list->models->series_of[listing - list->catalog->listings];
}

static guint model_of(const JobList *list, const Listing *listing) {
    return list->models->model_of[listing - list->catalog->listings];
}

static Branch *branch_of(const JobList *list, Branch *branches, const ListedSeries *series) {
    return branches + (series - (const ListedSeries *)(void *)list->models->series->data);
}

// A series with one selected job is that job's row. Returns the Models, in the selection's order.
static GPtrArray *count_rows(const JobList *list, const GPtrArray *selection, Branch *of_models,
                             Branch *of_series) {
    GPtrArray *models = g_ptr_array_new();
    FOR_EACH_PTR (const Listing, listing, selection) {
        const ListedSeries *series = series_of(list, listing);
        Branch *model = of_models + model_of(list, listing);
        if (!model->rows)
            g_ptr_array_add(models, series->model);
        model->rows += ++branch_of(list, of_series, series)->rows == 2 ? 2 : 1;
    }
    return models;
}

// Those in trouble are unfolded, as long as the first screen still shows other models.
static void add_models(Table *table, const JobList *list, const GPtrArray *models,
                       Branch *of_models) {
    enum { MOST_ROWS_UNFOLDED = 8 };
    guint unfolded = 0, all_series = 0;
    FOR_EACH_PTR (const Model, model, models)
        all_series += model->series;
    FOR_EACH_PTR (const Model, model, models) {
        Branch *branch = of_models + (model - list->models->models);
        bool is_open =
            models->len == 1 || all_series + models->len <= 2 * MOST_ROWS_UNFOLDED ||
            ((model->slowed || model->failed) && unfolded + model->series <= MOST_ROWS_UNFOLDED);
        unfolded += is_open ? model->series : 0;
        table_add(table, (Node){model, key_add_text(KEY_START, model->name), NODE_MODEL,
                                .folded = !is_open});
        branch->next = table->nodes->len;
        table_add_many(table, branch->rows);
    }
}

static void place(Table *table, const JobList *list, const Listing *listing, Branch *of_models,
                  Branch *of_series) {
    const ListedSeries *series = series_of(list, listing);
    Branch *model = of_models + model_of(list, listing), *own = branch_of(list, of_series, series);
    if (own->rows == 1) {
        *table_node(table, model->next++) = (Node){listing, listing->key, NODE_JOB, 1};
        return;
    }
    if (!own->next) {
        *table_node(table, model->next) =
            (Node){series->listing, ~series->listing->key, NODE_JOB, 1, .folded = true};
        own->next = model->next + 1;
        model->next += 1 + own->rows;
    }
    *table_node(table, own->next++) = (Node){listing, listing->key, NODE_JOB, 2};
}

static bool is_in_trouble(const ListedSeries *series) {
    return series->slowdown > 1 || series->newest.report->status == STATUS_FAILED;
}

void jobs_add_tree(Table *table, const JobList *list, const GPtrArray *selection) {
    g_autofree Branch *of_models = g_new0(Branch, list->models->model_count + 1);
    g_autofree Branch *of_series = g_new0(Branch, list->models->series->len + 1);
    g_autoptr(GPtrArray) models = count_rows(list, selection, of_models, of_series);
    bool by_trouble = list->order.key == SORT_NAME && !list->order.reversed &&
                      (list->models->slower || list->models->failed);
    if (by_trouble)
        g_ptr_array_sort(models, trouble_first);
    table->is_tree = true;
    table_expect(table, selection->len + models->len);
    add_models(table, list, models, of_models);
    for (int is_first = by_trouble; is_first >= 0; is_first--)
        FOR_EACH_PTR (const Listing, listing, selection)
            if (!by_trouble || is_in_trouble(series_of(list, listing)) == is_first)
                place(table, list, listing, of_models, of_series);
}
