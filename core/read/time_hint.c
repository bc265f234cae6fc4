#include "core/read/time_hint.h"

#include "core/read/cell.h"
#include "core/read/figures.h"
#include "core/read/record_device.h"
#include "core/read/record_job.h"
#include "core/read/words.h"
#include "core/settings/settings.h"

static const char *time_unit(const Heading *heading) {
    return heading->unit && g_ascii_islower(*heading->unit) ? heading->unit : NULL;
}

static bool reads_as_time(const Cell *cell, const char *unit) {
    Quantity time;
    return cell_time(cell->text, text_or(time_unit(cell->heading), unit), &time);
}

// 0 for a cell that no setting would make a time of.
static int promise(const Cell *cell) {
    const Heading *heading = cell->heading;
    if ((heading->holds && !holds_time(heading->holds)) || !reads_as_time(cell, "ms") ||
        (heading->unit && !time_unit(heading)))
        return 0;
    return heading->holds ? 2 + heading->rank : 1 + reads_as_time(cell, NULL);
}

static bool has_unread_time(const Record *record) {
    FOR_EACH (const Cell, cell, record->cells)
        if (!cell->heading->holds && reads_as_time(cell, NULL))
            return true;
    return false;
}

static void append_quoted(GString *text, const char *quoted) {
    enum { LONGEST_QUOTE = 40 };
    g_autofree char *valid = g_utf8_make_valid(quoted, -1);
    g_autofree char *start =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), LONGEST_QUOTE));
    g_string_append_printf(text, "\"%s%s\"", start, g_str_equal(start, valid) ? "" : "...");
}

// The line of settings that makes `key` the time, in the statistic and the unit of the heading.
static char *setting_to_choose(const Reading *reading, const Heading *heading, const char *key) {
    g_autofree char *pattern = settings_pattern_for(reading->source->path);
    return g_strdup_printf("add to " SETTINGS_FILE ": [read %s] %s_%s=%s", pattern,
                           STATISTIC_NAMES[key_statistic(heading->text)],
                           text_or(time_unit(heading), "ms"), key);
}

char *record_time_hint(const Reading *reading, const Record *record, const char *doubt) {
    enum { MOST_KEYS = 8 };
    g_autoptr(GString) seen = g_string_new(NULL);
    const Cell *rejected = doubt ? NULL : record_unreadable_time(record), *likeliest = NULL;
    if (rejected) {
        append_quoted(seen, rejected->text);
        append_quoted(g_string_append(seen, " under "), rejected->heading->text);
        return g_strconcat(seen->str, " is not one time; write one figure there", NULL);
    }
    guint count = 0;
    FOR_EACH (const Cell, cell, record->cells) {
        if (!promise(cell))
            continue;
        if (count++ < MOST_KEYS)
            append_quoted(g_string_append(seen, seen->len ? ", " : ""), cell->heading->text);
        if (!likeliest || promise(cell) > promise(likeliest))
            likeliest = cell;
    }
    if (!likeliest)
        return NULL;
    const Heading *heading = likeliest->heading;
    g_autofree char *setting =
        setting_to_choose(reading, heading, promise(likeliest) > 1 ? heading->text : "KEY");
    return g_strdup_printf("%s (saw %s%s); to choose one, %s",
                           text_or(doubt, "no key is known to hold the inference time"), seen->str,
                           count > MOST_KEYS ? " and more" : "", setting);
}

char *record_job_hint(const Reading *reading, const Record *record) {
    if (!known(record_time(record).time.value))
        return has_unread_time(record) ? record_time_hint(reading, record, NULL) : NULL;
    if (record_cell(record, HOLDS_DEVICE))
        return NULL;
    g_autofree char *pattern = settings_pattern_for(reading->source->path);
    return g_strdup_printf("these times have no job's id and no device; if AI Hub measured them, "
                           "add to " SETTINGS_FILE ": [set %s] device=NAME",
                           pattern);
}

char *record_stage_hint(const Reading *reading, const Cell *stage) {
    g_autofree char *pattern = settings_pattern_for(reading->source->path);
    return g_strdup_printf("these rows are taken for the stages of a run; if each is a job, add "
                           "to " SETTINGS_FILE ": [read %s] name=%s",
                           pattern, stage->heading->text);
}

void note_newer_times(Reading *reading, const GArray *headings, guint line) {
    const Heading *newer = NULL;
    FOR_EACH (const Heading, heading, headings) {
        if (holds_time(heading->holds) && heading->setting)
            return;
        if (!heading->holds && time_unit(heading) &&
            text_has_word(heading->text, "new after rerun now current latest updated"))
            newer = heading;
    }
    if (!newer)
        return;
    g_autofree char *setting = setting_to_choose(reading, newer, newer->text);
    reading_note(reading, PROBLEM_NOTE, "line %u: a column of times is not read; to choose it, %s",
                 line, setting);
}

void left_out_add(LeftOut *left_out, const Record *record) {
    enum { LONGEST_LIST = 200 };
    left_out->checks += record_only_checks_outputs(record);
    const char *device = record_has_time(record) ? record_unlisted_device(record) : NULL;
    if (!device)
        return;
    if (!left_out->count++) {
        left_out->devices = g_string_new(NULL);
        left_out->line = record->line;
    }
    GString *devices = left_out->devices;
    g_autoptr(GString) quoted = g_string_new(NULL);
    append_quoted(quoted, device);
    if (!strstr(devices->str, quoted->str) && !g_str_has_suffix(devices->str, "more"))
        g_string_append_printf(devices, "%s%s", devices->len ? ", " : "",
                               devices->len < LONGEST_LIST ? quoted->str : "and more");
}

void left_out_finish(LeftOut *left_out, Reading *reading) {
    g_autoptr(GString) devices = g_steal_pointer(&left_out->devices);
    if (left_out->checks)
        reading_note(reading, PROBLEM_NOTE, "left out %s with no time",
                     format_noun(left_out->checks, "inference job").text);
    if (left_out->failures && reading->reports->len)
        reading_note(reading, PROBLEM_NOTE,
                     "left out %s with no job's id, in a table with no times",
                     format_noun(left_out->failures, "failed row").text);
    if (devices && reading->reports->len)
        reading_note(
            reading, PROBLEM_NOTE,
            "%sleft out %s with no job's id and no device that AI Hub is known to have: %s",
            left_out->line ? label_printf("line %u: ", left_out->line).text : "",
            format_noun(left_out->count, "time").text, devices->str);
}
