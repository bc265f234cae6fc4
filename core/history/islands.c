// Two files are on one island if a rule of core/job could bring their jobs together. Each such rule
// needs something that both have, which is called a bridge here. A bridge too many only costs time.
#include "core/history/islands.h"

#include "core/base/key_table.h"
#include "core/job/change.h"
#include "core/job/configuration.h"

typedef struct File File;
struct File {
    File *leader; // leads, perhaps by way of others, to the file that stands for its island
    const FileVersion *latest;  // the last of its versions that brought news
    const Configuration *named; // the last whose name was made a bridge
};

struct Islands {
    GHashTable *files; // an archive's path → File
    KeyTable bridges;  // a bridge → the first File that had it
};

Islands *islands_new(void) {
    Islands *islands = g_new(Islands, 1);
    *islands = (Islands){g_hash_table_new_full(NULL, NULL, NULL, g_free), key_table_new(0)};
    return islands;
}

void islands_free(Islands *islands) {
    g_hash_table_unref(islands->files);
    key_table_clear(&islands->bridges);
    g_free(islands);
}

static File *leader_of(File *file) {
    while (file->leader != file) {
        file->leader = file->leader->leader;
        file = file->leader;
    }
    return file;
}

static void add_bridge(Islands *islands, File *file, Key bridge) {
    gpointer *first = key_table_at(&islands->bridges, bridge);
    if (*first)
        leader_of(file)->leader = leader_of(*first);
    else
        *first = file;
}

// "otter" may continue "otter_quantized".
static void add_name(Islands *islands, File *file, const Configuration *config) {
    add_bridge(islands, file,
               key_add_text(KEY_START, model_without_quantized(configuration_plain_model(config))));
}

static void add_report(Islands *islands, File *file, const Report *report) {
    if (report_may_move(report))
        add_bridge(islands, file, report->job_hash);
    // Outside a catalogue, a job may be merged with one of any name, or succeed it.
    if (!FORMATS[report->format].is_catalogue)
        add_bridge(islands, file, KEY_START);
}

void islands_add(Islands *islands, const FileVersion *version) {
    File *file = g_hash_table_lookup(islands->files, version->path);
    if (!file) {
        file = g_new0(File, 1);
        file->leader = file;
        g_hash_table_insert(islands->files, (char *)version->path, file);
    }
    // Outside git, files of two folders may have one path within them.
    const char *inner_path = version->report_count ? version->reports[0]->inner_path : NULL;
    if (inner_path)
        add_bridge(islands, file, key_add_text(KEY_START, inner_path));
    if (file->latest && version_extends(file->latest, version))
        return;
    file->latest = version;
    for (guint i = 0; i < version->report_count; i++) {
        const Configuration *config = &version->reports[i]->config, *named = file->named;
        if (!named || named->name != config->name || named->nameless != config->nameless)
            add_name(islands, file, file->named = config);
        add_report(islands, file, version->reports[i]);
    }
}

GPtrArray *islands_split(Islands *islands, const GPtrArray *versions) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_auto(KeyTable) by_leader = key_table_new(0);
    FOR_EACH_PTR (FileVersion, version, versions) {
        File *leader = leader_of(g_hash_table_lookup(islands->files, version->path));
        key_table_group(&by_leader, lists, GPOINTER_TO_SIZE(leader), version);
    }
    return lists;
}
