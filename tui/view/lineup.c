#include "tui/view/lineup.h"

#include "core/job/configuration.h"
#include "core/report/accuracy.h"
#include "tui/view/words.h"

static void add_cost_in_accuracy(Line *line, const Report *baseline, const Report *fastest) {
    const Accuracy *before = accuracy_find(baseline, NULL),
                   *after = before ? accuracy_find(fastest, before) : NULL;
    double move = after ? accuracy_on_scale(after, before) - before->value : 0;
    if (move != 0)
        line_addf(line, accuracy_loss(before, after) > 0 ? ROLE_WARNING : ROLE_PLAIN,
                  ", %s %.3g %s %s", accuracy_loss(before, after) > 0 ? "for" : "with", fabs(move),
                  move < 0 ? "less" : "more", accuracy_name(before));
}

static void add_fastest(Line *line, const Lineup *lineup, guint baseline, guint fastest) {
    const char *title = lineup->titles->pdata[baseline];
    Judgement judgement = lineup_judge(lineup, fastest);
    line_addf(line, ROLE_PLAIN, "  %s", (const char *)lineup->titles->pdata[fastest]);
    if (fastest == baseline)
        line_add(line, ROLE_PLAIN, ", the baseline");
    else if (judgement.verdict == VERDICT_FASTER)
        line_addf(line, ROLE_PLAIN, ", %s than %s", format_judgement(judgement).text, title);
    else
        line_addf(line, ROLE_PLAIN, ", but within noise of %s", title);
    add_cost_in_accuracy(line, lineup_column(lineup, baseline)->report,
                         lineup_column(lineup, fastest)->report);
}

Table *lineup_verdict_view(const Lineup *lineup) {
    Table *notes = notes_new();
    guint contests = 0;
    for (guint i = 0; i < lineup->columns->len; i++)
        contests += lineup_baseline_of(lineup, i) == i;
    for (guint i = 0; i < lineup->columns->len; i++) {
        guint fastest = lineup_baseline_of(lineup, i) == i ? lineup_fastest(lineup, i) : NO_INDEX;
        if (fastest == NO_INDEX)
            continue;
        Line *line = note(notes, 0);
        line_add(line, ROLE_VERDICT_GOOD, contests > 1 ? " FASTEST OF ITS KIND " : " FASTEST ");
        add_fastest(line, lineup, i, fastest);
    }
    if (notes->nodes->len)
        return notes;
    Line *line = note(notes, 0);
    line_add(line, ROLE_VERDICT, " NO TIMES TO COMPARE ");
    line_add(line, ROLE_PLAIN,
             contests == lineup->columns->len
                 ? "  these are different parts of a model"
                 : "  they lack times, or are not all timed by one statistic");
    return notes;
}

static Row *add_row(Table *table, const char *title, guint8 depth) {
    Row *row = table_add_row(
        table, (Node){.key = key_add_text(KEY_START + table->nodes->len, title), .depth = depth});
    put(row, 0, ROLE_PLAIN, title);
    return row;
}

static void add_times(Table *table, const Lineup *lineup) {
    Row *times = add_row(table, "Inference", 0), *changes = add_row(table, "  against baseline", 0);
    Statistic usual =
        MAX(lineup_column(lineup, lineup->baseline)->report->statistic, STATISTIC_BEST);
    for (guint i = 0; i < lineup->columns->len; i++) {
        const Measurement *column = lineup_column(lineup, i);
        guint baseline = lineup_baseline_of(lineup, i);
        Statistic own = MAX(column->report->statistic, STATISTIC_BEST);
        add_measurement(cell(times, 1 + i), column);
        put(times, 1 + i, ROLE_WARNING,
            own != usual || own != STATISTIC_BEST ? statistic_remark(own) : NULL);
        put(times, 1 + i, ROLE_FASTER, i == lineup_fastest(lineup, baseline) ? " ★" : NULL);
        if (i == baseline)
            put(changes, 1 + i, ROLE_MARK, "baseline");
        else
            add_judgement(cell(changes, 1 + i), lineup_judge(lineup, i));
    }
}

static void add_fact(Table *table, const Lineup *lineup, const LineupRow *fact, guint8 depth) {
    bool is_device = fact->section == SECTION_DEVICE && g_str_equal(fact->key, "name");
    Label layers = label_printf("Layers on the %.3s", fact->title);
    Row *row = add_row(table,
                       is_device                        ? "device"
                       : fact->section == SECTION_UNITS ? layers.text
                                                        : fact->title,
                       depth);
    for (guint i = 0; i < lineup->columns->len; i++) {
        put(row, 1 + i,
            !fact->texts[i]                    ? ROLE_DIM
            : g_str_equal(fact->key, "job_id") ? ROLE_JOB
                                               : ROLE_PLAIN,
            text_or(is_device ? device_without_maker(fact->texts[i]) : fact->texts[i], "·"));
        put(row, 1 + i, ROLE_FASTER, lineup_is_best(lineup, fact, i) ? " ★" : NULL);
    }
}

// What was measured comes first, then what was run, and last what only names a run.
static int part_of(const LineupRow *row) {
    if (g_str_equal(row->key, "inference.time_us"))
        return -1;
    if (row->section == SECTION_STAGES)
        return text_after(row->key, "inference") || text_after(row->key, "accuracy") ? 0 : 1;
    return row->section == SECTION_JOB &&
                   text_is_among(row->key, "job_id completed creator target_model")
               ? 3
               : 2;
}

static guint add_facts(Table *table, const Lineup *lineup, bool differing) {
    enum { PARTS = 4 };
    guint first = table->nodes->len;
    for (int part = 0; part < PARTS; part++)
        FOR_EACH (const LineupRow, row, lineup->rows)
            if (row->differs == differing && part_of(row) == part)
                add_fact(table, lineup, row, !differing);
    return table->nodes->len - first;
}

Table *lineup_view(const Lineup *lineup, guint cursor, bool all) {
    enum { LEAST_WIDTH = 14, WIDEST_TITLE = 16 };
    Table *table = table_new(&(Column){.least = 20, .cut = CUT_MIDDLE}, 1);
    table->frozen = 1;
    table->is_tree = table->stays_open = true;
    line_addf(table->title, ROLE_TITLE, "%s side by side",
              format_noun(lineup->columns->len, "job").text);
    for (guint i = 0; i < lineup->columns->len; i++) {
        g_autofree char *title =
            g_strconcat(i == cursor ? "▸ " : "", lineup->titles->pdata[i], NULL);
        char *space = strlen(title) > WIDEST_TITLE ? strchr(title + strlen(title) / 3, ' ') : NULL;
        if (space)
            *space = '\n';
        ARRAY_ADD(table->columns, Column, .least = LEAST_WIDTH, .cut = CUT_MIDDLE);
        table_set_column_title(table, 1 + i, title);
    }
    add_times(table, lineup);
    add_facts(table, lineup, true);
    if (lineup->blocks->len)
        line_add(table_add_span(table, (Node){.key = 1}, 0), ROLE_HEADER,
                 "Blocks that differ most");
    FOR_EACH (const LineupRow, block, lineup->blocks)
        add_fact(table, lineup, block, 1);
    Line *heading = table_add_span(table, (Node){.key = 2, .folded = !all}, 0);
    guint same = add_facts(table, lineup, false);
    line_addf(heading, ROLE_DIM, "%s the same",
              same == 1 ? "1 row is" : label_printf("%u rows are", same).text);
    return table;
}
