#include "core/report/accuracy.h"
#include "core/report/plausibility.h"
#include "tui/view/pair.h"
#include "tui/view/words.h"

enum { MOST_CAUSES = 5 };

static void add_likely_timing(Line *line, const Report *report) {
    Stage likely;
    if (report_likely_stage(report, STAGE_INFERENCE, &likely))
        line_add(line, ROLE_PLAIN, format_time(likely.time).text);
    else
        add_report_timing(line, report);
}

static void explain_same(Line *line, const Pair *pair) {
    double ratio = pair->judgement.ratio;
    if (ratio != 1 && (pair->before.repeats || pair->after.repeats) &&
        MAX(ratio, 1 / ratio) >= 1 + pair->threshold)
        line_add(line, ROLE_DIM, "   the ranges of the repeats overlap");
    else if (ratio != 1 && MAX(ratio, 1 / ratio) < 1 + pair->threshold)
        line_addf(line, ROLE_DIM, "   %s%.1f%%, under the %g%% threshold", ratio > 1 ? "+" : "−",
                  floor(fabs(ratio - 1) * 1000 + 1e-6) / 10, pair->threshold * 100);
    else if (ratio != 1)
        line_add(line, ROLE_DIM, "   within the reports' rounding");
}

static void explain_unlike(Line *line, const Pair *pair) {
    const Measurement *unordered = pair->after.unordered ? &pair->after : &pair->before;
    if (unordered->unordered)
        line_addf(line, ROLE_PLAIN, "These are too far apart to be repeats; %s.",
                  measurement_advice(unordered));
    else if (pair->before.timing.per_token != pair->after.timing.per_token)
        line_add(line, ROLE_PLAIN, "One is timed by the token, the other by the inference.");
    else
        line_addf(line, ROLE_PLAIN, "A gives the %s run and B the %s, which cannot be compared.",
                  STATISTIC_NAMES[MAX(pair->a->statistic, STATISTIC_BEST)],
                  STATISTIC_NAMES[MAX(pair->b->statistic, STATISTIC_BEST)]);
}

static void explain_unknown(Table *notes, const Pair *pair) {
    const char *a = report_obstacle(pair->a), *b = report_obstacle(pair->b);
    if (a)
        line_addf(note(notes, 1), ROLE_PLAIN, "A %s.", a);
    if (b)
        line_addf(note(notes, 1), ROLE_PLAIN, "B %s.", b);
    if (!a && !b)
        explain_unlike(note(notes, 1), pair);
    Judgement likely = judge_likely(pair->a, pair->b, pair->threshold);
    if (likely.verdict == VERDICT_UNKNOWN)
        return;
    Line *line = note(notes, 1);
    line_addf(line, ROLE_WARNING,
              "B is likely %s%s: ", likely.verdict == VERDICT_SAME ? "the " : "",
              format_judgement(likely).text);
    add_likely_timing(line, pair->a);
    line_add(line, ROLE_PLAIN, " → ");
    add_likely_timing(line, pair->b);
}

static void add_headline(Table *notes, const Pair *pair) {
    Verdict verdict = pair->judgement.verdict;
    Role role = verdict_role(verdict);
    g_autofree char *words = g_ascii_strup(format_judgement(pair->judgement).text, -1);
    Line *line = note(notes, 0);
    line_addf(line,
              role == ROLE_SLOWER   ? ROLE_VERDICT_BAD
              : role == ROLE_FASTER ? ROLE_VERDICT_GOOD
                                    : ROLE_VERDICT,
              " %s ", words);
    line_add(line, ROLE_PLAIN, "  ");
    add_measurement(line, &pair->before);
    line_add(line, ROLE_PLAIN, " → ");
    add_measurement(line, &pair->after);
    Statistic statistic = reports_common_statistic(pair->a, pair->b);
    line_add(line, ROLE_DIM, statistic > STATISTIC_BEST ? statistic_remark(statistic) : NULL);
    if (verdict == VERDICT_SAME)
        explain_same(line, pair);
    else if (verdict == VERDICT_UNKNOWN)
        explain_unknown(notes, pair);
}

static void add_causes(Table *notes, const Pair *pair) {
    Verdict verdict = pair->judgement.verdict;
    bool moved = verdict != VERDICT_SAME && verdict != VERDICT_UNKNOWN;
    g_autoptr(Line) context = line_new();
    guint telling = 0;
    FOR_EACH (const Cause, cause, pair->causes) {
        if (cause_is_context(cause->kind)) {
            line_add_item(context, ROLE_PLAIN, cause->message);
        } else if (telling++ < MOST_CAUSES) {
            Line *line = note(notes, 1);
            line_add(line, ROLE_DIM, moved ? "Likely cause: " : "Differs: ");
            line_add(line, ROLE_TITLE, cause->message);
        }
    }
    if (telling > MOST_CAUSES)
        line_addf(note(notes, 1), ROLE_DIM, "and %u more, below", telling - MOST_CAUSES);
    if (verdict == VERDICT_FAILED && pair->b->failure)
        line_addf(note(notes, 1), ROLE_PLAIN, "B's error: %s", pair->b->failure);
    else if (moved && !telling)
        line_add(note(notes, 1), ROLE_PLAIN, "The reports show no likely cause.");
    if (context->width) {
        Line *line = note(notes, 1);
        line_add(line, ROLE_DIM, "Also changed: ");
        line_append(line, context);
    }
}

static void add_layer_caveat(Table *notes, const Pair *pair, const LayerDiff *layers) {
    static const double MOST_OF_IT = 0.7;
    Verdict verdict = pair->judgement.verdict;
    double share = layer_diff_explains(layers, pair->judgement.ratio);
    if (!layers->alignment.sound)
        line_add(note(notes, 1), ROLE_PLAIN,
                 "The two share too few layers to align; they are compared by block.");
    if (layers->measure == MEASURE_NONE)
        line_add(note(notes, 1), ROLE_PLAIN,
                 "The layers have no cost in a measure that both sides share.");
    if ((verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER) && share < MOST_OF_IT)
        line_addf(
            note(notes, 1), ROLE_PLAIN,
            "The layers explain only part of the change: their total moved by %s.",
            format_change(layers->tree->root->sides[1].cost / layers->tree->root->sides[0].cost)
                .text);
}

static void add_caveats(Table *notes, const Pair *pair) {
    const Report *a = pair->a, *b = pair->b;
    Range before = a->inference.memory, after = b->inference.memory;
    Judgement by_median;
    if (pair->before.repeats)
        line_addf(note(notes, 1), ROLE_DIM, "A: %s", format_repeats(&pair->before).text);
    if (pair->after.repeats)
        line_addf(note(notes, 1), ROLE_DIM, "B: %s", format_repeats(&pair->after).text);
    if (!a->suspect && !b->suspect && after.high > before.high && !ranges_overlap(before, after))
        line_addf(note(notes, 1), ROLE_WARNING, "Memory grew: %s → %s", format_memory(before).text,
                  format_memory(after).text);
    if (pair_median_disagrees(pair, &by_median))
        line_addf(note(notes, 1), ROLE_WARNING, "The median run tells another story: %s (%s).",
                  format_judgement(by_median).text, format_change(by_median.ratio).text);
    if (!a->config.device || !b->config.device)
        line_addf(note(notes, 1), ROLE_DIM, "%s device, so the devices may differ.",
                  a->config.device   ? "B names no"
                  : b->config.device ? "A names no"
                                     : "Neither names a");
    FOR_EACH (const Warning, warning, a->warnings)
        line_addf(note(notes, 1), ROLE_WARNING, "! A: %s", warning->message);
    FOR_EACH (const Warning, warning, b->warnings)
        line_addf(note(notes, 1), ROLE_WARNING, "! B: %s", warning->message);
}

static void add_accuracy_changes(Table *notes, const Pair *pair) {
    FOR_EACH (const Accuracy, before, pair->a->accuracy) {
        const Accuracy *after = accuracy_find(pair->b, before);
        if (!after || accuracy_loss(before, after) == 0)
            continue;
        Line *line = note(notes, 1);
        line_addf(line, ROLE_DIM, "%s: ", before->metric);
        line_addf(line,
                  !accuracy_direction(before)        ? ROLE_PLAIN
                  : accuracy_loss(before, after) > 0 ? ROLE_SLOWER
                                                     : ROLE_FASTER,
                  "%s → ", format_accuracy(before).text);
        add_accuracy_in_full(line, after);
    }
}

Table *verdict_view(const Pairing *pairing, const Pair *pair) {
    const LayerDiff *layers = pair_layers(pair);
    Table *notes = notes_new();
    add_headline(notes, pair);
    if (pairing->seeker && pairing->a->reports->len + pairing->b->reports->len > 2) {
        bool found_b = collection_is_one_report(pairing->a);
        g_autofree char *title = configuration_title(found_b ? &pair->b->config : &pair->a->config);
        line_addf(note(notes, 1), ROLE_DIM, "%s is the nearest of %s: %s", found_b ? "B" : "A",
                  format_noun((found_b ? pairing->b : pairing->a)->reports->len, "job").text,
                  title);
    }
    if (pairing->guess)
        line_addf(note(notes, 1), ROLE_WARNING, "A guess: %s; choose with --filter.",
                  pairing->guess);
    add_accuracy_changes(notes, pair);
    add_causes(notes, pair);
    if (layers)
        add_layer_caveat(notes, pair, layers);
    add_caveats(notes, pair);
    return notes;
}
