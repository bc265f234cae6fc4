#include "tui/view/gate.h"

static Label format_arrivals(const Gate *gate, ArrivalKind kind) {
    guint count = gate->arrivals[kind];
    if (kind == ARRIVAL_JUDGED)
        return label_printf("%s judged",
                            format_noun(count, gate->counts_series ? "series" : "rerun").text);
    return kind == ARRIVAL_QUOTE
               ? format_noun(count, "quote")
               : label_printf("%s %s", format_count(count).text, ARRIVAL_NAMES[kind]);
}

static void add_verdict(Line *line, const Gate *gate) {
    if (gate->failures->len)
        line_add(line, ROLE_VERDICT_BAD, " GATE FAILED ");
    else
        line_add(line, ROLE_VERDICT_GOOD, " GATE PASSED ");
    g_autoptr(Line) counts = line_new();
    if (gate->compares && !gate->arrivals[ARRIVAL_JUDGED] && !gate->failures->len)
        line_add(counts, ROLE_WARNING, "No job was rerun");
    for (ArrivalKind kind = 0; kind < ARRIVAL_KIND_COUNT; kind++)
        if (gate->arrivals[kind])
            line_add_item(counts, ROLE_PLAIN, format_arrivals(gate, kind).text);
    if (gate->budgeted)
        line_add_item(
            counts, ROLE_PLAIN,
            label_printf("%s held to a budget", format_noun(gate->budgeted, "job").text).text);
    line_add(line, ROLE_PLAIN, counts->width ? "  " : NULL);
    line_append(line, counts);
}

Table *gate_view(const Gate *gate, bool verdict_first) {
    enum { MOST_NOTES = 30 };
    Table *notes = notes_new();
    if (verdict_first)
        add_verdict(note(notes, 0), gate);
    FOR_EACH_PTR (const char, failure, gate->failures)
        line_add(note(notes, 1), ROLE_PLAIN, failure);
    for (guint i = 0; i < MIN(gate->notes->len, MOST_NOTES); i++)
        line_add(note(notes, 1), ROLE_DIM, gate->notes->pdata[i]);
    if (gate->notes->len > MOST_NOTES)
        line_addf(note(notes, 1), ROLE_DIM, "and %s more that pass; --format json has them all",
                  format_count(gate->notes->len - MOST_NOTES).text);
    if (!verdict_first)
        add_verdict(note(notes, 0), gate);
    return notes;
}
