#include "core/read/hub/page_layers.h"

#include "core/report/runtime.h"

// "NPU (QNN)" or "CPU (TfLite)". The first also gives the runtime, if nothing else has.
static const char *read_placement(Report *report, const char *cell) {
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        const char *rest = text_after(cell, UNIT_NAMES[unit]);
        if (!rest || (*rest && !text_after(rest, " (")))
            continue;
        // The NPU is reached through QNN from any runtime, so only the others tell which it is.
        const char *runtime = runtime_find(rest);
        if (!report->config.runtime && runtime && !text_same(runtime, "qnn"))
            report->config.runtime = runtime;
        return UNIT_NAMES[unit];
    }
    return NULL;
}

static bool add_cost(PageLayers *layers, Report *report, const char *cell) {
    Quantity figure;
    if (parse_time(cell, NULL, &figure)) {
        layers->layer.time = figure.value;
        g_array_append_val(report_open_list(&report->details->layers, sizeof(Layer)),
                           layers->layer);
        layers->next = LAYERS_NAME;
    } else if (quantity_scan(&cell, &figure) && !*cell) {
        layers->layer.cycles = figure.value;
    } else {
        return g_str_equal(cell, "-") || g_str_equal(cell, "–");
    }
    return true;
}

static bool add_cell(PageLayers *layers, Report *report, const char *cell) {
    enum { MOST_KERNELS = 40 };
    switch (layers->next) {
    case LAYERS_HEADER:
        layers->next = text_after(cell, "Timing") ? LAYERS_NAME : LAYERS_HEADER;
        return ++layers->kernels < MOST_KERNELS;
    case LAYERS_NAME:
        *layers = (PageLayers){LAYERS_TYPE, {report_keep(report, cell), .cycles = NAN}};
        return true;
    case LAYERS_TYPE:
        layers->layer.type = report_keep(report, cell);
        layers->next = LAYERS_KERNELS;
        return true;
    case LAYERS_KERNELS:
        layers->layer.unit = read_placement(report, cell);
        layers->next = layers->layer.unit ? LAYERS_COST : LAYERS_KERNELS;
        return ++layers->kernels < MOST_KERNELS;
    default:
        return add_cost(layers, report, cell);
    }
}

bool page_layers_add(PageLayers *layers, Report *report, const char *line, const char *next) {
    if (!layers->next && !(text_same(line, "Layer") && text_same(next, "Type")) &&
        !text_after(line, "Layer\tType"))
        return false;
    // The table ends with its last layer, or where another table starts.
    if (layers->next == LAYERS_NAME &&
        ((report->details->layers->len &&
          report->details->layers->len == placement_total(report->placement)) ||
         text_ends_with(line, "\tValue") || text_after(line, "Profile Job Results"))) {
        *layers = (PageLayers){0};
        return false;
    }
    layers->next = MAX(layers->next, LAYERS_HEADER);
    g_auto(GStrv) cells = g_strsplit(line, "\t", -1);
    for (char **cell = cells; *cell; cell++)
        if (*g_strstrip(*cell) && !add_cell(layers, report, *cell)) {
            *layers = (PageLayers){0};
            return false;
        }
    return true;
}

void page_layers_finish(const PageLayers *layers, Report *report) {
    guint counted = placement_total(report->placement);
    if ((report->details->layers->len || layers->next) && report->details->layers->len < counted)
        report_warn(report, WARNING_INCOMPLETE, "the page lists only %u of its %u layers",
                    report->details->layers->len, counted);
}
