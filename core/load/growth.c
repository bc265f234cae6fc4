#include "core/load/growth.h"
#include "core/base/text.h"
#include "core/report/collection.h"
#include "core/report/path_name.h"

typedef struct {
    Archive *archive;
    Growth *steps;
    GBytes *bytes;
    GrowthReader read;
    void *data;
    guint *lines; // how many each step has
    guint *jobs;  // the same, for the steps in hand
} Search;

bool has_only_grown(GBytes *older, GBytes *newer) {
    size_t size = 0, newer_size = 0;
    const char *text = g_bytes_get_data(older, &size),
               *newer_text = g_bytes_get_data(newer, &newer_size);
    return size && size < newer_size && text[size - 1] == '\n' &&
           memcmp(text, newer_text, size) == 0;
}

static void count_lines(const Search *search, guint step_count) {
    size_t size = 0, at = 0;
    const char *text = g_bytes_get_data(search->bytes, &size);
    for (guint step = step_count, lines = 0; step-- > 0; search->lines[step] = lines)
        for (; at < search->steps[step].size; at++)
            lines += at + 1 == size || text_ends_line(text + at);
}

// A mere note, such as the count of the rows that are no jobs, is shown only for the newest
// version.
static Key grave_doubts(const FileVersion *version) {
    Key key = KEY_START;
    for (guint i = 0; version->doubts && i < version->doubts->len; i++) {
        const Problem *doubt = &g_array_index(version->doubts, Problem, i);
        if (doubt->severity >= PROBLEM_UNREAD)
            key = key_add_text(key + doubt->content + doubt->severity, doubt->message);
    }
    return key;
}

// Shares out the jobs that came after `older`. In prose each step must bring some, since lines that
// bring none may have finished the job above them.
static bool count_jobs(const Search *search, guint newer, guint older) {
    const FileVersion *whole = search->steps[newer].version;
    guint count = search->steps[older].version->report_count;
    for (guint step = older; step-- > newer; search->jobs[step] = count) {
        guint before = count;
        while (count < whole->report_count &&
               whole->reports[count]->line > search->lines[step + 1] &&
               whole->reports[count]->time_line <= search->lines[step])
            count++;
        if (count == before && path_is_prose(whole->path))
            return false;
    }
    return count == whole->report_count;
}

static void read_step(const Search *search, guint step) {
    Growth *growth = search->steps + step;
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(search->bytes, 0, growth->size);
    growth->version = search->read(search->data, growth, start);
}

// A later row can change how earlier ones are read, so both ends are read, and must agree.
static void fill_between(const Search *search, guint newer, guint older) {
    const FileVersion *last = search->steps[newer].version, *first = search->steps[older].version;
    if (older - newer < 2)
        return;
    if (version_extends(last, first) && grave_doubts(last) == grave_doubts(first) &&
        count_jobs(search, newer, older)) {
        for (guint step = newer + 1; step < older; step++) {
            FileVersion earlier = *last;
            earlier.revision = search->steps[step].revision;
            earlier.blob = search->steps[step].blob.hex;
            earlier.report_count = search->jobs[step];
            search->steps[step].version = archive_copy_version(search->archive, &earlier);
        }
        return;
    }
    guint middle = newer + (older - newer) / 2;
    read_step(search, middle);
    fill_between(search, newer, middle);
    fill_between(search, middle, older);
}

void growth_fill(Archive *archive, GArray *steps, GBytes *bytes, GrowthReader read, void *data) {
    if (steps->len < 2)
        return;
    g_autofree guint *lines = g_new(guint, steps->len);
    g_autofree guint *jobs = g_new(guint, steps->len);
    Search search = {archive, &g_array_index(steps, Growth, 0), bytes, read, data, lines, jobs};
    count_lines(&search, steps->len);
    read_step(&search, steps->len - 1);
    fill_between(&search, 0, steps->len - 1);
}
