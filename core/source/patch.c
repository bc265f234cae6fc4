#include "core/source/patch.h"

#include "core/base/text.h"
#include "core/source/repo_private.h"

static int append_patch_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                             const git_diff_line *line, void *text) {
    (void)delta, (void)hunk;
    if (line->origin == GIT_DIFF_LINE_CONTEXT || line->origin == GIT_DIFF_LINE_ADDITION ||
        line->origin == GIT_DIFF_LINE_DELETION)
        g_string_append_c((GString *)text, line->origin);
    if (line->origin != GIT_DIFF_LINE_FILE_HDR)
        g_string_append_len(text, line->content, (gssize)line->content_len);
    return 0;
}

char *text_patch(GBytes *before, GBytes *after, GError **error) {
    start_libgit2();
    g_autoptr(git_patch) patch = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (git_patch_from_buffers(
            &patch, text_or(g_bytes_get_data(before, NULL), ""), g_bytes_get_size(before), "a",
            text_or(g_bytes_get_data(after, NULL), ""), g_bytes_get_size(after), "b", NULL) < 0 ||
        git_patch_print(patch, append_patch_line, text) < 0) {
        fail_with_git(error, "cannot compare the texts");
        return NULL;
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}
