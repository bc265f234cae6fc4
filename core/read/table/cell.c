#include "core/read/table/cell.h"

#include "core/read/words.h"

bool cell_is_blank(const char *text) {
    if (!text || !*text)
        return true;
    g_autofree char *lower = !g_ascii_isdigit(*text) && strlen(text) <= strlen("unknown")
                                 ? g_ascii_strdown(text, -1)
                                 : NULL;
    return lower && text_is_among(lower, "- -- – — ? n/a na nan null none tbd unknown []");
}

// Signs that mark a result. Arrows are not among them, since they mark a change.
static const char *skip_marks(const char *text) {
    static const char MARKS[] =
        "✅✔✓☑🟢🟡🟠🔴⚠⚡⭐🏆🥇🥈🥉🚀🔥\uFE0F";
    while ((guchar)*text >= 0x80 && g_utf8_strchr(MARKS, -1, g_utf8_get_char_validated(text, -1)))
        text = text_skip_spaces(g_utf8_next_char(text));
    return text;
}

static const char *skip_about(const char *text) {
    text = skip_marks(text);
    return text_skip_spaces(text_or(text_after(text, "~"), text_or(text_after(text, "≈"), text)));
}

// Reads the "e+03" of "1.2e+03", and returns what it multiplies by.
static double scan_exponent(const char **cursor) {
    const char *sign = text_after(*cursor, "e");
    const char *digits = sign ? sign + (*sign == '+' || *sign == '-') : "";
    size_t length = strspn(digits, "0123456789");
    if (!length || length > 2)
        return 1;
    *cursor = digits + length;
    return pow(10, (double)g_ascii_strtoll(sign, NULL, 10));
}

// Reads a time at the start of `text`, and returns what follows it, or NULL.
static const char *scan_time(const char *text, const char *unit, Quantity *time) {
    const char *start = skip_about(text), *end = start;
    Quantity number;
    // The export script prints "<0.1". Any larger bound is somebody's target.
    if (!quantity_scan(&end, &number) || (*start == '<' && number.value > 0.1))
        return NULL;
    double factor = scan_exponent(&end);
    const char *rest = text_skip_spaces(end),
               *spread = text_or(text_after(rest, "±"), text_after(rest, "+/-"));
    if (spread && quantity_scan(&spread, &(Quantity){0}))
        rest = text_skip_spaces(spread);
    double size = time_unit_scan(&rest);
    if (size == 0 && unit && !g_ascii_isalpha(*rest) && !text_after(rest, "µ"))
        size = time_unit_scan(&unit);
    if (size == 0)
        return NULL;
    *time = quantity_scale(quantity_scale(number, size), factor);
    return text_skip_spaces(rest);
}

// "(best of 3)", or another figure after a dot: "· 190 FPS".
static bool starts_remark(const char *rest) {
    return *rest == '(' || g_ascii_isdigit(*text_or(text_after(rest, "· "), ""));
}

// After a figure may come a remark, or a sign such as ✅, but no second figure.
static bool is_remark(const char *rest) {
    return starts_remark(rest) || !strpbrk(rest, "0123456789") || text_after(rest, "±");
}

// As in "12 ms (CPU) / 3 ms (NPU)". Outside remarks and spreads, it is a number with a unit of
// time, or a bare one that a sign or a word sets beside the first.
static bool has_second_time(const char *rest) {
    static Pattern time = {"(?:\\([^()]*\\)|(?:±|\\+/-) ?[0-9.]+)(*SKIP)(*FAIL)|"
                           "(?<![\\w.])[0-9.]++(?: ?(?:ms|us|µs)| s)\\b|"
                           "(?<=\\)) ?(?:[/+,]|→|->|vs\\.?|to) ?[0-9.]++ ?(?:\\(|$)"};
    return text_matches(rest, &time);
}

// "2 ms / token" is the time of one run, but "2 ms / batch" or "2 ms / epoch" need not be.
static bool is_of_one_run(const char *rest) {
    return *rest != '/' ||
           text_has_only_words(rest, "tok token step frame image img call run inference");
}

#define OTHER_MEASURES "ttft load target budget goal expected p90 p95 p99 max worst"

// Words after a figure may make it another measure, as in "50 ms TTFT" or "2 ms faster". Any
// remark may stand in brackets, so there only those that are known to do so count.
static bool is_of_inference(const char *rest) {
    g_autofree char *bare = g_strndup(rest, starts_remark(rest) ? 0 : strcspn(rest, "(/"));
    g_autofree char *ascii = g_strcanon(g_strdup(bare), G_CSET_a_2_z G_CSET_A_2_Z, ' ');
    if (!text_after(bare, "per ") &&
        !text_has_only_words(
            ascii,
            "ai hub on the device npu htp hexagon gpu cpu inference latency time min minimum best "
            "median mean avg average warm measured estimated est each"))
        return false;
    if (!starts_remark(rest))
        return true;
    g_autofree char *first = g_strndup(rest, strcspn(rest, ",;)"));
    bool corrects_it = text_has_word(first, "now") && strpbrk(first, G_CSET_DIGITS);
    return !has_second_time(rest) && !corrects_it &&
           (!text_has_word(first, OTHER_MEASURES) ||
            !text_has_only_words(first, OTHER_MEASURES " first cold latency time"));
}

bool cell_time(const char *text, const char *unit, Quantity *time) {
    Quantity found;
    const char *rest = scan_time(text, unit, &found);
    if (!rest || !is_remark(rest) || !is_of_one_run(rest) || (*rest && !is_of_inference(rest)))
        return false;
    // A figure that is exact to the microsecond is as the service gave it.
    *time = (Quantity){found.value, found.rounding > 0.5 ? found.rounding : 0};
    return true;
}

bool text_has_time(const char *text) {
    static Pattern time = {"[0-9]\\** ?(?:ms|us|µs)\\b|: \\**[0-9.]+ ?s\\b"};
    return text_matches(text, &time);
}

const char *cell_time_remark(const char *text) {
    Quantity time;
    return text_or(scan_time(text, "ms", &time), "");
}

bool cell_memory(const char *text, const char *unit, Range *memory, bool *is_range) {
    text = skip_about(text);
    bool is_tuple = *text == '(';
    g_autofree char *plain = is_tuple ? g_strdup(text) : g_strndup(text, strcspn(text, "("));
    g_strdelimit(g_strdelimit(g_strchomp(plain), "(", '['), ")", ']');
    const char *rest = plain;
    Quantity first;
    *is_range = !quantity_scan(&rest, &first) || strpbrk(rest, "0123456789");
    return parse_memory(plain, unit, memory);
}

double cell_number(const char *text) {
    text = skip_about(text);
    bool is_negative = *text == '-';
    text += is_negative;
    Quantity number;
    if (*text == '<' || !quantity_scan(&text, &number) || !is_remark(text + strspn(text, " %")))
        return NAN;
    return is_negative ? -number.value : number.value;
}

bool cell_result(const char *text, const char *unit, CellResult *result) {
    Quantity figure;
    const char *rest = scan_time(text, unit, &figure);
    if (!rest)
        return false;
    *result = (CellResult){(size_t)(rest - text)};
    rest += strspn(rest, " ,;/|(");
    rest = text_skip_spaces(text_or(text_after(rest, "·"), rest));
    for (Unit on = 0; on < UNIT_COUNT; on++) {
        const char *at = strcasestr(rest, UNIT_NAMES[on]);
        if (at && g_ascii_isdigit(at[3 + strspn(at + 3, " :")]) &&
            (!result->units || at < result->units))
            result->units = at;
    }
    const char *memory = rest + (text_after(rest, "RAM:") ? strlen("RAM:") : 0), *after = memory;
    if (quantity_scan(&after, &figure) && strchr(after, 'B') && !scan_time(memory, NULL, &figure))
        result->memory = memory;
    if (!result->memory && result->units != rest)
        *result = (CellResult){strlen(text)};
    return true;
}

Status cell_status(const char *text) {
    Label start = label_printf("%.*s", (int)strcspn(text, "("), text);
    if (text_has_word(start.text, "fail failed fails failure oom crash crashed") &&
        !text_has_word(start.text, "no 0"))
        return STATUS_FAILED;
    if (strstr(text, "✅") || text_has_word(start.text, "ok pass done complete completed success"))
        return STATUS_PASSED;
    const char *dot = strchr(text, '.');
    Status status = status_from_text(text);
    return status || !dot ? status : status_from_text(dot + 1);
}

bool cell_has_failed(const char *text) {
    return strstr(text, "❌") || cell_status(text) == STATUS_FAILED;
}

// "40 / 42" does not say where the other two ran, so only "42 / 42" counts. In "NPU 40 CPU 2 ops"
// a count may as well follow its unit.
bool cell_layers(const char *text, double counts[UNIT_COUNT]) {
    static Pattern count = {
        "(?i)(?:^|[ (])(?:([0-9]{1,8}) ?/ ?([0-9]{1,8})|([0-9]{1,8}) ([NGC]PU))\\b"};
    static Pattern elsewhere = {"(?i)(?<!\\bno |\\b0 |\\bno cpu )\\b(cpu|gpu|fell|fallback)\\b"};
    g_autoptr(GMatchInfo) match = NULL;
    guint found = 0;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        counts[unit] = NAN;
    for (g_regex_match(pattern_regex(&count), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (*parts[1]) {
            counts[UNIT_NPU] = g_ascii_strtod(parts[1], NULL);
            return g_str_equal(parts[1], parts[2]) && !text_matches(text, &elsewhere);
        }
        counts[name_index(UNIT_NAMES, UNIT_COUNT, parts[4])] = g_ascii_strtod(parts[3], NULL);
        found++;
    }
    bool starts_with_unit =
        name_index(UNIT_NAMES, UNIT_COUNT, label_printf("%.3s", text).text) < UNIT_COUNT &&
        g_ascii_isdigit(*text_skip_spaces(text + 3));
    return !starts_with_unit &&
           (found > 1 || (found && text_has_word(text, "ops op layers layer operators")));
}
