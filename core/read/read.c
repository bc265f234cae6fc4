#include "core/read/read.h"

#include "core/job/naming.h"
#include "core/read/conditions.h"
#include "core/read/reader.h"
#include "core/read/signs.h"
#include "core/report/path_name.h"
#include "core/report/plausibility.h"
#include "core/settings/settings.h"

const char WHAT_IS_READ[] =
    "hubdiff reads AI Hub job pages, profiles, logs, perf.yaml, and your own summaries and tables";

static bool check_encoding(const char *text, size_t length, GError **error) {
    const char *end = NULL;
    if (g_utf8_validate(text, -1, &end) && end == text + length)
        return true;
    if (bytes_are_gzip(text, length))
        return fail(error, ERROR_BROKEN, "it is compressed with gzip; unpack it with gunzip");
    if (g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF") ||
        (length > 3 && text[0] && !text[1] && text[2] && !text[3]))
        return fail(error, ERROR_BROKEN, "it is UTF-16; convert it with: iconv -f UTF-16 -t UTF-8");
    return fail(error, ERROR_BROKEN, "line %u %s; save the file as UTF-8",
                text_line_number(text, end),
                *end ? "is not UTF-8 text" : "has a NUL byte, so it is not text");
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
        return fail(error, ERROR_FOREIGN, "the file is empty; %s", WHAT_IS_READ);
    if (length > LIMIT_LINES && text_line_number(text, text + length) > LIMIT_LINES)
        return fail(error, ERROR_BROKEN, "more than %s lines", format_count(LIMIT_LINES).text);
    const char *marker = strstr(text, "<<<<<<< ");
    if (marker && (marker == text || marker[-1] == '\n') && strstr(marker, "\n>>>>>>> "))
        return fail(error, ERROR_BROKEN, "line %u: git's conflict markers are still in it",
                    text_line_number(text, marker));
    return true;
}

static gint by_line(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(Report *const *)a)->position, (*(Report *const *)b)->position);
}

// A log or a note may hold several forms, and all are read.
void text_read(Reading *reading) {
    text_make_plain(reading->text);
    bool is_page = page_recognise(reading->text);
    bool is_markdown = text_ends_with(text_or(reading->source->path, ""), ".md");
    if ((!is_page || is_markdown) && markdown_recognise(reading->text))
        markdown_read(reading);
    if (printed_recognise(reading->text))
        printed_read(reading);
    g_autofree char *uncut =
        !is_page && text_shows_sign_of_hub(reading->text) ? g_strdup(reading->text) : NULL;
    // These two cut the text up.
    if (is_page)
        page_read(reading);
    else if (console_recognise(reading->text))
        console_read(reading);
    if (uncut)
        plain_read(reading, uncut);
    g_ptr_array_sort(reading->reports, by_line);
}

// A reader may cut the text up, so after one that fails it is restored from the file's bytes.
static bool try_reader(Reading *reading, const char *bytes, bool (*read)(Reading *, GError **),
                       GError **error) {
    char *text = reading->text;
    size_t length = strlen(text);
    if (read(reading, error))
        return true;
    g_ptr_array_set_size(reading->reports, 0);
    reading->text = memcpy(text, bytes, length);
    return false;
}

static bool has_news(const Reading *reading) {
    return reading->reports->len || reading->file->problems;
}

static bool read_any_text(Reading *reading, GError **error) {
    (void)error;
    text_read(reading);
    return has_news(reading);
}

static bool read_any_table(Reading *reading, GError **error) {
    (void)error;
    csv_read(reading);
    // Almost any text is a CSV of one column, so under another name it takes a time to be one.
    bool is_table = csv_recognise(reading);
    FOR_EACH_PTR (const Report, report, reading->reports)
        is_table |= known(report_timing(report).time.value);
    if (!is_table)
        g_clear_pointer(&reading->file->problems, g_array_unref);
    return is_table && has_news(reading);
}

// A log can begin like JSON or YAML and still hold other forms, so it gets a second try.
static bool read_forms(Reading *reading, const char *bytes, GError **error) {
    const char *text = reading->text;
    g_autoptr(GError) reason = NULL;
    if (csv_recognise(reading))
        return try_reader(reading, bytes, read_any_table, NULL);
    if (json_recognise(text)
            ? try_reader(reading, bytes, json_read, &reason)
            : perf_recognise(text) && try_reader(reading, bytes, perf_read, &reason))
        return true;
    bool is_python = g_str_has_prefix(text_skip_spaces(text + strspn(text, "[")), "{'");
    bool may_be_text = !reason || is_python || reading_is_prose(reading) ||
                       !reading->source->path || error_is(reason, ERROR_FOREIGN);
    if (may_be_text && try_reader(reading, bytes, read_any_text, NULL))
        return true;
    if (!reason && reading->source->named && try_reader(reading, bytes, read_any_table, NULL))
        return true;
    if (reason)
        g_propagate_error(error, g_steal_pointer(&reason));
    return false;
}

// The first job that a line links to and calls a profile job or, failing that, the first of all.
static Label mentioned_job(const char *text) {
    const char *first = strstr(text, JOBS_AT), *job = NULL;
    if (!first)
        return (Label){""};
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    for (guint i = 0; !job && i < lines->len; i++)
        job = strstr(lines->pdata[i], JOBS_AT) ? profile_job_in_line(lines->pdata[i]) : NULL;
    job = text_or(job, job_id_in_url(first));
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
        fail(error, ERROR_FOREIGN, "%s; %s", reason ? reason->message : "not a report",
             WHAT_IS_READ);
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

static bool finish(Reading *reading, GError **error) {
    const Source *source = reading->source;
    GPtrArray *reports = reading->reports;
    const GArray *problems = reading->file->problems;
    if (reports->len > LIMIT_JOBS)
        return fail(error, ERROR_BROKEN, "more than %s jobs", format_count(LIMIT_JOBS).text);
    if (!reports->len && problems && problems_reach(problems, PROBLEM_BROKEN))
        return fail(error, ERROR_BROKEN, "%s", g_array_index(problems, Problem, 0).message);
    if (!reports->len && problems && problems->len)
        return fail(error, ERROR_MENTION, "%s", g_array_index(problems, Problem, 0).message);
    const char *telling = source->path ? source->path + source->telling_from : "";
    Instant date = path_instant(telling);
    if (reports->len)
        place_first(reports->pdata[0], source);
    for (guint i = 0; i < reports->len; i++) {
        Report *report = reports->pdata[i];
        place_report(report, reports->pdata[0], i, reports->len);
        report->path_date = date;
        settings_fill(report);
        if (!report->is_named)
            report_learn_from_path(report, telling, source->root_length);
        settings_rename(report);
        report_vet(report);
    }
    reports_tell_apart(reports);
    return true;
}

FileReports read_reports(const Source *source, GBytes *bytes) {
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    g_autoptr(GString) whole = g_string_new_len(data, (gssize)length);
    const char *text = text_skip_byte_order_mark(whole->str);
    size_t skipped = (size_t)(text - whole->str);
    data = text_or(data, "") + skipped;
    length -= skipped;
    FileReports file = {report_list_new()};
    Reading reading = {source, whole->str + skipped, file.reports, &file};
    if (check_text(text, length, &file.error) && !read_forms(&reading, data, &file.error))
        explain_no_report(text, &file.error);
    if (file.error || !finish(&reading, &file.error))
        g_ptr_array_set_size(file.reports, 0);
    g_clear_pointer(&reading.headings, g_hash_table_unref);

    if (file.error && error_is(file.error, ERROR_BROKEN) &&
        !(is_lfs_pointer(text) ? path_shows_sign_of_hub(source->inner_path)
                               : bytes_show_sign_of_hub(data, length)))
        file.error->code = ERROR_FOREIGN;
    return file;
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
