#include "core/compare/overview.h"

#include "core/base/numbers.h"

static Key model_key(const Configuration *config) {
    return key_add_folded(key_add_folded(KEY_START, config->name), config->component);
}

static Key variant_key(const Configuration *config) {
    return key_add_folded(key_add_folded(model_key(config), config->precision), config->runtime);
}

Key report_copy_key(const Report *report) {
    return report->job_id && FORMATS[report->format].is_catalogue
               ? key_add_text(variant_key(&report->config), report->job_id)
               : 0;
}

static gint worst_first(gconstpointer left, gconstpointer right) {
    Judgement a = ((const PairRow *)left)->pair->judgement,
              b = ((const PairRow *)right)->pair->judgement;
    if (a.verdict != b.verdict)
        return (int)a.verdict - (int)b.verdict;
    return compare_doubles(fabs(log(b.ratio)), fabs(log(a.ratio)));
}

static void count_device(GHashTable *counts, Key group, const char *device) {
    if (key_map_count(counts, key_add_folded(group, device)) == 1)
        key_map_count(counts, group);
}

static void find_rows(Overview *overview, const Pairing *pairing) {
    g_autoptr(GHashTable) places = key_map_new(NULL);
    g_autoptr(GHashTable) counts = key_map_new(NULL);
    FOR_EACH_PTR (const Pair, pair, pairing->pairs) {
        Key variant = variant_key(&pair->b->config);
        count_device(counts, variant, pair->b->config.device);
        count_device(counts, key_add_number(variant, pair->judgement.verdict),
                     pair->b->config.device);
        // A copy has the same two jobs and figures, under another device.
        Key jobs = key_add_text(report_copy_key(pair->b), pair->a->job_id);
        bool may_repeat = pair->a->job_id && report_copy_key(pair->b);
        PairRow *row = key_map_element(
            places, overview->rows, may_repeat ? key_add_number(jobs, pair->judgement.ratio) : 0);
        g_autofree char *a = search_text(pair->a);
        g_autofree char *b = search_text(pair->b);
        g_autofree char *before = row->search;
        row->search = g_strconcat(a, b, before, NULL);
        if (!row->copies++)
            row->pair = pair;
    }
    FOR_EACH (PairRow, row, overview->rows) {
        Key variant = variant_key(&row->pair->b->config);
        row->devices = key_map_number(counts, variant);
        row->reach = key_map_number(counts, key_add_number(variant, row->pair->judgement.verdict));
    }
    g_array_sort(overview->rows, worst_first);
}

static void pair_row_clear(gpointer row) {
    g_free(((PairRow *)row)->search);
}

static void lone_row_clear(gpointer data) {
    LoneRow *row = data;
    g_ptr_array_unref(row->reports);
    g_free(row->search);
}

static gint whole_models_first(gconstpointer left, gconstpointer right) {
    const LoneRow *a = left, *b = right;
    return a->whole_model && b->whole_model ? (int)b->reports->len - (int)a->reports->len
                                            : b->whole_model - a->whole_model;
}

static GArray *find_lone_rows(const Pairing *pairing, const GPtrArray *lone,
                              const Collection *other) {
    g_autoptr(GHashTable) present = key_map_new(NULL);
    FOR_EACH_PTR (const Report, report, other->reports)
        key_map_count(present, key_add_folded(KEY_START, report->config.name));
    // A model that was only renamed still has pairs.
    FOR_EACH_PTR (const Pair, pair, pairing->pairs) {
        key_map_count(present, key_add_folded(KEY_START, pair->a->config.name));
        key_map_count(present, key_add_folded(KEY_START, pair->b->config.name));
    }
    GArray *rows = ARRAY_OF(LoneRow);
    g_array_set_clear_func(rows, lone_row_clear);
    g_autoptr(GHashTable) places = key_map_new(NULL);
    // A file that cannot be read may hold any model.
    bool all_known = !problems_reach(other->problems, PROBLEM_BROKEN);
    FOR_EACH_PTR (Report, report, lone) {
        Key name = key_add_folded(KEY_START, report->config.name);
        bool whole_model = all_known && !key_map_get(present, name);
        Key job = report_copy_key(report);
        LoneRow *row = key_map_element(places, rows, whole_model ? name : job);
        if (!row->reports)
            *row = (LoneRow){g_ptr_array_new(), whole_model, NULL};
        g_ptr_array_add(row->reports, report);
    }
    FOR_EACH (LoneRow, row, rows)
        row->search = search_text_of_all(row->reports);
    g_array_sort(rows, whole_models_first);
    return rows;
}

Overview *overview_new(const Pairing *pairing) {
    Overview *overview = g_new0(Overview, 1);
    overview->rows = ARRAY_OF(PairRow);
    g_array_set_clear_func(overview->rows, pair_row_clear);
    find_rows(overview, pairing);
    overview->missing = find_lone_rows(pairing, pairing->only_a, pairing->b);
    overview->added = find_lone_rows(pairing, pairing->only_b, pairing->a);
    return overview;
}

void overview_free(Overview *overview) {
    g_array_unref(overview->rows);
    g_array_unref(overview->missing);
    g_array_unref(overview->added);
    g_free(overview);
}
