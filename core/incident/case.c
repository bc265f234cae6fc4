#include "core/incident/case.h"

#include "core/compare/cause.h"

static void case_clear(gpointer job) {
    g_clear_pointer(&((Case *)job)->causes, g_array_unref);
}

GArray *case_list_new(guint expected) {
    GArray *cases = g_array_sized_new(FALSE, FALSE, sizeof(Case), expected);
    g_array_set_clear_func(cases, case_clear);
    return cases;
}

static guint number_of(GHashTable *numbers, const char *first, const char *second) {
    if (!second)
        return 0;
    Key key = key_add_folded(key_add_folded(KEY_START, first), second);
    guint number = key_map_number(numbers, key);
    if (!number)
        key_map_set(numbers, key, GUINT_TO_POINTER(number = g_hash_table_size(numbers) + 1));
    return number;
}

static const char *component_of(const Configuration *config) {
    return config->only_component ? NULL : config->component;
}

Facets facets_of(GHashTable *numbers, const Configuration *config) {
    return (Facets){{[FACET_NAME] = number_of(numbers, "", config->name),
                     [FACET_COMPONENT] = number_of(numbers, config->name, component_of(config)),
                     [FACET_DEVICE] = number_of(numbers, "", config->device),
                     [FACET_RUNTIME] = number_of(numbers, "", config->runtime),
                     [FACET_PRECISION] = number_of(numbers, "", config->precision)}};
}

// Of several that changed, Qualcomm's SDK counts, since every runtime stands on it.
static const Fact *new_version(const GArray *before, const GArray *after) {
    const Fact *found = NULL;
    FOR_EACH (const Fact, version, after)
        FOR_EACH (const Fact, old, before)
            if (g_strcmp0(old->value, version->value) != 0 && text_same(old->key, version->key) &&
                (!found || text_same(version->key, "qairt")))
                found = version;
    return found;
}

guint facet_of_version(GHashTable *numbers, const GArray *before, const GArray *after) {
    const Fact *version = before == after ? NULL : new_version(before, after);
    return version ? number_of(numbers, version->key, version->value) : 0;
}

// "2.42.0" of "2.42.0.251225135753_193295", whose rest numbers the build.
static int release_length(const char *version) {
    const char *end = version;
    for (int dots = 0; *end && (*end != '.' || ++dots < 3);)
        end++;
    return (int)(end - version);
}

char *case_facet_text(const Case *job, Facet facet) {
    const Configuration *config = &job->after->config;
    const Fact *version =
        facet == FACET_VERSION ? new_version(job->before->versions, job->after->versions) : NULL;
    const char *texts[FACET_COUNT] = {NULL,           config->name,    component_of(config),
                                      config->device, config->runtime, config->precision};
    return version ? g_strdup_printf("%s %.*s", version->key, release_length(version->value),
                                     version->value)
                   : g_strdup(texts[facet]);
}

const GArray *case_causes(Case *job) {
    if (!job->causes)
        job->causes =
            causes_find(job->before, job->after, job->is_of_time ? exp(job->change) : 1, NULL);
    return job->causes;
}

bool facets_within(const Facets *facets, const Facets *scope) {
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        if (scope->of[facet] && scope->of[facet] != facets->of[facet])
            return false;
    return true;
}
