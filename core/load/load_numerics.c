#include "core/load/load_numerics.h"

#include "core/read/hub/numerics.h"
#include "core/source/repo.h"

static const char NUMERICS[] = "numerics.yaml";

static char *beside(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != ':')
        name--;
    return g_strdup_printf("%.*s%s", (int)(name - path), path, NUMERICS);
}

// NULL, and no error, if there is no such file.
static GBytes *read_beside(Repo **repo, const Report *report, GError **error) {
    g_autofree char *path = beside(report->file);
    // A file in the index has no revision, and is named ":PATH".
    if (!report->revision && *report->path != ':')
        return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, error) : NULL;
    *repo = *repo ? *repo : repo_open(".", NULL);
    g_autofree char *inner = *repo ? repo_inner_path(*repo, path) : NULL;
    ObjectId commit, blob;
    bool is_there = inner &&
                    repo_resolve_root(*repo, text_or(report->revision, ""), &commit, NULL) &&
                    repo_find(*repo, &commit, inner, &blob) == ENTRY_FILE;
    return is_there ? repo_read(*repo, &blob, error) : NULL;
}

static YamlTree *parse_beside(Repo **repo, const Report *report, Collection *collection) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = read_beside(repo, report, &error);
    g_autofree char *text =
        bytes ? g_strndup(text_or(g_bytes_get_data(bytes, NULL), ""), g_bytes_get_size(bytes))
              : NULL;
    YamlTree *tree = text ? yaml_tree_parse(text, &error) : NULL;
    g_autofree char *label = beside(report->path);
    if (error)
        problems_add(collection->problems, PROBLEM_NOTE, label, error->message);
    // The walk of a folder has passed it over as no report.
    for (guint i = collection->left_out->len; text && i-- > 0;)
        if (g_strcmp0(g_array_index(collection->left_out, Problem, i).path, label) == 0)
            g_array_remove_index(collection->left_out, i);
    g_autofree char *inner = beside(report->inner_path);
    guint place = 0;
    if (text &&
        g_ptr_array_find_with_equal_func(collection->passed_over, inner, g_str_equal, &place))
        g_ptr_array_remove_index(collection->passed_over, place);
    return tree;
}

void load_numerics(Collection *collection) {
    g_autoptr(Repo) repo = NULL;
    g_autoptr(YamlTree) numerics = NULL;
    g_autofree char *path = NULL;
    for (guint i = 0; i < collection->reports->len; i++) {
        Report *report = collection->reports->pdata[i];
        if (report->format != FORMAT_PERF || !report->file ||
            !g_str_has_suffix(report->file, "/perf.yaml"))
            continue;
        if (g_strcmp0(path, report->path) != 0) {
            g_free(path);
            path = g_strdup(report->path);
            g_clear_pointer(&numerics, yaml_tree_free);
            numerics = parse_beside(&repo, report, collection);
        }
        Report *scored = numerics ? numerics_apply(numerics, report) : NULL;
        if (scored) {
            collection->reports->pdata[i] = scored;
            report_unref(report);
        }
    }
}
