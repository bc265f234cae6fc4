#include "core/compare/part.h"

#include "core/job/configuration.h"
#include "core/read/words.h"

static const char *const OPPOSITES[][2] = {
    {"encoder enc", "decoder dec"},
    {"text txt", "image img vision"},
    {"detector det", "recognizer rec landmark"},
};

// 1 or -1 if the name has the words of only one side; else 0.
static int side_of(const char *name, const char *const sides[2]) {
    return text_has_word(name, sides[0]) - text_has_word(name, sides[1]);
}

// The 2 of "llama_part_2_of_4", or 0.
static guint64 part_number(const char *name) {
    const char *part = strcasestr(name, "part");
    const char *rest = part ? part + strlen("part") : "";
    return g_ascii_strtoull(rest + strspn(rest, " _-"), NULL, 10);
}

// The component has the last word, as in "whisper_encoder_decoder · decoder".
static bool are_opposite(const Configuration *a, const Configuration *b,
                         const char *const sides[2]) {
    int first = side_of(text_or(a->component, ""), sides),
        second = side_of(text_or(b->component, ""), sides);
    first = first ? first : side_of(text_or(a->name, ""), sides);
    second = second ? second : side_of(text_or(b->name, ""), sides);
    return first * second < 0;
}

bool reports_are_other_parts(const Report *a, const Report *b) {
    const char *own = configuration_component(&a->config),
               *other = configuration_component(&b->config);
    if (FORMATS[a->format].is_catalogue && FORMATS[b->format].is_catalogue)
        return own && other && !text_same(own, other);
    for (size_t i = 0; i < G_N_ELEMENTS(OPPOSITES); i++)
        if (are_opposite(&a->config, &b->config, OPPOSITES[i]))
            return true;
    g_autofree char *first = configuration_model(&a->config);
    g_autofree char *second = configuration_model(&b->config);
    return part_number(first) && part_number(second) && part_number(first) != part_number(second);
}
