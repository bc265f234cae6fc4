#include "core/read/read.h"

#include "core/base/numbers.h"
#include "core/read/hub/hub.h"
#include "core/read/hub/numerics.h"
#include "core/read/signs.h"
#include "core/read/syntax/syntax.h"
#include "core/read/table/extractor.h"
#include "core/read/waits.h"
#include "core/read/words.h"
#include "core/report/path_name.h"
#include "core/report/plausibility.h"

const char WHAT_IS_READ[] =
    "hubdiff reads AI Hub job pages, profiles, logs, perf.yaml, and your own summaries and tables";

static bool is_gzip(const char *text) {
    return g_str_has_prefix(text, "\x1F\x8B");
}

static bool check_encoding(const char *text, size_t length, GError **error) {
    const char *end = NULL;
    if (g_utf8_validate(text, -1, &end) && end == text + length)
        return true;
    if (is_gzip(text))
        return fail(error, ERROR_BROKEN, "it is compressed with gzip; unpack it with gunzip");
    return fail(error, ERROR_BROKEN,
                "line %u is not UTF-8 text; save the file as UTF-8 or, if it is UTF-16, convert it "
                "with: iconv -f UTF-16 -t UTF-8",
                text_line_number(text, end));
}

static bool is_lfs_pointer(const char *text) {
    return g_str_has_prefix(text, "version https://git-lfs");
}

static bool check_text(const char *text, size_t length, GError **error) {
    if (!check_encoding(text, length, error))
        return false;
    if (is_lfs_pointer(text))
        return fail(error, ERROR_BROKEN, "kept in Git LFS: this is only a pointer to the file");
    if (!*text_skip_spaces(text))
        return fail(error, ERROR_FOREIGN, "the file is empty");
    if (length > LIMIT_LINES && text_line_number(text, text + length) > LIMIT_LINES)
        return fail(error, ERROR_BROKEN, "more than %s lines", format_count(LIMIT_LINES).text);
    const char *marker = strstr(text, "<<<<<<< ");
    if (marker && (marker == text || marker[-1] == '\n') && strstr(marker, "\n>>>>>>> "))
        return fail(error, ERROR_BROKEN, "line %u: git's conflict markers are still in it",
                    text_line_number(text, marker));
    return true;
}

static gint by_line(gconstpointer a, gconstpointer b) {
    const Report *first = *(Report *const *)a, *second = *(Report *const *)b;
    // A table has put its own rows in order.
    return first->table && first->table == second->table
               ? 0
               : compare_doubles(first->line, second->line);
}

static bool has_table(const char *text) {
    static Pattern table = {"(?i)[-:] ?\\||<table"};
    return text_matches(text, &table);
}

// A log or a note may hold several forms, and all are read.
static void read_text(Reading *reading) {
    const char *text = reading->text;
    bool is_page = page_recognise(text),
         is_markdown = text_ends_with(text_or(reading->source->path, ""), ".md");
    g_autofree char *copy = g_strdup(line_is_wait(text) ? text : "");
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    g_autoptr(GArray) waits = waits_find(lines);
    reading->waits = waits;
    if (is_page)
        page_read(reading);
    else if (console_recognise(text))
        console_read(reading);
    if (strchr(text, '{') && (strstr(text, "estimated_inference_time") || strcasestr(text, "job")))
        printed_parse(reading, tables_read_printed);
    bool with_plain_text = !is_page && text_shows_sign_of_hub(text);
    bool with_markdown =
        (!is_page || is_markdown) && (has_table(text) || (is_markdown && with_plain_text));
    if (with_markdown || with_plain_text)
        tables_read_text(reading, with_markdown,
                         with_plain_text ||
                             (with_markdown && !is_page && strcasestr(text, "model")));
    g_ptr_array_sort(reading->reports, by_line);
    waits_settle(reading);
    reading->waits = NULL;
    g_ptr_array_sort(reading->reports, by_line);
}

static void read_notebook(Reading *reading, const cJSON *cells) {
    g_autofree char *text = notebook_text(cells);
    Reading inner = {reading->source, text, reading->reports, reading->problems};
    read_text(&inner);
}

// The client saves a failed job as {}, in NAME_JOBID_results.json.
static bool read_empty_object(Reading *reading, GError **error) {
    const char *name = path_base(text_or(reading->source->path, "")),
               *results = g_strrstr(name, "_results");
    bool is_clients =
        results && results - name >= JOB_ID_LENGTH && job_id_at(results - JOB_ID_LENGTH);
    if (!is_clients && !reading->source->named)
        return fail(error, ERROR_MENTION, "holds only {}, which is how a failed job is saved");
    reading_add(reading, FORMAT_PROFILE, 1)->status = STATUS_FAILED;
    return true;
}

static bool read_json(Reading *reading, GError **error) {
    g_autoptr(GPtrArray) broken_lines = g_ptr_array_new_with_free_func(g_free);
    // A log may mix JSON with other output, which is no damage.
    g_autoptr(cJSON) documents = json_parse_documents(
        reading->text, 1, reading_is_prose(reading) ? NULL : broken_lines, error);
    if (!documents)
        return false;
    const cJSON *first = documents->child, *document = NULL;
    if (cJSON_IsObject(first) && !first->child && !first->next)
        return read_empty_object(reading, error);
    cJSON_ArrayForEach (document, documents)
        if (stored_recognise(document) && !stored_read(reading, document, error))
            return false;
    if (json_get(first, "nbformat"))
        read_notebook(reading, json_get(first, "cells"));
    else if (!stored_recognise(first) || first->next)
        tables_read_json(reading, documents);
    FOR_EACH_PTR (const char, message, broken_lines)
        reading_note(reading, PROBLEM_BROKEN, 0, "%s", message);
    return reading->reports->len || reading->problems->len || stored_recognise(first) ||
           fail(error, ERROR_FOREIGN, "%s with no profile or summary in it",
                json_get(first, "nbformat") ? "a notebook" : "JSON");
}

static bool starts_like_json(const char *text) {
    text = text_skip_spaces(text);
    const char *inside = *text ? text_skip_spaces(text + 1) : text;
    return *text == '{' || (*text == '[' && *inside && strchr("{[]\"", *inside));
}

// Almost any text is a CSV of one column, so under another name it takes a time to be one.
static void try_as_csv(Reading *reading) {
    tables_read_csv(reading);
    FOR_EACH_PTR (const Report, report, reading->reports)
        if (known(report_timing(report).time.value))
            return;
    g_ptr_array_set_size(reading->reports, 0);
    g_array_set_size(reading->problems, 0);
}

static bool has_news(const Reading *reading) {
    return reading->reports->len || reading->problems->len;
}

// A log can begin like JSON or YAML and still hold other forms, so it gets a second try.
static bool read_forms(Reading *reading, char *text, GError **error) {
    const char *path = reading->source->path;
    g_autoptr(GError) reason = NULL;
    if (text_ends_with(text_or(path, ""), ".csv") || text_ends_with(text_or(path, ""), ".tsv")) {
        tables_read_csv(reading);
        return has_news(reading);
    }
    if (log_recognise(text, path)) {
        text_make_plain(text);
        log_read(reading);
        return true;
    }
    if (starts_like_json(text) ? read_json(reading, &reason)
                               : perf_recognise(text) && perf_read(reading, &reason))
        return true;
    g_ptr_array_set_size(reading->reports, 0);
    bool is_python = g_str_has_prefix(text_skip_spaces(text + strspn(text, "[")), "{'");
    if (!reason || is_python || reading_is_prose(reading) || !path) {
        text_make_plain(text);
        read_text(reading);
    }
    if (!reason && !has_news(reading) && reading->source->named)
        try_as_csv(reading);
    if (reason && !has_news(reading))
        g_propagate_error(error, g_steal_pointer(&reason));
    return has_news(reading);
}

// The first job that a line calls a profile job or, failing that, the first that is linked to.
static Label mentioned_job(const char *text) {
    g_autofree char *copy = g_strdup(text_shows_sign_of_hub(text) ? text : "");
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    const char *job = NULL, *link = strstr(text, JOBS_AT);
    for (guint i = 0; !job && i < lines->len; i++) {
        g_autoptr(GArray) mentions = ids_of_profile_jobs(lines->pdata[i], i + 1);
        job = mentions->len ? g_array_index(mentions, Mention, 0).id : NULL;
    }
    job = text_or(job, link ? job_id_in_url(link) : NULL);
    return label_printf("%.*s", JOB_ID_LENGTH, text_or(job, ""));
}

static void explain_no_report(const char *text, GError **error) {
    Label job = mentioned_job(text);
    g_autoptr(GError) reason = g_steal_pointer(error);
    if (reason && !error_is(reason, ERROR_FOREIGN))
        *error = g_steal_pointer(&reason);
    else if (!reason && strstr(text, " performance_metrics:"))
        fail(error, ERROR_MENTION, "other text comes before its YAML; remove that");
    else if (*job.text)
        fail(error, ERROR_MENTION,
             "mentions job %s, but no results could be read; hubdiff fetch --mentioned gets them",
             job.text);
    else
        fail(error, ERROR_FOREIGN, "%s",
             reason ? reason->message : "no table, block or page in it has a time of inference");
}

static void place_first(Report *report, const Source *source) {
    report->path = report_keep(report, source->label);
    report->inner_path = text_or(report_keep(report, source->inner_path), "");
    report->file = report_keep(report, source->path);
    report->revision = report_keep(report, source->revision);
}

static void place_report(Report *report, const Report *first, guint position, guint count) {
    report->path = report_borrow(report, first, first->path);
    report->inner_path = text_or(report_borrow(report, first, first->inner_path), "");
    report->file = report_borrow(report, first, first->file);
    report->revision = report_borrow(report, first, first->revision);
    report->alone = count == 1;
    bool is_in_log = !report->alone && !report->is_repeat && !FORMATS[report->format].is_catalogue;
    report->log = is_in_log ? report->inner_path : NULL;
    report->position = is_in_log ? position : 0;
}

static void finish_reports(const Reading *reading, const GPtrArray *reads) {
    const Source *source = reading->source;
    GPtrArray *reports = reading->reports;
    const char *telling = source->path ? source->path + source->telling_from : "";
    Instant date = path_instant(telling);
    g_autoptr(GPtrArray) sets = given_sections(SET_SECTIONS, source->path, NULL);
    place_first(reports->pdata[0], source);
    for (guint i = 0; i < reports->len; i++) {
        Report *report = reports->pdata[i];
        place_report(report, reports->pdata[0], i, reports->len);
        report->details->path_date = date;
        report->only_quotes |= given_role_is(reads, "quotes") && !report->table;
        given_add_keys(report, reads);
        if (!report->is_named && (!report->table || !report->config.name))
            report_settle_name(report);
        given_fill(report, sets, source->path);
        if (!report->is_named) {
            report_learn_from_path(report, telling, source->root_length);
            report_offer(report, layers_infer_precision(report->details->layers),
                         (Origin){PROPERTY_PRECISION, RANK_INFERRED});
        }
        given_rename(report);
        report_vet(report);
    }
}

// A file without jobs has the gravest of its problems as its error.
static bool finish(const Reading *reading, GError **error) {
    if (reading->reports->len > LIMIT_JOBS) {
        g_array_set_size(reading->problems, 0);
        return fail(error, ERROR_BROKEN, "more than %s jobs", format_count(LIMIT_JOBS).text);
    }
    g_autoptr(GPtrArray) reads = given_sections(READ_SECTIONS, reading->source->path, NULL);
    bool is_quoted = given_role_is(reads, "quotes");
    const Problem *gravest = NULL;
    FOR_EACH (Problem, problem, reading->problems) {
        problem->severity = is_quoted ? PROBLEM_HINT : problem->severity;
        gravest = !gravest || problem->severity > gravest->severity ? problem : gravest;
    }
    if (reading->reports->len)
        finish_reports(reading, reads);
    else if (gravest)
        return fail(error,
                    gravest->severity == PROBLEM_BROKEN ? ERROR_BROKEN
                    : gravest->severity                 ? ERROR_MENTION
                                                        : ERROR_FOREIGN,
                    "%s", gravest->message);
    return true;
}

// What cannot be read is no problem of ours, unless it shows a sign of AI Hub.
static bool is_ours(const Source *source, const char *text, size_t length) {
    if (is_gzip(text) || is_lfs_pointer(text))
        return path_shows_sign_of_hub(source->inner_path);
    return bytes_show_sign_of_hub(text, length);
}

FileReports read_reports(const Source *source, GBytes *bytes) {
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    g_autoptr(GString) whole = g_string_new_len(data, (gssize)length);
    char *text = (char *)text_skip_byte_order_mark(whole->str);
    length -= (size_t)(text - whole->str);
    FileReports file = {report_list_new(), .problems = problems_new()};
    Reading reading = {source, text, file.reports, file.problems};
    if (check_text(text, length, &file.error) && !read_forms(&reading, text, &file.error))
        explain_no_report(text, &file.error);
    if (file.error || !finish(&reading, &file.error)) {
        g_ptr_array_set_size(file.reports, 0);
        file.content = key_add_bytes(KEY_START, data, g_bytes_get_size(bytes));
    }
    if (file.error && file.error->code == ERROR_BROKEN && !is_ours(source, text, length)) {
        file.error->code = ERROR_FOREIGN;
        g_array_set_size(file.problems, 0);
    }
    return file;
}

void read_numerics(FileReports *file, Numerics numerics) {
    if (!file->reports || !file->reports->len)
        return;
    size_t size = 0;
    const char *data = numerics.bytes ? g_bytes_get_data(numerics.bytes, &size) : NULL;
    g_autofree char *text = g_strndup(data, size);
    g_autoptr(GError) error = numerics.error ? g_error_copy(numerics.error) : NULL;
    if (text)
        numerics_read(text, file->reports, &error);
    g_prefix_error(&error, "the " NUMERICS_FILE " beside it is left out: ");
    if (error)
        problems_add(file->problems, PROBLEM_NOTE, NULL, error->message);
}

bool read_check_settings(GError **error) {
    return settings_check(READ_SECTIONS, heading_check_setting, error) &&
           settings_check(SET_SECTIONS, given_check_set, error);
}

void file_reports_clear(FileReports *file) {
    g_clear_pointer(&file->reports, g_ptr_array_unref);
    g_clear_pointer(&file->problems, g_array_unref);
    g_clear_error(&file->error);
}

void source_clear(Source *source) {
    g_free(source->label);
    g_free(source->path);
    g_free(source->inner_path);
    g_free(source->revision);
}
