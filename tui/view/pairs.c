#include "core/report/accuracy.h"
#include "tui/view/sets.h"
#include "tui/view/words.h"

enum { NAME, PRECISION, DEVICE, RUNTIME, BEFORE, AFTER, CHANGE, ACCURACY, REACH, CAUSE, JOB };

static const Column COLUMNS[] = {
    CONFIGURATION_COLUMNS,
    {"A", .right = true, .spare = 4},
    {"B", .right = true, .spare = 3},
    {"Change", .right = true},
    {"Accuracy", .spare = 2},
    {"Where", .spare = 5},
    {"Likely cause", .least = 20, .spare = 6},
    {"Job", .spare = 7},
};

static void format_pair(Row *row, const PairRow *listed) {
    const Pair *pair = listed->pair;
    put_configuration(row, NAME, pair->b);
    if (listed->copies > 1)
        line_addf(cell(row, DEVICE), ROLE_DIM, " +%u", listed->copies - 1);
    add_measurement(cell(row, BEFORE), &pair->before);
    add_measurement(cell(row, AFTER), &pair->after);
    add_judgement(cell(row, CHANGE), pair->judgement);
    const Accuracy *before = accuracy_find(pair->a, NULL),
                   *after = before ? accuracy_find(pair->b, before) : NULL;
    if (after && accuracy_loss(before, after) != 0)
        line_addf(cell(row, ACCURACY), accuracy_loss(before, after) > 0 ? ROLE_SLOWER : ROLE_FASTER,
                  "%s → %s", format_accuracy(before).text, format_accuracy(after).text);
    if (listed->devices > 1 && pair->judgement.verdict != VERDICT_SAME)
        line_addf(cell(row, REACH), ROLE_DIM, "on %u of %u devices", listed->reach,
                  listed->devices);
    const Measurement *repeated =
        pair->before.unordered || !pair->after.repeats ? &pair->before : &pair->after;
    if (repeated->unordered && pair->is_rerun)
        put(row, CAUSE, ROLE_WARNING, measurement_advice(repeated));
    else if (pair->judgement.verdict != VERDICT_SAME)
        add_first_cause(cell(row, CAUSE), pair->causes);
    line_add_item(cell(row, CAUSE), ROLE_DIM,
                  repeated->unordered ? NULL : format_repeats(repeated).text);
    put(row, JOB, ROLE_JOB, pair->b->job_id);
}

static void put_report(Row *row, const Report *report, guint side) {
    put_configuration(row, NAME, report);
    add_report_timing(cell(row, side), report);
    put(row, JOB, ROLE_JOB, report->job_id);
}

static void format_node(const Table *table, const Node *node, Row *row) {
    (void)table;
    format_pair(row, node->item);
}

// A heading beside those of the verdicts, for pairs whose time is the same.
enum { LESS_ACCURATE = VERDICT_COUNT };

static guint heading_of(const Pair *pair) {
    return pair->judgement.verdict == VERDICT_SAME && pair_lost_accuracy(pair)
               ? LESS_ACCURATE
               : pair->judgement.verdict;
}

static void add_pairs(Table *table, const Overview *overview, guint verdict, PairList list) {
    static const char *const TITLES[] = {"Failed", "Slower", "Not known",    "Faster",
                                         "Fixed",  "Same",   "Less accurate"};
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    guint pairs = 0;
    FOR_EACH (const PairRow, row, overview->rows)
        if (heading_of(row->pair) == verdict && query_matches(list.query, row->search)) {
            // The rows are already in order of change.
            Sortable sortable = sortable_report(row, row->pair->b, -(double)sortables->len);
            g_array_append_val(sortables, sortable);
            pairs += row->copies;
        }
    if (!pairs)
        return;
    g_autoptr(GPtrArray) rows = sortables_items(sortables, list.order);
    add_heading(table,
                verdict == VERDICT_SAME    ? ROLE_HEADER
                : verdict == LESS_ACCURATE ? ROLE_SLOWER
                                           : verdict_role(verdict),
                TITLES[verdict], pairs, verdict == VERDICT_SAME && !list.all);
    for (guint i = 0; i < MIN(rows->len, list.limit); i++) {
        const PairRow *row = rows->pdata[i];
        table_add(table, (Node){row, (Key)(guintptr)row, SET_PAIR, 1,
                                .is_change = verdict != VERDICT_SAME});
    }
    add_left_out(table, 1, rows->len - MIN(rows->len, list.limit));
}

static void add_lone_row(Table *table, const LoneRow *lone, guint side) {
    const Report *first = lone->reports->pdata[0];
    guint count = lone->reports->len;
    Node node = {first, (Key)(guintptr)first, SET_REPORT, 1, .is_change = true};
    if (lone->whole_model && count > 1) {
        Line *line = table_add_span(table, node, NAME);
        line_add(line, ROLE_PLAIN, first->config.name);
        line_addf(line, ROLE_DIM, " · a %s model, %s", side == BEFORE ? "removed" : "new",
                  format_noun(count, "job").text);
        return;
    }
    Row *row = table_add_row(table, node);
    put_report(row, first, side);
    if (count > 1)
        line_addf(cell(row, DEVICE), ROLE_DIM, " +%u", count - 1);
}

static void add_lone(Table *table, const char *title, const GArray *all, guint side,
                     PairList list) {
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    guint jobs = 0;
    FOR_EACH (LoneRow, row, all)
        if (query_matches(list.query, row->search)) {
            Sortable sortable =
                sortable_report(row, row->reports->pdata[0], -(double)sortables->len);
            g_array_append_val(sortables, sortable);
            jobs += row->reports->len;
        }
    if (!jobs)
        return;
    g_autoptr(GPtrArray) rows = sortables_items(sortables, list.order);
    add_heading(table, side == BEFORE ? ROLE_WARNING : ROLE_HEADER, title, jobs, false);
    for (guint i = 0; i < MIN(rows->len, list.limit); i++)
        add_lone_row(table, rows->pdata[i], side);
    add_left_out(table, 1, rows->len - MIN(rows->len, list.limit));
}

static void add_candidates(Table *table, const Pairing *pairing, PairList list) {
    bool in_b = g_ptr_array_find(pairing->only_a, pairing->seeker, NULL);
    const GPtrArray *rest = in_b ? pairing->only_b : pairing->only_a;
    const GPtrArray *reports = pairing->candidates->len ? pairing->candidates : rest;
    guint shown = 0;
    add_heading(table, ROLE_HEADER, pairing->candidates->len ? "Candidates" : "Jobs", 0, false);
    FOR_EACH_PTR (const Report, report, reports)
        if (query_accepts(list.query, report) && shown++ < list.limit)
            put_report(
                table_add_row(table, (Node){report, (Key)(guintptr)report, SET_CANDIDATE, 1}),
                report, in_b ? AFTER : BEFORE);
    add_left_out(table, 1, shown - MIN(shown, list.limit));
    table_drop_empty_heading(table);
}

// Returns the table.
static Table *keep_pairs_apart(Table *table) {
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH (const Node, node, table->nodes)
        if (node->kind != SET_OTHER)
            g_ptr_array_add(reports, (gpointer)(node->kind == SET_PAIR
                                                    ? ((const PairRow *)node->item)->pair->b
                                                    : node->item));
    keep_rows_apart(table, NAME, reports);
    return table;
}

Table *pairs_view(const Comparison *comparison, PairList list) {
    const Overview *overview = comparison->overview;
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_node;
    line_addf(table->title, ROLE_TITLE, "Pairs · %s",
              format_count(comparison->pairing->pairs->len).text);
    if (comparison->pairing->seeker) {
        add_candidates(table, comparison->pairing, list);
        return keep_pairs_apart(table);
    }
    for (Verdict verdict = 0; verdict < VERDICT_SAME; verdict++) {
        if (verdict == VERDICT_FASTER) {
            add_pairs(table, overview, LESS_ACCURATE, list);
            add_lone(table, "Missing", overview->missing, BEFORE, list);
        }
        add_pairs(table, overview, verdict, list);
    }
    add_lone(table, "New", overview->added, AFTER, list);
    add_pairs(table, overview, VERDICT_SAME, list);
    return keep_pairs_apart(table);
}

Table *incident_pairs_view(const Incident *incident) {
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_node;
    line_addf(table->title, ROLE_TITLE, "Jobs · %s", format_count(incident->jobs->len).text);
    FOR_EACH_PTR (const Case, job, incident->jobs) {
        Node node = {job->item, (Key)(guintptr)job,
                     job->before == job->after ? SET_REPORT : SET_PAIR};
        if (node.kind == SET_PAIR)
            table_add(table, node);
        else
            put_report(table_add_row(table, node), job->after,
                       incident->kind == INCIDENT_MISSING ? BEFORE : AFTER);
    }
    return keep_pairs_apart(table);
}
