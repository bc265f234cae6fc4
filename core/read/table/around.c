#include "core/read/table/around.h"

#include "core/read/words.h"
#include "core/report/device.h"

enum { MOST_CAPTIONS = 64, LONGEST_FILE_OF_ONE_DEVICE = 100000 };

bool text_names_hub(const char *text) {
    static Pattern hub = {"(?i)ai[ _-]?hub"};
    return text_matches(text, &hub);
}

bool text_names_other_hardware(const char *text) {
    static Pattern machines = {
        "(?i)\\b(desktop|laptop|pc|workstation|host|colab|cuda|tensorrt|geforce|radeon|jetson|xeon|"
        "ryzen|epyc|mac(book|os)?|iphone|ipad|raspberry|rubik|radxa|rockchip|x86|[ahv]100|t4|"
        "[rg]tx ?[0-9]*|apple m[0-9]|core i[3579]|pixel [0-9]+a?|galaxy [a-z][0-9]+)\\b"};
    return text_matches(text, &machines) && !device_in_text(text) && !text_names_devices(text);
}

static bool names_other_times(const char *text) {
    static Pattern other_times = {
        "(?i)(load|compil|init|start|train|build)[a-z]{0,11}[ _-]?(up )?(time|latenc)"};
    return text_matches(text, &other_times);
}

static Subject subject_of(const char *caption) {
    enum { SHORT_CAPTION = 32 }; // a longer one may only mention another step
    bool is_other = names_other_times(caption) ||
                    (strlen(caption) < SHORT_CAPTION &&
                     text_has_word(caption, "token ttft preprocessing postprocessing loading"));
    if (key_is_goal(caption))
        return SUBJECT_OTHER_TIMES;
    if (text_has_word(caption, "inference") ||
        (!is_other && text_has_word(caption, "latency latencies")))
        return SUBJECT_INFERENCE;
    if (is_other && !text_has_word(caption, "exclude excludes excluded excluding without not"))
        return SUBJECT_OTHER_TIMES;
    return text_has_word(caption, "profile profiled profiling") ? SUBJECT_INFERENCE
                                                                : SUBJECT_UNKNOWN;
}

// A file about AI Hub that never speaks of other times has only those of inference.
static void study(Whole *whole) {
    if (whole->is_studied)
        return;
    whole->is_studied = true;
    whole->device =
        strlen(whole->text) <= LONGEST_FILE_OF_ONE_DEVICE ? device_in_text(whole->text) : NULL;
    whole->subject = text_names_hub(whole->text) && !names_other_times(whole->text)
                         ? SUBJECT_INFERENCE
                         : SUBJECT_UNKNOWN;
}

static void take_heading(Around *around, const char *heading) {
    Clues own;
    clues_in_heading(&own, heading);
    for (Property property = PROPERTY_PRECISION; property <= PROPERTY_RUNTIME; property++)
        if (property != PROPERTY_DEVICE && !*around->clues.facts[property].text)
            around->clues.facts[property] = own.facts[property];
    // A plain word such as "Ablation" below "OtterNet" is a section of it.
    bool is_sure = name_is_spelled_like_a_model(own.name);
    if (*own.name && !around->name_is_sure && (is_sure || !*around->clues.name)) {
        g_strlcpy(around->clues.name, own.name, sizeof own.name);
        around->name_is_sure = is_sure;
    }
}

// An earlier paragraph counts only if it names AI Hub too. Text that names several devices, or
// another machine, ends the search.
static void find_device(Around *around, const Caption *caption) {
    for (guint count = 0; caption && count < MOST_CAPTIONS; caption = caption->outer, count++) {
        if (caption->kind == CAPTION_EARLIER && !text_names_hub(caption->text))
            continue;
        const char *device = device_in_text(caption->text);
        g_strlcpy(around->clues.facts[PROPERTY_DEVICE].text, text_or(device, ""), sizeof(Label));
        if (!around->other_hardware && caption->kind != CAPTION_EARLIER &&
            text_names_other_hardware(caption->text))
            around->other_hardware = caption->text;
        if (device || (caption->kind != CAPTION_EARLIER && text_names_devices(caption->text)))
            return;
    }
}

static const Caption *heading_of(const Caption *caption) {
    for (guint count = 0; caption && caption->kind != CAPTION_HEADING; count++)
        caption = count < MOST_CAPTIONS ? caption->outer : NULL;
    return caption;
}

static bool is_within(const Caption *caption, const Caption *heading) {
    while ((caption = heading_of(caption)) && caption != heading)
        caption = caption->outer;
    return caption == heading;
}

// The last "Model:" line above the table in a section around it or, failing that, the file's only
// one.
static const char *named_model(const Whole *whole, const Caption *caption, guint line) {
    const GPtrArray *lines = whole->model_lines;
    for (guint i = lines && lines->len <= MOST_CAPTIONS ? lines->len : 0; i-- > 0;) {
        const Caption *named = lines->pdata[i];
        if (named->line < line && (lines->len == 1 || is_within(caption, heading_of(named->outer))))
            return named->text;
    }
    return NULL;
}

void around_read(Around *around, Whole *whole, const Caption *caption, const char *corner,
                 guint line) {
    study(whole);
    *around = (Around){.far_device = whole->device,
                       .names_hub = caption && text_names_hub(caption->text)};
    const char *model = named_model(whole, caption, line);
    around->name_is_sure = model != NULL;
    g_strlcpy(around->clues.name, text_or(model, ""), sizeof around->clues.name);
    guint count = 0;
    for (const Caption *heading = heading_of(caption); heading && count < MOST_HEADINGS;
         heading = heading_of(heading->outer))
        take_heading(around, around->headings[count++] = heading->text);
    find_device(around, caption);
    const char *said = text_has_word(corner, "time times latency") ? corner
                       : caption                                   ? caption->text
                                                                   : "";
    around->subject = subject_of(said);
    around->unit =
        around->subject == SUBJECT_INFERENCE && (strstr(said, "(ms") || strstr(said, "in ms"))
            ? "ms"
            : NULL;
    for (guint i = 0; i < count && !around->subject; i++)
        around->subject = subject_of(around->headings[i]);
    around->subject = around->subject ? around->subject : whole->subject;
}
