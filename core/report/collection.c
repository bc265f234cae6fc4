#include "core/report/collection.h"

static void problem_clear(gpointer data) {
    Problem *problem = data;
    g_free(problem->path);
    g_free(problem->message);
    g_free(problem->inner_path);
    g_free(problem->file);
}

GArray *problems_new(void) {
    GArray *problems = ARRAY_OF(Problem);
    g_array_set_clear_func(problems, problem_clear);
    return problems;
}

Problem *problems_add(GArray *problems, Severity severity, const char *path, const char *message) {
    ARRAY_ADD(problems, Problem, severity, g_strdup(path), g_strdup(message));
    return ARRAY_LAST(problems, Problem);
}

void problems_add_copy(GArray *problems, const Problem *problem) {
    Problem copy = *problem;
    copy.path = g_strdup(copy.path);
    copy.message = g_strdup(copy.message);
    copy.inner_path = g_strdup(copy.inner_path);
    copy.file = g_strdup(copy.file);
    g_array_append_val(problems, copy);
}

void problems_extend(GArray *problems, const GArray *more) {
    FOR_EACH (const Problem, problem, more)
        problems_add_copy(problems, problem);
}

char *problem_text(const Problem *problem) {
    const char *path = text_or(problem->path, ""), *rest = text_after(problem->message, path);
    return *path && !(rest && *rest == ':') ? g_strjoin(": ", path, problem->message, NULL)
                                            : g_strdup(problem->message);
}

bool problems_reach(const GArray *problems, Severity severity) {
    FOR_EACH (const Problem, problem, problems)
        if (problem->severity >= severity)
            return true;
    return false;
}

Collection *collection_new(void) {
    Collection *collection = g_new(Collection, 1);
    *collection = (Collection){report_list_new(), report_list_new(),
                               problems_new(),    g_ptr_array_new_with_free_func(g_free),
                               problems_new(),    problems_new()};
    return collection;
}

Collection *collection_copy(const Collection *collection) {
    Collection *copy = collection_new();
    FOR_EACH_PTR (const Report, report, collection->reports)
        g_ptr_array_add(copy->reports, report_ref(report));
    FOR_EACH_PTR (const char, inner_path, collection->passed_over)
        g_ptr_array_add(copy->passed_over, g_strdup(inner_path));
    problems_extend(copy->problems, collection->problems);
    copy->is_set = collection->is_set;
    copy->find_commits = collection->find_commits;
    return copy;
}

void collection_free(Collection *collection) {
    g_ptr_array_unref(collection->reports);
    g_array_unref(collection->problems);
    g_ptr_array_unref(collection->quotes);
    g_array_unref(collection->left_out);
    g_array_unref(collection->ignored);
    g_ptr_array_unref(collection->passed_over);
    g_free(collection);
}

Collection *collection_of(const Report *report) {
    Collection *collection = collection_new();
    g_ptr_array_add(collection->reports, report_ref(report));
    return collection;
}
