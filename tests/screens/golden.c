// Each scene presses keys, then compares the screen with golden/NAME.txt.
#include "tests/support/driver.h"

typedef struct {
    const char *name;
    const char *command; // as driver_open takes it
    const char *keys;
    int width, height;
    bool in_repo; // otherwise in a copy of samples/
} Scene;

#define PAGES "diff invented/before.txt invented/after.txt"
#define PROFILES "diff invented/detector_before.json invented/detector_after.json"

#define TRANSFORMERS "diff invented/transformer/before.json invented/transformer/after.json"

static const Scene SCENES[] = {
    {"browser", "browse real", "j j", 120, 30},
    {"tour", "browse tour", "", 80, 24},
    {"tour-model", "browse tour", "j", 100, 24},
    {"tour-row", "browse tour", "G", 120, 24},
    {"tour-plot", "browse tour", "G p", 80, 20},
    {"tour-source", "browse tour", "G v", 100, 12},
    {"tour-compare", "browse tour", "j j j Space j j j Space j Space c", 80, 16},
    {"browser-small", "browse real", "G", 80, 24},
    {"browser-unfolded", "browse real", "j j 2 j j l z", 80, 16},
    {"browser-baseline", "browse invented", "/ d e c o d e r Enter Space j", 120, 20},
    {"browser-grouped", "browse invented/demo_segmenter", "o o s s", 100, 20},
    {"browser-no-match", "browse real", "/ x y z", 80, 10},
    {"browser-layers", "browse invented/detector_after.json", "q", 120, 30},
    {"layers", "browse invented/detector_after.json", "", 80, 24},
    {"layers-by-unit", "browse invented/detector_after.json", "o o", 80, 18},
    {"layers-searched", "browse invented/detector_after.json", "/ n e c k Enter", 80, 18},
    {"layers-diff", TRANSFORMERS, "L", 80, 24},
    {"layers-walked", TRANSFORMERS, "L j j Enter Backspace", 80, 24},
    {"browser-layers-grouped", "browse invented/detector_after.json", "q Tab Tab z o", 100, 12},
    {"table", "browse invented/demo_segmenter", "b", 100, 10},
    {"help", "browse real", "?", 80, 32},
    {"diff", PAGES, "", 100, 30},
    {"diff-narrow", PAGES, "x", 50, 30},
    {"diff-all-rows", PAGES, "c G", 100, 24},
    {"diff-suspect", "diff real/whisper_float.txt real/whisper_quantized.txt", "", 120, 40},
    {"diff-layers", PROFILES, "", 100, 40},
    {"diff-sets", "diff HEAD~9: HEAD:", "", 100, 20, true},
    {"history", "log", "", 100, 12, true},
    {"series", "log", "Enter n", 100, 27, true},
    {"series-diff", "log", "Enter n Enter", 100, 16, true},
    {"sparklines", "browse .", "", 120, 12, true},
};

static void play(gconstpointer data) {
    const Scene *scene = data;
    G_GNUC_UNUSED g_autoptr(DriverFolder) folder = driver_enter(scene->in_repo);
    g_autoptr(App) app = driver_open(scene->command);
    driver_press(app, scene->keys);
    g_autofree char *got = driver_picture(app, scene->width, scene->height);
    g_autofree char *path =
        g_strconcat(SOURCE_DIR "/tests/screens/golden/", scene->name, ".txt", NULL);
    if (g_getenv("UPDATE_GOLDEN"))
        g_assert_true(g_file_set_contents(path, got, -1, NULL));
    g_autofree char *wanted = NULL;
    g_assert_true(g_file_get_contents(path, &wanted, NULL, NULL));
    if (!g_str_equal(got, wanted))
        g_error("the screen differs from %s:\n%s", path, got);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SCENES); i++) {
        g_autofree char *name = g_strconcat("/", SCENES[i].name, NULL);
        g_test_add_data_func(name, &SCENES[i], play);
    }
    return g_test_run();
}
