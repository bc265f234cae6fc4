#include "core/read/record_device.h"

#include "core/job/configuration.h"
#include "core/job/device.h"
#include "core/read/cell.h"
#include "core/read/figures.h"
#include "core/read/words.h"
#include "core/settings/settings.h"

static const char *known_device(const char *text) {
    return text ? text_or(device_find(text), device_in_text(text)) : NULL;
}

bool record_names_device(const Record *record) {
    const Cell *own = record->best[HOLDS_DEVICE];
    const Caption *caption = record->caption;
    bool has_own_label = caption && caption->kind == CAPTION_LABEL &&
                         !(record->outer && record->outer->caption == caption);
    return own ? known_device(own->text) != NULL : has_own_label && known_device(caption->text);
}

// Under "Target" or "Hardware" may stand a compute unit, a runtime, a system or a limit. Anything
// else there is the row's own device, even if AI Hub has no such one. So is the machine in
// "otter (laptop)".
const Cell *record_foreign_device(const Record *record) {
    FOR_EACH (const Cell, cell, record->cells) {
        Holds holds = cell->heading->holds;
        if ((holds == HOLDS_DEVICE || holds == HOLDS_CHIPSET) &&
            text_names_other_hardware(cell->text))
            return cell;
        const char *remark =
            holds == HOLDS_NAME && !record->job_id ? strchr(cell->text, '(') : NULL;
        if (remark && text_names_other_hardware(remark) &&
            !text_has_word(remark, "trained export exported converted compiled"))
            return cell;
        if (holds != HOLDS_DEVICE || cell_is_blank(cell->text) || !g_ascii_isalpha(*cell->text) ||
            runtime_find(cell->text) || is_precision(cell->text))
            continue;
        if (!text_has_word(cell->text, "npu htp dsp hexagon adreno android windows") &&
            !text_has_only_words(cell->text, "cpu gpu all linux snapdragon"))
            return cell;
    }
    return NULL;
}

// It has an id, or its time stands under "AI Hub latency" or AI Hub's own "Estimated inference
// time".
static bool shows_it_ran_on_hub(const Record *record) {
    const Cell *time = record->job_id ? NULL : record_time(record).cell;
    return record->job_id || (time && (text_names_hub(time->heading->text) ||
                                       strcasestr(time->heading->text, "estimated inference")));
}

// The caption that names another machine, if it is nearer than any that names a device.
static const Caption *foreign_caption(const Record *record) {
    const Caption *foreign = shows_it_ran_on_hub(record) ? NULL : record->caption;
    while (foreign && !text_names_other_hardware(foreign->text))
        foreign = foreign->outer;
    for (const Caption *nearer = record->caption; foreign && nearer && nearer != foreign;
         nearer = nearer->outer)
        if (known_device(nearer->text))
            return NULL;
    return foreign;
}

const char *record_unlisted_device(const Record *record) {
    const char *stated = record_text(record, HOLDS_DEVICE);
    if (stated)
        return known_device(stated) ? NULL : stated;
    const Cell *cell = record_foreign_device(record);
    if (cell)
        return cell->text;
    const Caption *caption = foreign_caption(record);
    const char *named =
        caption ? text_skip_spaces(caption->text) : record_text(record, HOLDS_CHIPSET);
    FOR_EACH (const Cell, own, record->cells)
        if (!named && own->heading->holds == HOLDS_DEVICE && cell_is_blank(own->text))
            return "(blank)";
    return named;
}

// The device in the nearest caption that names one, among those of this kind or nearer ones.
static const char *device_in_captions(const Record *record, CaptionKind farthest) {
    farthest = record_foreign_device(record) ? CAPTION_LABEL : farthest;
    const Caption *end = foreign_caption(record);
    for (const Caption *caption = record->caption; caption && caption != end;
         caption = caption->outer) {
        const char *device = caption->kind <= farthest ? known_device(caption->text) : NULL;
        if (device)
            return device;
    }
    return NULL;
}

const char *record_device_in_labels(const Record *record) {
    return device_in_captions(record, CAPTION_LABEL);
}

// A device that is named far away holds only if the row, or the text just above it, shows that
// AI Hub measured it.
static CaptionKind reach_of(const Record *record) {
    const Caption *above = record->caption;
    while (above && above->kind == CAPTION_LABEL)
        above = above->outer;
    return shows_it_ran_on_hub(record) || (above && text_names_hub(above->text)) ? CAPTION_FILE
                                                                                 : CAPTION_SENTENCE;
}

const char *record_device_above(const Record *record) {
    return device_in_captions(record, reach_of(record));
}

// "Target" may be the device that a model is meant for, while a cell says where it ran.
static bool ran_elsewhere(const Record *record) {
    FOR_EACH (const Cell, cell, record->cells)
        if (!cell->heading->holds && g_ascii_isalpha(*cell->text) &&
            text_has_word(cell->heading->text,
                          "execution executed ran host machine processor source where") &&
            text_names_other_hardware(cell->text))
            return true;
    return false;
}

bool record_is_on_hub_device(const Reading *reading, const Record *record) {
    const char *stated = record_text(record, HOLDS_DEVICE);
    const Cell *time = record_time(record).cell;
    if (record->caption && record->caption->kind == CAPTION_LABEL &&
        key_is_yardstick(record->caption->text))
        return false;
    if (time && time->heading->setting)
        return true;
    if (ran_elsewhere(record))
        return false;
    if (record_names_device(record))
        return true;
    if (stated)
        return known_device(stated) != NULL;
    g_autofree char *set = settings_fact(reading->source->path, "device");
    return set || record_device_above(record) || known_device(record_text(record, HOLDS_CHIPSET));
}

// A cell that is nothing but a device's name is nearer than any caption, whatever its heading.
const char *record_device_in_other_cells(const Record *record) {
    const char *found = NULL;
    FOR_EACH (const Cell, cell, record->cells) {
        bool may_be = !cell->heading->holds && !cell->heading->is_nested && strchr(cell->text, ' ');
        const char *device =
            may_be && !key_is_yardstick(cell->heading->text) ? device_find(cell->text) : NULL;
        if (device && found && device != found)
            return NULL;
        found = text_or(device, found);
    }
    return found;
}
