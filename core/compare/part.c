#include "core/compare/part.h"

#include "core/job/configuration.h"
#include "core/read/words.h"

static const char *const OPPOSITES[][2] = {
    {"encoder enc", "decoder dec"},
    {"text txt", "image img vision"},
    {"detector det", "recognizer rec landmark"},
};

static int side_in(const char *text, const char *const sides[2]) {
    return text ? text_has_word(text, sides[0]) - text_has_word(text, sides[1]) : 0;
}

// 1 or -1 if it has the words of only one side; else 0. The component counts before the name.
static int side_of(const Configuration *config, const char *const sides[2]) {
    int side = side_in(config->component, sides);
    return side ? side : side_in(config->name, sides);
}

// The 2 of "llama_part_2_of_4", or 0.
static guint64 part_number(const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    const char *part = strcasestr(model, "part");
    const char *rest = part ? part + strlen("part") : "";
    return g_ascii_strtoull(rest + strspn(rest, " _-"), NULL, 10);
}

bool reports_are_other_parts(const Report *a, const Report *b) {
    const char *own = configuration_component(&a->config),
               *other = configuration_component(&b->config);
    if (FORMATS[a->format].is_catalogue && FORMATS[b->format].is_catalogue)
        return own && other && !text_same(own, other);
    for (size_t i = 0; i < G_N_ELEMENTS(OPPOSITES); i++)
        if (side_of(&a->config, OPPOSITES[i]) * side_of(&b->config, OPPOSITES[i]) < 0)
            return true;
    guint64 first = part_number(&a->config), second = part_number(&b->config);
    return first && second && first != second;
}
