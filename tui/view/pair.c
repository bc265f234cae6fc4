#include "core/report/family.h"
#include "core/report/input.h"
#include "core/report/runs.h"
#include "tui/view/highlight.h"
#include "tui/view/pair_parts.h"
#include "tui/view/picture.h"
#include "tui/view/report.h"
#include "tui/view/words.h"

static const Column COLUMNS[] = {
    {.natural = 1},
    {.least = 28, .cut = CUT_MIDDLE},
    {.least = 20, .cut = CUT_UNCHANGED, .ends_cursor = true},
    {.least = 20, .cut = CUT_UNCHANGED, .ruled = true},
    {.right = true},
    {.spare = 4},
};

static const char *const SECTION_TITLES[SECTION_COUNT] = {
    "Job", "Device", "Stages", "Compute units", "Inputs", "Runtime options", "Versions"};

void put_sign(Row *row, ChangeKind kind) {
    static const char *const SIGNS[CHANGE_COUNT] = {NULL, "~", "+", "-"};
    put(row, SIGN, ROLE_KEY, SIGNS[kind]);
}

void settle_sides(const Table *table, Row *row) {
    Line *a = cell(row, SIDE_A), *b = cell(row, SIDE_B);
    if (!((const PairTable *)table->data)->look.narrow)
        return;
    if (!g_string_equal(a->text, b->text)) {
        line_add(a, ROLE_DIM, a->width ? " → " : "– → ");
        line_append(a, b);
        line_add(a, ROLE_DIM, b->width ? NULL : "–");
    }
    line_clear(b);
}

static void put_time_change(Row *row, const Pair *pair, Range a, Range b, bool with_bar) {
    Judgement judgement = judge_times((Quantity){a.high, a.rounding},
                                      (Quantity){b.high, b.rounding}, pair->threshold);
    Role role = verdict_role(judgement.verdict);
    put(row, CHANGE, role, format_change(judgement.ratio).text);
    if (with_bar && judgement.verdict != VERDICT_SAME)
        add_bar(cell(row, BAR), role, fabs(log2(judgement.ratio)), CHANGE_BAR_WIDTH);
}

static void put_figure_change(Row *row, const Pair *pair, const Difference *item) {
    Range a = item->a_figure, b = item->b_figure;
    if (item->section == SECTION_UNITS) {
        double change = (item->b ? b.high : 0) - (item->a ? a.high : 0);
        line_addf(cell(row, CHANGE),
                  change > 0 && !g_str_equal(item->key, "NPU") ? ROLE_SLOWER : ROLE_PLAIN, "%s%.0f",
                  change > 0 ? "+" : "−", fabs(change));
    } else if (pair->a->suspect || pair->b->suspect || item->kind != CHANGE_CHANGED) {
        return;
    } else if (item->figure == FIGURE_NUMBER) {
        put(row, CHANGE, item->decides ? verdict_role(pair->judgement.verdict) : ROLE_PLAIN,
            format_change(b.high / a.high).text);
    } else if (item->figure != FIGURE_MEMORY) {
        put_time_change(row, pair, a, b, item->decides);
    } else if (ranges_overlap(a, b)) {
        put(row, CHANGE, ROLE_DIM, "overlap");
    } else {
        bool is_peak = g_str_has_suffix(item->key, "peak_memory_bytes");
        put(row, CHANGE,
            is_peak           ? ROLE_DIM
            : b.high > a.high ? ROLE_SLOWER
                              : ROLE_FASTER,
            format_change(b.high / a.high).text);
    }
}

static void put_side(Line *line, Role role, const Report *report, const Difference *item,
                     const char *text) {
    for (StageKind kind = 0; text && report->suspect && kind < STAGE_COUNT; kind++) {
        const char *figure =
            item->section == SECTION_STAGES ? text_after(item->key, STAGE_KEYS[kind]) : NULL;
        if (text_same(figure, ".time_us")) {
            add_stage_time(line, role, report, kind);
            return;
        }
    }
    line_add(line,
             item->section == SECTION_JOB && g_str_equal(item->key, "job_id") ? ROLE_JOB : role,
             text);
}

static Row *add_item(Table *table, Node node, const char *label, const Difference *item) {
    const Pair *pair = ((const PairTable *)table->data)->pair;
    bool changed = item->kind != CHANGE_NONE;
    node.key = key_add_text(KEY_START + item->section, label);
    node.is_change = changed;
    Row *row = table_add_row(table, node);
    put_sign(row, item->kind);
    put(row, LABEL, item->decides ? ROLE_TITLE : ROLE_PLAIN, label);
    if (item->kind == CHANGE_CHANGED && !item->figure && !g_str_equal(item->key, "job_id")) {
        highlight_change(cell(row, SIDE_A), cell(row, SIDE_B), item->a, item->b);
    } else {
        put_side(cell(row, SIDE_A), changed ? ROLE_BEFORE : ROLE_PLAIN, pair->a, item, item->a);
        put_side(cell(row, SIDE_B), changed ? ROLE_AFTER : ROLE_PLAIN, pair->b, item, item->b);
    }
    if (changed && item->figure)
        put_figure_change(row, pair, item);
    settle_sides(table, row);
    return row;
}

static void add_input_totals(Table *table, const Pair *pair) {
    Row *row = table_add_row(table, (Node){.depth = 1});
    put(row, LABEL, ROLE_DIM, "in all");
    const Report *sides[] = {pair->a, pair->b};
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        double bytes = inputs_bytes(sides[i]->details->inputs);
        if (!sides[i]->details->inputs->len)
            continue;
        put(row, SIDE_A + i, ROLE_DIM, known(bytes) ? format_bytes(bytes).text : NULL);
        line_add_item(cell(row, SIDE_A + i), ROLE_DIM,
                      format_noun(sides[i]->details->inputs->len, "tensor").text);
    }
    settle_sides(table, row);
}

static void add_inputs(Table *table, const GPtrArray *items) {
    g_autoptr(GArray) candidates = ARRAY_OF(FamilyCandidate);
    FOR_EACH_PTR (const Difference, item, items)
        ARRAY_ADD(candidates, FamilyCandidate, item->key,
                  key_add_text(key_add_text(KEY_START + item->kind, item->a), item->b));
    g_autoptr(GPtrArray) families = families_fold(candidates);
    FOR_EACH_PTR (const Family, family, families) {
        guint count = family->members->len;
        if (count > 1) {
            Row *row = add_item(table, (Node){.depth = 1, .folded = true}, family->label,
                                items->pdata[g_array_index(family->members, guint, 0)]);
            line_addf(cell(row, CHANGE), ROLE_DIM, "×%u", count);
        }
        FOR_EACH (const guint, index, family->members) {
            const Difference *item = items->pdata[*index];
            add_item(table, (Node){.depth = count > 1 ? 2 : 1}, item->title, item);
        }
    }
}

static bool always_shown(const Difference *item) {
    // With a log on one side only, a refused node is no change, but it is news.
    bool is_lone_refusal = item->section == SECTION_UNITS && !item->figure && !(item->a && item->b);
    return item->decides || is_lone_refusal || g_str_equal(item->key, "inference.memory_bytes");
}

// Sections with no change are only named, in `unchanged`.
static void add_section(Table *table, const GArray *items, Section section, Line *unchanged) {
    const PairTable *context = table->data;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    bool has_alike = false;
    FOR_EACH (Difference, item, items) {
        if (item->section != section)
            continue;
        if (context->look.all || item->kind != CHANGE_NONE || always_shown(item))
            g_ptr_array_add(shown, item);
        else
            has_alike |= item->a && item->b;
    }
    if (!shown->len) {
        line_add_item(unchanged, ROLE_DIM, has_alike ? SECTION_TITLES[section] : NULL);
        return;
    }
    add_heading(table, ROLE_HEADER, SECTION_TITLES[section], 0, false);
    if (section == SECTION_INPUTS) {
        add_inputs(table, shown);
        add_input_totals(table, context->pair);
        return;
    }
    FOR_EACH_PTR (const Difference, item, shown) {
        g_autofree char *title = g_strdup(item->title);
        add_item(table, (Node){.depth = 1},
                 section == SECTION_JOB ? g_strdelimit(title, "_", ' ') : title, item);
    }
}

static void add_run(Table *table, const char *label, double a, double b) {
    Row *row = table_add_row(table, (Node){.key = key_add_text(KEY_START, label), .depth = 1});
    put(row, LABEL, ROLE_PLAIN, label);
    put(row, SIDE_A, ROLE_PLAIN, format_time((Quantity){a, 0}).text);
    put(row, SIDE_B, ROLE_PLAIN, format_time((Quantity){b, 0}).text);
    if (a != b)
        put_time_change(row, ((const PairTable *)table->data)->pair, (Range){a, a, 0},
                        (Range){b, b, 0}, false);
    settle_sides(table, row);
}

static void add_runs(Table *table, const Pair *pair) {
    RunStats a, b;
    if (!report_runs(pair->a, &a) || !report_runs(pair->b, &b) || pair->a->suspect ||
        pair->b->suspect)
        return;
    add_heading(table, ROLE_HEADER, "Runs", 0, false);
    add_run(table, "best", a.best, b.best);
    add_run(table, "median", a.median, b.median);
    add_run(table, "95th percentile", a.p95, b.p95);
    add_run(table, "warm-up", a.warm_up, b.warm_up);
    add_histograms(table, LABEL, 1, pair->a, pair->b);
}

// Two rows of one file go by their lines.
static char *side_name(const Report *side, const Report *other) {
    return g_str_equal(side->path, other->path) && side->line != other->line
               ? g_strdup_printf("%s:%u", side->path, side->line)
               : g_strdup(side->path);
}

// Drops the folders that both paths start with, when they are long.
static void title_sides(Table *table, const Pair *pair, bool narrow) {
    enum { LONG_PATH = 18 };
    g_autofree char *a = side_name(pair->a, pair->b);
    g_autofree char *b = side_name(pair->b, pair->a);
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i] && (narrow || strlen(a) > LONG_PATH); i++)
        shared = a[i] == '/' ? i + 1 : shared;
    g_autofree char *a_title = narrow ? g_strdup_printf("%s → %s", a + shared, b + shared)
                                      : g_strconcat("A  ", a + shared, NULL);
    g_autofree char *b_title = g_strconcat("B  ", b + shared, NULL);
    table_set_column_title(table, SIDE_A, g_strdelimit(a_title, "\n", ' '));
    table_set_column_title(table, SIDE_B, g_strdelimit(b_title, "\n", ' '));
}

Table *pair_view(const Pair *pair, PairLook look) {
    const LayerDiff *layers = pair_layers(pair);
    Table *table = TABLE_NEW(COLUMNS);
    table->data = g_memdup2(&(PairTable){pair, layers, look}, sizeof(PairTable));
    table->free_data = g_free;
    table->format = format_layer_node;
    table->tree_column = LABEL;
    table->has_headings = table->is_tree = true;
    title_sides(table, pair, look.narrow);
    if (look.narrow) {
        table_column(table, SIDE_A)->least *= 2;
        table_column(table, SIDE_A)->cut = CUT_SIDES;
    }

    g_autoptr(Differences) differences = differences_new(pair->a, pair->b);
    g_autoptr(Line) unchanged = line_new();
    // The layers that changed answer "why" better than any stage does.
    if (layers)
        add_layer_changes(table);
    for (Section section = SECTION_STAGES; section < SECTION_COUNT; section++)
        add_section(table, differences->items, section, unchanged);
    add_runs(table, pair);
    if (layers && look.all)
        add_steady_layers(table);
    add_section(table, differences->items, SECTION_DEVICE, unchanged);
    add_section(table, differences->items, SECTION_JOB, unchanged);
    if (unchanged->width) {
        Line *line = table_add_span(table, (Node){0}, SIGN);
        line_add(line, ROLE_DIM, "No change in: ");
        line_append(line, unchanged);
    }
    return table;
}
