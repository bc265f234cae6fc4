// Columns may be added at the end; none is removed or moved.
#include "core/report/accuracy.h"
#include "tui/print/layer_groups.h"
#include "tui/print/print.h"
#include "tui/style/glyph.h"
#include "tui/view/incidents.h"
#include "tui/view/models.h"

#define CONFIGURATION "name,component,precision,device,runtime,"

static void add_text(GString *out, const char *text) {
    size_t start = out->len;
    if (text && *text)
        glyphs_append(out, text);
    // An apostrophe keeps a spreadsheet from taking the text for a formula.
    char first = *text_skip_spaces(out->str + start);
    if (first && strchr("=+-@", first))
        g_string_insert_c(out, (gssize)start, '\'');
    if (first && strpbrk(out->str + start, ",;\"")) {
        g_autoptr(GString) cell = g_string_new(out->str + start);
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_printf(g_string_truncate(out, start), "\"%s\"", cell->str);
    }
    g_string_append_c(out, ',');
}

static void add_number(GString *out, double number) {
    // Most figures are whole, and those print several times as fast.
    if (fabs(number) < 1e15 && number == floor(number))
        g_string_append(out, label_printf("%lld", (long long)number).text);
    else if (isfinite(number))
        g_string_append(out, label_printf("%.15g", number).text);
    g_string_append_c(out, ',');
}

static void end_row(GString *out) {
    out->str[out->len - 1] = '\n';
}

static void add_configuration(GString *out, const Configuration *config) {
    const char *fields[] = {config->name, config->component, config->precision, config->device,
                            config->runtime};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        add_text(out, fields[i]);
}

#define LANGUAGE ",compute_unit,context_length"

static void add_language(GString *out, const Configuration *config) {
    add_text(out, config->compute_unit);
    add_number(out, config->context_length ? config->context_length : (double)NAN);
}

static void add_causes(GString *out, const GArray *causes) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; causes && i < causes->len; i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "",
                               g_array_index(causes, Cause, i).message);
    add_text(out, text->str);
}

// A Report → the names of the incidents that its change belongs to.
static GHashTable *name_incidents(const Incidents *incidents) {
    GHashTable *names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH_PTR (const Incident, incident, incidents->all) {
        g_autoptr(Line) name = line_new();
        add_incident_name(name, incident);
        for (guint i = 0; !incident->is_rest && i < incident->jobs->len; i++) {
            const Report *job = ((const Case *)incident->jobs->pdata[i])->after;
            const char *others = g_hash_table_lookup(names, job);
            g_hash_table_insert(
                names, (gpointer)job,
                g_strconcat(text_or(others, ""), others ? "; " : "", name->text->str, NULL));
        }
    }
    return names;
}

static void add_fields(GString *out, const Report *report) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const Field, field, report->fields)
        g_string_append_printf(text, "%s%s=%s", text->len ? "; " : "", field->key, field->value);
    add_text(out, text->str);
}

static void add_accuracy_cells(GString *out, const Report *report) {
    const Accuracy *accuracy = accuracy_find(report, NULL);
    add_number(out, accuracy ? accuracy->value : (double)NAN);
    add_text(out, accuracy ? accuracy->metric : NULL);
}

static void add_report(GString *out, const Report *report) {
    const Stage *stages = report->details->stages;
    add_configuration(out, &report->config);
    add_text(out, report->job_id);
    add_text(out, STATUS_NAMES[report->status]);
    add_number(out, report->suspect);
    add_number(out, report->inference.time.value);
    add_number(out, stages[STAGE_FIRST_LOAD].time.value);
    add_number(out, stages[STAGE_WARM_LOAD].time.value);
    add_number(out, report->inference.memory.low);
    add_number(out, report->inference.memory.high);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        add_number(out,
                   placement_total(report->placement) ? report->placement.on[unit] : (double)NAN);
    add_number(out, report->tokens_per_second);
    add_text(out, report->completed);
    add_text(out, report->path);
    add_language(out, &report->config);
    add_number(out, report->details->prefill_rate);
    add_text(out, STATISTIC_NAMES[report->statistic]);
    add_number(out, report_time_by(report, STATISTIC_MEDIAN).value);
    add_number(out, report->details->p95.value);
    add_accuracy_cells(out, report);
    add_text(out, report->details->options);
    add_fields(out, report);
    add_text(out, report->measured_on);
    end_row(out);
}

static void add_reports(GString *out, const GPtrArray *reports) {
    g_string_append(out, CONFIGURATION "job_id,status,suspect,time_us,first_load_us,warm_load_us,"
                                       "memory_low_bytes,memory_high_bytes,npu_layers,gpu_layers,"
                                       "cpu_layers,tokens_per_second,completed,path" LANGUAGE
                                       ",prefill_tokens_per_second,statistic,median_us,p95_us,"
                                       "accuracy,accuracy_metric,options,fields,borrowed_from\n");
    FOR_EACH_PTR (const Report, report, reports)
        add_report(out, report);
}

static void add_side(GString *out, const Report *report) {
    add_text(out, report ? report->job_id : NULL);
    add_number(out, report ? report->inference.time.value : (double)NAN);
    add_number(out, report ? report->inference.memory.high : (double)NAN);
    add_text(out, report ? report->path : NULL);
}

// Without a pair, one of the sides is NULL.
static void add_sides(GString *out, const char *verdict, const Report *a, const Report *b,
                      const Pair *pair, GHashTable *incidents) {
    g_assert(a || b);
    add_configuration(out, b ? &b->config : &a->config);
    add_text(out, verdict);
    add_number(out, pair ? pair->judgement.ratio : (double)NAN);
    add_side(out, a);
    add_side(out, b);
    add_causes(out, pair ? pair->causes : NULL);
    add_language(out, b ? &b->config : &a->config);
    add_number(out, pair ? measurement_count(&pair->before) : (double)NAN);
    add_number(out, pair ? measurement_count(&pair->after) : (double)NAN);
    add_text(out, g_hash_table_lookup(incidents, b ? b : a));
    add_text(out, (b ? b : a)->measured_on);
    end_row(out);
}

static void add_diff(GString *out, const Result *result) {
    g_autoptr(GPtrArray) pairs = result_pairs(result);
    g_string_append(out, CONFIGURATION
                    "verdict,time_ratio,a_job_id,a_time_us,a_memory_high_bytes,a_path,"
                    "b_job_id,b_time_us,b_memory_high_bytes,b_path,causes" LANGUAGE
                    ",a_repeats,b_repeats,incidents,borrowed_from\n");
    g_autoptr(GHashTable) names = name_incidents(result->incidents);
    FOR_EACH_PTR (const Pair, pair, pairs)
        add_sides(out, VERDICT_NAMES[pair->judgement.verdict], pair->a, pair->b, pair, names);
    const Pairing *pairing = result->comparison->pairing;
    // When one job is sought among many, the others are neither new nor missing.
    FOR_EACH_PTR (const Report, report, pairing->only_a)
        add_sides(out, pairing->seeker ? "unpaired" : "missing", report, NULL, NULL, names);
    FOR_EACH_PTR (const Report, report, pairing->only_b)
        add_sides(out, pairing->seeker ? "unpaired" : "new", NULL, report, NULL, names);
}

static void add_point(GString *out, const Series *series, guint index, GHashTable *incidents) {
    const Point *point = series_point(series, index);
    const Revision *revision = point_revision(point);
    const Event *event = series_event_at(series, index);
    g_autoptr(GArray) causes = event ? series_causes(series, event->before, index) : NULL;
    add_configuration(out, &series->latest->report->config);
    add_text(out, revision->id);
    add_text(out, revision->tag);
    add_text(out, point_date(point).text);
    add_text(out, point->report->job_id);
    add_text(out, STATUS_NAMES[point->report->status]);
    add_number(out, point->report->suspect);
    add_number(out, point->timing.per_token ? (double)NAN : point->timing.time.value);
    add_number(out, point->timing.per_token ? point->timing.time.value : (double)NAN);
    add_text(out, event ? EVENT_NAMES[event->kind] : NULL);
    add_number(out, event ? event->ratio : (double)NAN);
    add_causes(out, causes);
    add_text(out, point_version(point)->path);
    add_language(out, &series->latest->report->config);
    add_number(out, measurement_count(point));
    add_text(out, g_hash_table_lookup(incidents, point->report));
    add_accuracy_cells(out, point->report);
    add_text(out, point->report->measured_on);
    end_row(out);
}

// Trees list their layers too. Groups by op and by unit stand alone, so that a column can be
// summed.
static void add_layer_rows(GString *out, const Report *report, const CostTree *tree,
                           const CostNode *parent, GString *path, guint depth) {
    size_t length = path->len;
    FOR_EACH_PTR (const CostNode, node, parent->children) {
        g_string_append(g_string_append(g_string_truncate(path, length), depth ? "/" : ""),
                        node->name);
        add_configuration(out, &report->config);
        add_text(out, report->job_id);
        add_text(out, path->str);
        add_number(out, depth);
        add_text(out, node->children ? NULL : layer_op(node_layer(node)).text);
        add_text(out, node->children ? NULL : node_layer(node)->unit);
        add_text(out, cost_unit_name(tree->measure));
        for (int side = !tree->is_diff; side <= 1; side++) {
            add_number(out, node->sides[side].layers);
            add_number(out, node->sides[side].layers && tree->measure ? node->sides[side].cost
                                                                      : (double)NAN);
            add_number(out, node->sides[side].layers ? node_share(tree, node, side) : (double)NAN);
        }
        end_row(out);
        if (node->children && tree->grouping == GROUP_TREE)
            add_layer_rows(out, report, tree, node, path, depth + 1);
    }
}

static void add_layers(GString *out, const Result *result) {
    bool is_diff = result->kind == RESULT_DIFF;
    g_autoptr(GPtrArray) items =
        is_diff ? result_pairs(result) : g_ptr_array_ref((GPtrArray *)result->reports);
    g_string_append(out, CONFIGURATION "job_id,group,depth,op,unit,cost_unit,");
    g_string_append(out, is_diff ? "a_layers,a_cost,a_share,b_layers,b_cost,b_share\n"
                                 : "layers,cost,share\n");
    FOR_EACH_PTR (const void, item, items) {
        const Report *report = is_diff ? ((const Pair *)item)->b : item;
        if (is_diff ? !pair_layers(item) : !report->details->layers->len)
            continue;
        g_autoptr(CostTree) tree = is_diff ? layer_diff_tree(pair_layers(item), *result->layers)
                                           : cost_tree_of(report, *result->layers);
        g_autoptr(GString) path = g_string_new(NULL);
        add_layer_rows(out, report, tree, tree->root, path, 0);
    }
}

static void add_models(GString *out, const Models *models) {
    g_autoptr(GPtrArray) ordered = models_in_order(models);
    g_string_append(out, "name,series,jobs,failed,slower,best_us,worst_us\n");
    FOR_EACH_PTR (const Model, model, ordered) {
        const double figures[] = {model->series, model->jobs,       model->failed,
                                  model->slower, model->best.value, model->worst.value};
        add_text(out, model->name);
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
            add_number(out, figures[i]);
        end_row(out);
    }
}

static void add_lineup(GString *out, const Lineup *lineup) {
    g_string_append(out, "section,key,");
    FOR_EACH_PTR (const char, title, lineup->titles)
        add_text(out, title);
    end_row(out);
    FOR_EACH (const LineupRow, row, lineup->rows) {
        add_text(out, SECTION_NAMES[row->section]);
        add_text(out, row->key);
        for (guint i = 0; i < lineup->columns->len; i++)
            if (known(row->figures[i]))
                add_number(out, row->figures[i]);
            else
                add_text(out, row->texts[i]);
        end_row(out);
    }
}

void print_csv(GString *out, const Result *result, const Paper *paper) {
    (void)paper;
    if (result->layers) {
        add_layers(out, result);
    } else if (result->kind == RESULT_OVERVIEW) {
        add_models(out, result->models);
    } else if (result->kind == RESULT_COMPARE) {
        add_lineup(out, result->lineup);
    } else if (result->kind == RESULT_DIFF) {
        add_diff(out, result);
    } else if (result->kind == RESULT_LOG) {
        g_string_append(out, CONFIGURATION
                        "commit,tag,date,job_id,status,suspect,time_us,token_time_us,"
                        "event,event_ratio,causes,path" LANGUAGE
                        ",repeats,incidents,accuracy,accuracy_metric,borrowed_from\n");
        g_autoptr(GHashTable) names = name_incidents(result->incidents);
        FOR_EACH_PTR (const Series, series, result->series)
            for (guint i = 0; i < series->points->len; i++)
                add_point(out, series, i, names);
    } else {
        add_reports(out, result->reports);
    }
}
