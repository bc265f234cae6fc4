#include "tests/support/reports.h"

#include "core/read/read.h"
#include "tui/print/json_report.h"

void assert_holds_at(const char *text, const char *part, const char *place) {
    if (!text || !strstr(text, part))
        g_error("%s: no \"%s\" in:\n%s", place, part, text_or(text, "NULL"));
}

char *sample_text(const char *name, ...) {
    g_autofree char *path = g_build_filename(SOURCE_DIR, "samples", name, NULL);
    g_autofree char *content = NULL;
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    GString *text = g_string_new(content);
    va_list arguments;
    va_start(arguments, name);
    for (const char *old = NULL; (old = va_arg(arguments, const char *));) {
        assert_holds(text->str, old);
        g_string_replace(text, old, va_arg(arguments, const char *), 0);
    }
    va_end(arguments);
    return g_string_free(text, FALSE);
}

GPtrArray *try_reading(const char *path, const char *text, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_auto(FileReports) file = read_reports(
        &(Source){(char *)path, (char *)path, "", .root_length = strlen(path), .named = true},
        bytes);
    if (!file.error)
        return g_steal_pointer(&file.reports);
    g_propagate_error(error, g_steal_pointer(&file.error));
    return NULL;
}

Collection *read_all(const char *path, char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) reports = try_reading(path, text, &error);
    g_free(text);
    g_assert_no_error(error);
    Collection *collection = collection_new();
    FOR_EACH_PTR (const Report, report, reports)
        g_ptr_array_add(collection->reports, report_ref(report));
    return collection;
}

Report *read_one(const char *path, char *text) {
    g_autoptr(Collection) collection = read_all(path, text);
    g_assert_cmpuint(collection->reports->len, ==, 1);
    return report_ref(collection->reports->pdata[0]);
}

void assert_refused(const char *path, const char *text, const char *reason) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) reports = try_reading(path, text, &error);
    g_assert_null(reports);
    assert_holds(error ? error->message : "", reason);
}

char *report_as_json(const Report *report) {
    g_autoptr(cJSON) object = json_of_report(report, true);
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(object, "source"), "path");
    cJSON_DeleteItemFromObject(object, "sources");
    cJSON_DeleteItemFromObject(object, "origins");
    cJSON_DeleteItemFromObject(object, "quotes");
    return cJSON_PrintUnformatted(object);
}

Pair *pair_new(const Report *a, const Report *b, double threshold) {
    Measurement before = measurement_of(a), after = measurement_of(b);
    return pair_of_measurements(&before, &after, threshold);
}

void assert_report_laws(const Report *report) {
    g_autoptr(Pair) pair = pair_new(report, report, 0.05);
    g_autoptr(Differences) differences = differences_new(report, report);
    g_assert_true(pair->judgement.verdict == VERDICT_SAME ||
                  pair->judgement.verdict == VERDICT_UNKNOWN);
    g_assert_cmpuint(pair->causes->len, ==, 0);
    FOR_EACH (const Difference, item, differences->items)
        g_assert_cmpint(item->kind, ==, CHANGE_NONE);

    g_autofree char *first = report_as_json(report);
    g_autoptr(Report) again =
        read_one("again.json",
                 g_strdup_printf("{\"schema\": 1, \"problems\": [], \"reports\": [%s]}", first));
    g_autofree char *second = report_as_json(again);
    g_assert_cmpstr(first, ==, second);
}
