#include "core/report/quantity.h"

typedef struct {
    const char *name;
    double size;
} Scale;

static const Scale TIME_SPELLINGS[] = {
    {"ns", 1e-3}, {"us", 1},    {"µs", 1},    {"μs", 1},    {"ms", 1e3},
    {"s", 1e6},   {"sec", 1e6}, {"min", 6e7}, {"h", 3.6e9}, {0},
};

static const Scale MEMORY_SPELLINGS[] = {
    {"B", 1},     {"KB", 0x1p10},  {"MB", 0x1p20},  {"GB", 0x1p30},  {"TB", 0x1p40},
    {"bytes", 1}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {0},
};

static const Scale TIME_STEPS[] = {{"µs", 1}, {"ms", 1e3}, {"s", 1e6}, {"min", 6e7}, {0}};
static const Scale MEMORY_STEPS[] = {{"B", 1}, {"KB", 0x1p10}, {"MB", 0x1p20}, {"GB", 0x1p30}, {0}};
static const Scale COUNT_STEPS[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {0}};

static const char *const RANGE_MARKS[] = {"-", "‑", "–", "—", "‐", "−", "to", ",", NULL};

static bool apart(double a, double b, double rounding) {
    return fabs(a - b) > rounding + 1e-12 * MAX(fabs(a), fabs(b));
}

bool quantities_differ(Quantity a, Quantity b) {
    return apart(a.value, b.value, a.rounding + b.rounding);
}

bool one_rounds_to_other(Quantity a, Quantity b) {
    return fabs(a.value - b.value) < MAX(a.rounding, b.rounding) * (1 - 1e-9);
}

static bool is_bound(Quantity quantity) {
    return quantity.value > 0 && quantity.rounding >= quantity.value;
}

double quantity_stated(Quantity quantity) {
    return is_bound(quantity) ? quantity.value + quantity.rounding : quantity.value;
}

bool ranges_differ(Range a, Range b) {
    double rounding = a.rounding + b.rounding;
    return apart(a.low, b.low, rounding) || apart(a.high, b.high, rounding);
}

bool ranges_overlap(Range a, Range b) {
    return MAX(a.low, b.low) - MIN(a.high, b.high) <= a.rounding + b.rounding;
}

static double times(double value, double factor) {
    double product = value * factor, tidy = round(product * 1e3) / 1e3;
    return fabs(tidy - product) <= 1e-13 * fabs(product) ? tidy : product;
}

Quantity quantity_scale(Quantity quantity, double factor) {
    return (Quantity){times(quantity.value, factor), times(quantity.rounding, factor)};
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static const char *append_digits(const char *text, double *number) {
    for (; g_ascii_isdigit(*text); text++)
        *number = *number * 10 + (*text - '0');
    return text;
}

static bool scan_number(const char **cursor, bool commas, Quantity *out) {
    const char *at = text_skip_spaces(*cursor);
    bool below = *at == '<';
    at = text_skip_spaces(at + below);
    size_t leading = count_digits(at);
    if (!leading)
        return false;
    double digits = 0, divisor = 1;
    at = append_digits(at, &digits);
    while (commas && leading <= 3 && digits > 0 && *at == ',' && count_digits(at + 1) == 3)
        at = append_digits(at + 1, &digits);
    if ((*at == '.' || (commas && *at == ',')) && g_ascii_isdigit(at[1])) {
        divisor = pow(10, (double)count_digits(at + 1));
        at = append_digits(at + 1, &digits);
    }
    double value = digits / divisor;
    if (!(value < 1e100))
        return false;
    *out = below ? (Quantity){value / 2, value / 2} : (Quantity){value, 0.5 / divisor};
    *cursor = at;
    return true;
}

bool quantity_scan(const char **cursor, Quantity *out) {
    return scan_number(cursor, true, out);
}

// The size of the unit at `cursor`, or 0.
static double scan_unit(const char **cursor, const Scale *spellings) {
    const char *at = text_skip_spaces(*cursor);
    for (const Scale *unit = spellings; unit->name; unit++) {
        const char *rest = text_after(at, unit->name);
        if (rest && !g_ascii_isalpha(*rest)) {
            *cursor = rest;
            return unit->size;
        }
    }
    return 0;
}

static double scan_last_unit(const char *text, const char *otherwise, const Scale *spellings) {
    double size = scan_unit(&text, spellings);
    if (*text_skip_spaces(text))
        return 0;
    return size > 0 || !otherwise ? size : scan_unit(&otherwise, spellings);
}

double time_unit_scan(const char **cursor) {
    return scan_unit(cursor, TIME_SPELLINGS);
}

bool parse_time(const char *text, const char *unit, Quantity *out) {
    Quantity number;
    if (!quantity_scan(&text, &number))
        return false;
    double size = scan_last_unit(text, unit, TIME_SPELLINGS);
    if (size > 0)
        *out = quantity_scale(number, size);
    return size > 0;
}

static bool scan_range_mark(const char **cursor) {
    for (const char *const *mark = RANGE_MARKS; *mark; mark++) {
        const char *rest = text_after(text_skip_spaces(*cursor), *mark);
        if (rest) {
            *cursor = rest;
            return true;
        }
    }
    return false;
}

bool parse_memory(const char *text, const char *unit, Range *out) {
    // In "[0,160]" the comma parts the two ends.
    bool bracketed = *text == '[';
    text += bracketed;
    Quantity low, high;
    if (!scan_number(&text, !bracketed, &low))
        return false;
    const char *rest = text;
    double low_size = scan_unit(&rest, MEMORY_SPELLINGS);
    high = low;
    if (scan_range_mark(&rest)) {
        text = rest;
        if (!scan_number(&text, !bracketed, &high))
            return false;
    }
    text = text_skip_spaces(text);
    if (bracketed && *text++ != ']')
        return false;
    double high_size = scan_last_unit(text, unit, MEMORY_SPELLINGS);
    low = quantity_scale(low, low_size > 0 ? low_size : high_size);
    high = quantity_scale(high, high_size);
    if (high_size <= 0 || low.value > high.value)
        return false;
    *out = (Range){low.value, high.value, MAX(low.rounding, high.rounding)};
    return true;
}

// The largest step that shows `value` as at least 1, or that the source itself used.
static const Scale *choose_step(const Scale *steps, double value, double rounding) {
    while (steps[1].name && (value >= steps[1].size * 0.9995 || rounding >= steps[1].size / 20))
        steps++;
    return steps;
}

static Label format_digits(double value, double rounding) {
    if (value >= 1e12)
        return label_printf("%.2e", value);
    if (value >= 99.95)
        return format_count((size_t)llround(value));
    int decimals = value >= 9.995 ? 1 : 2;
    while (decimals > 0 && rounding > 0.49 * pow(10, 1 - decimals))
        decimals--;
    return label_printf("%.*f", decimals, value);
}

static Label format_in(const Scale *step, double value, double rounding) {
    bool whole = step->size == 1 && value == floor(value);
    return format_digits(value / step->size, whole || value == 0 ? 0.5 : rounding / step->size);
}

Label format_time(Quantity time) {
    if (!known(time.value))
        return label_printf("–");
    const Scale *step = choose_step(TIME_STEPS, time.value, time.rounding);
    return label_printf("%s%s %s", is_bound(time) ? "<" : "",
                        format_in(step, quantity_stated(time), time.rounding).text, step->name);
}

static Label format_range(const Scale *step, Range range) {
    if (!known(range.high))
        return label_printf("–");
    Label low = format_in(step, range.low, range.rounding);
    Label high = format_in(step, range.high, range.rounding);
    if (g_str_equal(low.text, high.text))
        return label_printf("%s %s", high.text, step->name);
    return label_printf("%s–%s %s", low.text, high.text, step->name);
}

Label format_span(Label low, Label high) {
    if (g_str_equal(low.text, high.text))
        return high;
    const char *unit = text_or(strchr(low.text, ' '), "");
    size_t length = strlen(low.text) - (g_str_has_suffix(high.text, unit) ? strlen(unit) : 0);
    return label_printf("%.*s–%s", (int)length, low.text, high.text);
}

Label format_time_range(Range range) {
    if (!known(range.high))
        return label_printf("–");
    return format_span(format_time((Quantity){range.low, range.rounding}),
                       format_time((Quantity){range.high, range.rounding}));
}

Label format_bytes(double bytes) {
    return format_memory((Range){bytes, bytes, 0});
}

Label format_memory(Range range) {
    const Scale *step = choose_step(MEMORY_STEPS, range.high, range.rounding);
    // A range given in whole megabytes stays in megabytes, as its source shows it.
    if (step->size > MEBIBYTE && range.rounding == MEBIBYTE / 2)
        step--;
    return format_range(step, range);
}

Label format_factor(double factor) {
    return label_printf("%s×", format_digits(factor, 0).text);
}

Label format_percent(double share) {
    double percent = 100 * share;
    return label_printf("%.*f%%", percent > 0 && percent < 0.95 ? 1 : 0, percent);
}

Label format_change(double ratio) {
    if (!isfinite(ratio) || ratio <= 0)
        return label_printf("%s", "");
    if (ratio >= 2)
        return format_factor(ratio);
    if (ratio <= 0.1)
        return label_printf("÷%s", format_digits(1 / ratio, 0).text);
    if (fabs(ratio - 1) < 0.0005)
        return label_printf("0%%");
    return label_printf("%s%s", ratio > 1 ? "+" : "−", format_percent(fabs(ratio - 1)).text);
}

Label format_magnitude(double number) {
    const Scale *step = choose_step(COUNT_STEPS, number, 0);
    return label_printf("%s%s", format_in(step, number, 0).text, step->name);
}

Label format_time_in_full(Quantity time) {
    double decimals = round(log10(1000 / (2 * MAX(time.rounding, 0.5))));
    return label_printf("%.*f ms", (int)MAX(decimals, 0), time.value / 1000);
}
