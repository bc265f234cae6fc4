#include "core/compare/contest.h"

#include "core/job/configuration.h"
#include "core/job/likeness.h"
#include "core/read/words.h"
#include "core/report/property.h"

// The component counts before the name.
static ModelParts parts_of(const Configuration *config) {
    ModelParts parts = text_parts(config->component);
    return parts ? parts : text_parts(config->name);
}

// The 2 of "llama_part_2_of_4", or 0.
static guint64 part_number(const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    const char *part = strcasestr(model, "part");
    const char *rest = part ? part + strlen("part") : "";
    return g_ascii_strtoull(rest + strspn(rest, " _-"), NULL, 10);
}

// In people's own files a component may also be a variant, so there only words can tell.
static bool are_other_parts(const Report *a, const Report *b) {
    const char *own = configuration_component(&a->config),
               *other = configuration_component(&b->config);
    if (FORMATS[a->format].is_catalogue && FORMATS[b->format].is_catalogue)
        return own && other && !text_same(own, other);
    // An "encoder" may be the "image encoder".
    ModelParts first = parts_of(&a->config), second = parts_of(&b->config);
    if (first & ~second && second & ~first)
        return true;
    guint64 numbers[] = {part_number(&a->config), part_number(&b->config)};
    return numbers[0] && numbers[1] && numbers[0] != numbers[1];
}

// The job's name if a file states it for any job, else NULL. A name that is only inferred is as
// often that of a variant.
static const char *model_of(const Report *report, const GPtrArray *reports) {
    FOR_EACH_PTR (const Report, other, reports)
        if (report_rank(other, PROPERTY_NAME) > RANK_INFERRED &&
            text_same(other->config.name, report->config.name))
            return other->config.name;
    return NULL;
}

static bool has_variants(const char *const *models, guint count) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++)
        if (models[i] && !g_hash_table_add(seen, (char *)models[i]))
            return true;
    return false;
}

// Jobs are in one contest if they stand apart from the same others.
void contests_find(const GPtrArray *reports, bool is_set, guint *contests) {
    g_autofree const char **models = g_new(const char *, reports->len);
    for (guint i = 0; i < reports->len; i++)
        models[i] = model_of(reports->pdata[i], reports);
    bool by_model = is_set && has_variants(models, reports->len);
    g_autofree guint64 *others = g_new0(guint64, reports->len);
    for (guint i = 0; i < reports->len; i++) {
        for (guint k = 0; k < reports->len; k++)
            if (are_other_parts(reports->pdata[i], reports->pdata[k]) ||
                (by_model && !names_alike(models[i], models[k])))
                others[i] |= (guint64)1 << k;
        for (contests[i] = 0; others[contests[i]] != others[i];)
            contests[i]++;
    }
}
