#include "core/report/report.h"

#include "core/base/limits.h"

const FormatTraits FORMATS[] = {
    [FORMAT_PAGE] = {"page", 4, .is_whole = true, .has_vague_runtime = true},
    [FORMAT_PROFILE] = {"profile", 6},
    [FORMAT_CONSOLE] = {"console", 2, .has_vague_runtime = true, .defaults_to_float = true},
    [FORMAT_PERF] = {"perf", 5, .is_catalogue = true},
    [FORMAT_SUMMARY] = {"summary", 1, .is_handmade = true},
    [FORMAT_LOG] = {"runtime_log", 3, .has_vague_runtime = true},
};
const char *const STATISTIC_NAMES[] = {NULL, "best", "median", "mean"};

const char *const STATUS_NAMES[] = {"unknown", "passed", "failed", "running"};
const char *const UNIT_NAMES[] = {"NPU", "GPU", "CPU"};
const char *const STAGE_KEYS[] = {"compile", "first_load", "warm_load", "inference"};
const char *const STAGE_TITLES[] = {"Compilation", "First App Load", "Subsequent App Load",
                                    "Inference"};

static const size_t LISTS[] = {IN_REPORT(accuracy), IN_REPORT(versions),  IN_REPORT(fields),
                               IN_REPORT(warnings), IN_DETAILS(inputs),   IN_DETAILS(settings),
                               IN_DETAILS(layers),  IN_DETAILS(samples),  IN_DETAILS(stray),
                               IN_DETAILS(refused), IN_DETAILS(messages), IN_DETAILS(origins)};

static GArray **list_at(const Report *report, size_t index) {
    return report_member(report, LISTS[index]);
}

// Counted, since the reports of one file share it.
struct Strings {
    GStringChunk *chunk;
};

static Strings *strings_of(Report *report) {
    if (!report->details->strings) {
        report->details->strings = g_atomic_rc_box_new(Strings);
        report->details->strings->chunk = g_string_chunk_new(512);
    }
    return report->details->strings;
}

static void strings_clear(gpointer strings) {
    g_string_chunk_free(((Strings *)strings)->chunk);
}

// No thread ever changes it.
GArray *report_empty_list(void) {
    static GArray *shared;
    if (g_once_init_enter(&shared))
        g_once_init_leave(&shared, ARRAY_OF(char));
    return shared;
}

GArray *report_open_list(GArray **list, guint item_size) {
    if (*list == report_empty_list())
        *list = g_array_sized_new(FALSE, TRUE, item_size, 4);
    return *list;
}

void report_share_list(GArray **list, GArray *other) {
    GArray *before = *list;
    *list = other->len ? g_array_ref(other) : report_empty_list();
    if (before != report_empty_list())
        g_array_unref(before);
}

// Gives the report a copy of its own of a list that it shares.
static void report_own_list(GArray **list) {
    g_autoptr(GArray) copy = g_array_copy(*list);
    report_share_list(list, copy);
}

Report *report_copy_into(WholeReport *whole, const Report *original) {
    memcpy(&whole->report, original, sizeof *original);
    whole->report.details = memcpy(&whole->details, original->details, sizeof whole->details);
    return &whole->report;
}

Report *report_new(Format format) {
    WholeReport *whole = g_atomic_rc_box_new0(WholeReport);
    Report *report = &whole->report;
    report->details = &whole->details;
    report->format = format;
    report->rank = FORMATS[format].is_handmade ? RANK_DATA : RANK_EXACT;
    report->statistic = FORMATS[format].is_handmade ? STATISTIC_UNSTATED : STATISTIC_BEST;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        *report_stage(report, kind) = NO_STAGE;
    report->details->median = report->details->mean = report->details->p95 = NO_QUANTITY;
    report->tokens_per_second = report->details->prefill_rate = NAN;
    report->details->first_token = NO_RANGE;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        *list_at(report, i) = report_empty_list();
    return report;
}

Report *report_new_beside(Format format, Report *sibling) {
    Report *report = report_new(format);
    report->details->strings = g_atomic_rc_box_acquire(strings_of(sibling));
    return report;
}

Report *report_derive(const Report *original) {
    Report *report = report_copy_into(g_atomic_rc_box_new(WholeReport), original);
    report->details->strings = NULL;
    report->details->quotes = NULL;
    report->is_archived = false;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        GArray **list = list_at(report, i);
        *list = (*list)->len ? g_array_ref(*list) : report_empty_list();
    }
    report_own_list(&report->warnings);
    report_own_list(&report->details->origins);
    report->details->parts = report_list_new();
    g_ptr_array_add(report->details->parts, report_ref(original));
    return report;
}

Report *report_ref(const Report *report) {
    return report->is_archived ? (Report *)report : g_atomic_rc_box_acquire((Report *)report);
}

static void report_clear(gpointer data) {
    Report *report = data;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (*list_at(report, i) != report_empty_list())
            g_array_unref(*list_at(report, i));
    if (report->details->strings)
        g_atomic_rc_box_release_full(report->details->strings, strings_clear);
    g_clear_pointer(&report->details->parts, g_ptr_array_unref);
    g_clear_pointer(&report->details->quotes, g_ptr_array_unref);
}

void report_unref(Report *report) {
    if (!report->is_archived)
        g_atomic_rc_box_release_full(report, report_clear);
}

GPtrArray *report_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)report_unref);
}

const char *report_keep(Report *report, const char *text) {
    return text ? report_keep_part(report, text, strlen(text)) : NULL;
}

const char *report_keep_part(Report *report, const char *text, size_t length) {
    return length ? g_string_chunk_insert_len(strings_of(report)->chunk, text, (gssize)length)
                  : NULL;
}

const char *report_borrow(Report *report, const Report *sibling, const char *text) {
    return report->details->strings == sibling->details->strings ? text : report_keep(report, text);
}

void report_warn(Report *report, const char *code, const char *format, ...) {
    if (report_warning(report, code))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    REPORT_ADD(report->warnings, Warning, text_or(report_keep(report, code), ""),
               text_or(report_keep(report, message), ""));
}

const Warning *report_warning(const Report *report, const char *code) {
    FOR_EACH (const Warning, warning, report->warnings)
        if (g_str_equal(warning->code, code))
            return warning;
    return NULL;
}

bool report_is_flagged(const Report *report) {
    return report->warnings->len > (report_warning(report, WARNING_SUMMARY) != NULL);
}

bool report_is_believed(const Report *report) {
    return !report->suspect && report->status != STATUS_FAILED;
}

bool report_add_fact(Report *report, Fact fact) {
    GArray *facts = report_open_list(fact.heading ? &report->details->settings : &report->versions,
                                     sizeof fact);
    if (!*fact.key || facts->len >= LIMIT_FACTS)
        return false;
    const char *heading = NULL;
    guint place = facts->len; // the facts of one heading stay together
    for (guint i = 0; i < facts->len; i++) {
        const Fact *other = &g_array_index(facts, Fact, i);
        bool goes_on = heading && other->heading == heading;
        if (!goes_on && g_strcmp0(other->heading, fact.heading) != 0)
            continue;
        if (*other->key == *fact.key && g_str_equal(other->key, fact.key))
            return g_str_equal(other->value, fact.value);
        heading = other->heading;
        place = i + 1;
    }
    Fact kept = {heading ? heading : report_keep(report, fact.heading),
                 report_keep(report, fact.key), text_or(report_keep(report, fact.value), "")};
    g_array_insert_val(facts, place, kept);
    return true;
}

guint name_index(const char *const *names, guint count, const char *name) {
    guint index = 0;
    while (index < count && !text_same(names[index], name))
        index++;
    return index;
}

Status status_from_text(const char *text) {
    static const struct {
        const char *start;
        Status status;
    } words[] = {
        {"Results Ready", STATUS_PASSED}, {"Passed", STATUS_PASSED},
        {"Success", STATUS_PASSED},       {"Succeeded", STATUS_PASSED},
        {"Fail", STATUS_FAILED},          {"Job Failed", STATUS_FAILED},
        {"Error", STATUS_FAILED},         {"Cancel", STATUS_FAILED},
        {"Timed Out", STATUS_FAILED},     {"Timeout", STATUS_FAILED},
        {"Running", STATUS_RUNNING},      {"Created", STATUS_RUNNING},
        {"Queued", STATUS_RUNNING},       {"Pending", STATUS_RUNNING},
        {"In Progress", STATUS_RUNNING},  {"Optimizing", STATUS_RUNNING},
        {"Provisioning", STATUS_RUNNING}, {"Measuring", STATUS_RUNNING},
    };
    for (size_t i = 0; text && i < G_N_ELEMENTS(words); i++)
        if (text_after(text, words[i].start))
            return words[i].status;
    return text && text_ends_with(text, "_failed") ? STATUS_FAILED : STATUS_UNKNOWN;
}

bool status_is_failed_or_running(Status status) {
    return status == STATUS_FAILED || status == STATUS_RUNNING;
}

bool stage_reported(const Stage *stage) {
    return known(stage->time.value) || known(stage->memory.high) || known(stage->peak_bytes);
}

guint placement_total(Placement placement) {
    return placement.on[UNIT_NPU] + placement_off_npu(placement);
}

guint placement_off_npu(Placement placement) {
    return placement.on[UNIT_GPU] + placement.on[UNIT_CPU];
}

Label format_placement(Placement placement) {
    Label label = {""};
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        if (placement.on[unit])
            label = label_printf("%s%s%s %u", label.text, *label.text ? " · " : "",
                                 UNIT_NAMES[unit], placement.on[unit]);
    return label;
}

Timing report_timing(const Report *report) {
    Quantity time = report->inference.time;
    if (known(time.value) || !known(report->tokens_per_second))
        return (Timing){time, false};
    return (Timing){{1e6 / report->tokens_per_second, 0}, true};
}

Quantity report_typed_time(const Report *report) {
    Quantity time = report_timing(report).time;
    bool is_typed = FORMATS[report->format].is_handmade;
    return (Quantity){time.value,
                      MAX(time.rounding, is_typed ? (double)report->typed_rounding : 0)};
}

Label format_timing(Timing timing) {
    if (timing.per_token)
        return label_printf("%.1f tok/s", 1e6 / timing.time.value);
    return format_time(timing.time);
}

Quantity report_time_by(const Report *report, Statistic statistic) {
    if (statistic == MAX(report->statistic, STATISTIC_BEST))
        return report_timing(report).time;
    if (statistic == STATISTIC_MEDIAN)
        return report->details->median;
    return statistic == STATISTIC_MEAN ? report->details->mean : NO_QUANTITY;
}

Statistic reports_common_statistic(const Report *a, const Report *b) {
    for (Statistic statistic = STATISTIC_BEST; statistic < STATISTIC_COUNT; statistic++)
        if (known(report_time_by(a, statistic).value + report_time_by(b, statistic).value))
            return statistic;
    return STATISTIC_UNSTATED;
}

const char *statistic_remark(Statistic statistic) {
    static const char *const REMARKS[STATISTIC_COUNT] = {"", " (best run)", " (median)", " (mean)"};
    return REMARKS[statistic];
}

const char *report_keep_once(Report *report, const char *text) {
    return text ? g_string_chunk_insert_const(strings_of(report)->chunk, text) : NULL;
}
