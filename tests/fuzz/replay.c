// Runs each fuzz target on its seeds and on whatever the fuzzer has found.
#include "tests/fuzz/targets.h"

static void replay(gconstpointer data) {
    const FuzzTarget *target = data;
    g_autofree char *folder = g_build_filename(SOURCE_DIR, "tests/fuzz/cases", target->name, NULL);
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(cases)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        g_autoptr(GBytes) input = g_mapped_file_get_bytes(file);
        g_test_message("%s", name);
        target->run(input, target->path);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    for (const FuzzTarget *target = FUZZ_TARGETS; target->name; target++) {
        g_autofree char *name = g_strconcat("/fuzz/", target->name, NULL);
        g_test_add_data_func(name, target, replay);
    }
    return g_test_run();
}
