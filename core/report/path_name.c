#include "core/report/path_name.h"

#include "core/report/job_id.h"

static const char *extension(const char *path) {
    return strrchr(path, '.');
}

bool path_is_prose(const char *path) {
    const char *ending = extension(path);
    return text_same(ending, ".txt") || text_same(ending, ".md") || text_same(ending, ".log");
}

bool path_may_hold_reports(const char *path) {
    const char *ending = extension(path);
    // A compressed report is not read, but it is named as a problem.
    if (text_same(ending, ".gz")) {
        g_autofree char *unpacked = g_strndup(path, (size_t)(ending - path));
        return path_may_hold_reports(unpacked);
    }
    if (text_same(ending, ".yaml") || text_same(ending, ".yml"))
        return strcasestr(path_base(path), "perf") != NULL;
    return path_is_prose(path) || text_same(ending, ".json") || text_same(ending, ".jsonl") ||
           text_same(ending, ".ipynb") || text_same(ending, ".csv") || text_same(ending, ".tsv");
}

// Reads two digits after an optional separator; -1 if they are not there or exceed `most`.
static int scan_part(const char **cursor, const char *separators, int most) {
    const char *at = *cursor + (**cursor && strchr(separators, **cursor));
    if (!g_ascii_isdigit(at[0]) || !g_ascii_isdigit(at[1]))
        return -1;
    int number = (at[0] - '0') * 10 + at[1] - '0';
    if (number > most)
        return -1;
    *cursor = at + 2;
    return number;
}

// The length of a date such as 2026-01-10, 20260110 or 2026_01_10T08-30-00 at `at`, or 0.
static size_t scan_date(const char *path, const char *at, Label *date) {
    if (at[0] != '2' || at[1] != '0' || (at > path && g_ascii_isdigit(at[-1])))
        return 0;
    const char *end = at + 2;
    int year = scan_part(&end, "", 99);
    int month = year < 0 ? -1 : scan_part(&end, "-_./", 12);
    int day = month < 1 ? -1 : scan_part(&end, "-_./", 31);
    if (day < 1)
        return 0;
    *date = label_printf("20%02d-%02d-%02d", year, month, day);

    const char *clock = end;
    int hour = scan_part(&clock, "T_- ", 23);
    int minute = hour < 0 ? -1 : scan_part(&clock, "-_.:", 59);
    if (minute >= 0) {
        int second = scan_part(&clock, "-_.:", 59);
        *date = label_printf("%sT%02d:%02d:%02d", date->text, hour, minute, MAX(second, 0));
        end = clock;
    }
    return g_ascii_isdigit(*end) ? 0 : (size_t)(end - at);
}

Label path_date(const char *path) {
    Label last = {""}, date;
    for (const char *at = path; *at; at++)
        if (scan_date(path, at, &date))
            last = date;
    return last;
}

static char *mask(const char *path, bool job_ids) {
    GString *masked = g_string_new(NULL);
    for (const char *at = path; *at;) {
        Label date;
        size_t length = scan_date(path, at, &date);
        if (job_ids && (at == path || !g_ascii_isalnum(at[-1])) && job_id_is_plain_at(at))
            length = JOB_ID_LENGTH;
        g_string_append_c(masked, length ? '*' : *at);
        at += MAX(length, 1);
    }
    return g_string_free(masked, FALSE);
}

char *path_without_dates(const char *path) {
    return mask(path, false);
}

char *path_pattern(const char *path) {
    return mask(path, true);
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path) {
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return g_utf8_make_valid(base, dot && dot > base ? dot - base : -1);
}

char *path_without_counters(const char *path) {
    static const char LETTERS_AND_DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    GString *masked = g_string_new(NULL);
    for (const char *at = path; *at;) {
        size_t word = MAX(strspn(at, LETTERS_AND_DIGITS), 1);
        size_t letters = MIN(strcspn(at, "0123456789"), word);
        size_t digits = strspn(at + letters, "0123456789");
        bool is_hash = word >= 7 && strspn(at, "0123456789abcdef") == word && letters;
        bool counts = digits && letters + digits == word && !is_hash && !job_id_at(at);
        g_string_append(g_string_append_len(masked, at, (gssize)(counts ? letters : word)),
                        counts ? "#" : "");
        at += word;
    }
    return g_string_free(masked, FALSE);
}

static const char NEWEST_FOLDERS[] = "latest current";

Instant path_instant(const char *path) {
    Instant date = instant_from_iso(path_date(path).text);
    g_autofree char *folder = g_strndup(path, (size_t)(path_base(path) - path));
    g_auto(GStrv) parts = g_strsplit(folder, "/", -1);
    for (char **part = parts; *part && !date.seconds; part++)
        if (text_is_among(*part, NEWEST_FOLDERS))
            date.seconds = G_MAXINT64;
    return date;
}

char *path_folder_pattern(const char *path) {
    g_autofree char *folder = g_strndup(path, (size_t)(path_base(path) - path));
    g_autofree char *undated = path_pattern(folder);
    g_auto(GStrv) parts = g_strsplit(undated, "/", -1);
    for (char **part = parts; *part; part++)
        if (text_is_among(*part, NEWEST_FOLDERS))
            g_strlcpy(*part, "*", sizeof "*");
    g_autofree char *pattern = g_strjoinv("/", parts);
    return path_without_counters(pattern);
}

bool paths_share_folder_pattern(const char *a, const char *b) {
    g_autofree char *first = path_folder_pattern(a);
    g_autofree char *second = path_folder_pattern(b);
    return g_str_equal(first, second);
}

bool path_is_scorecard(const char *path) {
    return g_str_equal(path_base(path), SCORECARD_FILE);
}

bool path_is_numerics(const char *path) {
    return g_str_equal(path_base(path), NUMERICS_FILE);
}

char *path_beside(const char *path, const char *name) {
    return g_strdup_printf("%.*s%s", (int)(path_base(path) - path), path, name);
}
