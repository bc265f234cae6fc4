#include "core/query/query.h"
#include "core/query/metric.h"
#include "core/report/accuracy.h"

// A search text holds, for each report, in lower case: its variant, its standard fields and its
// others, each ended by FIELD_END. WORDS_END marks how far a bare word is sought. Those others
// start with KEY_MARK, their key and "=". Then come its figures, as the hexadecimal bits of a
// double for each Metric and for its accuracy as a percentage, and RECORD_END.
#define WORDS_END '\x1C'
#define KEY_MARK "\x1D"
#define FIELD_END '\x1F'
#define RECORD_END '\x1E'

enum {
    FIGURE_DIGITS = 16,
    PERCENTAGE = METRIC_COUNT,
    FIGURES_LENGTH = FIGURE_DIGITS * (PERCENTAGE + 1)
};

typedef struct {
    const char *key;     // of its field; NULL for any
    StandardField field; // FIELD_COUNT unless it is one of those
    bool whole, negated;
    char **choices; // one of which must occur; NULL for a comparison
    Metric metric;
    int side; // of the limit, -1 or 1; with `whole`, the limit itself passes too
    double limit;
    double percentage; // the limit for an accuracy that is a share, whichever way either is written
} Test;

// A word with signs in it is still plain text if some job has it as it stands.
typedef struct {
    Test test, as_text; // the second has no choices if the two are the same
    bool is_text;
} Term;

struct Query {
    GArray *terms;
};

static void append_folded(GString *out, const char *text) {
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        if ((guchar)*at >= 0x80)
            g_string_append_unichar(out, g_unichar_tolower(g_utf8_get_char(at)));
        else
            g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : g_ascii_tolower(*at));
    }
}

static bool scan_field(const char **cursor, Test *test, GError **error) {
    const char *end = *cursor;
    while (g_unichar_isalnum(g_utf8_get_char(end)) || *end == '_' || *end == '-')
        end = g_utf8_next_char(end);
    if (end == *cursor || g_ascii_isdigit(**cursor) || (*end != ':' && *end != '='))
        return true;
    g_autofree char *name = g_strndup(*cursor, (size_t)(end - *cursor));
    test->key = field_key_typed(name);
    test->field = field_named(name);
    test->whole = *end == '=';
    *cursor = end + 1;
    return name_index(METRIC_NAMES, METRIC_COUNT, name) == METRIC_COUNT ||
           fail(error, ERROR_USAGE, "%s is a figure: compare it with <, <=, > or >=", name);
}

// Reads up to a space or, with `splits`, a bar that is not in quotes.
static char *scan_word(const char **cursor, bool splits) {
    g_autoptr(GString) word = g_string_new(NULL);
    char quote = 0;
    const char *at = *cursor;
    for (; *at && (quote || !(g_ascii_isspace(*at) || (splits && *at == '|'))); at++) {
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || (*at == '\'' && at == *cursor)))
            quote = *at;
        else
            g_string_append_c(word, *at);
    }
    *cursor = at;
    GString *folded = g_string_new(NULL);
    append_folded(folded, word->str);
    return g_string_free(folded, FALSE);
}

static bool scan_text(const char **cursor, Test *test, bool splits, GError **error) {
    if (!scan_field(cursor, test, error))
        return false;
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    // An empty choice after a bar has not been typed yet.
    for (bool is_first = true; is_first || **cursor == '|'; is_first = false) {
        *cursor += !is_first;
        g_autofree char *word = scan_word(cursor, splits);
        if (*word || is_first)
            g_strv_builder_add(choices, word);
    }
    test->choices = g_strv_builder_end(choices);
    return true;
}

// Spaces may stand around the sign, and before the unit.
static bool scan_comparison(const char **cursor, Test *test, GError **error) {
    const char *at = text_skip_spaces(text_after(*cursor, METRIC_NAMES[test->metric]));
    test->side = *at++ == '<' ? -1 : 1;
    test->whole = *at == '=';
    at = text_skip_spaces(at + test->whole);
    g_autofree char *number = scan_word(&at, false);
    *cursor = at;
    if (metric_parse(number, test->metric, &test->limit)) {
        test->percentage = accuracy_as_percentage(
            &(Accuracy){"accuracy", strchr(number, '%'), .value = test->limit});
        return true;
    }
    at = text_skip_spaces(at);
    g_autofree char *unit = scan_word(&at, false);
    g_autofree char *with_unit = g_strconcat(number, unit, NULL);
    *cursor = at;
    const char *name = METRIC_NAMES[test->metric];
    return metric_parse(with_unit, test->metric, &test->limit) ||
           (test->metric == METRIC_ACCURACY
                ? fail(error, ERROR_USAGE, "accuracy needs a number, as in accuracy>=44")
                : fail(error, ERROR_USAGE, "%s needs a unit after its number, as in %s<%s", name,
                       name, test->metric == METRIC_MEMORY ? "200MB" : "5ms"));
}

static Metric compared_metric(const char *text) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const char *rest = text_after(text, METRIC_NAMES[metric]);
        if (rest && (*text_skip_spaces(rest) == '<' || *text_skip_spaces(rest) == '>'))
            return metric;
    }
    return METRIC_COUNT;
}

static bool scan_term(const char **cursor, Term *term, GError **error) {
    const char *start = *cursor;
    Test *test = &term->test;
    test->field = term->as_text.field = FIELD_COUNT;
    test->negated = *start == '!' && start[1] && !g_ascii_isspace(start[1]);
    *cursor += test->negated;
    test->metric = compared_metric(*cursor);
    if (!(test->metric < METRIC_COUNT ? scan_comparison(cursor, test, error)
                                      : scan_text(cursor, test, true, error)))
        return false;
    if (test->negated || memchr(start, '|', (size_t)(*cursor - start)))
        scan_text(&start, &term->as_text, false, NULL);
    return true;
}

static void term_clear(gpointer term) {
    g_strfreev(((Term *)term)->test.choices);
    g_strfreev(((Term *)term)->as_text.choices);
}

Query *query_parse(const char *text, GError **error) {
    g_autoptr(Query) query = g_new(Query, 1);
    query->terms = ARRAY_OF(Term);
    g_array_set_clear_func(query->terms, term_clear);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *(at = text_skip_spaces(at));) {
        g_array_set_size(query->terms, query->terms->len + 1);
        if (!scan_term(&at, ARRAY_LAST(query->terms, Term), error))
            return NULL;
    }
    return g_steal_pointer(&query);
}

void query_free(Query *query) {
    g_array_unref(query->terms);
    g_free(query);
}

bool query_is_empty(const Query *query) {
    return !query || !query->terms->len;
}

Query *query_without_figures(const Query *query) {
    if (query_is_empty(query))
        return NULL;
    g_autoptr(Query) words = g_memdup2(&(Query){ARRAY_OF(Term)}, sizeof(Query));
    FOR_EACH (const Term, term, query->terms)
        if (term->test.choices || term->is_text)
            g_array_append_vals(words->terms, term, 1);
    return words->terms->len < query->terms->len ? g_steal_pointer(&words) : NULL;
}

typedef union {
    double value;
    guint64 bits;
} Figure;

static void append_figure(GString *search, double value) {
    Figure figure = {value};
    for (guint i = 0; i < FIGURE_DIGITS; i++)
        g_string_append_c(search, "0123456789abcdef"[figure.bits << (4 * i) >> 60]);
}

static double figure_at(const char *figures, guint index) {
    Figure figure = {.bits = 0};
    for (guint i = 0; i < FIGURE_DIGITS; i++)
        figure.bits =
            figure.bits << 4 | (guint64)g_ascii_xdigit_value(figures[index * FIGURE_DIGITS + i]);
    return figure.value;
}

// A bare word is sought in these, and in the standard fields up to the status.
static void append_variant(GString *search, const Report *report) {
    append_folded(search, report->config.keys);
    FOR_EACH (const Field, field, report->fields)
        if (!field->use)
            append_folded(g_string_append_c(search, ' '), field->value);
    g_string_append_c(search, FIELD_END);
}

static void append_record(GString *search, const Report *report) {
    append_variant(search, report);
    for (StandardField field = 0; field < FIELD_COUNT; field++) {
        append_folded(search, field_value(report, field));
        if (field == FIELD_CHIPSET && report->chipset &&
            report->chipset != field_value(report, field))
            append_folded(g_string_append_c(search, ' '), report->chipset);
        g_string_append_c(search, field == FIELD_STATUS ? WORDS_END : FIELD_END);
    }
    g_autoptr(GArray) fields = report_all_fields(report);
    FOR_EACH (const Field, field, fields) {
        g_string_append_c(g_string_append(g_string_append(search, KEY_MARK), field->key), '=');
        append_folded(search, field->value);
        g_string_append_c(search, FIELD_END);
    }
    Measurement measurement = measurement_of(report);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        append_figure(search, metric_value(&measurement, metric));
    bool has_accuracy = known(metric_value(&measurement, METRIC_ACCURACY));
    append_figure(search,
                  has_accuracy ? accuracy_as_percentage(accuracy_find(report, NULL)) : (double)NAN);
    g_string_append_c(search, RECORD_END);
}

char *search_text(const Report *report) {
    GString *search = g_string_sized_new(250);
    append_record(search, report);
    return g_string_free(search, FALSE);
}

char *search_text_of_all(const GPtrArray *reports) {
    GString *search = g_string_new(NULL);
    FOR_EACH_PTR (const Report, report, reports)
        append_record(search, report);
    return g_string_free(search, FALSE);
}

static bool figure_passes(const Test *test, const char *figures) {
    double over = test->metric == METRIC_ACCURACY
                      ? figure_at(figures, PERCENTAGE) - test->percentage
                      : (double)NAN;
    over = known(over) ? over : figure_at(figures, test->metric) - test->limit;
    return over * test->side > 0 || (test->whole && over == 0);
}

static const char *end_of_field(const char *start) {
    while (*start != FIELD_END && *start != WORDS_END)
        start++;
    return start;
}

static bool passes(const Test *test, const char *start, const char *end) {
    end -= FIGURES_LENGTH;
    if (!test->choices)
        return figure_passes(test, end) != test->negated;
    if (!test->key) {
        end = strchr(start, WORDS_END);
    } else if (test->field < FIELD_COUNT) {
        for (StandardField field = 0; field <= test->field; field++)
            start = end_of_field(start) + 1;
        end = end_of_field(start);
    } else {
        g_autofree char *mark = g_strconcat(KEY_MARK, test->key, "=", NULL);
        const char *found = memmem(start, (size_t)(end - start), mark, strlen(mark));
        start = found ? found + strlen(mark) : end;
        end = found ? strchr(start, FIELD_END) : end;
    }
    size_t length = (size_t)(end - start);
    for (char **choice = test->choices; *choice; choice++)
        if ((!test->whole || length == strlen(*choice)) &&
            memmem(start, length, *choice, strlen(*choice)))
            return !test->negated;
    return test->negated;
}

void query_meet(const Query *query, const char *search) {
    for (guint i = 0; query && i < query->terms->len; i++) {
        Term *term = &g_array_index(query->terms, Term, i);
        term->is_text |=
            term->as_text.choices && passes(&term->as_text, search, strchr(search, RECORD_END));
    }
}

void query_meet_all(const Query *query, const GPtrArray *reports) {
    bool has_signs = false;
    for (guint i = 0; query && i < query->terms->len; i++)
        has_signs |= g_array_index(query->terms, Term, i).as_text.choices != NULL;
    for (guint i = 0; has_signs && i < reports->len; i++) {
        g_autofree char *search = search_text(reports->pdata[i]);
        query_meet(query, search);
    }
}

static bool record_matches(const Query *query, const char *start, const char *end) {
    FOR_EACH (const Term, term, query->terms)
        if (!passes(term->is_text ? &term->as_text : &term->test, start, end))
            return false;
    return true;
}

bool query_matches(const Query *query, const char *search) {
    if (query_is_empty(query))
        return true;
    for (const char *end = NULL; (end = strchr(search, RECORD_END)); search = end + 1)
        if (record_matches(query, search, end))
            return true;
    return false;
}

bool query_accepts(const Query *query, const Report *report) {
    g_autofree char *search = query_is_empty(query) ? NULL : search_text(report);
    return !search || query_matches(query, search);
}

const char *query_only_name(const Query *query) {
    for (guint i = 0; query && i < query->terms->len; i++) {
        const Test *test = &g_array_index(query->terms, Term, i).test;
        if (test->field == FIELD_NAME && test->whole && !test->negated && !test->choices[1])
            return test->choices[0];
    }
    return NULL;
}

bool query_check(const Query *query, const GPtrArray *reports, GError **error) {
    for (guint i = 0; query && i < query->terms->len; i++) {
        const Test *test = &g_array_index(query->terms, Term, i).test;
        if (test->key && !field_check(test->key, reports, error))
            return false;
    }
    return true;
}
