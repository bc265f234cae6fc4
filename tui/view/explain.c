#include "tui/view/explain.h"

#include "core/base/groups.h"
#include "core/job/join.h"
#include "core/report/property.h"
#include "core/settings/settings.h"

// Says each thing once for a file, however many of its jobs it is true of.
static void add_once(Table *notes, GHashTable *said, Role role, char *text) {
    if (g_hash_table_contains(said, text)) {
        g_free(text);
        return;
    }
    line_add(note(notes, 1), role, text);
    g_hash_table_add(said, text);
}

static void add_keys(Table *notes, GHashTable *said, const Report *report) {
    FOR_EACH_PROPERTY (property) {
        Origin origin = report_origin(report, property);
        if (!property_is_known(report, property))
            continue;
        if (origin.rank == RANK_INFERRED)
            add_once(notes, said, ROLE_PLAIN,
                     g_strdup_printf("%s: inferred", PROPERTIES[property].title));
        else if (origin.at)
            add_once(notes, said, ROLE_PLAIN,
                     g_strdup_printf("%s: from %s", PROPERTIES[property].title, origin.at));
    }
    FOR_EACH (const Field, field, report->fields)
        add_once(notes, said, ROLE_PLAIN,
                 g_strdup_printf("field %s%s%s", field->key, field->use ? ": a " : "",
                                 text_or(field->use, "")));
    FOR_EACH (const Warning, warning, report->warnings)
        add_once(notes, said, ROLE_WARNING, g_strconcat("! ", warning->message, NULL));
}

static Line *add_path(Table *notes, const char *path) {
    Line *line = note(notes, 0);
    line_addf(line, ROLE_HEADER, "%s: ", path);
    return line;
}

static void add_file(Table *notes, const GPtrArray *reports) {
    guint counts[FORMAT_COUNT] = {0}, untimed = 0;
    FOR_EACH_PTR (const Report, report, reports) {
        counts[report->format]++;
        untimed += !known(report_timing(report).time.value);
    }
    Line *line = add_path(notes, ((const Report *)reports->pdata[0])->path);
    line_add(line, ROLE_PLAIN, format_noun(reports->len, "job").text);
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (counts[format])
            line_add_item(line, ROLE_DIM,
                          label_printf("%u read as %s", counts[format], FORMATS[format].name).text);
    line_add_item(line, ROLE_WARNING,
                  untimed ? label_printf("%u without a time", untimed).text : NULL);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_PTR (const Report, report, reports)
        add_keys(notes, said, report);
}

Table *explain_view(const Collection *collection) {
    Table *notes = notes_new();
    line_addf(note(notes, 0), ROLE_DIM, "Settings: %s",
              text_or(settings_path(), "no " SETTINGS_FILE " applies"));
    g_autoptr(Groups) files = groups_new();
    FOR_EACH_PTR (const Report, report, collection->reports) {
        g_autoptr(GPtrArray) sources = report_sources(report);
        FOR_EACH_PTR (const Report, source, sources)
            groups_add(files, source->path, source);
    }
    FOR_EACH_PTR (const GPtrArray, reports, files->lists)
        add_file(notes, reports);
    g_autoptr(Groups) quoting = groups_new();
    FOR_EACH_PTR (const Report, quote, collection->quotes)
        groups_add(quoting, quote->path, quote);
    FOR_EACH_PTR (const GPtrArray, quotes, quoting->lists)
        line_addf(add_path(notes, ((const Report *)quotes->pdata[0])->path), ROLE_PLAIN,
                  "%s of jobs that are kept elsewhere", format_noun(quotes->len, "quote").text);
    FOR_EACH (const Problem, hint, collection->left_out) {
        g_autofree char *text = problem_text(hint);
        line_add(note(notes, 0), ROLE_DIM, text);
    }
    FOR_EACH (const Problem, file, collection->ignored)
        line_addf(add_path(notes, file->path), ROLE_DIM, "ignored by " SETTINGS_FILE " (ignore=%s)",
                  file->message);
    return notes;
}
