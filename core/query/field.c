#include "core/query/field.h"

const char *const FIELD_NAMES[] = {"name", "component", "precision", "device", "runtime",
                                   "job",  "path",      "unit",      "status"};

Field field_named(const char *name) {
    return text_same(name, "model") ? FIELD_NAME : name_index(FIELD_NAMES, FIELD_COUNT, name);
}

static const char *units_in_use(Placement placement) {
    static const char *const combinations[] = {NULL,  "NPU",     "GPU",     "NPU GPU",
                                               "CPU", "NPU CPU", "GPU CPU", "NPU GPU CPU"};
    guint used = 0;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        used |= (placement.on[unit] ? 1U : 0U) << unit;
    return combinations[used];
}

const char *field_value(const Report *report, Field field) {
    const char *values[FIELD_COUNT] = {
        report->id.name,
        report->id.component,
        report->id.precision,
        report->id.device,
        report->id.runtime,
        report->job_id,
        report->path,
        units_in_use(report->placement),
        STATUS_NAMES[report->status],
    };
    return values[field];
}
