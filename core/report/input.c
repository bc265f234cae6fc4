#include "core/report/input.h"

static const struct {
    const char *name;
    guint bytes;
} DTYPES[] = {
    {"float32", 4}, {"uint8", 1}, {"uint16", 2}, {"int32", 4},  {"float16", 2}, {"int8", 1},
    {"int16", 2},   {"int64", 8}, {"bool", 1},   {"uint32", 4}, {"uint64", 8},  {"float64", 8},
};

static const double MOST_ELEMENTS = 0x1p50;

// NaN for an open dimension ("?"), infinity for an impossible one.
static double count_elements(const char *shape) {
    double elements = 1;
    for (const char *at = shape; *at; at += *at == ',') {
        if (!g_ascii_isdigit(*at))
            return *at == '-' ? (double)INFINITY : (double)NAN;
        double dimension = 0;
        for (; g_ascii_isdigit(*at); at++)
            dimension = dimension * 10 + (*at - '0');
        elements *= dimension;
        if (dimension > MOST_ELEMENTS || elements > MOST_ELEMENTS)
            return INFINITY;
    }
    return elements;
}

bool input_shape_possible(const Input *input) {
    return !isinf(count_elements(input->shape));
}

double input_bytes(const Input *input) {
    double elements = count_elements(input->shape);
    for (size_t i = 0; isfinite(elements) && i < G_N_ELEMENTS(DTYPES); i++)
        if (text_same(input->dtype, DTYPES[i].name))
            return elements * DTYPES[i].bytes;
    return NAN;
}

double inputs_bytes(const GArray *inputs) {
    double total = 0;
    FOR_EACH (const Input, input, inputs)
        total += input_bytes(input);
    return total;
}

char *input_spec(const Input *input) {
    return g_strconcat(input->dtype, "[", input->shape, "]", NULL);
}
