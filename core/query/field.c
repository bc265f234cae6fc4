#include "core/query/field.h"
#include "core/base/error.h"
#include "core/report/device.h"

const char *const FIELD_NAMES[] = {"name",    "component", "precision", "device", "runtime",
                                   "compute", "context",   "job",       "path",   "unit",
                                   "status",  "options",   "chipset"};

StandardField field_named(const char *name) {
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

const char *field_value(const Report *report, StandardField field) {
    const Configuration *config = &report->config;
    switch (field) {
    case FIELD_NAME:
        return config->name;
    case FIELD_COMPONENT:
        return config->component;
    case FIELD_PRECISION:
        return config->precision;
    case FIELD_DEVICE:
        return config->device;
    case FIELD_RUNTIME:
        return config->runtime;
    case FIELD_COMPUTE:
        return config->compute_unit;
    case FIELD_CONTEXT:
        return config->context_length
                   ? g_intern_string(label_printf("%u", config->context_length).text)
                   : NULL;
    case FIELD_JOB:
        return report->job_id;
    case FIELD_PATH:
        return report->path;
    case FIELD_UNIT:
        return text_or(units_in_use(report->placement), config->compute_unit);
    case FIELD_STATUS:
        return STATUS_NAMES[report->status];
    case FIELD_OPTIONS:
        return report->details->options;
    default:
        return text_or(device_chipset(config->device), report->chipset);
    }
}

const char *field_value_by_key(const Report *report, const char *key) {
    StandardField standard = field_named(key);
    if (standard < FIELD_COUNT && field_value(report, standard))
        return field_value(report, standard);
    g_autoptr(GArray) fields = report_all_fields(report);
    const Field *field = fields_find(fields, key);
    return field ? field->value : NULL;
}

const char *field_key_typed(const char *typed) {
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *key = field_key(valid);
    return g_intern_string(key);
}

bool field_check(const char *key, const GPtrArray *reports, GError **error) {
    enum { MOST_LISTED = 30 };
    if (field_named(key) < FIELD_COUNT)
        return true;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (StandardField field = 0; field < FIELD_COUNT; field++)
        g_ptr_array_add(keys, (char *)FIELD_NAMES[field]);
    FOR_EACH_PTR (const Report, report, reports) {
        g_autoptr(GArray) fields = report_all_fields(report);
        if (fields_find(fields, key))
            return true;
        FOR_EACH (const Field, field, fields)
            if (keys->len < MOST_LISTED &&
                !g_ptr_array_find_with_equal_func(keys, field->key, g_str_equal, NULL))
                g_ptr_array_add(keys, (char *)field->key);
    }
    g_ptr_array_add(keys, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)keys->pdata);
    return fail(error, ERROR_USAGE, "no field \"%s\"; there are %s", key, list);
}
