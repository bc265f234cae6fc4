#include "core/compare/part.h"

#include "core/job/configuration.h"
#include "core/read/words.h"

// The component counts before the name.
static Parts parts_of(const Configuration *config) {
    Parts parts = text_parts(config->component);
    return parts ? parts : text_parts(config->name);
}

// The 2 of "llama_part_2_of_4", or 0.
static guint64 part_number(const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    const char *part = strcasestr(model, "part");
    const char *rest = part ? part + strlen("part") : "";
    return g_ascii_strtoull(rest + strspn(rest, " _-"), NULL, 10);
}

static bool differ(guint64 a, guint64 b) {
    return a && b && a != b;
}

bool reports_are_other_parts(const Report *a, const Report *b) {
    const char *own = configuration_component(&a->config),
               *other = configuration_component(&b->config);
    if (FORMATS[a->format].is_catalogue && FORMATS[b->format].is_catalogue)
        return own && other && !text_same(own, other);
    return differ(parts_of(&a->config), parts_of(&b->config)) ||
           differ(part_number(&a->config), part_number(&b->config));
}
