#include "core/read/conditions.h"

#include "core/base/groups.h"
#include "core/job/job.h"
#include "core/job/naming.h"
#include "core/read/cell.h"

// Stands in place of a column's heading, for a condition that the section's heading states.
#define SECTION "#"

// Under these stand a run's number, its author or its results, which differ in any log.
static const char LOG_WORDS[] =
    "run trial attempt repeat rep iter iteration round index idx no id row seed day night week "
    "commit sha hash rev revision branch tag build pr author user by note notes comment comments "
    "remark remarks description std stdev stddev variance max p fps throughput speedup delta "
    "change diff ratio score loss cycles time latency memory mem temp temperature verdict";

static bool is_about_the_log(const char *heading) {
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    g_auto(GStrv) words = g_strsplit(g_strcanon(lower, G_CSET_a_2_z, ' '), " ", -1);
    bool has_word = false;
    for (char **word = words; *word; word++) {
        if (text_is_among(*word, LOG_WORDS))
            return true;
        has_word |= **word != '\0';
    }
    return !has_word && g_str_is_ascii(heading);
}

// People choose short values: "4", "0.75", "224x224", "burst".
static bool is_chosen(const char *text) {
    enum { LONGEST_NUMBER = 4, LONGEST_WORDS = 24 };
    size_t length = strlen(text);
    if (!g_ascii_isdigit(*text))
        return length <= LONGEST_WORDS && !strpbrk(text, "/\t\n") && !cell_is_blank(text) &&
               (name_is_usable(text) || runtime_find(text));
    if (strchr(text, 'x'))
        return strspn(text, "0123456789x") == length && g_ascii_isdigit(text[length - 1]);
    return length <= LONGEST_NUMBER && strspn(text, "0123456789.") == length;
}

static bool may_be_condition(const Cell *cell) {
    const Heading *heading = cell->heading;
    if (name_index(UNIT_NAMES, UNIT_COUNT, cell->text) < UNIT_COUNT)
        return true;
    return !heading->holds && !heading->unit && !cell->link && is_chosen(cell->text) &&
           !is_about_the_log(heading->text);
}

static gpointer compile_condition(gpointer unused) {
    (void)unused;
    return g_regex_new("^[cg]pu$|\\b[cg]pu[ -]only\\b|(?<=\\()[cg]pu(?=\\))|"
                       "\\b(batch([ _]size)?|threads)[ =:]{0,3}[0-9]+|\\b[0-9]+ threads?\\b|"
                       "\\b[0-9]{2,4}(x|×)[0-9]{2,4}\\b",
                       G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

// How the nearest heading says that its jobs ran: "CPU only", "batch 4", "640x640" or nothing.
static char *condition_in_headings(const Caption *caption) {
    static GOnce once = G_ONCE_INIT;
    for (; caption; caption = caption->outer) {
        g_autoptr(GMatchInfo) match = NULL;
        if (caption->kind == CAPTION_HEADING &&
            g_regex_match(g_once(&once, compile_condition, NULL), caption->text, 0, &match))
            return g_match_info_fetch(match, 0);
    }
    return g_strdup("");
}

void record_note_conditions(const Record *record, Report *report) {
    g_autoptr(GString) lines = g_string_new(SECTION "\t");
    g_autofree char *of_section = condition_in_headings(record->caption);
    g_string_append_printf(lines, "%s\t", of_section);
    FOR_EACH (const Cell, cell, record->cells)
        if (!strpbrk(cell->heading->text, "\t\n") && may_be_condition(cell))
            g_string_append_printf(lines, "%s\t%s\t", cell->heading->text, cell->text);
    report->conditions = report_keep(report, lines->str);
}

static void add_condition(Report *report, const char *heading, const char *value) {
    Configuration *config = &report->config;
    const char *component = text_or(config->component, "");
    g_autofree char *joined = g_str_equal(heading, SECTION)
                                  ? g_strjoin(" ", component, value, NULL)
                                  : g_strjoin(" ", component, heading, value, NULL);
    config->component = report_keep(report, text_skip_spaces(joined));
    config->has_conditions = true;
}

static void tell_setup_apart(const GPtrArray *reports) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) first_values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) varying = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (const Report, report, reports) {
        char **pair = g_strsplit(report->conditions, "\t", -1);
        for (g_ptr_array_add(rows, pair); pair[0] && pair[1]; pair += 2) {
            const char *first = g_hash_table_lookup(first_values, pair[0]);
            if (!first)
                g_hash_table_insert(first_values, pair[0], pair[1]);
            else if (!text_same(first, pair[1]))
                g_hash_table_add(varying, pair[0]);
        }
    }
    for (guint i = 0; i < rows->len; i++)
        for (char **pair = rows->pdata[i]; pair[0] && pair[1]; pair += 2)
            if (*pair[1] && g_hash_table_contains(varying, pair[0]))
                add_condition(reports->pdata[i], pair[0], pair[1]);
}

void reports_tell_apart(const GPtrArray *reports) {
    if (reports->len < 2)
        return;
    g_autoptr(Groups) setups = groups_new();
    FOR_EACH_PTR (const Report, report, reports)
        if (report->conditions)
            groups_add(setups, report_setup(report, true), report);
    FOR_EACH_PTR (const GPtrArray, setup, setups->lists)
        if (setup->len > 1)
            tell_setup_apart(setup);
}
