// Why something that looks like a result was left out, and the settings that would take it in.
#include "core/read/table/cell.h"
#include "core/read/table/extractor.h"
#include "core/read/table/figures.h"
#include "core/read/words.h"

static void append_quoted(GString *text, const char *quoted) {
    enum { LONGEST_QUOTE = 80 };
    g_autofree char *start =
        g_utf8_substring(quoted, 0, MIN(g_utf8_strlen(quoted, -1), LONGEST_QUOTE));
    g_string_append_printf(text, "\"%s%s\"", start, g_str_equal(start, quoted) ? "" : "...");
}

// The title is for this table alone. A title cannot hold brackets, and the start of a heading will
// do.
static char *advice(const Extractor *extractor, const char *kind, const char *key,
                    const char *value) {
    const char *heading = text_or(extractor->around.headings[0], "");
    g_autofree char *path = settings_pattern_for(extractor->reading->source->path);
    int length = (int)strcspn(heading, "[]");
    return g_strdup_printf("add to " SETTINGS_FILE ": [%s %s%s%.*s] %s=%s", kind, path,
                           length ? "#" : "", length, heading, key, value);
}

static const char *time_unit(const Entry *entry) {
    return entry->unit && g_ascii_islower(*entry->unit) ? entry->unit : NULL;
}

// It has a unit of time, in its cell or its heading, or its heading says that it is the time.
static bool may_be_time(const Entry *entry) {
    return (!entry->holds || HOLDS[entry->holds].is_time) && !entry->heading->is_aside &&
           cell_time(entry->cell.text, entry->holds ? "ms" : time_unit(entry), &(Quantity){0});
}

static char *advice_on_time(const Extractor *extractor, const Entry *entry, const char *column) {
    const char *words = entry->heading->text;
    const char *statistic = text_has_word(words, "median p50")         ? "median"
                            : text_has_word(words, "mean avg average") ? "mean"
                                                                       : "best";
    const char *unit = text_or(time_unit(entry), "ms");
    // "best_s" would be no key, since seconds are mostly of something else.
    Label key =
        label_printf("%s_%s%s", statistic, g_str_equal(unit, "s") ? "inference_" : "", unit);
    return advice(extractor, "read", key.text, column);
}

char *extractor_time_hint(const Extractor *extractor, const Record *record) {
    enum { MOST_COLUMNS = 8 };
    g_autoptr(GString) seen = g_string_new(NULL);
    const Entry *rejected = record->time.doubt ? NULL : record_unreadable_time(record),
                *first = NULL;
    if (rejected) {
        append_quoted(seen, rejected->cell.text);
        append_quoted(g_string_append(seen, " under "), rejected->heading->text);
        return g_strconcat(seen->str, " is not one time; write one figure there", NULL);
    }
    guint count = 0;
    FOR_EACH (const Entry, entry, record->entries) {
        // JSON is full of seconds: how long a clip or a script took.
        bool is_unlikely =
            record->time.doubt || (extractor->is_json && text_same(entry->unit, "s") &&
                                   (!record->ids.count || extractor->labels_profile_jobs));
        if (!may_be_time(entry) || (is_unlikely && !entry->holds))
            continue;
        first = first ? first : entry;
        if (count++ < MOST_COLUMNS)
            append_quoted(g_string_append(seen, seen->len ? ", " : ""), entry->heading->text);
    }
    if (!first)
        return NULL;
    bool is_plain = count == 1 && (first->holds || first->heading->may_be_time);
    g_autofree char *setting =
        advice_on_time(extractor, first, is_plain ? first->heading->text : "COLUMN");
    return g_strdup_printf(
        "%s (saw %s%s); if one is the time, %s",
        text_or(record->time.doubt, "no key is known to hold the inference time"), seen->str,
        count > MOST_COLUMNS ? " and more" : "", setting);
}

static bool is_unread_time(const Extractor *extractor, const Entry *entry) {
    const Heading *heading = entry->heading;
    return heading->may_be_time && !entry->holds && may_be_time(entry) &&
           !text_same(entry->unit, "s") &&
           (!extractor->is_json || text_has_word(heading->field, "latency inference"));
}

void extractor_note_unread_times(Extractor *extractor, const Record *record) {
    if (!record->time.entry || record->time.entry->heading->setting || extractor->is_quoted)
        return;
    const GArray *problems = extractor->reading->problems;
    // A job that is one column of a row leaves the other columns to the row.
    const Record *row = record->is_variant && !extractor->is_json ? record->outer : record;
    FOR_EACH (const Entry, entry, row->entries) {
        const Heading *heading = entry->heading;
        if (!is_unread_time(extractor, entry))
            continue;
        if (!g_hash_table_contains(extractor->unread, heading)) {
            g_autofree char *setting = advice_on_time(extractor, entry, heading->text);
            reading_note(extractor->reading, PROBLEM_UNREAD, entry->cell.line,
                         "a column of times is not read; note=%s would say that this is meant, but "
                         "to choose it, %s",
                         heading->text, setting)
                ->content = key_add_text(KEY_START, heading->text);
            g_hash_table_insert(extractor->unread, (Heading *)heading,
                                GUINT_TO_POINTER(problems->len - 1));
        }
        // Under such a heading, every change of a figure is news.
        Problem *problem = &g_array_index(
            problems, Problem, GPOINTER_TO_UINT(g_hash_table_lookup(extractor->unread, heading)));
        if (text_has_word(heading->field, "new after rerun now current latest updated"))
            problem->content = key_add_text(problem->content, entry->cell.text);
    }
}

void extractor_note_rival_ids(Extractor *extractor, const Record *record) {
    const Ids *ids = &record->ids;
    bool is_timed = record_is_timed(record);
    Problem *problem = NULL;
    if (ids->count && record->inner && !is_timed &&
        extractor->reading->reports->len > extractor->first_report) {
        problem =
            reading_note(extractor->reading, PROBLEM_NOTE, record->line,
                         "nothing says which time is that of job %.*s", JOB_ID_LENGTH, ids->first);
    } else if (ids->count > 1) {
        g_autofree char *setting = ids->share_column ? g_strdup("give each job a row")
                                                     : advice(extractor, "read", "job", "COLUMN");
        problem = reading_note(extractor->reading,
                               is_timed || !extractor->is_json ? PROBLEM_NOTE : PROBLEM_HINT,
                               record->line,
                               "the profile job could be %.*s or %.*s, so no id is taken; write "
                               "\"profile\" before that one alone, or %s",
                               JOB_ID_LENGTH, ids->first, JOB_ID_LENGTH, ids->second, setting);
    }
    if (problem)
        g_strlcpy(problem->job_id, ids->first, sizeof problem->job_id);
}

void left_out_add(Extractor *extractor, Reason reason, guint line, const char *detail) {
    enum { LONGEST_LIST = 200 };
    LeftOut *left_out = &extractor->left_out[reason];
    left_out->line = left_out->count++ ? MIN(left_out->line, line) : line;
    bool is_id = reason == LEFT_MINOR_JOB || reason == LEFT_BARE_ID;
    bool is_listed = is_id || reason == LEFT_OTHER_DEVICE;
    if (!detail || (left_out->detail && (!is_listed || strlen(left_out->detail) > LONGEST_LIST)))
        return;
    g_autoptr(GString) item = g_string_new(is_listed ? NULL : detail);
    if (is_listed)
        append_quoted(item, is_id ? label_printf("%.*s", JOB_ID_LENGTH, detail).text : detail);
    if (left_out->detail && strstr(left_out->detail, item->str))
        return;
    g_autofree char *before = left_out->detail;
    left_out->detail = before ? g_strjoin(", ", before, item->str, NULL) : g_strdup(item->str);
}

void extractor_leave_out(Extractor *extractor, Reason reason, const Record *record,
                         const char *detail) {
    LeftOut *left_out = &extractor->left_out[reason];
    // Where the time is known, a gate need not mind a change of the words around it.
    FOR_EACH (const Entry, entry, record->entries)
        if (!record->time.entry || entry == record->time.entry)
            left_out->content = key_add_text(left_out->content, entry->cell.text);
    left_out_add(extractor, reason, record->line, detail);
}

static char *reason_in_words(const Extractor *extractor, Reason reason, const LeftOut *left_out) {
    Label times = format_noun(left_out->count, "time"), rows = format_noun(left_out->count, "row");
    g_autofree char *setting = reason == LEFT_STAGE
                                   ? advice(extractor, "read", "name", left_out->detail)
                                   : advice(extractor, "set", "device", "NAME");
    switch (reason) {
    case LEFT_NO_DEVICE:
        return g_strdup_printf(
            "left out %s with no job's id and no device; if AI Hub measured them, %s", times.text,
            setting);
    case LEFT_OTHER_DEVICE:
        return g_strdup_printf(
            "left out %s with no job's id and no device that AI Hub is known to have: %s",
            times.text, left_out->detail);
    case LEFT_NO_TIME:
        return g_strdup_printf("left out %s with no time and no job's id", rows.text);
    case LEFT_MINOR_JOB:
        return g_strdup_printf("left out %s with no time: %s",
                               format_noun(left_out->count, "inference job").text,
                               left_out->detail);
    case LEFT_BARE_ID:
        return g_strdup_printf(
            "left out %s with no time and, unlike the others, no word \"profile\": %s",
            format_noun(left_out->count, "job").text, left_out->detail);
    case LEFT_FAILURE:
        return g_strdup_printf("left out %s with no job's id, in a table with no times",
                               format_noun(left_out->count, "failed row").text);
    case LEFT_STAGE:
        return g_strdup_printf("these rows are taken for the stages of a run; if each is a job, %s",
                               setting);
    default:
        return g_strdup(left_out->detail);
    }
}

// Only what may be a loss is said without --explain.
static Severity severity_of(const Extractor *extractor, Reason reason, bool has_jobs) {
    if (extractor->is_quoted)
        return PROBLEM_HINT;
    if (reason == LEFT_UNKNOWN_COLUMN && extractor->follows_jobs)
        return PROBLEM_UNREAD;
    switch (reason) {
    case LEFT_OTHER_DEVICE:
    case LEFT_UNKNOWN_COLUMN:
        return has_jobs ? PROBLEM_NOTE : PROBLEM_HINT;
    case LEFT_NO_DEVICE:
        return has_jobs || extractor->around.names_hub ? PROBLEM_NOTE : PROBLEM_HINT;
    case LEFT_FAILURE:
        return PROBLEM_NOTE;
    default:
        return PROBLEM_HINT;
    }
}

// Most tables that give no job were never meant to, unless they are in a CSV file.
static void soften_problems(const Extractor *extractor) {
    if (!extractor->is_json && extractor->rank >= RANK_DATA)
        return;
    GArray *problems = extractor->reading->problems;
    bool is_of_hub =
        extractor->around.names_hub || *extractor->around.clues.facts[PROPERTY_DEVICE].text;
    for (guint i = extractor->first_problem; i < problems->len; i++) {
        Problem *problem = &g_array_index(problems, Problem, i);
        problem->severity =
            MIN(problem->severity, is_of_hub || *problem->job_id ? PROBLEM_NOTE : PROBLEM_HINT);
    }
}

void extractor_explain(Extractor *extractor) {
    Reading *reading = extractor->reading;
    bool has_jobs = reading->reports->len > extractor->first_report || extractor->follows_jobs;
    if (!has_jobs)
        soften_problems(extractor);
    for (Reason reason = 0; reason < LEFT_COUNT; reason++) {
        LeftOut *left_out = &extractor->left_out[reason];
        g_autofree char *words =
            left_out->count ? reason_in_words(extractor, reason, left_out) : NULL;
        if (words) {
            Problem *problem = reading_note(reading, severity_of(extractor, reason, has_jobs),
                                            left_out->line, "%s", words);
            problem->content = left_out->content + reason + 1;
            problem->lacks_device =
                reason == LEFT_NO_DEVICE && !extractor->is_quoted && !extractor->is_json;
        }
        g_free(left_out->detail);
    }
}
